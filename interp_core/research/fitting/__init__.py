"""Fit bases, the probe, sense centroids and the content-word head."""
