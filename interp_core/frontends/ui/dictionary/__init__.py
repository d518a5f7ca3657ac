"""The Dictionary page: a corpus's vocabulary, a word's entry, and the check of a dictionary."""
