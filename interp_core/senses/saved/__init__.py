"""Senses that a user owns: mend them, keep them and apply them."""
