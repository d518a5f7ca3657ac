"""Saved: everything that is kept of a user's work, apart from corpora."""

from interp_core.frontends.ui.saved.page import show_page

show_page()
