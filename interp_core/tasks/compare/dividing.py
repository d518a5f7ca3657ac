"""Find the senses to compare groups in. The groups may reveal a division that the rule missed."""

from dataclasses import dataclass

import numpy as np

from interp_core.foundations.arrays import Array
from interp_core.mathematics.change import SLIGHT_SHIFT, shift_in_shares
from interp_core.senses.analysis import Analysis
from interp_core.senses.division import Division
from interp_core.senses.inventory import ASIDE
from interp_core.senses.listing import Listing
from interp_core.senses.model import SenseModel
from interp_core.tasks.compare.request import FEWEST_USES
from interp_core.tasks.compare.results import SIGNIFICANT

# `evaluate --study change` chose it. Topics alone shift the finer groups of a word by up to this.
_REVEALING_SHIFT = 0.4


@dataclass(frozen=True)
class Tested:
    """A division, and how far its senses' shares differ between the groups."""

    division: Division
    shift: float | None
    p: float | None
    """None where there is only one sense, and so nothing to test."""


def counts_of(assignment: Array, groups: Array, n_groups: int = 0) -> Array:
    """Count the (groups, senses) uses."""
    counts = np.zeros((max(n_groups, groups.max() + 1), assignment.max() + 1), int)
    is_counted = assignment != ASIDE
    np.add.at(counts, (groups[is_counted], assignment[is_counted]), 1)
    return counts


def _test(assignment: Array, groups: Array, slight: float) -> tuple[float, float] | None:
    counts = counts_of(assignment, groups)
    of_large = counts[counts.sum(1) >= FEWEST_USES]
    has_rivals = len(of_large) > 1 and np.count_nonzero(of_large.sum(0)) > 1
    return shift_in_shares(of_large, slight) if has_rivals else None


def divide_groups(
    model: SenseModel, analysis: Analysis, groups: Array, listing: Listing | None
) -> Tested:
    """Test the model's senses, and each finer division that it nearly made.

    They are all found blind to the groups, so a p-value need only allow for how many were tried.
    """
    usual = model.divide(analysis, listing, with_firmness=False)
    assignments = [np.array(usual.assignment)]
    if listing is None:
        assignments += model.nearly_found(analysis)
    tests = {
        number: _test(each, groups, _REVEALING_SHIFT if number else SLIGHT_SHIFT)
        for number, each in enumerate(assignments)
    }
    made = {number: test for number, test in tests.items() if test}
    if not made:
        return Tested(usual, None, None)
    allowed = {number: (shift, min(1, p * len(made))) for number, (shift, p) in made.items()}
    p = min(each for _, each in allowed.values())
    if p >= SIGNIFICANT:
        return Tested(usual, allowed[0][0], p) if 0 in allowed else Tested(usual, None, None)
    coarsest = min(number for number in allowed if allowed[number][1] < SIGNIFICANT)
    division = model.describe(analysis, assignments[coarsest]) if coarsest else usual
    return Tested(division, allowed[coarsest][0], p)
