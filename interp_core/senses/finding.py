"""The fourth step: grow one tree over the uses, and cut it into senses."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile

import numpy as np

from interp_core.foundations.arrays import Array
from interp_core.mathematics.clustering import MOST_LINKED_ROWS, by_size, members_of
from interp_core.mathematics.tree import Fork, cut_at, grow_tree, likeness_of, rank_forks
from interp_core.senses.analysis import Analysis
from interp_core.senses.cards import describe
from interp_core.senses.division import Division
from interp_core.senses.evidence import Evidence
from interp_core.senses.phrases import is_idiom
from interp_core.senses.rule import Rule

DETAILS = (-2, -1, 0, 1, 2)
"""From the coarsest division to the finest. 0 is the rule's own."""
_FEWEST_USES = 3  # of a sense: fewer are no evidence
_SMALLEST_SHARE = 0.02  # so that a larger sample finds the same senses, and not more
_GROWTH = 1.6  # in the number of senses, from one level of detail to the next
_VOUCHED_APARTNESS = -1.0  # the dictionary vouches for a phrase, so it needs less than 0
_GLOSSED_APARTNESS = 1.5  # likewise, two groups with one gloss need more
_NEARLY = -1.5  # the apartness of a cut that other evidence may yet bear out
_MOST_NEARLY = 3
_RESAMPLES = 10
_RESAMPLED_SHARE = 0.7


def smallest_sense(n_uses: int) -> int:
    """Count the uses that a sense needs."""
    return max(_FEWEST_USES, round(_SMALLEST_SHARE * min(n_uses, MOST_LINKED_ROWS)))


def _count_at(detail: int, usual: int) -> int:
    """How many senses a level of detail asks for, where the rule finds `usual`."""
    scaled = round(usual * _GROWTH**detail)
    if detail > 0:
        return max(scaled, usual + 2 * detail)
    return max(min(usual, 2), min(scaled, usual + detail))


@dataclass(frozen=True, eq=False)
class _Tree:
    """Some rows, and the forks of their tree in the order in which they are cut."""

    rows: Array
    worths: Sequence[float]
    forks: Sequence[Fork]

    @classmethod
    def of(cls, rows: Array, rule: Rule, smallest: int | None = None) -> "_Tree":
        likeness = likeness_of(rows)
        top = grow_tree(likeness, smallest or smallest_sense(len(rows)))
        ranked = rank_forks(top, lambda fork: rule.apartness(likeness, fork.left, fork.right))
        return cls(rows, [worth for worth, _ in ranked], [fork for _, fork in ranked])

    def count_senses(self, least_worth: float = 0) -> int:
        """Count the senses that there are once the next cut is worth no more than this."""
        return 1 + len(list(takewhile(lambda worth: worth > least_worth, self.worths)))

    def into(self, count: int) -> Array:
        return cut_at(self.forks[: count - 1], self.rows)

    def at(self, detail: int) -> Array:
        return self.into(_count_at(detail, self.count_senses()))


def divide_into(rows: Array, rule: Rule, count: int) -> Array:
    """Give each row one of `count` senses; of fewer, if the uses cannot be told apart."""
    tree = _Tree.of(rows, rule)
    if len(tree.forks) < count - 1:
        tree = _Tree.of(rows, rule, smallest=1)
    return tree.into(count)


def divide(rows: Array, rule: Rule, details: Sequence[int]) -> list[Array]:
    """Give each row's sense, at each level of detail."""
    return list(map(_Tree.of(rows, rule).at, details))


def _rest_of_its_sense(is_in_group: Array, senses: Array) -> Array:
    """List the other uses of the sense that most of a group falls in."""
    home = np.bincount(senses[is_in_group], minlength=1).argmax()
    return np.flatnonzero((senses == home) & ~is_in_group)


def _stands_apart(likeness: Array, rule: Rule, inside: Array, rest: Array) -> bool:
    """Whether a group's uses are most of the sense that they fall in, or unlike the rest of it."""
    if len(rest) <= len(inside):
        return True
    return len(inside) > 0 and rule.apartness(likeness, inside, rest) > _VOUCHED_APARTNESS


def _phrase_groups(evidence: Evidence) -> dict[str, Array]:
    """Mark the uses of each fixed phrase that has enough."""
    keys = np.array([phrase or "" for phrase in evidence.phrases], object)
    groups = {}
    for key, count in sorted(Counter(filter(None, keys.tolist())).items()):
        # However rare, a hot dog is not heat.
        is_rare_idiom = count >= _FEWEST_USES and is_idiom(key, evidence.wordnet)
        if is_rare_idiom or count >= smallest_sense(len(keys)):
            groups[key] = keys == key
    return groups


