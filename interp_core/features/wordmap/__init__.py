"""A word's uses as a map: contexts, layers, sense clusters and their names."""
