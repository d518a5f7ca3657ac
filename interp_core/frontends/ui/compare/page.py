"""Lay the Compare page out."""

import streamlit as st

from interp_core.frontends.ui import components, waiting
from interp_core.frontends.ui.address import Address
from interp_core.frontends.ui.compare import controls, ranking
from interp_core.frontends.ui.compare.opened import show_compared_word
from interp_core.frontends.ui.text import inert, introduce


def show_page() -> None:
    """Rank the words on the left, and open one of them on the right."""
    introduce(
        "Compare", "Which words are used differently from one period, genre or corpus to another?"
    )
    address = Address(controls.CompareView)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        words = controls.choose_words(address)
        make_request = controls.choose_groups(address)
        export_menu = st.popover("Export")
    components.commas_for_pasted_lines()
    request = make_request()
    st.caption(inert(request.grouping.describe()))
    if not (words or address.view.frequent):
        waiting.forget("compare")
        address.button("Compare frequent words", {"frequent": True}, type="primary")
        export_menu.caption("Compare some words first.")
        return

    listing, opened = st.columns(2, gap="large")
    with listing:
        comparison, is_whole = ranking.fetch_comparison(
            request, words, use_saved=address.view.saved
        )
        word = ranking.show_ranking(address, comparison) if comparison else None
    if word:
        with opened:
            show_compared_word(address, request, word)
    with export_menu:
        if comparison and is_whole:
            ranking.show_exports(request, comparison)
        else:
            st.caption("The ranking is not finished. It can be exported when it is.")
