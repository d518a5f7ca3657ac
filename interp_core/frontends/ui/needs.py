"""Fetch models and data in the background. Each page waits only for what it needs."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import streamlit as st

from interp_core.corpora import library
from interp_core.corpora.corpus import Corpus, languages_of
from interp_core.corpora.library import fetch_starter, find_starter
from interp_core.encoders import models
from interp_core.encoders.runtimes import fastest, load_encoder
from interp_core.foundations.choices import Care, change_choices
from interp_core.foundations.downloads.nltk_data import find_data_set
from interp_core.foundations.progress import Report
from interp_core.frontends.jobs import Job, JobQueue
from interp_core.frontends.launch import LAUNCH
from interp_core.frontends.resolve import asked_runtime, model_for
from interp_core.frontends.ui import recent, wikipedia
from interp_core.frontends.ui.server import action, is_shared, show_error, workspace
from interp_core.frontends.ui.waiting import show_progress, wait_for_a_lull
from interp_core.wordnet.dictionary import fetch_wordnet, find_wordnet

_DOWNLOADS = JobQueue(capacity=8, slots=8)
_started: dict[str, Job] = {}
_lock = threading.Lock()


@dataclass(frozen=True)
class Need:
    """Something that a page cannot do without, and the way to get it."""

    key: str
    find: Callable[[], object]
    fetch: Callable[[Report], object]

    def start(self) -> Job:
        """Start the download, or find it started.

        A failed download stays failed until someone asks to try again.
        """
        with _lock:
            job = _started.get(self.key)
            if job is None or (job.finished.is_set() and not job.error and not self.find()):
                job = _DOWNLOADS.submit(self.key, lambda own: self.fetch(own.report), self.key)
                _started[self.key] = job
            return job

    def forget_failure(self) -> None:
        """Allow another try."""
        with _lock:
            _started.pop(self.key, None)


def _fetch_data(report: Report) -> None:
    fetch_wordnet(report)
    fetch_starter(report)


# One download serves all three, and WordNet is ready first.
WORDNET = Need("data", find_wordnet, _fetch_data)
SEMCOR = Need("data", partial(find_data_set, "semcor"), _fetch_data)
STARTER = Need("data", find_starter, _fetch_data)
FIRST_PART = Need("first part", library.find_starter_so_far, library.fetch_first_part)


def model_need(name: str) -> Need:
    """The need for one model's files."""
    return Need(name, partial(models.find_model, name), partial(models.fetch_model, name))


def available_models() -> list[str]:
    """All that a visitor can choose from, so no visitor starts a download of their own."""
    typed = [] if is_shared() else st.session_state.get("typed_models", [])
    return list(dict.fromkeys([*models.DEFAULT_MODELS, *models.installed_models(), *typed]))


def require(*needs: Need) -> None:
    """Stop the page until all are met."""
    missing = tuple(need for need in needs if not need.find())
    if missing:
        with st.container(border=True):
            st.markdown(
                "**Getting ready.** This happens once; afterwards Sense Atlas works offline. "
                "If you close it meanwhile, it goes on from where it was."
            )
            _show_downloads(missing)
        st.stop()


def allow_download(name: str) -> None:
    """Note that the user has asked for a model."""
    st.session_state["typed_models"] = [*st.session_state.get("typed_models", []), name]


def keep_care(care: Care) -> None:
    """Remember whether the user wants a quick or a careful model."""
    change_choices(workspace(), lambda choices: replace(choices, care=care))


def require_usual_model(corpora: Sequence[Corpus], *others: Need) -> models.Model:
    """Give the model that finds senses in some corpora, unless another is named."""
    name = model_for(languages_of(corpora), workspace())
    if name not in available_models() and not models.find_model(name):
        st.markdown(
            "A **careful model** finds better senses outside English. It is downloaded once."
        )
    return require_model(name, *others, may_be_quick=True)


def require_model(name: str, *others: Need, may_be_quick: bool = False) -> models.Model:
    """Give a model, and stop the page while it or the others are on their way.

    A link may name a suggested model, but only the user starts its download.
    """
    if name in models.SUGGESTED_MODELS and name not in available_models():
        megabytes, _ = models.SUGGESTED_MODELS[name]
        title = f"Download {name} ({megabytes:,} MB)"
        if not models.find_model(name):
            with st.container(horizontal=True):
                st.button(title, type="primary", on_click=action(allow_download, name))
                if may_be_quick:
                    st.button("Use the quick model instead", on_click=action(keep_care, "quick"))
            st.stop()
    require(model_need(name), *others)
    return models.fetch_model(name)


@st.fragment(run_every=1)
def _show_downloads(needs: tuple[Need, ...]) -> None:
    if any(need.find() for need in needs):
        recent.rerun()
    for key, need in {need.key: need for need in needs}.items():
        job = need.start()
        if job.error:
            show_error(job.error)
            st.button("Try again", key=f"retry:{key}", on_click=action(need.forget_failure))
        else:
            show_progress(job)


def show_rest_of_starter() -> None:
    """Under a map of the first part. The page is drawn again when the whole has arrived."""
    _show_downloads((STARTER,))


def _warm_up(report: Report) -> None:
    for name in models.DEFAULT_MODELS:
        model_need(name).start().finished.wait()
        if files := models.find_model(name):
            if name != models.ENGLISH_MODEL:
                wait_for_a_lull()  # loading torch holds Python's lock for seconds
            load_encoder(
                fastest(files, asked_runtime(LAUNCH.runtime))
                if name == models.ENGLISH_MODEL
                else files,
                report,
            )
        # The rest waits, so that the first map has the whole line and the cores.
        if not STARTER.find():
            FIRST_PART.start().finished.wait()
            wait_for_a_lull()
        STARTER.start().finished.wait()


def prepare_in_background() -> None:
    """Get the other pages ready. Called once a page has been drawn, so as not to slow that."""
    wikipedia.resume_unfinished()
    Need("warm-up", lambda: True, _warm_up).start()
