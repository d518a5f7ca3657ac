"""Axes: words plotted on two named meaning axes."""

from interp_core.frontends.ui.axes.page import show_page

show_page()
