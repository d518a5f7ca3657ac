"""Profile: label a whole corpus, and see which meanings set it apart."""

from interp_core.frontends.ui.profile.page import show_page

show_page()
