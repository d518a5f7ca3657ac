"""A word's senses, one step a module: encoding, evidence, comparing, dividing, describing."""
