"""`sense-atlas corpus add | list | remove`."""

import sys
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

import click

from interp_core.corpora import library
from interp_core.corpora.growing import describe_size
from interp_core.corpora.readers.documents import read_passages
from interp_core.corpora.readers.options import ReadOptions
from interp_core.corpora.wikipedia import DEFAULT_WORDS, first_bookmark, read_articles
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.passages import Passage
from interp_core.foundations.paths import typed_path
from interp_core.foundations.storage import json_line
from interp_core.foundations.workspace import Workspace
from interp_core.frontends.cli import options
from interp_core.frontends.cli.terminal import ProgressLine, print_rows, print_table, tell
from interp_core.text.escapes import unescaped
from interp_core.text.languages import parse_language

_PREVIEWED = 20  # records


@click.group()
def corpus() -> None:
    """Add, list or remove corpora."""


def _preview(passages: Iterable[Passage]) -> None:
    first = list(islice(passages, _PREVIEWED))
    if not first:
        tell("There is no text in it. Check that it is the right file.")
    for passage in map(unescaped, first):
        sys.stdout.write(json_line({"text": passage.text, "columns": dict(passage.fields)}))


@corpus.command()
@click.argument("name")
@click.argument("path", type=typed_path, required=False)
@click.option("--wikipedia", metavar="LANG", help="Fetch this Wikipedia instead, such as de.")
@options.count("--max-words", f"Stop here.  [default for Wikipedia: {DEFAULT_WORDS}]")
@options.READING
@options.flag("--preview", "Print the first records as they would be read, and import nothing.")
@click.pass_obj
def add(
    report: ProgressLine,
    *,
    name: str,
    path: Path | None,
    wikipedia: str | None,
    max_words: int | None,
    reading: ReadOptions,
    preview: bool,
) -> None:
    """Import a file, folder or archive at PATH, or Wikipedia."""
    lang = parse_language(reading.lang) if reading.lang else None
    if path and not wikipedia:
        passages = read_passages(path, reading)
        if preview:
            return _preview(passages)
        added = library.add_corpus(
            name, passages, Workspace.local(), lang=lang, max_words=max_words, report=report
        )
    elif wikipedia and not path:
        if preview:
            lots = read_articles(first_bookmark(wikipedia))
            return _preview(article for articles, _ in lots for article in articles)
        tell(f"Up to {describe_size(max_words or DEFAULT_WORDS)}.")
        added = library.add_wikipedia(name, wikipedia, max_words, lang, report)
    else:
        raise SenseAtlasError("Give either the PATH of your files or --wikipedia LANG.")
    if added.language_note:
        tell(added.language_note)
    return print_table([library.summary(added)], report)


@corpus.command("list")
@options.formats("table", "json")
@click.pass_obj
def show(report: ProgressLine, format: str) -> None:
    """List the corpora."""
    rows = list(map(library.summary, library.list_corpora(Workspace.local())))
    none = "No corpora yet. `sense-atlas setup` fetches the starter corpus."
    print_rows(rows, format, report, none)


@corpus.command()
@click.argument("name")
def remove(name: str) -> None:
    """Delete a corpus."""
    library.remove_corpus(name, Workspace.local())
