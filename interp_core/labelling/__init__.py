"""Axes, the user's own too, and the way from a word's vectors to its label."""
