"""Sense Atlas. Start it with `sense-atlas`, or with `streamlit run app.py`."""

import pandas  # noqa: F401  Plotly fails while another user's thread is importing it.
import streamlit as st

from interp_core.frontends.ui import needs, server
from interp_core.frontends.ui.address import remember_view
from interp_core.frontends.ui.components import web_file

PAGES = {
    "word_map": "Word map",
    "compare": "Compare",
    "annotate": "Annotate",
    "profile": "Profile",
    "axes": "Axes",
    "corpora": "Corpora",
    "own_axes": "Your axes",
    "saved": "Saved",
    "evidence": "Evidence",
}


def main() -> None:
    """Show the menu and the chosen page."""
    st.set_page_config(page_title="Sense Atlas", page_icon="🧭", layout="wide")
    st.html(f"<style>{web_file('app.css')}</style>")
    pages = [st.Page(f"pages/{name}.py", title=title) for name, title in PAGES.items()]
    try:
        page = st.navigation(pages, position="top")
        remember_view(page.title)
        page.run()
    finally:
        needs.prepare_in_background()


# With a plain script beside pages/, a deep link to a fresh server would skip this file.
app = st.App(
    main, routes=server.ROUTES, middleware=server.MIDDLEWARE, on_script_error=server.show_error
)
