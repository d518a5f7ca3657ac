"""Wikipedia imports belong to the server, not to a tab: they go on, and resume when it starts."""

import threading
from functools import cache

import streamlit as st

from interp_core.corpora import growing, library
from interp_core.corpora.corpus import Corpus
from interp_core.foundations.workspace import Workspace
from interp_core.frontends.jobs import Job, JobQueue
from interp_core.frontends.ui import recent
from interp_core.frontends.ui.server import action, is_shared, show_error
from interp_core.frontends.ui.waiting import show_progress

_IMPORTS = JobQueue(capacity=8, slots=8)
_jobs: dict[str, Job] = {}
_lock = threading.Lock()


def start(name: str, edition: str, max_words: int | None = None) -> None:
    """Start an import, unless it is running."""
    with _lock:
        if not is_running(name):
            _jobs[name] = _IMPORTS.submit(
                name,
                lambda job: library.add_wikipedia(name, edition, max_words, None, job.report),
                name,
            )


def job_of(name: str) -> Job | None:
    """The last import of this name, since the server started."""
    return _jobs.get(name)


def is_running(name: str) -> bool:
    """Whether a corpus of this name is being imported."""
    return name in _jobs and not _jobs[name].finished.is_set()


@cache
def resume_unfinished() -> None:
    """Go on with the imports that were running when the server stopped."""
    for corpus in library.list_corpora(Workspace.local()):
        if corpus.growth and not growing.is_paused(corpus):
            start(corpus.name, corpus.growth["edition"])


def _pause(corpus: Corpus) -> None:
    growing.pause(corpus)
    _jobs[corpus.name].finished.wait(10)


@st.fragment(run_every=1)
def _watch(name: str) -> None:
    if not is_running(name):
        recent.rerun()
    show_progress(_jobs[name])


def show_import(corpus: Corpus) -> None:
    """For an unfinished corpus: its progress, and a way to pause it or to go on."""
    if not corpus.growth or is_shared():
        return
    if is_running(corpus.name):
        _watch(corpus.name)
        st.button("Pause", key=f"pause:{corpus.id}", on_click=action(_pause, corpus))
        return
    if (job := job_of(corpus.name)) and job.error:
        show_error(job.error)
    resume = action(start, corpus.name, corpus.growth["edition"])
    st.button("Go on importing", key=f"resume:{corpus.id}", on_click=resume)


def show_start(name: str) -> None:
    """Until the corpus has its first sentences; then the page is drawn again."""
    if (job := job_of(name)) and name not in _names():
        if job.error:
            show_error(job.error)
        elif not job.finished.is_set():
            _await_corpus(name)


def _names() -> list[str]:
    return [corpus.name for corpus in library.list_corpora(Workspace.local())]


@st.fragment(run_every=0.5)
def _await_corpus(name: str) -> None:
    if name in _names() or not is_running(name):
        recent.rerun()
    show_progress(_jobs[name])
