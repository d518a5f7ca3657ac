"""What can be taken away from the word map. Each export reads the same view as the screen."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import streamlit as st

from interp_core.foundations import limits
from interp_core.foundations.storage import digest, json_line
from interp_core.frontends.figures import style
from interp_core.frontends.figures.word_map import as_seen, with_slider
from interp_core.frontends.jobs import Job
from interp_core.frontends.published import PublishedMap, own_points, points_csv
from interp_core.frontends.ui import waiting
from interp_core.frontends.ui.dictionary.view import ENTRY
from interp_core.frontends.ui.server import action, is_shared
from interp_core.frontends.ui.text import offer, offer_methods
from interp_core.frontends.ui.wordmap.own_senses import Shown
from interp_core.senses.dictionaries.documents import FORMATS
from interp_core.tasks.wordmap import explore
from interp_core.tasks.wordmap.own_sentence import Landing
from interp_core.tasks.wordmap.word_map import every_use_csv


@dataclass(frozen=True)
class OnScreen:
    """What the picture holds besides the map itself."""

    spec: dict[str, Any]
    selected: Sequence[int]
    own_axes: explore.Columns
    landings: Sequence[Landing]


def _map(shown: Shown, seen: OnScreen) -> None:
    word_map = shown.word_map
    wanted = shown.address.view.layer
    layer = wanted if wanted in word_map.layers else word_map.layers[-1]

    def as_json() -> str:
        view = {"layer": layer, "selected": [word_map.uses[row].id for row in seen.selected]}
        own = own_points(shown.division, seen.landings)
        whole = PublishedMap(word_map).to_dict(shown.detail)
        return json_line(whole | {"view": view, "own_sentences": own})

    def as_html() -> str:
        spec = as_seen(seen.spec, layer, seen.selected, shown.address.view.zoom)
        return style.standalone_html(with_slider(spec, word_map, layer))

    as_csv = partial(
        points_csv,
        word_map,
        shown.detail,
        layer=layer,
        selected=seen.selected,
        more=seen.own_axes,
        landings=seen.landings,
    )
    name = (word_map.word, word_map.layer_name(layer).lower())
    st.caption("**This map**, with its layer and selection. SVG is beside the slider.")
    with st.container(horizontal=True):
        offer("Points as CSV", as_csv, *name, ending="csv")
        offer("Map as JSON", as_json, *name, ending="json")
        offer("Figure as HTML", as_html, *name, ending="html")


def _entry(shown: Shown) -> None:
    def write(format: str) -> bytes:
        return PublishedMap(shown.word_map).entry(format, shown.detail)

    query = shown.word_map.request.query
    st.caption("**A dictionary entry** from the uses on this map")
    with st.container(horizontal=True):
        for name, format in FORMATS.items():
            offer(format.title, partial(write, name), query.text, "entry", ending=format.ending)
    view = {"tab": ENTRY, "word": query.text, "corpus": query.corpora[0].name}
    st.page_link("pages/dictionary.py", label="The entry with all its forms", query_params=view)


def _every_use(shown: Shown, total: int) -> None:
    key = digest("every-use", shown.key, shown.saved and shown.saved.key)
    is_limited = is_shared()

    def work(job: Job) -> bytes:
        if is_limited:
            limits.check_limit("uses", total, limits.MAX_USES, "Narrow it under Options.")
        return every_use_csv(shown.word_map, shown.detail, job.report)

    st.caption("**Every use in the corpus**, with its sense")
    job = waiting.current_job("every-use", key)
    if job is None:
        start = action(waiting.job_for, "every-use", key, work)
        st.button(f"Label all {total:,} uses", on_click=start)
    elif table := waiting.outcome("every-use", job):
        offer("Every use as CSV", lambda: table, shown.word_map.word, "every use", ending="csv")


def show_exports(shown: Shown, seen: OnScreen) -> None:
    """Fill the Export menu."""
    tally = shown.word_map.tally
    if not (tally and shown.is_ready):
        st.caption("The map is not finished. It can be exported when it is.")
        return
    _map(shown, seen)
    _entry(shown)
    _every_use(shown, tally.total)
    offer_methods(lambda: PublishedMap(shown.word_map).methods(), shown.word_map.word)
