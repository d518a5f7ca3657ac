"""Give every use in a corpus its sense. The drawn uses, which have theirs, teach the rest."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

import numpy as np

from interp_core.corpora.query import Query
from interp_core.foundations.arrays import Array
from interp_core.foundations.cache import result_cache
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.progress import Progress, Report, silent
from interp_core.foundations.use import Use
from interp_core.foundations.workers import map_tasks
from interp_core.labelling.axes import pool
from interp_core.mathematics.few_shot import ridge_weights
from interp_core.mathematics.linear import unit
from interp_core.senses.analysis import Analysis
from interp_core.senses.division import Division, Sense, cells_of
from interp_core.senses.encoding import MEANING_LAYERS, Encoded
from interp_core.senses.evidence import phrases_of
from interp_core.senses.inventory import ASIDE, MODEL
from interp_core.senses.model import SenseModel
from interp_core.senses.sifting import may_be_sifted

_BATCH = 500  # uses
_MOST_TEACHERS = 2000
_ANCHORS = 20  # drawn uses, which show what the word is like while others are sifted
_ANOTHER_WORD = -2


@dataclass(frozen=True, eq=False)
class _Sorter:
    """All that it takes to give a use its sense. It can travel to a worker."""

    model: SenseModel
    query: Query
    lang: str
    anchors: Encoded
    centre: Array | None
    """Of the bare model's layers, if they count: a user may divide what no dictionary does."""
    phrases: dict[str, int]
    """The senses that are a fixed phrase's."""
    senses: Array = field(default_factory=lambda: np.zeros(0, int))
    weights: Array = field(default_factory=lambda: np.zeros(0))
    """(width, senses)"""

    def on_worker(self) -> "_Sorter":
        return replace(self, model=replace(self.model, dictionary=None).on_worker())

    def rows_of(self, encoded: Encoded) -> Array:
        meanings = self.model.reader.comparable(encoded, self.anchors.uses)
        if self.centre is None:
            return meanings
        layers = unit(pool(encoded.vectors, MEANING_LAYERS) - self.centre)
        return unit(np.hstack([meanings, layers]))

    def _read(self, uses: Sequence[Use], report: Report) -> dict[str, Array]:
        """Give, by id, a row for each use that is the word. Most need only the branch."""
        reader = self.model.reader
        needs_layers = may_be_sifted(
            uses, replace(self.query, dictionary=self.model.labels.dictionary)
        ) | (self.centre is not None)
        plain = [use for use, needs in zip(uses, needs_layers, strict=True) if not needs]
        others = [use for use, needs in zip(uses, needs_layers, strict=True) if needs]
        rows: dict[str, Array] = {}
        if plain:
            embedded = reader.embed(plain, self.anchors.uses, report)
            rows |= zip((use.id for use in plain), embedded, strict=True)
        if others:
            both = Encoded.joined([self.anchors, reader.encode(others, report)])
            kept = self.model.sift(both, self.query)
            rows |= zip((use.id for use in kept.uses), self.rows_of(kept), strict=True)
        return rows

    def sort(self, uses: Sequence[Use], report: Report) -> list[int]:
        rows = self._read(uses, report)
        phrases = (
            phrases_of(uses, self.lang, self.model.labels) if self.phrases else [None] * len(uses)
        )
        senses = []
        for use, phrase in zip(uses, phrases, strict=True):
            if use.id not in rows:
                senses.append(_ANOTHER_WORD)
            elif phrase in self.phrases:
                senses.append(self.phrases[phrase])
            else:
                senses.append(int(self.senses[(rows[use.id] @ self.weights).argmax()]))
        return senses


def _sorter(model: SenseModel, query: Query, analysis: Analysis, division: Division) -> _Sorter:
    assignment = np.array(division.assignment)
    if (assignment == ASIDE).all():
        raise SenseAtlasError("Every use on the map is set aside. Give some of them a sense.")
    phrases = {card.phrase: card.id for card in division.senses if card.phrase}
    is_teacher = ~np.isin(assignment, [ASIDE, *phrases.values()])
    if not is_teacher.any():
        is_teacher = assignment != ASIDE
    teachers = analysis.in_fixed_order[is_teacher[analysis.in_fixed_order]][:_MOST_TEACHERS]
    encoded = analysis.encoded
    centre = pool(encoded.vectors, MEANING_LAYERS).mean(0) if division.listing else None
    anchors = encoded.take(teachers[:_ANCHORS])
    sorter = _Sorter(model, query, analysis.evidence.lang, anchors, centre, phrases)
    senses, classes = np.unique(assignment[teachers], return_inverse=True)
    weights = ridge_weights(sorter.rows_of(encoded.take(teachers)), classes)
    return replace(sorter, senses=senses, weights=weights)


def _batches(uses: Iterable[Use]) -> Iterator[list[Use]]:
    remaining = iter(uses)
    while batch := list(islice(remaining, _BATCH)):
        yield batch


def sort_uses(
    model: SenseModel,
    query: Query,
    analysis: Analysis,
    division: Division,
    uses: Iterable[Use],
    report: Report = silent,
) -> Iterator[tuple[Use, Sense | None, dict[str, object]]]:
    """Give each of any uses that is the word, its card, and what a table says of it.

    Each batch is cached, so a stopped run goes on where it was.
    """
    sorter = _sorter(replace(model, chat_model=None), query, analysis, division)
    listing = division.listing
    taught = (model.fingerprint, analysis.ids, division.assignment, listing is None)
    cards = {card.listed.id: card for card in division.every_sense if card.listed}
    drawn_cells = division.cells_by_row()
    waiting: deque[tuple[list[Use], list[Use], str, list[int] | None]] = deque()

    def tasks() -> Iterator[list[Use]]:
        for batch in _batches(uses):
            fresh = list({use.id: use for use in batch if use.id not in analysis.row_of}.values())
            key = query.cache_key(taught, [use.id for use in fresh])
            cached = result_cache().get(key)
            waiting.append((batch, fresh, key, cached and cached[1]))
            yield [] if cached else fresh

    for found in map_tasks(_Sorter.sort, sorter, tasks(), report):
        batch, fresh, key, cached = waiting.popleft()
        if found:
            result_cache().put(key, {}, found)
        predicted = dict(zip((use.id for use in fresh), cached or found, strict=True))
        decisions = listing.decisions_on(fresh, sorter.lang) if listing else {}
        for use in batch:
            if (row := analysis.row_of.get(use.id)) is not None:
                yield use, division.card_of(division.assignment[row]), drawn_cells[row]
            elif use.id in decisions:
                id, example = decisions[use.id]
                card = cards.get(id)
                yield use, card, cells_of(card, example.chosen_by, is_starred=example.is_starred)
            elif predicted[use.id] != _ANOTHER_WORD:
                card = division.senses[predicted[use.id]]
                yield use, card, cells_of(card, MODEL, is_starred=False)


def every_use(
    model: SenseModel, query: Query, analysis: Analysis, division: Division, report: Report = silent
) -> Iterator[tuple[Use, Sense | None, dict[str, object]]]:
    """Do as `sort_uses` does, for all the uses in the query's corpora."""
    total = sum(1 for _ in query.every_use())
    done = 0

    def overall(_: Progress) -> None:
        report(Progress("Labelling every use", done, total, "uses"))

    for labelled in sort_uses(model, query, analysis, division, query.every_use(), overall):
        done += 1
        yield labelled
