"""Two models, or two layers of one, side by side."""

from interp_core.frontends.ui.two_models.page import show_page

show_page()
