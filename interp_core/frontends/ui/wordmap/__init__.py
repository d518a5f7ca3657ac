"""The Word map page."""
