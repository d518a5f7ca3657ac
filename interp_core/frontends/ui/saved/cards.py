"""Cards for all that a user has saved, each with a way to open, change and remove it."""

import io
from collections.abc import Callable
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from interp_core.foundations import drafts
from interp_core.foundations.spreadsheets import to_csv
from interp_core.foundations.storage import digest
from interp_core.foundations.supersenses import full_name
from interp_core.foundations.use import Use
from interp_core.foundations.wording import counted, shortened
from interp_core.foundations.workspace import Workspace, name_key
from interp_core.frontends.transfer import export_axes
from interp_core.frontends.ui import changes
from interp_core.frontends.ui.annotate.boxes import BOXES
from interp_core.frontends.ui.annotate.labelled_text import NO_LABEL
from interp_core.frontends.ui.profile.controls import view_of
from interp_core.frontends.ui.server import action, workspace
from interp_core.frontends.ui.text import confirm_removal, first_of, inert, offer, sentence_list
from interp_core.frontends.ui.wordmap.own_sentence import OWN_SENTENCE_BOX, SECOND_SENTENCE_BOX
from interp_core.frontends.ui.wordmap.view import OWN_SENTENCE
from interp_core.labelling import corrections
from interp_core.labelling.catalogue import Catalogue
from interp_core.labelling.corrections import AxesInUse, Correction
from interp_core.labelling.own_axes.saved import own_axes_by_name, remove_own_axes, rename_own_axes
from interp_core.senses.saved.answers import all_answers, remove_answers
from interp_core.senses.saved.library import SenseLibrary
from interp_core.tasks.profile import store

_LISTED = 40
_LABELS_TOLD = 12


def _card(title: str, facts: str) -> DeltaGenerator:
    """Show a card, and give the row for its buttons."""
    row = st.container(border=True, horizontal=True, vertical_alignment="center")
    row.markdown(f"**{inert(title)}**  \n:gray[{inert(facts)}]", width="stretch")
    return row


def _renaming(name: str, key: str, rename: Callable[[str], None]) -> None:
    with st.popover("Rename", type="tertiary", key=f"renaming:{key}"):
        bound = changes.showing(f"new-name-{key}", name, lambda typed: rename(typed.strip()))
        st.text_input("New name", name, **bound)


def show_saved_senses() -> None:
    """List the saved senses."""
    library = SenseLibrary(workspace())
    found = library.all()
    if not found:
        st.caption(
            "None yet. Change a word’s senses under Edit on the word map, and they are saved."
        )
    in_use = library.in_use().values()
    for saved in found:
        key = saved.key
        with _card(saved.name, f"{saved.word}: {' · '.join(sense.name for sense in saved.senses)}"):
            if saved not in in_use:
                use = action(library.choose, saved)
                st.button("Use these", key=f"use:{key}", type="tertiary", on_click=use)
            view = {"word": saved.word, "senses": saved.id}
            st.page_link("pages/word_map.py", label="Open", query_params=view)
            name = (saved.name, "senses")
            offer("Export", saved.to_bytes, *name, ending="json", key=key, type="tertiary")
            _renaming(saved.name, key, partial(library.rename, saved))
            confirm_removal(saved.name, key, action(library.remove, saved.name, shown=saved))
    for each in all_answers(workspace()):
        with _card(each.word, f"{counted(len(each.answers), 'answer')} to Check a sample"):
            remove = action(remove_answers, workspace(), each.word, each.lang)
            confirm_removal(f"the answers on {each.word}", digest(each), remove)


def _axes_archive(own: Workspace, name: str) -> bytes:
    archive = io.BytesIO()
    export_axes(own, name, archive)
    return archive.getvalue()


