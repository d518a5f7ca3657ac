"""Annotate: each word's meaning, as you type."""

from interp_core.frontends.ui.annotate.page import show_page

show_page()
