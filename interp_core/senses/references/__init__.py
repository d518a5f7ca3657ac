"""Each language's reference dictionary: read from any source, indexed, and kept."""
