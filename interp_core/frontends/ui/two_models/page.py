"""Lay the Two models page out."""

from dataclasses import dataclass
from functools import partial

import streamlit as st

from interp_core.corpora.corpus import STARTER, Corpus
from interp_core.corpora.query import Drawing
from interp_core.encoders.models import MULTILINGUAL_MODEL
from interp_core.encoders.weights import read_config
from interp_core.foundations import limits
from interp_core.foundations.spreadsheets import to_csv
from interp_core.foundations.storage import digest
from interp_core.foundations.wording import counted
from interp_core.frontends import resolve
from interp_core.frontends.figures.side_by_side import separation_lines, side_figure
from interp_core.frontends.jobs import Job
from interp_core.frontends.ui import components, needs, waiting
from interp_core.frontends.ui.address import Address, View
from interp_core.frontends.ui.corpus_controls import corpus_names, sense_model_for, whole_corpus
from interp_core.frontends.ui.model_controls import AUTOMATIC, another_model, choose_model
from interp_core.frontends.ui.selection import selected_rows, selection_of
from interp_core.frontends.ui.server import NO_TOOLS
from interp_core.frontends.ui.text import first_of, inert, introduce, offer, sentence_list
from interp_core.tasks.wordmap.builder import build_map
from interp_core.tasks.wordmap.request import MapRequest
from interp_core.tasks.wordmap.side_by_side import SideBySide, set_side_by_side

_LISTED = 15


@dataclass(frozen=True)
class PairView(View):
    """What the address holds. An empty layer is the model's own senses."""

    word: str = "bank"
    corpus: str = STARTER
    limit: int = 200
    left: str = AUTOMATIC
    right: str = MULTILINGUAL_MODEL
    left_layer: str = ""
    right_layer: str = ""
    selected: str = ""

    CLEARS = {  # noqa: RUF012
        **dict.fromkeys(("word", "corpus", "limit"), ("selected",)),
        "left": ("left_layer",),
        "right": ("right_layer",),
    }


def _choose_side(
    address: Address[PairView], side: str, corpus: Corpus
) -> tuple[MapRequest, int | None]:
    with st.container(horizontal=True, wrap=False):
        name = choose_model(address, f"{side.title()} model", side)
        model = (
            needs.require_usual_model([corpus]) if name == AUTOMATIC else needs.require_model(name)
        )
        depth = read_config(model.folder).get("num_hidden_layers", 0)
        layers = [str(layer) for layer in range(depth + 1)]
        title = f"{side.title()} layer"
        layer = address.select_or_not(title, f"{side}_layer", layers, blank="its own senses")
    drawing = Drawing(limit=address.view.limit)
    request = resolve.map_request(
        address.view.word, (corpus,), sense_model_for(model, corpus.lang), drawing
    )
    return request, int(layer) if layer else None


def _show_uses(address: Address[PairView], pair: SideBySide, selected: list[int]) -> None:
    rows = selected or pair.differing
    with st.container(horizontal=True, vertical_alignment="center"):
        title = (
            f"{len(rows)} selected" if selected else f"They differ on {counted(len(rows), 'use')}"
        )
        st.markdown(f"**{title}**", width="stretch")
        if selected:
            address.button("Clear", {"selected": ""}, type="tertiary")
        table = pair.to_rows(selected)
        offer("All as CSV", lambda: to_csv(table), address.view.word, "pair", ending="csv")
    notes = (f"{table[row]['left']} | {table[row]['right']}" for row in rows[:_LISTED])
    st.html(sentence_list([pair.uses[row] for row in rows[:_LISTED]], notes))
    first_of(_LISTED, len(rows))


def _select(address: Address[PairView], pair: SideBySide, points: list[list[int]]) -> None:
    address.change(selected=selection_of(pair.uses[row] for (row,) in points))


def _show_pair(address: Address[PairView], pair: SideBySide, key: str) -> None:
    selected = selected_rows(address.view.selected, pair.uses)
    for number, (column, side) in enumerate(
        zip(st.columns(2), (pair.left, pair.right), strict=True)
    ):
        with column:
            senses = counted(len(side.division.senses), "sense")
            st.markdown(f"**{inert(side.title)}**: {senses}")
            chart = digest(key, number, address.view.selected)
            bound = components.selectable(chart, partial(_select, address, pair))
            st.plotly_chart(side_figure(pair, side, selected), config=NO_TOOLS, **bound)
    st.caption(
        f"On {len(pair.uses):,} uses, the senses agree at a **B-cubed of {pair.b_cubed:.2f}** "
        f"(1 is the same) and an adjusted Rand of {pair.adjusted_rand:.2f} (0 is chance). The "
        "right picture is turned to fit the left. They differ on the hollow dots."
    )
    listing, chart_column = st.columns(2, gap="large")
    with listing:
        _show_uses(address, pair, selected)
    with chart_column:
        st.markdown("**How well each layer separates the model's senses**")
        st.plotly_chart(separation_lines(pair), config=NO_TOOLS)
        st.caption("The senses were found near the top, which favours the upper layers.")


def show_page() -> None:
    """Map one word twice, and show where the two maps differ."""
    introduce("Two models", "Where do two models, or two layers of one, read a word differently?")
    address = Address(PairView)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        address.text("Word", "word", width=260)
        name = address.select("Corpus", "corpus", corpus_names(), width=190)
        with st.popover("Options"), st.container(width=320):
            address.number("Most uses", "limit", 10, limits.MAX_SHARED_USES, step=100)
            another_model(address, "right")
    corpus = whole_corpus(name)
    left_column, right_column = st.columns(2)
    with left_column:
        left, left_layer = _choose_side(address, "left", corpus)
    with right_column:
        right, right_layer = _choose_side(address, "right", corpus)

    def work(job: Job) -> SideBySide:
        first = build_map(left, job.report)
        second = build_map(right, job.report)
        return set_side_by_side(first, second, (left_layer, right_layer))

    key = digest(left.key, right.key, left_layer, right_layer)
    if pair := waiting.outcome("pair", waiting.job_for("pair", key, work)):
        _show_pair(address, pair, key)
