"""Other people's dictionaries: read as senses to sort uses into, and written back mended."""
