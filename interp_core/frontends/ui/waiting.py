"""Run slow work in the background, and show how it is going."""

import time
from collections.abc import Callable, MutableMapping
from typing import Any, TypeVar

import streamlit as st
from cachetools import LRUCache
from streamlit.runtime.scriptrunner import get_script_run_ctx

from interp_core.foundations import limits
from interp_core.foundations.wording import counted
from interp_core.frontends.jobs import Job, JobQueue
from interp_core.frontends.ui import recent
from interp_core.frontends.ui.server import action, session_id, show_error, workspace
from interp_core.frontends.ui.text import inert

IMPORT = "import"
# An import can take many minutes, so it has a queue of its own and holds up no map.
_IMPORTS = JobQueue(limits.MAX_QUEUED_JOBS)
_MODEL_WORK = JobQueue(limits.MAX_QUEUED_JOBS)
_READING = JobQueue(limits.MAX_QUEUED_JOBS, slots=2)
_kept: MutableMapping[str, Job] = LRUCache(2 * limits.MAX_QUEUED_JOBS)
_POLL_SECONDS = 0.4
_STOP_SECONDS = 10
_QUEUED_POLL_SECONDS = 2  # or a class's polling would slow the very jobs that it waits for
_AWAY_SECONDS = 75  # a tab in the background may poll only once a minute
_QUICK_SECONDS = 0.15  # a job that ends this soon needs no progress bar
_PAGE_LOAD_SECONDS = 3
Result = TypeVar("Result")


def _queue(slot: str) -> JobQueue:
    return _IMPORTS if slot == IMPORT else _MODEL_WORK


def _presence() -> Callable[[], bool]:
    """Whether this tab is still open, and still shows a job's progress."""
    context = get_script_run_ctx()
    seen = _seen()
    session = context.session_id if context else ""
    runtime = st.runtime.get_instance()
    return lambda: runtime.is_active_session(session) and time.monotonic() < seen[0] + _AWAY_SECONDS


def _seen() -> list[float]:
    seen: list[float] = st.session_state.setdefault("last_seen", [0.0])
    seen[0] = time.monotonic()
    return seen


def job_for(slot: str, key: str, work: Callable[[Job], Any], *, previews: bool = False) -> Job:
    """This session's job in `slot`. Asking for another key there lets go of the old job."""
    job = current_job(slot, key)
    if job is None:
        forget(slot)
        # An import or a fit goes on unwatched; a map is only for looking at.
        is_present = _presence() if previews else lambda: True
        watcher = f"{session_id()}:{slot}"
        job = _queue(slot).submit(key, work, watcher, previews=previews, is_present=is_present)
        st.session_state[f"job:{slot}"] = job
        job.finished.wait(_QUICK_SECONDS)
    return job


def current_job(slot: str, key: str | None = None) -> Job | None:
    """This tab's job in a slot, if it has one; with `key`, only that very job."""
    job: Job | None = st.session_state.get(f"job:{slot}")
    return job if job and key in (None, job.key) and not job.was_stopped else None


def forget(slot: str) -> None:
    """Let go of this tab's job in a slot."""
    st.session_state.pop(f"job:{slot}", None)
    _queue(slot).leave(f"{session_id()}:{slot}")


def _owner(slot: str) -> str:
    return f"{workspace().root}:{slot}"


def start_kept(slot: str, key: str, work: Callable[[Job], Any]) -> None:
    """A job that belongs to the user and not to the tab, so that a reload finds it again."""
    _kept[_owner(slot)] = _queue(slot).submit(key, work, _owner(slot))


def kept_job(slot: str) -> Job | None:
    """The user's job in a slot, which outlives the tab."""
    return _kept.get(_owner(slot))


def stop_kept(slot: str) -> None:
    """Stop and forget the user's job in a slot."""
    _queue(slot).leave(_owner(slot))
    if job := _kept.pop(_owner(slot), None):
        job.finished.wait(_STOP_SECONDS)


def read_in_turn(work: Callable[[], Result]) -> Result:
    """For reading an upload: quick as a rule, but a class must not all do it at once."""
    name = f"{session_id()}:{time.monotonic_ns()}"
    job = _READING.submit(name, lambda _: work(), name)
    job.finished.wait()
    if job.error:
        raise job.error
    result: Result = job.result
    return result


def wait_for_a_lull() -> None:
    """Return once the maps and fits under way are made, and have had time to reach the page."""
    _MODEL_WORK.wait_until_idle()
    time.sleep(_PAGE_LOAD_SECONDS)


def _time_left(job: Job) -> str:
    seconds = job.seconds_left
    if seconds is None:
        return ""
    if seconds > 2 * 3600:
        return f", about {round(seconds / 3600)} hours left"
    if seconds > 90:
        return f", about {round(seconds / 60)} minutes left"
    return f", about {max(2, round(seconds))} seconds left"


def show_progress(job: Job) -> None:
    """Show a job's bar, or its place in the queue."""
    if ahead := job.jobs_ahead:
        st.progress(job.progress.fraction, f"Waiting: {counted(ahead, 'job')} ahead of yours")
    else:
        st.progress(job.progress.fraction, inert(f"{job.progress}{_time_left(job)}"))


def watch(job: Job, seen_version: int) -> None:
    """Rerun the page when the job has something newer than the page has drawn."""
    seconds = _QUEUED_POLL_SECONDS if job.jobs_ahead else _POLL_SECONDS
    st.fragment(_poll, run_every=seconds)(job, seen_version)


def _poll(job: Job, seen_version: int) -> None:
    _seen()
    if job.version != seen_version:
        recent.rerun()
    show_progress(job)


def outcome(slot: str, job: Job) -> Any:
    """The job's result, or None after showing its progress or its error."""
    version = job.version
    # Streamlit knows an element by its place. If progress gave up its own, all that follows would
    # move up, and stand twice until the page is finished.
    with st.container():
        if not job.finished.is_set():
            watch(job, version)
            return None
        if job.error:
            show_error(job.error)
            st.button("Try again", key=f"retry:{slot}", on_click=action(forget, slot))
    return None if job.error else job.result
