"""`sense-atlas profile`."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import click

from interp_core.corpora.corpus import Corpus
from interp_core.corpora.groups import Group, groups_of, value_named
from interp_core.corpora.readers.options import ReadOptions
from interp_core.corpora.sources import forget_temporary, opened_corpora
from interp_core.foundations import limits
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.workspace import Workspace
from interp_core.frontends import saved_work
from interp_core.frontends.cli import options
from interp_core.frontends.cli.terminal import ProgressLine, print_rows, tell
from interp_core.frontends.resolve import for_a_corpus
from interp_core.labelling.annotator import AnnotationRequest
from interp_core.tasks.profile.keys import Profile, Row
from interp_core.tasks.profile.labelling import LabelRequest, label_corpus, usual_lemma
from interp_core.tasks.profile.sides import Side, sides_of
from interp_core.tasks.profile.store import Part
from interp_core.text.spelling import usual_form

_SHOWN = 30  # rows of a table
_NOT_IN_TABLE = ("total", "start", "end", "id", "record", "corpus", "source")


def _column_and_value(text: str) -> tuple[str, str]:
    column, _, value = text.partition("=")
    if not (column and value):
        raise ValueError(f"'{text}' is not of the form COLUMN=VALUE, such as book=Emma.")
    return column, value


def _brief(row: Row) -> Row:
    return {k: v for k, v in row.items() if k not in _NOT_IN_TABLE and not k.startswith("column: ")}


def _sides(
    corpora: Sequence[Corpus],
    typed_part: tuple[str, str] | None,
    grouping: options.GroupOptions,
    annotation: Callable[[], AnnotationRequest],
) -> list[Side]:
    """Plan what is labelled. The options are checked before `annotation` fetches a model."""
    first, *others = corpora
    groups: Sequence[Group] = ()
    if grouping.by or grouping.periods or grouping.only or others:
        found = groups_of(corpora, grouping.by, grouping.periods, grouping.only, limits.MAX_LABELS)
        groups = found.groups if grouping.by else ()
        for note in found.notes:
            tell(note)
    part = Part()
    if typed_part:
        column = first.column_named(typed_part[0])
        part = Part(column, value_named(first, column, typed_part[1]))
    parts = [(first, part), *((other, Part()) for other in others)]
    if typed_part and not (groups or others):
        parts.append((first, replace(part, is_reference=True)))
    request = annotation()
    return sides_of([LabelRequest(*each, request, Workspace.local()) for each in parts], groups)


def _rows(found: Profile, label: str | None, word: str | None) -> list[Row]:
    if not label:
        return found.labels()
    if not word:
        return found.words(found.label_named(label))
    lang = found.readings[0].corpus.lang
    typed = found.concordance(found.label_named(label), usual_form(word, lang))
    return typed or found.concordance(found.label_named(label), usual_lemma(word, lang))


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
        sides = _sides(
            corpora, part, grouping, lambda: for_a_corpus(labels.request(report), runtime)
        )
        corrections = saved_work.corrections_for(sides[0].request.annotation, use_saved=use_saved)
        for side in sides:
            label_corpus(side.request, report)
        found = Profile.of(sides, corrections)
        try:
            rows = _rows(found, label, word)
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
