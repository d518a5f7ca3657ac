"""Say when a map was drawn from only a part of its corpus, and offer a larger one."""

import streamlit as st

from interp_core.corpora.corpus import STARTER, Corpus
from interp_core.corpora.growing import describe_size
from interp_core.corpora.library import starter_path
from interp_core.corpora.query import Query
from interp_core.corpora.wikipedia import GROWN_WORDS
from interp_core.frontends.ui import needs, recent, wikipedia
from interp_core.frontends.ui.corpus_controls import corpus_names
from interp_core.frontends.ui.server import action, is_shared
from interp_core.frontends.ui.text import inert
from interp_core.frontends.ui.wordmap.view import MapAddress
from interp_core.text.languages import detect_language

_FEW_USES = 200
_GROWN_ENOUGH = 1.5


def _refresh() -> None:
    st.session_state.pop("snapshots", None)


@st.fragment(run_every=1)
def _look_again_once_grown(corpus: Corpus) -> None:
    now = Corpus.open(corpus.path)
    if now != corpus and (not now.growth or now.n_words > _GROWN_ENOUGH * corpus.n_words):
        _refresh()
        recent.rerun()


def show_partial_corpora(query: Query, *, has_map: bool) -> None:
    """Say which of a query's corpora are still arriving."""
    for corpus in query.corpora:
        if corpus.name == STARTER and corpus.path != starter_path():
            st.caption(
                f"**Drawn from a first part of the starter corpus**: {corpus.n_words:,} words of "
                "news. The rest, and the dictionary, are on their way."
            )
            needs.show_rest_of_starter()
        elif corpus.growth:
            with st.container(horizontal=True, vertical_alignment="center"):
                st.caption(
                    f"**Drawn from the first {corpus.n_words:,} words** of {inert(corpus.name)}.",
                    width="content",
                )
                st.button("Refresh", key=f"refresh:{corpus.id}", on_click=action(_refresh))
                wikipedia.show_import(Corpus.open(corpus.path))
            if not has_map:
                _look_again_once_grown(corpus)


def switch_to_wikipedia_once_there(address: MapAddress) -> None:
    """Go over to the Wikipedia corpus that the user asked for, once it has sentences."""
    if st.session_state.get("awaited") in corpus_names():
        address.change(corpus=st.session_state.pop("awaited"))
        st.rerun()


def offer_wikipedia(query: Query, total: int) -> None:
    """Offer a larger corpus for a word with few uses."""
    if total >= _FEW_USES:
        return
    lang = detect_language(query.text, query.lang)
    name = f"wikipedia-{lang}"
    is_there = name in corpus_names()
    is_first_start = query.corpora[0].name == STARTER and not needs.STARTER.find()
    if is_first_start or name in (c.name for c in query.corpora) or (is_shared() and not is_there):
        return

    def use() -> None:
        st.session_state["awaited"] = name
        if not is_there:
            wikipedia.start(name, lang, GROWN_WORDS)

    with st.container(horizontal=True, vertical_alignment="center"):
        st.button(
            f"Find more uses in Wikipedia ({lang})",
            on_click=action(use),
            disabled=wikipedia.is_running(name) and not is_there,
        )
        if not is_there:
            st.caption(f"It grows in the background to {describe_size(GROWN_WORDS)}.")
    wikipedia.show_start(name)
    if st.session_state.get("awaited") in corpus_names():
        st.rerun()  # it came while this page was being drawn, and nothing is watching for it
