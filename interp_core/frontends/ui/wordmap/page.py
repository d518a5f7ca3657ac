"""Lay the word map's page out."""

from dataclasses import dataclass
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from interp_core.foundations.errors import SenseAtlasError
from interp_core.frontends.figures.word_map import map_spec
from interp_core.frontends.ui import components
from interp_core.frontends.ui.address import Address
from interp_core.frontends.ui.definitions import choose_definitions
from interp_core.frontends.ui.text import inert, introduce
from interp_core.frontends.ui.wordmap import controls, fetching, growing, own_senses, panels, view
from interp_core.frontends.ui.wordmap.cards import show_cards
from interp_core.frontends.ui.wordmap.editing import show_editor
from interp_core.frontends.ui.wordmap.exports import OnScreen, show_exports
from interp_core.frontends.ui.wordmap.own_senses import Shown
from interp_core.frontends.ui.wordmap.own_sentence import show_own_sentence
from interp_core.tasks.wordmap import explore
from interp_core.tasks.wordmap.own_sentence import Landing
from interp_core.tasks.wordmap.word_map import WordMap


def show_page() -> None:
    """Turn the controls into a request, the request into a map, and show the map."""
    introduce(
        "Word map", "Each dot is one use of the word. Uses that the model reads alike lie together."
    )
    address = Address(view.MapView)
    growing.switch_to_wikipedia_once_there(address)
    with st.container(horizontal=True, vertical_alignment="center"):
        typed = controls.word_box(address)
        st.space("stretch")
        view_menu = st.popover("Colour and detail")
        options_menu = st.popover("Options")
        export_menu = st.popover("Export")
    components.commas_for_pasted_lines()
    with options_menu, st.container(width=600):
        options = controls.map_options(address)

    request = None
    try:
        request = options.request(typed)
        saved = own_senses.chosen(address, request)
        with view_menu, st.container(width=320):
            colouring = controls.colour_and_detail(address, request, has_own_senses=bool(saved))
        with st.container():  # only some runs draw here, and the rest must not move up
            found, show_progress = fetching.fetch_map(request)
    except SenseAtlasError as error:
        fetching.explain(address, error, request)
        return

    plot, side = st.columns([8, 5], gap="medium")
    if found is None:
        with plot:
            show_progress()
        return
    with side:
        tabs = address.tabs("tab", view.TABS)
        shown = own_senses.Shown.of(address, found, saved, colouring.detail).with_drafts()
    word_map = shown.word_map
    own_axes = colouring.own_labels(word_map)
    columns = explore.attributes(word_map, shown.detail) | own_axes
    selected = panels.selection(address, word_map)
    marks = _fill_tabs(tabs, shown, columns, selected)

    values = columns.get(colouring.attribute, [None] * len(word_map.uses))
    spec = map_spec(word_map, colouring.attribute, values, shown.detail, -1, marks.landings)
    with plot:
        on_select = partial(panels.select, address, word_map)
        components.layer_map(spec, request.query.headword, word_map.model, marks.rows, on_select)
        with st.container():  # it keeps its place when it is empty, so nothing below stands twice
            show_progress()
            growing.show_partial_corpora(request.query, has_map=True)
        _below_the_map(address, word_map)
    if selected:
        panels.concordance(shown, selected)
    with export_menu, st.container(width=440):
        show_exports(shown, OnScreen(spec, selected, own_axes, marks.landings))


@dataclass(frozen=True)
class _Marks:
    """What the open tab wants marked on the map."""

    rows: list[int]
    landings: list[Landing]


def _fill_tabs(
    tabs: dict[str, DeltaGenerator], shown: Shown, columns: explore.Columns, selected: list[int]
) -> _Marks:
    address = shown.address
    marked = selected
    with tabs[view.SENSES], st.container(key="cards"):
        show_cards(shown.word_map, shown.detail, shown.saved.name if shown.saved else None)
        choose_definitions(shown.word_map.request.query.lang)
    with tabs[view.SENTENCES], st.container(key="listed"):
        panels.show_selection(address, shown.word_map, shown.detail, selected)
    if address.view.tab == view.EDIT:
        with tabs[view.EDIT], st.container(key="edit"):
            marked = show_editor(shown, selected)
    with tabs[view.OWN_SENTENCE], st.container(key="own"):
        landings = show_own_sentence(address, shown.word_map, shown.detail)
    if address.view.tab == view.CHARTS:
        with tabs[view.CHARTS]:
            panels.charts(shown, columns)
    return _Marks(marked, landings)


def _below_the_map(address: view.MapAddress, word_map: WordMap) -> None:
    st.caption(
        f"{len(word_map.uses):,} uses, read by {inert(word_map.model)}. Hollow dots lie "
        "between senses. Gaps and areas mean little, and senses and their names are predictions."
    )
    if word_map.tally:
        controls.forms(address, word_map.tally)
        growing.offer_wikipedia(word_map.request.query, word_map.tally.total)
