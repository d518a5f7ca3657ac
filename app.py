"""Sense Atlas. Start it with `sense-atlas`, or with `streamlit run app.py`."""

import pandas  # noqa: F401  Plotly fails while another user's thread is importing it.
import streamlit as st

from interp_core.frontends.ui import needs, server
from interp_core.frontends.ui.address import remember_view
from interp_core.frontends.ui.components import web_file

# Those under a heading are in a menu, so that the bar stays short.
PAGES = {
    "": {"word_map": "Word map", "annotate": "Annotate", "axes": "Axes"},
    "Corpus studies": {"dictionary": "Dictionary", "compare": "Compare", "profile": "Profile"},
    "Your work": {"corpora": "Corpora", "saved": "Saved", "own_axes": "Your axes"},
    "The models": {"evidence": "Evidence", "two_models": "Two models"},
}


def main() -> None:
    """Show the menu and the chosen page."""
    st.set_page_config(page_title="Sense Atlas", page_icon="🧭", layout="wide")
    st.html(f"<style>{web_file('app.css')}</style>")
    pages = {
        heading: [st.Page(f"pages/{name}.py", title=title) for name, title in titles.items()]
        for heading, titles in PAGES.items()
    }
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
