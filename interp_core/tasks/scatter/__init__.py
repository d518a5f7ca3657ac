"""Words with coordinates on named axes."""
