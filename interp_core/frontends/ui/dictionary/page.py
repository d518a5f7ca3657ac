"""Lay the Dictionary page out."""

from dataclasses import replace

import streamlit as st

from interp_core.foundations import limits
from interp_core.frontends.ui import needs
from interp_core.frontends.ui.address import Address
from interp_core.frontends.ui.corpus_controls import (
    corpus_names,
    narrow_uses,
    sense_model_for,
    whole_corpus,
)
from interp_core.frontends.ui.dictionary import view
from interp_core.frontends.ui.dictionary.checking import show_check
from interp_core.frontends.ui.dictionary.entry import show_entry
from interp_core.frontends.ui.dictionary.vocabulary import show_vocabulary
from interp_core.frontends.ui.model_controls import choose_care
from interp_core.frontends.ui.text import inert, introduce
from interp_core.tasks.dictionary.survey import SurveyRequest

_CONTENTS = {view.VOCABULARY: show_vocabulary, view.ENTRY: show_entry, view.CHECK: show_check}


def show_page() -> None:
    """Choose the corpus, and show one of the three tasks."""
    introduce("Dictionary", "Find a corpus’s divided words, draft their entries, or check yours.")
    address = Address(view.DictionaryView)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        task = address.segments("Task", "tab", view.TABS, label_visibility="collapsed")
        st.space("stretch")
        corpus = whole_corpus(address.select("Corpus", "corpus", corpus_names(), width=190))
        with st.popover("Options"), st.container(width=340):
            title = "Most uses of each word"
            field = "entry_limit" if task == view.ENTRY else "limit"
            limit = address.number(title, field, 10, limits.MAX_SHARED_USES, step=100)
            drawing = replace(narrow_uses(address, [corpus]), limit=limit)
            choose_care()
    if narrowing := [*drawing.where, *filter(None, [drawing.pos])]:
        st.caption(inert(f"Only some uses are read: {', '.join(narrowing)}. Options changes that."))
    model = needs.require_usual_model([corpus])
    _CONTENTS[task](address, SurveyRequest((corpus,), sense_model_for(model, corpus.lang), drawing))
