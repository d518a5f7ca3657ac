"""The senses of many words, without pictures. Each is cached, so a stopped run goes on."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import msgspec
import numpy as np

from interp_core.corpora.corpus import STARTER, Corpus
from interp_core.corpora.provenance import Provenance
from interp_core.corpora.query import Drawing, Query, TooFewUsesError, WordNotFoundError
from interp_core.corpora.uses import Tally
from interp_core.foundations import limits
from interp_core.foundations.cache import result_cache
from interp_core.foundations.progress import Progress, Report, silent
from interp_core.foundations.storage import digest
from interp_core.foundations.use import Use
from interp_core.foundations.workers import map_tasks
from interp_core.senses.analysis import analyse
from interp_core.senses.cards import describe
from interp_core.senses.division import Division
from interp_core.senses.encoding import encode_uses
from interp_core.senses.finding import assign
from interp_core.senses.request import SenseRequest
from interp_core.senses.saved.applying import apply_senses
from interp_core.senses.saved.records import SavedSenses
from interp_core.senses.shares import Share, shares_of
from interp_core.senses.sifting import sifted
from interp_core.wordnet import examples

DEFAULT_USES = 200
ENTRY_USES = 500
"""An entry's rarer senses and its word sketches need more than a count of senses does."""


@dataclass(frozen=True)
class SurveyRequest:
    """The corpora, the model that reads them, and which uses of each word are drawn."""

    corpora: tuple[Corpus, ...]
    senses: SenseRequest
    drawing: Drawing

    @cached_property
    def _of_lemmas(self) -> Drawing:
        # One dictionary's examples are no evidence for another.
        quotes_wordnet = any(
            corpus.name == STARTER and examples.SOURCE in corpus.columns["source"]
            for corpus in self.corpora
        )
        more = [f"source!={examples.SOURCE}"] if quotes_wordnet else []
        return replace(self.drawing, inflections=True, where=(*self.drawing.where, *more))

    def query(self, word: str) -> Query:
        """The query for a lemma, with all its forms."""
        return Query(word, self.corpora, self.senses.labels.dictionary, self._of_lemmas)

    @property
    def key(self) -> str:
        """A key for all that decides any word's senses."""
        return digest([corpus.key for corpus in self.corpora], self.senses.key, self.drawing)

    def key_of(self, word: str, saved: SavedSenses | None = None) -> str:
        """The cache's key for one word's result."""
        return self.query(word).cache_key("survey-1", self.senses.key, saved and saved.to_bytes())

    def provenance(self) -> Provenance:
        """The record of how the senses are found."""
        return self.senses.provenance(self.corpora, self._of_lemmas, {})


@dataclass(frozen=True)
class Surveyed:
    """A word's drawn uses, in their senses."""

    word: str
    uses: tuple[Use, ...] = ()
    division: Division = Division((), (), (), ())
    tally: Tally = Tally(0, 0, {}, (), ())
    note: str | None = None
    """Why it has no senses, if it has none."""

    def shares(self) -> list[Share]:
        """Each sense's estimated share of all the uses."""
        return shares_of(self.division, self.tally) if self.uses else []

    @property
    def uncovered(self) -> float:
        """The estimated share of all the uses that none of the saved senses covers."""
        chances = self.division.uncovered
        return float(np.average(chances, weights=self.tally.weights)) if chances else 0.0


@dataclass(frozen=True)
class _Task:
    """It holds the sentences themselves, so that a worker needs no copy of the corpus."""

    query: Query
    uses: list[Use]
    saved: SavedSenses | None


def _divide(senses: SenseRequest, task: _Task, report: Report) -> tuple[_Task, Surveyed]:
    query = replace(task.query, dictionary=senses.labels.dictionary)
    encoded = sifted(senses, encode_uses(senses, task.uses, report), query)
    analysis = analyse(senses, encoded, query.language_of(encoded.uses))
    if task.saved:
        division = apply_senses(analysis, task.saved)
    else:
        division = describe(analysis, assign(analysis, [0])[0])
    return task, Surveyed(query.text, encoded.uses, division)


def survey(
    request: SurveyRequest,
    words: Sequence[str],
    *,
    saved: Mapping[str, SavedSenses],
    scheduler: str | None = None,
    report: Report = silent,
) -> Iterator[Surveyed]:
    """Divide each word's uses, into its `saved` senses if it has any. The order is not kept."""
    words = list(dict.fromkeys(words))
    limits.check_limit("words", len(words), limits.MAX_SURVEYED_WORDS, "Take fewer at once.")
    new = []
    for word in words:
        if cached := result_cache().get(request.key_of(word, saved.get(word))):
            yield replace(msgspec.convert(cached[1], Surveyed), word=word)
        else:
            new.append(word)
    missing: list[Surveyed] = []
    done = len(words) - len(new)

    def overall(_: Progress) -> None:
        report(Progress("Finding the senses", done + len(missing), len(words), "words"))

    def tasks() -> Iterator[_Task]:
        for word in new:
            query = request.query(word)
            try:
                yield _Task(query, query.draw_uses(), saved.get(word))
            except (WordNotFoundError, TooFewUsesError) as error:
                missing.append(Surveyed(word, note=str(error).partition(". ")[0] + "."))

    for task, found in map_tasks(
        _divide, request.senses, tasks(), scheduler=scheduler, report=overall
    ):
        query = request.query(found.word)
        tally = query.tally(task.uses).of_those_kept(task.uses, found.uses, query.lang)
        counted = replace(found, tally=tally)
        result_cache().put(request.key_of(found.word, task.saved), {}, msgspec.to_builtins(counted))
        done += 1
        yield counted
    yield from missing
