"""Annotate a stream of any length, here or on a cluster, and resume a run that was stopped."""

import contextlib
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from itertools import islice
from pathlib import Path

from interp_core.corpora.readers.documents import read_passages
from interp_core.corpora.readers.options import ReadOptions
from interp_core.foundations import paths
from interp_core.foundations.errors import DamagedFileError, SenseAtlasError
from interp_core.foundations.passages import Passage
from interp_core.foundations.progress import Progress, Report, silent
from interp_core.foundations.storage import (
    as_record,
    digest,
    locked,
    path_digest,
    read_json,
    write_json,
)
from interp_core.foundations.workers import map_tasks
from interp_core.labelling.annotator import AnnotationRequest, annotator_for
from interp_core.labelling.corrections import Correction, apply_corrections
from interp_core.tasks.annotate.export import as_conllu, as_csv, as_jsonl

_NOTE_VERSION = 2
_CHUNK_RECORDS = 64
_CHUNK_CHARACTERS = 20_000


@dataclass(frozen=True)
class Writing:
    """How annotations are written out."""

    format: str = "jsonl"
    columns: Sequence[str] = ()
    """For CSV, those of the whole source."""
    corrections: Sequence[Correction] = ()


@dataclass(frozen=True)
class _Note:
    run: str
    records: int = 0
    size: int = 0


def _annotate_chunk(
    writing: Writing, request: AnnotationRequest, task: tuple[int, list[Passage]], _: Report
) -> tuple[int, bytes]:
    done, chunk = task
    # Nothing is remembered between chunks, so the output is the same whoever computes it.
    annotations = annotator_for(request).annotate(chunk, remember=False)
    corrected = (apply_corrections(each, writing.corrections) for each in annotations)
    texts = list(zip(chunk, corrected, strict=True))
    if writing.format == "csv":
        content = as_csv(texts, writing.columns, is_start=not done)
    elif writing.format == "conllu":
        content = as_conllu(texts, done + 1)
    else:
        content = as_jsonl(texts)
    return done + len(chunk), content


def in_chunks(passages: Iterable[Passage]) -> Iterator[list[Passage]]:
    """Group passages into the lots that a worker takes at once."""
    chunk: list[Passage] = []
    for passage in passages:
        chunk.append(passage)
        if len(chunk) == _CHUNK_RECORDS or sum(len(p.text) for p in chunk) > _CHUNK_CHARACTERS:
            yield chunk
            chunk = []
    if chunk:
        yield chunk


def annotate_stream(
    passages: Iterable[Passage],
    request: AnnotationRequest,
    writing: Writing = Writing(),
    done: int = 0,
) -> Iterator[tuple[int, bytes]]:
    """How many records are done, and the output for the last of them. The first are skipped."""

    def tasks(done: int) -> Iterator[tuple[int, list[Passage]]]:
        for chunk in in_chunks(islice(passages, done, None)):
            yield done, chunk
            done += len(chunk)

    return map_tasks(partial(_annotate_chunk, writing), request, tasks(done))


def _read_note(path: Path) -> _Note | None:
    with contextlib.suppress(FileNotFoundError, DamagedFileError):
        return as_record(read_json(path, _NOTE_VERSION), _Note, path.name)
    return None


def annotate_file(
    source: Path,
    options: ReadOptions,
    request: AnnotationRequest,
    path: Path,
    report: Report = silent,
    writing: Writing = Writing(),
    *,
    overwrite: bool = False,
) -> None:
    """Annotate a file into another, going on from where a stopped run was.

    A note beside an unfinished file says which run it belongs to, so only that run resumes.
    """
    note_path = path.with_name(f".{path.name}.resume")
    start = _Note(digest(path_digest(source), options, request.key, writing))

    def save(note: _Note) -> None:
        write_json(note_path, {"format_version": _NOTE_VERSION} | asdict(note))

    with locked(paths.cache_dir("locks") / digest(path.resolve())):
        note = _read_note(note_path)
        size = path.stat().st_size if path.exists() else 0
        is_resumed = note is not None and note.run == start.run
        if size and not (is_resumed or overwrite):
            raise SenseAtlasError(
                f"{path} already holds other output: finished, begun with another input, format, "
                "model, fit of the axes or corrections, or without a whole note of how far it "
                "got. Delete it, add --overwrite, or choose another --output."
            )
        if not (note and is_resumed and size and 0 <= note.size <= size):
            note = start
        save(note)
        passages = read_passages(source, options)
        with path.open("ab") as file:
            file.truncate(note.size)
            for done, content in annotate_stream(passages, request, writing, note.records):
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
                note = _Note(note.run, done, note.size + len(content))
                save(note)
                report(Progress("Annotated", done, 0, "records"))
        note_path.unlink()
