"""The Your axes page."""
