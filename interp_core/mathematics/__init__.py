"""Arrays in, arrays out. Nothing here reads a file or knows about text."""