@lru_cache(maxsize=2)
def _set_apart(analysis: Analysis) -> Array:
    """Number the uses of each phrase that is a sense of its own. The others get -1."""
    evidence = analysis.evidence
    groups = _phrase_groups(evidence)
    numbers = np.full(len(analysis.uses), -1)
    if not groups:
        return numbers
    linked = analysis.in_fixed_order[:MOST_LINKED_ROWS]
    likeness = likeness_of(analysis.rows[linked])
    (senses,) = divide(analysis.rows[linked], analysis.rule, [0])
    for number, (key, is_in_group) in enumerate(groups.items()):
        inside = np.flatnonzero(is_in_group[linked])
        rest = _rest_of_its_sense(is_in_group[linked], senses)
        if is_idiom(key, evidence.wordnet) or _stands_apart(likeness, analysis.rule, inside, rest):
            numbers[is_in_group] = number
    return numbers


def _joined_by_gloss(analysis: Analysis, rows: Array, labels: Array) -> Array:
    """Join the groups that the dictionary gives one and the same sense, unless they lie far apart.

    A dictionary that lacks a sense gives its uses another.
    """
    glossary = analysis.evidence.glossary
    if glossary is None:
        return labels
    groups_with = defaultdict(list)
    for label in np.unique(labels).tolist():
        if (column := glossary.offer(rows[labels == label])) is not None:
            groups_with[glossary.senses[column].definition].append(label)
    shared = [own for own in groups_with.values() if len(own) > 1]
    if not shared:
        return labels
    likeness = likeness_of(analysis.rows[rows])
    linked = labels[: len(likeness)]
    joined = labels.copy()
    for largest, *others in shared:
        for label in others:
            sides = (np.flatnonzero(linked == each) for each in (largest, label))
            if analysis.rule.apartness(likeness, *sides) < _GLOSSED_APARTNESS:
                joined[labels == label] = largest
    return joined


@lru_cache(maxsize=2)
def _whole_tree(analysis: Analysis) -> _Tree:
    """Grow the tree of all the uses that are in no phrase's sense, in their fixed order."""
    order = analysis.in_fixed_order
    free = order[_set_apart(analysis)[order] < 0]
    return _Tree.of(analysis.rows[free], analysis.rule)


def cut(analysis: Analysis, details: Sequence[int], among: Array | None = None) -> list[Array]:
    """Give each use's sense at each level of detail. A phrase may be its own sense."""
    among = np.arange(len(analysis.uses)) if among is None else among
    order = np.argsort(np.array(analysis.ids)[among], kind="stable")
    apart = _set_apart(analysis)[among[order]]
    free = among[order][apart < 0]
    is_whole = np.array_equal(among[order], analysis.in_fixed_order)
    tree = _whole_tree(analysis) if is_whole else _Tree.of(analysis.rows[free], analysis.rule)
    assignments = []
    for detail in details:
        of_free = tree.at(detail)
        if detail <= 0:
            of_free = _joined_by_gloss(analysis, free, of_free)
        assignments.append(_in_place(of_free, apart, order))
    return assignments


def nearly_found(analysis: Analysis) -> list[Array]:
    """Give each use's sense in each finer division whose cuts only just fell short."""
    order = analysis.in_fixed_order
    apart = _set_apart(analysis)[order]
    tree = _whole_tree(analysis)
    counts = range(tree.count_senses(), tree.count_senses(_NEARLY))[:_MOST_NEARLY]
    return [_in_place(tree.into(count + 1), apart, order) for count in counts]


def _in_place(of_free: Array, apart: Array, order: Array) -> Array:
    """Join the senses of the free uses with the phrases', and undo the fixed order."""
    labels = -1 - apart
    labels[apart < 0] = of_free
    return np.asarray(by_size(labels)[np.argsort(order)])


def _firmness(assignment: Array, resamples: Sequence[tuple[Array, Array]]) -> list[float]:
    """For each sense, its mean Jaccard overlap with the nearest sense of each resample."""
    overlaps: list[list[float]] = [[] for _ in range(assignment.max() + 1)]
    for drawn, found in resamples:
        own = members_of(assignment[drawn])
        other = members_of(found)
        shared = own @ other.T
        either = own.sum(1)[:, None] + other.sum(1) - shared
        for sense, best in zip(np.unique(assignment[drawn]), (shared / either).max(1), strict=True):
            overlaps[sense].append(float(best))
    return [round(float(np.mean(each or [0])), 2) for each in overlaps]


def find_senses(
    analysis: Analysis, details: Sequence[int], *, with_firmness: bool
) -> list[Division]:
    """Divide the uses at each level of detail, and write the cards."""
    if not with_firmness:
        return [describe(analysis, assignment) for assignment in cut(analysis, details)]
    levels = list(dict.fromkeys(details))
    random = np.random.default_rng(0)
    n_uses = min(len(analysis.uses), MOST_LINKED_ROWS // 3)  # the resamples need not be larger
    size = max(1, round(_RESAMPLED_SHARE * n_uses))
    draws = [random.permutation(analysis.in_fixed_order)[:size] for _ in range(_RESAMPLES)]
    again = [cut(analysis, levels, drawn) for drawn in draws]
    divisions = {}
    for place, assignment in enumerate(cut(analysis, levels)):
        resamples = [(drawn, found[place]) for drawn, found in zip(draws, again, strict=True)]
        divisions[levels[place]] = describe(analysis, assignment, _firmness(assignment, resamples))
    return [divisions[detail] for detail in details]
