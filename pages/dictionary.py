"""Dictionary: a corpus's vocabulary, drafted entries, and the check of a dictionary."""

from interp_core.frontends.ui.dictionary.page import show_page

show_page()
