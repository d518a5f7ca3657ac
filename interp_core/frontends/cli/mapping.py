"""`sense-atlas map` and `sense-atlas precompute`."""

import sys
from dataclasses import replace
from functools import partial
from pathlib import Path

import click

from interp_core.corpora.query import Drawing, split_query
from interp_core.corpora.readers.options import ReadOptions
from interp_core.corpora.readers.word_lists import read_word_list
from interp_core.corpora.sources import opened_corpora
from interp_core.corpora.uses import Tally, describe_forms
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.paths import typed_path
from interp_core.foundations.storage import json_line
from interp_core.foundations.wording import percent
from interp_core.frontends import api, saved_work
from interp_core.frontends.cli import options
from interp_core.frontends.cli.terminal import ProgressLine, print_bytes, print_rows, tell
from interp_core.frontends.published import PublishedMap, points_csv
from interp_core.frontends.resolve import map_request
from interp_core.senses.dictionaries.documents import FORMATS
from interp_core.senses.division import firmness_in_words
from interp_core.senses.shares import Share
from interp_core.tasks.wordmap.builder import build_map
from interp_core.tasks.wordmap.precompute import precompute
from interp_core.tasks.wordmap.word_map import WordMap, every_use_csv, with_drafts, with_senses


def _share_text(share: Share) -> str:
    ends = share.interval(1)
    interval = f" ({ends[0]} to {ends[1]})" if ends else ""
    return percent(share.share, 1) + interval


def _sense_rows(word_map: WordMap, detail: int) -> list[dict[str, object]]:
    return [
        {
            "Cluster": sense.label,
            "Size": sense.size,
            "Supersense": sense.supersense,
            "Nearest gloss": sense.definition,
            "Share": _share_text(share),
            "Firmness": firmness_in_words(sense.firmness),
        }
        for sense, share in zip(
            word_map.division(detail).senses, word_map.shares(detail), strict=True
        )
    ]


def _print_map(published: PublishedMap, detail: int, format: str, report: ProgressLine) -> None:
    if format == "json":
        sys.stdout.write(json_line(published.to_dict(detail)))
    elif format == "csv":
        print_bytes(points_csv(published.source, detail))
    elif format == "html":
        from interp_core.frontends.figures.style import standalone_html

        sys.stdout.write(standalone_html(api.map_figure(published, detail=detail)))
    else:
        print_rows(_sense_rows(published.source, detail), format, report, "Every use is set aside.")


def _tell_counts(tally: Tally) -> None:
    hint = " --inflections would find far more." if tally.misses_inflections else ""
    forms = describe_forms(tally.forms, tally.left_out)
    tell(f"{tally.total:,} uses, {tally.per_million:,} per million. {forms}{hint}")


@click.command("map")
@click.argument("word")
@options.CORPORA
@options.drawing()
@click.option("--with", "also", multiple=True, metavar="FORM", help="Take this form too.")
@options.MODEL
@options.READING
@options.DETAIL
@options.flag("--no-cache", "Neither read nor write cached maps.")
@options.SENSES
@options.SAVED
@options.flag("--every-use", "Print a CSV of every use in the corpus, with its sense.")
@click.option("--entry", type=click.Choice(list(FORMATS)), help="Print a dictionary entry.")
@options.flag("--methods", "Print a methods paragraph on stderr.")
@options.formats("table", "json", "csv", "html")
@click.pass_obj
def map_word(
    report: ProgressLine,
    *,
    word: str,
    sources: tuple[str, ...],
    drawing: Drawing,
    also: tuple[str, ...],
    reader: options.ModelOptions,
    reading: ReadOptions,
    detail: int,
    no_cache: bool,
    senses: str | None,
    use_saved: bool,
    every_use: bool,
    entry: str | None,
    methods: bool,
    format: str,
) -> None:
    """Map the uses of WORD: a word, a phrase, or several with commas."""
    split_query(word)  # a bad one is refused before anything is fetched
    if entry == "docx" and sys.stdout.isatty():
        raise SenseAtlasError("A Word document cannot be shown here. Add `> entry.docx`.")
    # An entry covers the lemma.
    drawing = replace(drawing, also=also, inflections=drawing.inflections or bool(entry))
    with opened_corpora(sources, reading, report) as corpora:
        request = map_request(word, corpora, reader.request(corpora, report), drawing)
        given = saved_work.senses_given(
            [request.query], senses, reading.encoding, use_saved=use_saved
        )
        word_map = with_senses(build_map(request, report, use_cache=not no_cache), given.get(word))
        word_map = with_drafts(word_map, detail, report)
        published = PublishedMap(word_map)
        report.close()
        if entry:
            print_bytes(published.entry(entry, detail))
        elif every_use:
            print_bytes(every_use_csv(word_map, detail, report))
        else:
            _print_map(published, detail, format, report)
    if word_map.tally:
        _tell_counts(word_map.tally)
    if methods:
        tell(published.methods())


@click.command("precompute")
@click.argument("file", type=typed_path)
@options.CORPORA
@options.drawing()
@options.MODEL
@options.READING
@options.SCHEDULER
@click.pass_obj
def precompute_maps(
    report: ProgressLine,
    *,
    file: Path,
    sources: tuple[str, ...],
    drawing: Drawing,
    reader: options.ModelOptions,
    reading: ReadOptions,
) -> None:
    """Cache the maps of the words in FILE, one word or phrase a line."""
    words = read_word_list(file, reading.encoding)
    with opened_corpora(sources, reading, report) as corpora:
        senses = reader.request(corpora, report)
        query_of = partial(senses.query, corpora=corpora, drawing=drawing)
        for word, outcome in precompute(words, query_of, senses):
            report.close()
            print(f"{word}\t{outcome}", flush=True)
