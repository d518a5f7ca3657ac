"""The buttons that start and stop the labelling of a corpus."""

from collections.abc import Sequence

import streamlit as st

from interp_core.foundations.storage import digest
from interp_core.frontends.jobs import Job
from interp_core.frontends.ui import waiting
from interp_core.frontends.ui.server import action, show_error
from interp_core.frontends.ui.text import inert
from interp_core.tasks.profile.labelling import LabelRequest, label_corpus

_SLOT = "labelling"


def _how_far(request: LabelRequest) -> str:
    state = request.so_far()
    if state is None:
        return f"{request.title}: not begun"
    return f"{request.title}: {state.done:,} of {state.total:,} sentences"


def run_labelling(requests: Sequence[LabelRequest]) -> bool:
    """Show how far the labelling has got, and say whether any labels can be read now."""

    def work(job: Job) -> None:
        for request in requests:
            label_corpus(request, job.report)

    key = digest([request.path for request in requests])
    job = waiting.kept_job(_SLOT)
    version = job.version if job else 0
    is_running = job is not None and not job.finished.is_set()
    if job and is_running:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            waiting.watch(job, version)
            st.button("Stop", on_click=action(waiting.stop_kept, _SLOT))
        if job.key == key:
            st.caption(
                "It goes on if you leave this page. If it is stopped, it resumes from there."
            )
            return False
    elif job and job.error and job.key == key:
        show_error(job.error)

    states = (request.so_far() for request in requests)
    has_begun = any(state and state.done for state in states)
    if not all(request.is_done() for request in requests):
        title = "Label it"
        note = "Each word gets a label, which is kept."
        if has_begun:
            title = "Go on labelling"
            note = f"Unfinished. {'; '.join(map(_how_far, requests))}."
        with st.container(horizontal=True, vertical_alignment="center"):
            start = action(waiting.start_kept, _SLOT, key, work)
            st.button(title, type="primary", on_click=start, disabled=is_running)
            st.caption(inert(note))
    return has_begun
