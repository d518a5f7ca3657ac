"""The functions of `interp_core` that work through a whole corpus."""

import contextlib
import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Any

from interp_core.corpora.corpus import STARTER, Corpus
from interp_core.corpora.groups import groups_to_count
from interp_core.corpora.provenance import Provenance
from interp_core.corpora.query import DEFAULT_LIMIT, split_query
from interp_core.corpora.readers.options import ReadOptions
from interp_core.corpora.sources import forget_temporary, opened_corpora
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.frames import frame, table_html
from interp_core.foundations.progress import Report
from interp_core.frontends import profiles, resolve, saved_work
from interp_core.frontends.counting import count_in_groups
from interp_core.frontends.given import PathOrName, Table, drawing_of, listed, periods_of, source_of
from interp_core.frontends.progress_bar import progress_bar
from interp_core.labelling.axes import CALIBRATED
from interp_core.labelling.labeller import open_dictionary
from interp_core.senses.counts import SenseCounts
from interp_core.senses.dictionaries.documents import format_named
from interp_core.senses.dictionaries.entry import Entry
from interp_core.tasks.dictionary import checking
from interp_core.tasks.dictionary.drafting import draft_entries
from interp_core.tasks.dictionary.lemmas import DEFAULT_TOP, commonest_lemmas
from interp_core.tasks.dictionary.survey import DEFAULT_USES, ENTRY_USES, SurveyRequest, survey
from interp_core.tasks.dictionary.vocabulary import VocabularyWord, most_divided_first

if TYPE_CHECKING:
    import pandas

_log = logging.getLogger(__name__)


class Rows(list[dict[str, Any]]):
    """The records that the matching command writes in JSON."""

    def __init__(
        self,
        records: Iterable[dict[str, Any]],
        table: Iterable[Mapping[str, object]],
        provenance: Provenance,
    ) -> None:
        super().__init__(records)
        self._table = list(table)
        self.provenance = provenance

    def to_frame(self) -> "pandas.DataFrame":
        """The table that the command writes as CSV."""
        return frame(self._table)

    def _repr_html_(self) -> str:
        return table_html(f"{len(self):,} rows", self.to_frame())


class Draft(Rows):
    """A record for each entry, and in the table a row for each sense."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        table = (row for entry in entries for row in entry.to_rows())
        super().__init__(map(asdict, entries), table, entries[0].provenance)
        self._entries = entries

    def document(self, format: str = "docx") -> bytes:
        """Write the entries as docx, markdown, tei, lift or json."""
        return format_named(format).write(self._entries)


@contextlib.contextmanager
def _opened(
    sources: Sequence[Table], options: ReadOptions, *, progress: bool
) -> Iterator[tuple[tuple[Corpus, ...], Report]]:
    given = [source_of(each, options.text_column) for each in sources if each is not None]
    with progress_bar(is_shown=progress) as report, opened_corpora(given, options, report) as found:
        yield found, report
        forget_temporary(found)


def count_senses(
    word: str,
    *,
    corpus: "PathOrName | Table" = STARTER,
    by: str | None = None,
    periods: int | Sequence[int | str] | None = None,
    only: Sequence[str] = (),
    senses: "PathOrName | Table" = None,
    detail: int = 0,
    model: str | None = None,
    dictionary: "PathOrName | None" = None,
    limit: int = DEFAULT_LIMIT,
    inflections: bool = False,
    without: str | Sequence[str] = (),
    pos: str | None = None,
    where: str | Sequence[str] = (),
    seed: int = 0,
    lang: str | None = None,
    text_column: str | None = None,
    saved: bool = True,
    progress: bool = True,
) -> SenseCounts:
    """Label every use of a word, and count its senses in each group of the column `by`."""
    split_query(word)  # a bad one is refused before anything is fetched
    drawing = drawing_of(
        limit=limit, inflections=inflections, without=without, pos=pos, where=where, seed=seed
    )
    with _opened([corpus], ReadOptions(text_column, lang=lang), progress=progress) as (
        corpora,
        report,
    ):
        grouping = groups_to_count(corpora, by, periods_of(periods), list(map(str, only)))
        for note in grouping.notes:
            _log.warning(note)
        reader = resolve.sense_model_for(corpora, model, dictionary, report=report)
        request = resolve.map_request(word, corpora, reader, drawing)
        return count_in_groups(
            request, grouping, senses, detail=detail, use_saved=saved, report=report
        )


@contextlib.contextmanager
def _surveying(
    corpus: "PathOrName | Table",
    *,
    limit: int,
    model: str | None = None,
    dictionary: "PathOrName | None" = None,
    pos: str | None = None,
    where: str | Sequence[str] = (),
    seed: int = 0,
    lang: str | None = None,
    text_column: str | None = None,
    progress: bool = True,
) -> Iterator[tuple[SurveyRequest, Report]]:
    drawing = drawing_of(limit=limit, without=(), pos=pos, where=where, seed=seed)
    with _opened([corpus], ReadOptions(text_column, lang=lang), progress=progress) as (
        corpora,
        report,
    ):
        reader = resolve.sense_model_for(corpora, model, dictionary, report=report)
        yield SurveyRequest(corpora, reader, drawing), report


def _words(words: str | Sequence[str] | None, top: int, request: SurveyRequest) -> list[str]:
    if words is not None:
        return listed(words)
    return commonest_lemmas(request.corpora, top, open_dictionary(request.senses.labels))


def vocabulary(
    corpus: "PathOrName | Table" = STARTER,
    *,
    words: str | Sequence[str] | None = None,
    top: int = DEFAULT_TOP,
    limit: int = DEFAULT_USES,
    saved: bool = True,
    **options: Any,
) -> Rows:
    """Rank some words, or a corpus's commonest, by how divided their senses are."""
    with _surveying(corpus, limit=limit, **options) as (request, report):
        chosen = _words(words, top, request)
        given = saved_work.senses_for(list(map(request.query, chosen)), {}, use_saved=saved)
        ranked = most_divided_first(map(VocabularyWord.of, survey(request, chosen, given, report)))
        return Rows(map(asdict, ranked), (word.to_row() for word in ranked), request.provenance())


