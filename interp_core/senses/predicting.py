"""Predict which of some given senses each use has, and whether it has any."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from interp_core.foundations.arrays import Array
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.use import Use
from interp_core.mathematics.centroids import centroids
from interp_core.mathematics.few_shot import (
    left_out_labels,
    left_out_nearest,
    spread_labels,
    wins_clearly,
)
from interp_core.mathematics.linear import sigmoid, softmax, unit
from interp_core.senses.analysis import Analysis
from interp_core.senses.coverage import rivalled_logits, undefined_logits, unexemplified_logits
from interp_core.senses.finding import cut
from interp_core.senses.inventory import MODEL, ListedSense
from interp_core.senses.listing import Listing

_MOST_EXAMPLES = 100  # of each sense; more would cost encoding and teach little
_KIND_WEIGHT = 1 / 3  # of the uses that are like one, in its own nearness to a sense
Together = Callable[[Sequence[Use]], Analysis]
"""Analyses the uses in hand, followed by some more."""


@dataclass(frozen=True)
class Predicted:
    """Each array has an entry for each use."""

    senses: Array
    """The id of its likeliest sense."""
    chances: Array
    """Of that sense, among those given."""
    uncovered: Array
    """The chance that it has none of them."""


@dataclass(frozen=True)
class _Teachers:
    """The examples and definitions that show what each sense is like."""

    rows: Array
    senses: Array
    """The id of each one's sense."""

    def of_senses(self, ids: Sequence[int]) -> "_Teachers":
        is_kept = np.isin(self.senses, ids)
        return _Teachers(self.rows[is_kept], self.senses[is_kept])


def _as_definition(listing: Listing, sense: ListedSense) -> Use:
    return Use.of_definition(listing.lemma, sense.definition)


def _teaching_uses(listing: Listing) -> list[tuple[int, Use]]:
    """List what shows each sense: people's examples first. A definition stands in for none."""
    teaching = []
    for id, sense in listing.by_id.items():
        examples = sorted(sense.examples, key=lambda example: example.chosen_by == MODEL)
        teaching += [(id, example.use) for example in examples[:_MOST_EXAMPLES]]
        if sense.definition and not examples:
            teaching.append((id, _as_definition(listing, sense)))
    if not teaching:
        raise SenseAtlasError(f"The senses of '{listing.lemma}' have no example. Add some.")
    return teaching


def _glosses_of(analysis: Analysis, listing: Listing, groups: Sequence[Array]) -> dict[int, Use]:
    """Find the groups that the reference dictionary defines, if the listing defines its own."""
    glossary = analysis.evidence.glossary
    if not (glossary and all(sense.definition for sense in listing.by_id.values())):
        return {}
    offers = ((number, glossary.offer(rows)) for number, rows in enumerate(groups))
    return {n: _as_definition(listing, glossary.senses[at]) for n, at in offers if at is not None}


def _with_uses(analysis: Analysis, uses: Sequence[Use], together: Together) -> Analysis:
    """Give an analysis that has these uses too. Those that it had keep their rows."""
    lacking = {use.id: use for use in uses if use.id not in analysis.row_of}
    return together(list(lacking.values())) if lacking else analysis


def _cosines_to_senses(analysis: Analysis, teachers: _Teachers) -> Array:
    """Give (uses, senses) cosines of meaning. Only there is a definition like a use."""
    ids, numbers = np.unique(teachers.senses, return_inverse=True)
    meanings = analysis.evidence.meanings
    middles = unit(centroids(meanings[teachers.rows], numbers, len(ids)))
    return np.asarray(meanings @ middles.T)


def _needs_spreading(analysis: Analysis, examples: _Teachers) -> bool:
    """Whether the examples are divided by something that the model does not take for a sense."""
    if not analysis.evidence.has_branch:
        return True
    by_meaning = left_out_nearest(analysis.evidence.meanings[examples.rows], examples.senses)
    by_anything = left_out_labels(analysis.rows_for_examples[examples.rows], examples.senses)
    return wins_clearly(by_anything == examples.senses, by_meaning == examples.senses)


def _spread(analysis: Analysis, examples: _Teachers, rows: Array) -> Array:
    """Give some rows their senses by whatever tells the examples apart."""
    vectors = analysis.rows_for_examples
    senses = np.zeros(len(vectors), int)
    senses[rows] = spread_labels(vectors[examples.rows], examples.senses, vectors[rows])
    # A use that only shows what its sense is like was put there by a model, perhaps another.
    senses[examples.rows] = left_out_labels(vectors[examples.rows], examples.senses)
    return np.asarray(senses[rows])


def _unexemplified(analysis: Analysis, examples: _Teachers, rows: Array) -> Array:
    ids = np.unique(examples.senses)
    by_sense = [analysis.rows[examples.of_senses([id]).rows] for id in ids]
    return unexemplified_logits(analysis.rule, analysis.rows[rows], by_sense)


def _rivalled(analysis: Analysis, rows: Array, gloss: Use, definitions: Sequence[Use]) -> Array:
    meanings = analysis.evidence.meanings
    places = [analysis.row_of[use.id] for use in (gloss, *definitions)]
    cosines = meanings[places] @ meanings[rows].mean(0)
    return rivalled_logits(cosines[1:].max(), cosines[0])


def predict(analysis: Analysis, listing: Listing, rows: Array, together: Together) -> Predicted:
    """Give some rows the sense that lies nearest, to them and to the uses of their kind."""
    given = listing.by_id
    (kinds,) = cut(analysis, [0], rows)
    groups = [rows[kinds == kind] for kind in range(kinds.max() + 1)]
    glosses = _glosses_of(analysis, listing, groups)
    definitions = [_as_definition(listing, sense) for sense in given.values() if glosses]
    taught, teaching = zip(*_teaching_uses(listing), strict=True)
    analysis = _with_uses(analysis, [*teaching, *definitions, *glosses.values()], together)
    teachers = _Teachers(np.array([analysis.row_of[use.id] for use in teaching]), np.array(taught))

    ids = np.unique(teachers.senses)
    cosines = _cosines_to_senses(analysis, teachers)[rows]
    of_kind = centroids(cosines, kinds, len(groups))[kinds]
    blended = (1 - _KIND_WEIGHT) * cosines + _KIND_WEIGHT * of_kind
    counts = np.array([given[id].count + len(given[id].examples) for id in ids])
    chances = softmax(analysis.rule.sense_logits(blended, counts))
    senses = ids[chances.argmax(1)]
    uncovered = undefined_logits(analysis.rule, of_kind.max(1))

    examples = teachers.of_senses([id for id in ids if given[id].examples])
    has_examples = np.isin(senses, examples.senses)
    if has_examples.any():
        uncovered[has_examples] = _unexemplified(analysis, examples, rows)[has_examples]
        if _needs_spreading(analysis, examples):
            senses[has_examples] = _spread(analysis, examples, rows[has_examples])
    for kind, gloss in glosses.items():
        uncovered[kinds == kind] += _rivalled(analysis, groups[kind], gloss, definitions)
    of_sense = chances[np.arange(len(senses)), np.searchsorted(ids, senses)]
    return Predicted(senses, of_sense, sigmoid(uncovered))
