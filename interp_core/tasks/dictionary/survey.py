"""The senses of many words, without pictures."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from interp_core.corpora.corpus import Corpus
from interp_core.corpora.provenance import Provenance
from interp_core.corpora.query import Drawing, Query, TooFewUsesError, WordNotFoundError
from interp_core.corpora.uses import Tally
from interp_core.foundations import limits
from interp_core.foundations.cache import result_cache
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.progress import Report, silent
from interp_core.foundations.storage import digest
from interp_core.foundations.use import Use
from interp_core.foundations.workers import map_tasks, one_ahead
from interp_core.senses.analysis import Analysis
from interp_core.senses.dictionaries.entry import Collocate
from interp_core.senses.division import Division
from interp_core.senses.every_use import sort_uses
from interp_core.senses.listing import Listing
from interp_core.senses.model import SenseModel
from interp_core.senses.resuming import word_by_word
from interp_core.senses.shares import Share, shares_of
from interp_core.senses.wording import worded
from interp_core.tasks.dictionary.sketch import Company

DEFAULT_USES = 200
ENTRY_USES = 500
"""An entry's rarer senses and its word sketches need more than a count of senses does."""


@dataclass(frozen=True)
class SurveyRequest:
    """The corpora, the model that reads them, and which uses of each word are drawn."""

    corpora: tuple[Corpus, ...]
    senses: SenseModel
    drawing: Drawing
    detail: int = 0
    with_sketches: bool = False
    variants: Mapping[str, Sequence[str]] = field(default_factory=dict, compare=False)
    """Of some lemmas, from the dictionary that is being checked."""

    def query(self, word: str) -> Query:
        """The query for a lemma, with all its forms."""
        query = self.senses.query(word, self.corpora, self.drawing).inflected
        return replace(query, variants=(*query.variants, *self.variants.get(word, ())))

    @property
    def key(self) -> str:
        """A key for all that decides any word's senses."""
        corpora = [corpus.key for corpus in self.corpora]
        return digest(
            corpora,
            self.senses.fingerprint,
            self.senses.chat_model,
            self.drawing,
            self.detail,
            self.with_sketches,
        )

    def provenance(self) -> Provenance:
        """The record of how the senses are found."""
        return self.senses.provenance(
            self.corpora, replace(self.drawing, inflections=True), {"detail": self.detail}
        )


@dataclass(frozen=True)
class Surveyed:
    """A word's drawn uses, in their senses."""

    word: str
    uses: tuple[Use, ...] = ()
    division: Division = Division()
    tally: Tally = Tally(0, 0, {}, (), ())
    sketches: tuple[tuple[Collocate, ...], ...] = ()
    """Of each sense, for an entry."""
    note: str | None = None
    """Why it has no senses, if it has none."""

    def shares(self) -> list[Share]:
        """Each sense's estimated share of all the uses."""
        return shares_of(self.division, self.tally) if self.uses else []

    @property
    def uncovered(self) -> float:
        """The estimated share of all the uses that none of the given senses covers."""
        chances = self.division.uncovered
        return float(np.average(chances, weights=self.tally.weights)) if chances else 0.0


def sketched(
    found: Surveyed, company: Company, model: SenseModel, query: Query, analysis: Analysis
) -> Surveyed:
    """Give a sense to each use that has a collocate, and add each sense's sketch."""
    division = found.division
    uses_of = defaultdict(list)
    for use, card, _ in (
        sort_uses(model, query, analysis, division, company.uses) if division.senses else ()
    ):
        uses_of[card and card.id].append(use)
    sketches = []
    for card, share in zip(division.senses, found.shares(), strict=True):
        collocates = company.sketch(uses_of[card.id], share.share, found.tally.total)
        own_words = (card.phrase or "").split()
        sketches.append(tuple(each for each in collocates if each.word not in own_words))
    return replace(found, sketches=tuple(sketches))


@dataclass(frozen=True)
class _Task:
    """It holds the sentences themselves, so that a worker needs no copy of the corpus."""

    query: Query
    uses: list[Use]
    tally: Tally
    listing: Listing | None
    detail: int
    company: Company | None


def _divide(model: SenseModel, task: _Task, report: Report) -> Surveyed:
    query = task.query
    try:
        analysis = model.read(task.uses, query, report)
    except WordNotFoundError as error:
        return _missing(query, error)
    # Firmness takes ten more divisions. Only an entry, and the choice of cards to word, need it.
    with_firmness = bool(task.company or model.chat_model)
    division = model.divide(analysis, task.listing, task.detail, with_firmness=with_firmness)
    tally = task.tally.of_those_kept(task.uses, analysis.uses, query.lang)
    found = Surveyed(query.text, analysis.uses, worded(division, analysis, model, query), tally)
    return sketched(found, task.company, model, query, analysis) if task.company else found


def _missing(query: Query, error: SenseAtlasError) -> Surveyed:
    return Surveyed(query.text, note=str(error).partition(". ")[0] + ".")


def survey(
    request: SurveyRequest,
    words: Sequence[str],
    given: Mapping[str, Listing],
    report: Report = silent,
) -> Iterator[Surveyed]:
    """Divide each word's uses, into its `given` senses if it has any. The order is not kept."""
    limits.check_limit("words", len(set(words)), limits.MAX_SURVEYED_WORDS, "Take fewer at once.")
    missing: list[Surveyed] = []

    def tasks(new: list[str]) -> Iterator[_Task]:
        for query in map(request.query, new):
            try:
                uses = query.draw_uses(suggests=False)
            except (WordNotFoundError, TooFewUsesError) as error:
                missing.append(_missing(query, error))
                continue
            company = Company.of(query) if request.with_sketches else None
            yield _Task(
                query, uses, query.tally(uses), given.get(query.text), request.detail, company
            )

    def make(new: list[str], overall: Report) -> Iterator[tuple[str, Surveyed]]:
        for found in map_tasks(_divide, request.senses, one_ahead(tasks(new)), overall):
            yield found.word, found

    keys = {word: request.query(word).cache_key(request.key, given.get(word)) for word in words}
    for word, found in word_by_word(Surveyed, keys, make, "Finding the senses", report):
        if found.division.note:  # the language model failed, and is asked again next time
            result_cache().remove(keys[word])
        yield replace(found, word=word)
    yield from missing
