"""`sense-atlas profile`."""

from itertools import takewhile

import click

from interp_core.corpora.corpus import Corpus
from interp_core.corpora.groups import value_named
from interp_core.corpora.readers.options import ReadOptions
from interp_core.corpora.sources import forget_temporary, opened_corpora
from interp_core.foundations.errors import SenseAtlasError
from interp_core.frontends import profiles
from interp_core.frontends.cli import options
from interp_core.frontends.cli.terminal import ProgressLine, print_rows, tell
from interp_core.frontends.resolve import for_a_corpus
from interp_core.tasks.profile.keys import Row
from interp_core.tasks.profile.store import Part

_SHOWN = 30  # rows of a table


def _column_and_value(text: str) -> tuple[str, str]:
    column, _, value = text.partition("=")
    if not (column and value):
        raise ValueError(f"'{text}' is not of the form COLUMN=VALUE, such as book=Emma.")
    return column, value


def _brief(row: Row) -> Row:
    """In a concordance, the use's place and the corpus's own columns come last."""
    shown = (cell for cell in row.items() if cell[0] != "total")
    return dict(takewhile(lambda cell: cell[0] != "start", shown))


def _part_named(corpus: Corpus, column: str, value: str) -> Part:
    own_column = corpus.column_named(column)
    return Part(own_column, value_named(corpus, own_column, value))


@click.command()
@click.argument("corpus", metavar="FILE_OR_CORPUS")
@click.option("--against", metavar="FILE_OR_CORPUS", help="Compare with this corpus.")
@options.GROUPS
@click.option(
    "--part", type=_column_and_value, metavar="COLUMN=VALUE", help="Label only this part."
)
@click.option("--label", help="List this label's words instead.")
@click.option("--word", help="With --label, list this word's sentences.")
@options.READING
@options.LABELS
@options.SCHEDULER
@options.RUNTIME
@options.SAVED
@options.flag("--methods", "Print a methods paragraph on stderr.")
@options.formats("table", "json", "csv")
@click.pass_obj
def profile(
    report: ProgressLine,
    *,
    corpus: str,
    against: str | None,
    grouping: options.GroupOptions,
    part: tuple[str, str] | None,
    label: str | None,
    word: str | None,
    reading: ReadOptions,
    labels: options.LabelOptions,
    runtime: str | None,
    use_saved: bool,
    methods: bool,
    format: str,
) -> None:
    """Label a corpus, and find its key labels."""
    if word and not label:
        raise SenseAtlasError("--word needs a --label, such as noun.food.")
    if against == corpus:
        raise SenseAtlasError("A corpus cannot be set against itself. Name another, or a --part.")
    with opened_corpora([corpus, against] if against else [corpus], reading, report) as corpora:
        # The options are checked before a model is fetched.
        groups = profiles.groups_for(corpora, grouping.by, grouping.periods, grouping.only)
        own_part = _part_named(corpora[0], *part) if part else None
        request = for_a_corpus(labels.request(report), runtime)
        sides = profiles.sides_for(corpora, own_part, groups, request)
        found = profiles.labelled(sides, report, use_saved=use_saved)
        try:
            rows = profiles.rows_of(found, label, word)
        finally:
            forget_temporary(corpora)
    if format == "table":
        shown = [_brief(row) for row in rows[:_SHOWN]]
    else:
        shown = found.as_exported(rows, with_provenance=format == "json")
    print_rows(shown, format, report, "No labelled word was found.")
    if len(shown) < len(rows):
        tell(f"The first {len(shown)} of {len(rows):,} rows. --format csv gives them all.")
    if methods:
        tell(found.provenance.paragraph())
