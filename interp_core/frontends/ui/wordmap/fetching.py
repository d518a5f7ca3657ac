"""Get a map from the cache or the queue, or say why there is none."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from interp_core.corpora.query import TooFewUsesError, WordNotFoundError
from interp_core.foundations.errors import SenseAtlasError
from interp_core.frontends.ui import waiting
from interp_core.frontends.ui.server import show_error
from interp_core.frontends.ui.text import sentence_list
from interp_core.frontends.ui.wordmap.controls import word_pills
from interp_core.frontends.ui.wordmap.growing import offer_wikipedia, show_partial_corpora
from interp_core.frontends.ui.wordmap.view import MapAddress
from interp_core.tasks.wordmap import map_cache
from interp_core.tasks.wordmap.builder import build_map
from interp_core.tasks.wordmap.request import MapRequest
from interp_core.tasks.wordmap.word_map import WordMap


def fetch_map(request: MapRequest) -> tuple[WordMap | None, Callable[[], None]]:
    """The fullest map so far, and a function that shows the progress of the rest."""
    state = st.session_state
    if state.get("map_key") != request.key:
        state.update(map_key=request.key, map=map_cache.load_map(request))
    if state["map"] is not None:
        waiting.forget("map")
        return state["map"], lambda: None
    uses = None if waiting.current_job("map", request.key) else request.query.draw_uses()
    build = partial(build_map, request, uses=uses)
    job = waiting.job_for("map", request.key, lambda j: build(j.report, j.publish), previews=True)
    version = job.version
    if not job.finished.is_set():
        return job.result, partial(waiting.watch, job, version)
    state["map"] = waiting.outcome("map", job)
    return state["map"], lambda: None


def explain(address: MapAddress, error: SenseAtlasError, request: MapRequest | None) -> None:
    """Say why there is no map, and offer what could help."""
    waiting.forget("map")
    show_error(error)
    if isinstance(error, WordNotFoundError) and error.suggestions:
        word_pills(address, "Try", error.suggestions, "suggestion")
    if isinstance(error, TooFewUsesError):
        st.html(sentence_list(error.uses))
    if request:
        show_partial_corpora(request.query, has_map=False)
        if isinstance(error, WordNotFoundError | TooFewUsesError):
            offer_wikipedia(request.query, 0)
