"""`sense-atlas compare`."""

from pathlib import Path

import click

from interp_core.corpora.groups import groups_of
from interp_core.corpora.query import Drawing, split_query
from interp_core.corpora.readers.options import ReadOptions
from interp_core.corpora.readers.word_lists import read_word_list
from interp_core.corpora.sources import forget_temporary, opened_corpora
from interp_core.foundations.paths import typed_path
from interp_core.foundations.wording import percent
from interp_core.frontends import saved_work
from interp_core.frontends.cli import options
from interp_core.frontends.cli.terminal import ProgressLine, print_rows, tell
from interp_core.tasks.compare.comparing import compare_words
from interp_core.tasks.compare.request import DEFAULT_USES, CompareRequest
from interp_core.tasks.compare.results import Comparison, WordChange


def _brief(word: WordChange) -> dict[str, object]:
    findings = [sense.finding for sense in word.senses]
    return {
        "Word": word.word,
        "Change": word.with_interval,
        "Shift": None if word.shift is None else percent(word.shift),
        "p": word.p_in_words,
        "Verdict": word.verdict,
        "Note": ". ".join(filter(None, [*findings, word.note])),
    }


_SHAPES = {"table": _brief, "json": WordChange.to_dict, "csv": WordChange.to_row}


@click.command()
@click.argument("word", nargs=-1)
@click.option("--words", type=typed_path, metavar="FILE", help="One word a line.")
@options.CORPORA
@options.GROUPS
@options.drawing(DEFAULT_USES, "Most uses from each group.")
@options.MODEL
@options.READING
@click.option("--senses", multiple=True, metavar="NAME|FILE", help="Senses for one of the words.")
@options.SAVED
@options.SCHEDULER
@options.flag("--methods", "Print a methods paragraph on stderr.")
@options.formats(*_SHAPES)
@click.pass_obj
def compare(
    report: ProgressLine,
    *,
    word: tuple[str, ...],
    words: Path | None,
    sources: tuple[str, ...],
    grouping: options.GroupOptions,
    drawing: Drawing,
    reader: options.ModelOptions,
    reading: ReadOptions,
    senses: tuple[str, ...],
    use_saved: bool,
    methods: bool,
    format: str,
) -> None:
    """Rank words by how their use differs between groups. With no WORD, frequent ones."""
    chosen = [*word, *(read_word_list(words, reading.encoding) if words else ())]
    for each in chosen:
        split_query(each)  # a bad one is refused before the slow part
    with opened_corpora(sources, reading, report) as corpora:
        groups = groups_of(corpora, grouping.by, grouping.periods, grouping.only)
        request = CompareRequest(groups, reader.request(corpora, report), drawing)
        chosen = chosen or request.frequent_words()
        queries = [request.query(each) for each in chosen]
        given = saved_work.named_listings(senses, queries, reading.encoding)
        saved = saved_work.senses_for(queries, given, use_saved=use_saved)
        found = compare_words(request, chosen, saved, report)
        comparison = Comparison.of(found, request.provenance())
        forget_temporary(corpora)
    print_rows([_SHAPES[format](each) for each in comparison.words], format, report, "")
    tell(groups.describe())
    if methods:
        tell(comparison.methods())
