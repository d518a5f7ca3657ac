"""Your axes: fit a basis to categories of your own."""

from interp_core.frontends.ui.own_axes.page import show_page

show_page()
