"""Lay the Saved page out."""

import io
from dataclasses import dataclass
from functools import partial

import streamlit as st

from interp_core.foundations.workspace import Workspace
from interp_core.frontends.transfer import export_work, import_work
from interp_core.frontends.ui import changes, uploads
from interp_core.frontends.ui.address import Address, View
from interp_core.frontends.ui.saved import cards
from interp_core.frontends.ui.server import workspace
from interp_core.frontends.ui.text import inert, introduce, offer


@dataclass(frozen=True)
class SavedView(View):
    """What the address holds."""

    tab: str = "Senses"
    search: str = ""


def show_page() -> None:
    """Show a tab for each kind of saved work, and the way to move all of it."""
    introduce(
        "Saved", "Your work is saved as you go. Open it, change it, take it away or remove it."
    )
    address = Address(SavedView)
    _export_and_import()
    contents = {
        "Senses": cards.show_saved_senses,
        "Corrections": lambda: cards.show_corrections(address.text("Search", "search", width=320)),
        "Axes": cards.show_saved_axes,
        "Labelled corpora": cards.show_labelled_corpora,
        "Typed text": cards.show_typed_texts,
    }
    tabs = address.tabs("tab", list(contents))
    with tabs[address.view.tab]:
        contents[address.view.tab]()


def _all_work(own: Workspace) -> bytes:
    archive = io.BytesIO()
    export_work(own, archive)
    return archive.getvalue()


def _export_and_import() -> None:
    own = workspace()
    with st.container(horizontal=True, horizontal_alignment="right"):
        hint = "Senses, corrections, axes, corpora and typed text, for another computer."
        offer("Export all", partial(_all_work, own), "sense-atlas-work", ending="zip", help=hint)
        with st.popover("Import"), st.container(width=380):
            title = "Anything that was exported here. Nothing of yours is replaced."
            notes = uploads.read_upload(title, "work", partial(import_work, workspace=own))
    if notes is not None:
        st.session_state["import_notes"] = notes or ["That file holds no saved work."]
        changes.renew("work")
        st.rerun()
    if told := st.session_state.pop("import_notes", None):
        st.success(inert(" ".join(told)))
