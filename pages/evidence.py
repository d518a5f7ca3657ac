"""Evidence: saved results of `sense-atlas evaluate`, beside the published figures."""

from interp_core.frontends.ui.evidence.page import show_page

show_page()
