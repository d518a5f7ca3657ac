"""The ways to add a corpus, and the import that each starts."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO

import streamlit as st

from interp_core.corpora import library
from interp_core.corpora.corpus import Corpus
from interp_core.corpora.growing import describe_size
from interp_core.corpora.readers.documents import FORMAT_NAMES, describe_skipped, read_passages
from interp_core.corpora.readers.options import ReadOptions
from interp_core.corpora.wikipedia import GROWN_WORDS
from interp_core.foundations import limits
from interp_core.foundations.errors import AmbiguousColumnError, SenseAtlasError
from interp_core.foundations.passages import Passage
from interp_core.foundations.paths import typed_path
from interp_core.foundations.storage import digest
from interp_core.foundations.workspace import suggest_name
from interp_core.frontends.jobs import Job
from interp_core.frontends.ui import changes, uploads, waiting, wikipedia
from interp_core.frontends.ui.server import action, session_id, show_error, workspace
from interp_core.frontends.ui.text import inert
from interp_core.text.escapes import unescaped
from interp_core.text.languages import parse_language

_PREVIEWED = 6
_UPLOADER = "corpus-files"
_SETTINGS = ("Text column", "Language", "Encoding")
Files = Sequence[tuple[Path | IO[bytes], ReadOptions]]
Sources = Callable[[str | None, str | None], Files]


def _read(files: Files, skipped: Callable[[str], None]) -> Iterator[Passage]:
    if len(files) == 1:
        return read_passages(*files[0], skipped)
    return read_passages(files, ReadOptions(name="The upload"), skipped)


def _start_import(sources: Sources, token: str) -> None:
    """Read the boxes as they are now, which may be later than the page that showed them."""
    state = st.session_state  # a job has no session to ask
    own = workspace()
    running = waiting.kept_job(waiting.IMPORT)
    if running and not running.error and running.key == token:
        return  # a double click
    name, column, lang, encoding = (
        state[f"{title}:{token}"].strip() for title in ("Name", *_SETTINGS)
    )
    code = parse_language(lang) if lang else None
    chosen = sources(column or state.get(f"column:{token}"), encoding or None)

    def work(job: Job) -> tuple[Corpus, list[str]]:
        skipped: list[str] = []
        passages = _read(chosen, skipped.append)
        return library.add_corpus(name, passages, own, lang=code, report=job.report), skipped

    waiting.start_kept(waiting.IMPORT, token, work)


def _preview(
    sources: Sources, token: str, column: str | None, encoding: str | None
) -> list[Passage]:
    key = (token, column, encoding)
    if st.session_state.get("preview", [None])[0] != key:
        passages = _read(sources(column, encoding), lambda _: None)
        first = waiting.read_in_turn(lambda: list(map(unescaped, islice(passages, _PREVIEWED))))
        st.session_state["preview"] = key, first
    return list(st.session_state["preview"][1])


def _import_files(sources: Sources, token: str, file_name: str) -> None:
    """A preview of what would be read, and the button that imports it. `token` names the files."""
    token = digest(session_id(), token, changes.current_key(_UPLOADER))
    with st.container(horizontal=True):
        st.text_input("Name", suggest_name(Path(file_name).stem, "corpus"), key=f"Name:{token}")
        column, _, encoding = (
            st.text_input(title, placeholder="detect", key=f"{title}:{token}").strip() or None
            for title in _SETTINGS
        )
    try:
        try:
            first = _preview(sources, token, column, encoding)
        except AmbiguousColumnError as error:
            title = "Which column holds the text?"
            column = st.selectbox(title, error.columns, None, key=f"column:{token}")
            if not column:
                return
            first = _preview(sources, token, column, encoding)
    except (SenseAtlasError, OSError) as error:
        show_error(error)
        return
    st.html(uploads.preview_table(first))
    job = waiting.kept_job(waiting.IMPORT)
    st.button(
        "Import",
        type="primary",
        on_click=action(_start_import, sources, token),
        disabled=job is not None and not job.finished.is_set(),
    )
    st.session_state["offered_import"] = token


def show_import() -> None:
    """Show how the user's import is going; after a reload, or in a new tab, too."""
    job = waiting.kept_job(waiting.IMPORT)
    if job is None:
        return
    version = job.version
    is_offered = st.session_state.get("offered_import") == job.key
    if not job.finished.is_set():
        waiting.watch(job, version)
        st.button("Cancel", on_click=action(waiting.stop_kept, waiting.IMPORT))
    elif job.error:
        show_error(job.error)
        if not is_offered:
            waiting.stop_kept(waiting.IMPORT)
    elif is_offered:
        del st.session_state["offered_import"]
        changes.renew(_UPLOADER)  # or the next corpus would hold these files too
        st.rerun()
    else:
        waiting.stop_kept(waiting.IMPORT)  # the news is told once
        corpus, skipped = job.result
        note = f" {describe_skipped(skipped)}" if skipped else ""
        st.success(inert(f"Imported '{corpus.name}': {corpus.n_sentences:,} sentences.{note}"))


def from_upload() -> None:
    """Add a corpus from uploaded files."""
    files = st.file_uploader(
        f"Files: {FORMAT_NAMES}; also in zip, gz or bz2",
        accept_multiple_files=True,
        max_upload_size=limits.MAX_UPLOAD_MB,
        key=changes.current_key(_UPLOADER),
    )
    if files:
        _import_files(
            partial(uploads.opened, files), digest([f.file_id for f in files]), files[0].name
        )


def from_wikipedia() -> None:
    """Add a corpus from one language's Wikipedia."""
    with st.container(horizontal=True):
        edition = (
            st.text_input("Language code", "de", help="As in de.wikipedia.org.").strip().lower()
        )
        millions = st.number_input("Millions of words", 1, 1000, GROWN_WORDS // 10**6)
        name = st.text_input("Name", f"wikipedia-{edition}")
    st.caption(
        f"From huggingface.co, {describe_size(millions * 10**6)}. You can map it while it arrives."
    )
    is_taken = name in (corpus.name for corpus in library.list_corpora(workspace()))
    if st.button("Import", type="primary", disabled=is_taken):
        wikipedia.start(name, edition, millions * 10**6)
    wikipedia.show_start(name)


def from_path() -> None:
    """Add a corpus from a file or a folder on the server's own machine."""
    typed = st.text_input("Path", key=f"path:{changes.current_key(_UPLOADER)}").strip().strip('"')
    if typed:
        path = typed_path(typed)
        _import_files(lambda *how: [(path, ReadOptions(*how))], typed, path.name)