def draft_dictionary(
    corpus: "PathOrName | Table" = STARTER,
    *,
    words: str | Sequence[str] | None = None,
    top: int = DEFAULT_TOP,
    senses: "PathOrName | Table" = None,
    detail: int = 0,
    limit: int = ENTRY_USES,
    saved: bool = True,
    **options: Any,
) -> Draft:
    """Write an entry for each of some words, or of a corpus's commonest."""
    with _surveying(corpus, limit=limit, **options) as (request, report):
        chosen = _words(words, top, request)
        given = saved_work.senses_given(list(map(request.query, chosen)), senses, use_saved=saved)
        entries, notes = draft_entries(replace(request, detail=detail), chosen, given, report)
    for note in notes:
        _log.warning(note)
    return Draft(entries)


def check_dictionary(
    entries: "PathOrName | Table",
    *,
    corpus: "PathOrName | Table" = STARTER,
    limit: int = DEFAULT_USES,
    saved: bool = True,
    **options: Any,
) -> Rows:
    """Rank a dictionary's entries by the share of their uses that no sense covers."""
    checked = saved_work.dictionary_to_check(entries, use_saved=saved)
    with _surveying(corpus, limit=limit, **options) as (request, report):
        ranked = checking.most_in_need_first(checking.check_dictionary(request, checked, report))
        records = (entry.to_dict() for entry in ranked)
        return Rows(records, (entry.to_row() for entry in ranked), request.provenance())


def profile(
    corpus: "PathOrName | Table",
    *,
    against: "PathOrName | Table" = None,
    by: str | None = None,
    periods: int | Sequence[int | str] | None = None,
    only: Sequence[str] = (),
    label: str | None = None,
    word: str | None = None,
    model: str | None = None,
    basis: str = CALIBRATED,
    lexicon: bool = True,
    lang: str | None = None,
    text_column: str | None = None,
    saved: bool = True,
    progress: bool = True,
) -> Rows:
    """Label a corpus, and count its labels by group; or list a `label`'s words, or one's uses."""
    if word and not label:
        raise SenseAtlasError("`word` needs a `label`, such as noun.food.")
    options = ReadOptions(text_column, lang=lang)
    with _opened([corpus, against], options, progress=progress) as (corpora, report):
        groups = profiles.groups_for(corpora, by, periods_of(periods), list(map(str, only)))
        request = resolve.annotation_request(model, basis, dictionary=lexicon, report=report)
        sides = profiles.sides_for(corpora, None, groups, resolve.for_a_corpus(request))
        found = profiles.labelled(sides, report, use_saved=saved)
        rows = found.as_exported(profiles.rows_of(found, label, word))
        return Rows(rows, rows, found.provenance)
