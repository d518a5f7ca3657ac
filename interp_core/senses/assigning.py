"""Sort uses into given senses. What a person decided stays; all else is predicted."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from interp_core.foundations import paths
from interp_core.foundations.arrays import Array
from interp_core.foundations.cache import DiskCache
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.storage import digest
from interp_core.foundations.use import Use
from interp_core.mathematics.centroids import centroids
from interp_core.mathematics.few_shot import left_out_labels, spread_labels
from interp_core.mathematics.linear import sigmoid, softmax, unit
from interp_core.senses.analysis import Analysis
from interp_core.senses.cards import describe
from interp_core.senses.coverage import rivalled_logits, undefined_logits, unexemplified_logits
from interp_core.senses.division import NEW_SENSE, Division, Sense
from interp_core.senses.finding import cut, smallest_sense
from interp_core.senses.inventory import ASIDE, MODEL, ListedSense
from interp_core.senses.listing import Listing

_MOST_EXAMPLES = 100  # of each sense; more would cost encoding and teach little
_KIND_WEIGHT = 1 / 3  # of the uses that are like one, in its own nearness to a sense
_PREDICTIONS_BYTES = 10**8
Together = Callable[[Sequence[Use]], Analysis]
"""Analyses the uses in hand, followed by some more."""


def _predictions() -> DiskCache:
    return DiskCache(paths.cache_dir("predictions"), _PREDICTIONS_BYTES)


def remember(analysis: Analysis, listing: Listing, predicted: Mapping[str, int]) -> None:
    """Cache where this model's uses stood after an edit, so that the edit moves no others."""
    _predictions().put(digest(analysis.fingerprint, listing.teaching), {}, predicted)


def remembered(analysis: Analysis, listing: Listing) -> dict[str, int]:
    """Give what `remember` was told, by the uses' ids, if it was of this model and these senses."""
    cached = _predictions().get(digest(analysis.fingerprint, listing.teaching))
    return dict(cached[1]) if cached else {}


def _first_of_each(labels: Array) -> Array:
    kept = (np.flatnonzero(labels == label)[:_MOST_EXAMPLES] for label in set(labels) - {ASIDE})
    return np.sort(np.concatenate([np.zeros(0, int), *kept]))


def _teachers(listing: Listing) -> list[tuple[int, Use]]:
    """List what shows each sense: people's examples first. A definition stands in for none."""
    examples = sorted(listing.examples, key=lambda pair: pair[1].chosen_by == MODEL)
    teachers = [(id, example.use) for id, example in examples]
    for id, sense in listing.by_id.items():
        if sense.definition and not sense.examples:
            teachers.append((id, _as_definition(listing, sense)))
    kept = [teachers[row] for row in _first_of_each(np.array([id for id, _ in teachers], int))]
    if not kept:
        raise SenseAtlasError(f"The senses of '{listing.lemma}' have no example. Add some.")
    return kept


def _cosines_to_senses(both: Analysis, teachers: Array, senses: Array) -> Array:
    """Give (rows, senses) cosines of meaning. Only there is a definition like a use."""
    ids, dense = np.unique(senses, return_inverse=True)
    meanings = both.evidence.meanings
    return np.asarray(meanings @ unit(centroids(meanings[teachers], dense, len(ids))).T)


def _as_definition(listing: Listing, sense: ListedSense) -> Use:
    return Use.of_definition(listing.lemma, sense.definition)


def _glosses_of(analysis: Analysis, listing: Listing, groups: Sequence[Array]) -> dict[int, Use]:
    """Find the groups that the reference dictionary defines, if the listing defines its own."""
    glossary = analysis.evidence.glossary
    if not (glossary and all(sense.definition for sense in listing.by_id.values())):
        return {}
    offers = ((number, glossary.offer(rows)) for number, rows in enumerate(groups))
    return {n: _as_definition(listing, glossary.senses[at]) for n, at in offers if at is not None}


def _rivalled(both: Analysis, rows: Array, gloss: Use, definitions: Sequence[Use]) -> Array:
    meanings = both.evidence.meanings
    places = [both.row_of[use.id] for use in (gloss, *definitions)]
    cosines = meanings[places] @ meanings[rows].mean(0)
    return rivalled_logits(cosines[1:].max(), cosines[0])


def _predict(
    analysis: Analysis, listing: Listing, open_rows: Array, together: Together
) -> tuple[Array, Array, Array]:
    """Give some rows a sense's id each, its chance among the senses, and that of having none."""
    (kinds,) = cut(analysis, [0], open_rows)
    groups = [open_rows[kinds == kind] for kind in range(kinds.max() + 1)]
    glosses = _glosses_of(analysis, listing, groups)
    definitions = [_as_definition(listing, sense) for sense in listing.by_id.values() if glosses]
    ids, teachers = zip(*_teachers(listing), strict=True)
    needed = (*teachers, *definitions, *glosses.values())
    elsewhere = {use.id: use for use in needed if use.id not in analysis.row_of}
    both = together(list(elsewhere.values())) if elsewhere else analysis
    examples = np.array([both.row_of[use.id] for use in teachers])
    senses = np.array(ids)
    known = np.unique(senses)

    cosines = _cosines_to_senses(both, examples, senses)[open_rows]
    of_kind = centroids(cosines, kinds, len(groups))[kinds]
    blended = (1 - _KIND_WEIGHT) * cosines + _KIND_WEIGHT * of_kind
    counts = np.array([listing.by_id[id].count for id in known])
    chances = softmax(both.rule.sense_logits(blended, counts))
    labels = known[chances.argmax(1)]
    uncovered = undefined_logits(both.rule, of_kind.max(1))

    exemplified = [id for id in known if listing.by_id[id].examples]
    is_spread = np.isin(labels, exemplified)
    if is_spread.any():
        is_example = np.isin(senses, exemplified)
        spread = open_rows[is_spread]
        labels[is_spread] = _spread(both, examples[is_example], senses[is_example], spread)
        shown = [both.rows[examples[senses == id]] for id in exemplified]
        by_examples = unexemplified_logits(both.rule, both.rows[open_rows], shown)
        uncovered[is_spread] = by_examples[is_spread]
    for kind, gloss in glosses.items():
        uncovered[kinds == kind] += _rivalled(both, groups[kind], gloss, definitions)
    of_label = chances[np.arange(len(labels)), np.searchsorted(known, labels)]
    return labels, of_label, sigmoid(uncovered)


def _spread(both: Analysis, examples: Array, senses: Array, rows: Array) -> Array:
    """Give some rows the senses that the examples teach."""
    vectors = both.rows_for_examples
    labels = np.zeros(len(vectors), int)
    labels[rows] = spread_labels(vectors[examples], senses, vectors[rows])
    # A use that only shows what its sense is like was put there by a model, perhaps another.
    labels[examples] = left_out_labels(vectors[examples], senses)
    return np.asarray(labels[rows])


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
        predicted = _predict(analysis, listing, open_rows, together)
        labels[open_rows], chances[open_rows], uncovered[open_rows] = predicted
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