def show_saved_axes() -> None:
    """List the user's own axes."""
    own = workspace()
    found = own_axes_by_name(own)
    if not found:
        st.caption("You have saved no axes yet.")
    for name, assets in found.items():
        key = digest(name, [asset.checksum for asset in assets])
        with _card(name, ", ".join(assets[0].info["labels"][:_LABELS_TOLD])):
            st.page_link("pages/axes.py", label="Plot them", query_params={"basis": name})
            archive = partial(_axes_archive, own, name)
            offer("Export", archive, name, "axes", ending="zip", key=key, type="tertiary")
            _renaming(name, key, partial(rename_own_axes, own, name))
            confirm_removal(name, key, action(remove_own_axes, own, name, shown=assets))


def _relabel(id: str, label: str | None) -> None:
    corrections.change_label(workspace(), id, "" if label == NO_LABEL else label or "")


def _correction(correction: Correction, axes: AxesInUse) -> None:
    key = digest(correction)
    label = correction.label or NO_LABEL
    labels = [NO_LABEL, *axes.labels]
    use = Use(correction.sentence, correction.start, correction.end)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.html(sentence_list([use], [axes.name]))
        st.selectbox(
            "Label",
            labels,
            labels.index(label),
            full_name,
            **changes.bound(key, label, partial(_relabel, correction.id)),
            label_visibility="collapsed",
            width=280,
        )
        remove = action(corrections.remove_corrections, workspace(), [correction.id])
        confirm_removal(correction.word, key, remove)


def show_corrections(wanted: str) -> None:
    """List the corrections whose sentence, label or axes hold some text, the latest first."""
    stored = corrections.load_corrections(workspace())
    axes = corrections.axes_in_use(workspace(), stored)

    def is_wanted(each: Correction) -> bool:
        told = f"{each.sentence} {full_name(each.label or NO_LABEL)} {axes[each.axes].name}"
        return name_key(wanted) in name_key(told)

    found = list(filter(is_wanted, reversed(stored)))
    if not found:
        st.caption("None. Click a word on the Annotate page to correct its label.")
        return
    rows = corrections.correction_rows(workspace(), found)
    offer("Corrections as CSV", partial(to_csv, rows), "corrections", ending="csv")
    for correction in found[:_LISTED]:
        _correction(correction, axes[correction.axes])
    first_of(_LISTED, len(found), "Search to find the others.")


def show_labelled_corpora() -> None:
    """List the corpora that were labelled on the Profile page."""
    found = store.list_labelled(workspace())
    if not found:
        st.caption("None yet. Label a corpus on the Profile page.")
    catalogue = Catalogue(workspace())
    for each in found:
        axes = each.axes_name(catalogue)
        with _card(
            each.title, f"{each.done:,} of {each.total:,} sentences · {axes} · {each.model}"
        ):
            if view := view_of(each, found, catalogue):
                st.page_link("pages/profile.py", label="Open", query_params=view)
            remove = action(store.remove_labelled, workspace(), each.id)
            confirm_removal(f"the labels of {each.title}", each.id, remove)


def _place_of(box: str) -> tuple[str, dict[str, str]]:
    """The page that shows a draft, and the view in which it does."""
    if box in BOXES:
        return "annotate", {"two": "true"} if box == "second" else {}
    if box.startswith(OWN_SENTENCE_BOX):
        return "word_map", {"word": box.removeprefix(OWN_SENTENCE_BOX), "tab": OWN_SENTENCE}
    if box.startswith(SECOND_SENTENCE_BOX):
        word = box.removeprefix(SECOND_SENTENCE_BOX)
        return "word_map", {"word": word, "tab": OWN_SENTENCE, "way": "true"}
    return "axes", {}


def show_typed_texts() -> None:
    """List the drafts of every text box."""
    found = drafts.load_drafts(workspace())
    if not found:
        st.caption("None. The text that you type is kept until you remove it here.")
        return
    for box, draft in found.items():
        title = BOXES.get(box, box.capitalize())
        with _card(title, f"{shortened(draft.text, 200)} (and {len(draft.earlier)} earlier)"):
            page, view = _place_of(box)
            st.page_link(f"pages/{page}.py", label="Open", query_params=view)
    confirm_removal("all typed text", digest(found), action(drafts.clear_drafts, workspace()))
