"""Measure the product, and reproduce both papers."""
