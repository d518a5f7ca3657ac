"""`sense-atlas count`."""

import click

from interp_core.corpora.groups import groups_to_count
from interp_core.corpora.query import Drawing, split_query
from interp_core.corpora.readers.options import ReadOptions
from interp_core.corpora.sources import forget_temporary, opened_corpora
from interp_core.frontends.cli import options
from interp_core.frontends.cli.terminal import ProgressLine, print_rows, tell
from interp_core.frontends.counting import count_in_groups
from interp_core.frontends.resolve import map_request
from interp_core.senses.counts import SenseCount


def _brief(row: SenseCount) -> dict[str, object]:
    return {
        "Group": row.group,
        "Sense": row.sense,
        "Count": row.count,
        "Share": row.share_in_words,
        "Per million": row.per_million,
    }


@click.command()
@click.argument("word")
@options.CORPORA
@options.GROUPS
@options.drawing(limited="Most uses to find the senses in.")
@options.MODEL
@options.READING
@options.DETAIL
@options.SENSES
@options.SAVED
@options.SCHEDULER
@options.flag("--methods", "Print a methods paragraph on stderr.")
@options.formats("table", "json", "csv")
@click.pass_obj
def count(
    report: ProgressLine,
    *,
    word: str,
    sources: tuple[str, ...],
    grouping: options.GroupOptions,
    drawing: Drawing,
    reader: options.ModelOptions,
    reading: ReadOptions,
    detail: int,
    senses: str | None,
    use_saved: bool,
    methods: bool,
    format: str,
) -> None:
    """Label every use of WORD, and count its senses in each group."""
    split_query(word)  # a bad one is refused before anything is fetched
    with opened_corpora(sources, reading, report) as corpora:
        groups = groups_to_count(corpora, grouping.by, grouping.periods, grouping.only)
        request = map_request(word, corpora, reader.request(corpora, report), drawing)
        counts = count_in_groups(
            request,
            groups,
            senses,
            detail=detail,
            use_saved=use_saved,
            report=report,
            encoding=reading.encoding,
        )
        forget_temporary(corpora)
    record = {"provenance": counts.provenance.to_dict()} if format == "json" else {}
    rows = list(map(_brief, counts.rows)) if format == "table" else counts.to_dicts()
    print_rows([row | record for row in rows], format, report, "")
    for note in groups.notes:
        tell(note)
    if methods:
        tell(counts.methods())
