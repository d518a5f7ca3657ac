"""Dictionary entries, made from a word's senses."""
