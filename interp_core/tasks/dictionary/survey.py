"""The senses of many words, without pictures."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from interp_core.corpora.corpus import Corpus
from interp_core.corpora.provenance import Provenance
from interp_core.corpora.query import Drawing, Query, TooFewUsesError, WordNotFoundError
from interp_core.corpora.uses import Tally
from interp_core.foundations import limits
from interp_core.foundations.progress import Report, silent
from interp_core.foundations.storage import digest
from interp_core.foundations.use import Use
from interp_core.foundations.workers import map_tasks
from interp_core.senses.division import Division
from interp_core.senses.listing import Listing
from interp_core.senses.model import SenseModel
from interp_core.senses.resuming import word_by_word
from interp_core.senses.shares import Share, shares_of

DEFAULT_USES = 200
ENTRY_USES = 500
"""An entry's rarer senses and its word sketches need more than a count of senses does."""


@dataclass(frozen=True)
class SurveyRequest:
    """The corpora, the model that reads them, and which uses of each word are drawn."""

    corpora: tuple[Corpus, ...]
    senses: SenseModel
    drawing: Drawing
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
        return digest(corpora, self.senses.fingerprint, self.drawing)

    def provenance(self) -> Provenance:
        """The record of how the senses are found."""
        return self.senses.provenance(self.corpora, replace(self.drawing, inflections=True), {})


@dataclass(frozen=True)
class Surveyed:
    """A word's drawn uses, in their senses."""

    word: str
    uses: tuple[Use, ...] = ()
    division: Division = Division()
    tally: Tally = Tally(0, 0, {}, (), ())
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


_Task = tuple[Query, list[Use], Listing | None]
"""It holds the sentences themselves, so that a worker needs no copy of the corpus."""


def _divide(model: SenseModel, task: _Task, report: Report) -> tuple[list[Use], Surveyed]:
    query, uses, listing = task
    analysis = model.read(uses, query, report)
    return uses, Surveyed(query.text, analysis.uses, model.divide(analysis, listing))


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
                yield query, query.draw_uses(suggests=False), given.get(query.text)
            except (WordNotFoundError, TooFewUsesError) as error:
                missing.append(Surveyed(query.text, note=str(error).partition(". ")[0] + "."))

    def make(new: list[str], overall: Report) -> Iterator[tuple[str, Surveyed]]:
        for drawn, found in map_tasks(_divide, request.senses, tasks(new), overall):
            query = request.query(found.word)
            tally = query.tally(drawn).of_those_kept(drawn, found.uses, query.lang)
            yield found.word, replace(found, tally=tally)

    keys = {word: request.query(word).cache_key(request.key, given.get(word)) for word in words}
    for word, found in word_by_word(Surveyed, keys, make, "Finding the senses", report):
        yield replace(found, word=word)
    yield from missing
