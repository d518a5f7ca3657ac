"""Compare: which words are used differently in two corpora, or from one period to the next."""

from interp_core.frontends.ui.compare.page import show_page

show_page()
