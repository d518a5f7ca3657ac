"""Read uploaded files straight from memory, within a visitor's limits."""

import html
import io
from collections.abc import Callable, Sequence
from functools import partial
from typing import IO, TypeVar

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from interp_core.corpora.readers.documents import read_passages
from interp_core.corpora.readers.options import ReadOptions
from interp_core.foundations import limits
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.passages import Passage
from interp_core.foundations.wording import shortened
from interp_core.frontends.ui import changes
from interp_core.frontends.ui.server import is_shared, show_error
from interp_core.frontends.ui.waiting import read_in_turn

Result = TypeVar("Result")
_SETTINGS = {"--text-column": "Text column", "--encoding": "Encoding"}


def opened(
    files: Sequence[UploadedFile], column: str | None = None, encoding: str | None = None
) -> list[tuple[IO[bytes], ReadOptions]]:
    """Streams of their own, as a preview and an import may read one upload at once.

    The files share one limit, each by its size.
    """
    most = limits.MAX_UNPACKED_BYTES
    size = sum(file.size + 1 for file in files)
    if is_shared():
        limits.check_limit("MB of files", size // 10**6, limits.MAX_UPLOAD_MB, "Upload fewer.")
        most = limits.MAX_SHARED_UNPACKED_BYTES
    return [
        (
            io.BytesIO(f.getvalue()),
            ReadOptions(column, encoding, None, most * (f.size + 1) // size, f.name),
        )
        for f in files
    ]


def read_upload(
    title: str, name: str, read: Callable[[IO[bytes], ReadOptions], Result]
) -> Result | None:
    """What `read` makes of the file. If that fails for want of a setting, it is offered."""
    state = st.session_state
    file = st.file_uploader(title, key=changes.current_key(name))
    if file is None:
        return None
    keys = {flag: f"{flag}:{file.file_id}" for flag in _SETTINGS}
    how = (file.file_id, *(state.get(key) or None for key in keys.values()))
    if state.get(f"read:{name}", [None])[0] != how:
        try:
            ((stream, options),) = opened([file], *how[1:])
            state[f"read:{name}"] = how, read_in_turn(partial(read, stream, options))
        except SenseAtlasError as error:
            state[f"read:{name}"] = how, error
    found: Result | SenseAtlasError = state[f"read:{name}"][1]
    if isinstance(found, SenseAtlasError):
        show_error(found)
    for flag, key in keys.items():
        if state.get(key) or (isinstance(found, SenseAtlasError) and flag in str(found)):
            st.text_input(_SETTINGS[flag], key=key)
    return None if isinstance(found, SenseAtlasError) else found


def preview_table(passages: Sequence[Passage]) -> str:
    """HTML that shows how the first records were read."""
    columns = list(dict.fromkeys(column for passage in passages for column in passage.fields))[:5]
    rows = [["Text", *columns]]
    for passage in passages:
        fields = (shortened(passage.fields.get(column, ""), 40) for column in columns)
        rows.append([shortened(passage.text, 160), *fields])
    cells = ("".join(f'<td dir="auto">{html.escape(cell)}</td>' for cell in row) for row in rows)
    return f'<table class="sa-preview"><tr>{"</tr><tr>".join(cells)}</tr></table>'


def short_file(file: IO[bytes], options: ReadOptions) -> list[Passage]:
    """Read a file that fits on the Annotate page."""
    passages = []
    size = 0
    for passage in read_passages(file, options):
        passages.append(passage)
        size += len(passage.text) + 2
        remedy = "Add it on the Corpora page, and label it on the Profile page."
        limits.check_limit("characters or more", size, limits.MAX_PAGE_CHARACTERS, remedy)
    if not any(passage.text.strip() for passage in passages):
        raise SenseAtlasError(f"{options.name} has no text in it. Choose another file.")
    return passages
