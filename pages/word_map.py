"""Word map: a word's uses, falling into senses layer by layer."""

from interp_core.frontends.ui.wordmap.page import show_page

show_page()
