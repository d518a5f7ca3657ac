"""Axes for a user's own categories: fitting them, and keeping them."""
