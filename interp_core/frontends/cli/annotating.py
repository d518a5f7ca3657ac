"""`sense-atlas annotate`."""

import contextlib
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import IO

import click

from interp_core.corpora.readers.documents import read_passages
from interp_core.corpora.readers.options import ReadOptions
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.paths import typed_path
from interp_core.foundations.progress import Progress
from interp_core.frontends import saved_work
from interp_core.frontends.cli import options
from interp_core.frontends.cli.terminal import ProgressLine, print_bytes
from interp_core.tasks.annotate.batch import Writing, annotate_file, annotate_stream
from interp_core.tasks.annotate.export import columns_of


def _check_not_its_own_input(path: Path, output: Path | None) -> None:
    """Refuse output that goes into the input, where it would be read again."""
    is_inside = output is not None and output.resolve().is_relative_to(path.resolve())
    with contextlib.suppress(OSError, ValueError):  # stdout may be no file at all
        printed = os.fstat(sys.stdout.fileno())
        files = filter(Path.is_file, [path, *path.rglob("*")])
        is_inside |= any(os.path.samestat(printed, file.stat()) for file in files)
    if is_inside:
        raise SenseAtlasError(
            f"The output would lie in {path}, and so be read as input. Write it somewhere else."
        )


@contextlib.contextmanager
def _input(path: Path | None, *, is_read_twice: bool) -> Iterator[Path | IO[bytes]]:
    """Give a file or a folder as it is; and a pipe, copied if it must be read twice."""
    if path and (path.is_file() or path.is_dir() or not path.exists()):
        yield path
        return
    with contextlib.ExitStack() as stack:
        stream: IO[bytes] = stack.enter_context(path.open("rb")) if path else sys.stdin.buffer
        if is_read_twice:
            copy = stack.enter_context(tempfile.TemporaryFile())
            shutil.copyfileobj(stream, copy)
            stream = copy
        yield stream


def _print(content: bytes, format: str, report: ProgressLine) -> None:
    if sys.stdout.isatty():
        report.close()
    if format == "jsonl":  # a caller of `main` may collect it as text
        print(content.decode(), end="", flush=True)
    else:
        print_bytes(content)


@click.command()
@click.argument("file", default="-")
@options.READING
@options.LABELS
@options.SCHEDULER
@options.SAVED
@options.formats("jsonl", "csv", "conllu")
@options.output("Write here; a stopped run resumes.")
@click.pass_obj
def annotate(
    report: ProgressLine,
    *,
    file: str,
    reading: ReadOptions,
    labels: options.LabelOptions,
    use_saved: bool,
    format: str,
    output: options.Output,
) -> None:
    """Label the words of FILE, or of standard input."""
    path = None if file == "-" else typed_path(file)
    if path:
        _check_not_its_own_input(path, output.path)
        reading = replace(reading, name=path.name)
    # Any record may add a column to a table, so for CSV the text is read twice.
    with _input(path, is_read_twice=format == "csv") as source:
        if (output.path and not isinstance(source, Path)) or (path is None and sys.stdin.isatty()):
            raise SenseAtlasError(
                "Name a file to annotate, or pipe text in. --output needs a file, since only a "
                "file can be read again when a run resumes."
            )
        columns = []
        if format == "csv":
            columns = columns_of(read_passages(source, reading, lambda _: None))
        passages = read_passages(source, reading)
        first = list(islice(passages, 1))  # a bad file is refused before any model is fetched
        request = labels.request(report)
        saved = saved_work.corrections_for(request, use_saved=use_saved)
        writing = Writing(format, columns, saved)
        if output.path and isinstance(source, Path):
            annotate_file(
                source, reading, request, output.path, report, writing, overwrite=output.overwrite
            )
            return
        for done, content in annotate_stream(chain(first, passages), request, writing):
            _print(content, format, report)
            report(Progress("Annotated", done, 0, "records"))
