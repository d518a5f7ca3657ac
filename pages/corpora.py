"""Corpora: add your own text, or Wikipedia."""

from interp_core.frontends.ui.corpora.page import show_page

show_page()
