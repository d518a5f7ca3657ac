"""Lay the Corpora page out."""

from dataclasses import dataclass

import streamlit as st

from interp_core.corpora import library
from interp_core.corpora.corpus import Corpus
from interp_core.frontends.ui import wikipedia
from interp_core.frontends.ui.address import Address, View
from interp_core.frontends.ui.corpora import adding
from interp_core.frontends.ui.server import action, is_shared, workspace
from interp_core.frontends.ui.text import confirm_removal, inert, introduce
from interp_core.wordnet.dictionary import find_wordnet
from interp_core.wordnet.function_words import function_words


@dataclass(frozen=True)
class CorporaView(View):
    """What the address holds."""

    add: str = "Upload"


def show_page() -> None:
    """Show the ways to add a corpus, beside the corpora that are there."""
    introduce(
        "Corpora",
        "Bring your own text. Every page can then use it, and the word map can compare corpora.",
    )
    address = Address(CorporaView)
    new, listing = st.columns([8, 5], gap="large")
    with new:
        ways = {"Upload": adding.from_upload}
        if not is_shared():
            ways["File or folder on this computer"] = adding.from_path
            ways["Wikipedia"] = adding.from_wikipedia
        ways[address.segments("Add from", "add", list(ways))]()
        adding.show_import()

    listed = library.list_corpora(workspace())
    if not listed:
        listing.caption("The starter corpus is still being fetched.")
    for corpus in listed:
        with listing.container(border=True):
            _card(corpus)


def _card(corpus: Corpus) -> None:
    st.markdown(
        f"**{inert(corpus.name)}**  \n:gray[{corpus.lang} · {corpus.n_words:,} words · "
        f"columns: {inert(', '.join(corpus.columns))}]"
    )
    if corpus.doubts_lang:
        st.caption("Its language is a guess. If that is wrong, add it again with its code.")
    wikipedia.show_import(corpus)
    common = corpus.common_words(1, function_words(corpus.lang, find_wordnet()))
    view = {"corpus": corpus.name, "word": next(iter(common), "")}
    with st.container(horizontal=True, vertical_alignment="center"):
        st.page_link("pages/word_map.py", label="Map a word", query_params=view)
        if corpus.path.parent == workspace().root / "corpora":
            remove = action(library.remove_corpus, corpus.name, workspace(), shown=corpus)
            confirm_removal(corpus.name, corpus.id, remove)
