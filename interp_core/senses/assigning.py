"""Sort uses into given senses. What a person decided stays; all else is predicted."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from interp_core.foundations import paths
from interp_core.foundations.arrays import Array
from interp_core.foundations.cache import DiskCache
from interp_core.foundations.storage import digest
from interp_core.senses.analysis import Analysis
from interp_core.senses.cards import describe
from interp_core.senses.division import NEW_SENSE, Division, Sense
from interp_core.senses.finding import cut, smallest_sense
from interp_core.senses.inventory import ASIDE, MODEL, ListedSense
from interp_core.senses.listing import Listing
from interp_core.senses.predicting import Together, predict

_PREDICTIONS_BYTES = 10**8


def _predictions() -> DiskCache:
    return DiskCache(paths.cache_dir("predictions"), _PREDICTIONS_BYTES)


def remember(analysis: Analysis, listing: Listing, predicted: Mapping[str, int]) -> None:
    """Cache where this model's uses stood after an edit, so that the edit moves no others."""
    _predictions().put(digest(analysis.fingerprint, listing.teaching), {}, predicted)


def remembered(analysis: Analysis, listing: Listing) -> dict[str, int]:
    """Give what `remember` was told, by the uses' ids, if it was of this model and these senses."""
    cached = _predictions().get(digest(analysis.fingerprint, listing.teaching))
    return dict(cached[1]) if cached else {}


def _uncovered_groups(analysis: Analysis, chances: Array) -> list[Array]:
    """Divide the uses that most likely have no given sense. A few strays are no new sense."""
    rows = np.flatnonzero(chances > 0.5)
    if len(rows) < smallest_sense(len(chances)):
        return []
    (assignment,) = cut(analysis, [0], rows)
    groups = (rows[assignment == number] for number in range(assignment.max() + 1))
    return [group for group in groups if len(group) >= smallest_sense(len(chances))]


def _as_given(card: Sense, listed: ListedSense | None) -> Sense:
    if listed is None:
        return replace(card, label=f"{NEW_SENSE}: {card.label}", is_new=True)
    return replace(card, label=listed.name, listed=replace(listed, examples=()))


def assign(analysis: Analysis, listing: Listing, together: Together) -> Division:
    """Divide the uses into a listing's senses, and any possible new ones."""
    decisions = listing.decisions_on(analysis.uses, analysis.evidence.lang)
    placed = remembered(analysis, listing) | {id: sense for id, (sense, _) in decisions.items()}
    labels = np.array([placed.get(id, ASIDE) for id in analysis.ids])
    uncovered = np.zeros(len(labels))
    chances = np.ones(len(labels))
    open_rows = np.flatnonzero([id not in placed for id in analysis.ids])
    if len(open_rows):
        predicted = predict(analysis, listing, open_rows, together)
        labels[open_rows] = predicted.senses
        chances[open_rows] = predicted.chances
        uncovered[open_rows] = predicted.uncovered
    chances *= 1 - uncovered
    given = listing.by_id
    first_free = max(given, default=0) + 1
    new = dict(enumerate(_uncovered_groups(analysis, uncovered), first_free))
    for id, group in new.items():
        labels[group] = id
        chances[group] = uncovered[group]

    order = [id for id in (*given, *new) if id in labels]
    numbers = {id: number for number, id in enumerate(order)}
    division = describe(analysis, np.array([numbers.get(id, ASIDE) for id in labels]))
    examples = {analysis.row_of[id]: example for id, (_, example) in decisions.items()}
    between = np.array(division.between)
    between[list(examples)] = -1
    decided_by = [
        examples[row].chosen_by if row in examples else MODEL for row in range(len(labels))
    ]
    return replace(
        division,
        senses=tuple(map(_as_given, division.senses, map(given.get, order))),
        between=tuple(between.tolist()),
        decided_by=tuple(decided_by),
        starred=tuple(sorted(row for row, example in examples.items() if example.is_starred)),
        uncovered=tuple(uncovered.round(3).tolist()),
        chances=tuple(chances.round(3).tolist()),
        listing=listing,
    )
