"""A corpus's vocabulary, dictionary entries drafted from it, and a check of a dictionary."""
