"""Parts of corpora to compare: whole corpora, a column's values, or periods cut from them."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from natsort import natsorted

from interp_core.corpora.corpus import Corpus
from interp_core.corpora.timeline import (
    NUMBER,
    AmbiguousDatesError,
    Timeline,
    day_typed,
    shown,
    timeline_of,
)
from interp_core.foundations import limits
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.passages import CHAPTER
from interp_core.foundations.wording import counted
from interp_core.foundations.workspace import name_key

_MOST_UNCUT = 8  # dates or years; more are too thin to be groups of their own
_USUAL_PERIODS = 4
_NAMED_VALUES = 3
Parts = dict[str, frozenset[str]]


@dataclass(frozen=True)
class Group:
    """A corpus, or the records of it that have some values in a column."""

    name: str
    corpus: Corpus
    column: str = "source"
    values: frozenset[str] = frozenset()
    """Empty for the whole corpus."""

    @property
    def key(self) -> tuple[object, ...]:
        """What tells this group from any other."""
        return self.name, self.corpus.key, self.column, sorted(self.values)


@dataclass(frozen=True)
class Grouping:
    """Two or more groups."""

    groups: tuple[Group, ...]
    is_ordered: bool
    """Whether their order means something: it is that of their values, or the user gave it."""
    notes: tuple[str, ...] = ()
    """What was done to the column that the user did not ask for."""

    @property
    def names(self) -> tuple[str, ...]:
        """The groups' names."""
        return tuple(group.name for group in self.groups)

    @property
    def corpora(self) -> tuple[Corpus, ...]:
        """The corpora that the groups lie in."""
        return tuple(dict.fromkeys(group.corpus for group in self.groups))

    @property
    def by(self) -> str:
        """What tells the groups apart: a column, or else the corpus."""
        return self.groups[0].column if self.groups[0].values else "corpus"

    @cached_property
    def _numbers(self) -> dict[tuple[str, str | None], int]:
        return {
            (group.corpus.name, value): number
            for number, group in enumerate(self.groups)
            for value in group.values or [None]
        }

    def number_of(self, corpus: str, value: str) -> int | None:
        """Find the group of a record that has this value in the column, if it is in any."""
        return self._numbers.get((corpus, value), self._numbers.get((corpus, None)))

    def describe(self) -> str:
        """Name the groups, and say how they came about."""
        return " ".join([f"Groups: {' | '.join(self.names)}.", *self.notes])


def _even_cuts(counts: Mapping[str, int], timeline: Timeline, periods: int) -> list[Any]:
    """Find where periods of about one size start. There are fewer if places are too few."""
    sizes = Counter[Any]()
    for value, place in timeline.places.items():
        sizes[place] += counts[value]
    places = sorted(sizes)
    periods = min(periods, len(places))
    before = np.cumsum([0, *(sizes[place] for place in places)])
    starts = [0]
    for number in range(1, periods):
        best = int(np.abs(before - before[-1] * number / periods).argmin())
        room = len(places) - (periods - number)  # each later period needs a place of its own
        starts.append(min(max(best, starts[-1] + 1), room))
    return [places[start] for start in starts[1:]]


def _typed_cuts(periods: str, timeline: Timeline) -> tuple[list[Any], Timeline]:
    typed = re.split(r"[,;\s]+", periods.strip(" ,;"))
    if all(map(NUMBER.fullmatch, typed)):
        return sorted(map(float, typed)), timeline.in_years()
    days = sorted(filter(None, map(day_typed, typed)))
    if len(days) == len(typed):
        return days if timeline.has_days else [day.year for day in days], timeline
    raise SenseAtlasError(
        f"'{periods[:40]}' does not give periods. Give how many, such as 4, or where each new "
        "one starts, such as 1900,1950 or 2020-03-01."
    )


def _cut(timeline: Timeline, cuts: Sequence[Any]) -> Parts:
    places = timeline.places
    periods: dict[int, list[str]] = {}
    for value in sorted(places, key=places.__getitem__):
        periods.setdefault(bisect_right(cuts, places[value]), []).append(value)
    parts = {}
    for values in periods.values():
        ends = dict.fromkeys([shown(places[values[0]]), shown(places[values[-1]])])
        parts[" to ".join(ends)] = frozenset(values)
    return parts


def _even_periods(counts: Mapping[str, int], timeline: Timeline, periods: int) -> Parts:
    """Cut at years, unless they are too coarse to give this many periods of about one size."""
    years = timeline.in_years()
    if len(set(years.places.values())) >= 2 * periods:
        timeline = years
    return _cut(timeline, _even_cuts(counts, timeline, periods))


def _periods(counts: Mapping[str, int], column: str, periods: str) -> Parts:
    timeline = timeline_of(counts)
    if timeline is None:
        raise SenseAtlasError(f"'{column}' holds no numbers or dates, so it has no periods.")
    if not (periods.strip().isdecimal() and int(periods) <= limits.MAX_GROUPS):
        cuts, timeline = _typed_cuts(periods, timeline)
        return _cut(timeline, cuts)
    parts = _even_periods(counts, timeline, int(periods))
    if 1 < len(parts) < int(periods):
        raise SenseAtlasError(
            f"'{column}' has only {len(parts)} different values, so it cannot give "
            f"{int(periods)} periods. Ask for {len(parts)} or fewer."
        )
    return parts


def _values(counts: Mapping[str, int], column: str, only: Sequence[str]) -> Parts:
    """Make a part of each value, or of those in `only`. Capitals make no difference."""
    spellings: dict[str, list[str]] = {}
    for value in sorted(counts, key=lambda value: (-counts[value], value)):
        spellings.setdefault(name_key(value), []).append(value)
    if missing := [value for value in only if name_key(value) not in spellings]:
        known = ", ".join(each[0] for each in list(spellings.values())[:20])
        raise SenseAtlasError(f"'{column}' has no value '{missing[0]}'. Choose from: {known}.")
    chosen = (spellings[name_key(value)] for value in only or natsorted(spellings))
    return {each[0]: frozenset(each) for each in chosen}


def value_named(corpus: Corpus, column: str, typed: str) -> str:
    """The usual spelling of the value that a user means."""
    return next(iter(_values(corpus.values_of(column), column, [typed])))


def _as_they_come(
    counts: Mapping[str, int], column: str, most: int, *, keeps_years: bool
) -> tuple[Parts, bool, list[str]]:
    """Divide a column with no guidance. Also say if the parts have an order, and what was done."""
    try:
        timeline = timeline_of(counts)
    except AmbiguousDatesError:
        if len(counts) > _MOST_UNCUT:
            raise
        timeline = None
    if timeline and keeps_years and timeline.is_time:
        years = timeline.in_years()
        by_year = _cut(years, sorted(set(years.places.values())))
        if 1 < len(by_year) <= most:
            return by_year, True, []
    if timeline and len(counts) > (_MOST_UNCUT if timeline.is_time else most):
        parts = _even_periods(counts, timeline, _USUAL_PERIODS)
        note = f"The {len(counts):,} values of '{column}' were cut into {len(parts)} periods."
        return parts, True, [note]
    parts = _values(counts, column, ())
    if timeline and parts.keys() <= timeline.places.keys():
        in_order = sorted(parts, key=timeline.places.__getitem__)
        return {name: parts[name] for name in in_order}, True, []
    # "period 1" and "period 2" have an order; "old" and "new" have none that a program can know.
    are_numbered = len({re.sub(r"\d+", "", name_key(name)) for name in parts}) == 1
    return parts, are_numbered, []


def _left_out(counts: Mapping[str, int], parts: Parts) -> list[str]:
    unplaced = natsorted(counts.keys() - set().union(*parts.values()))
    if not unplaced:
        return []
    records = counted(sum(counts[value] for value in unplaced), "record")
    examples = ", ".join(f"'{value[:30]}'" for value in unplaced[:_NAMED_VALUES])
    return [f"Left out for want of a date: {records}, such as {examples}."]


def groups_of(
    corpora: Sequence[Corpus],
    by: str | None = None,
    periods: str | None = None,
    only: Sequence[str] = (),
    most: int = limits.MAX_GROUPS,
    *,
    keeps_years: bool = False,
) -> Grouping:
    """Divide corpora into at least two groups.

    `periods` says how many of about one size, or where each new one starts. `only` picks values,
    and gives their order. With `keeps_years`, each year is a group, however thin.
    """
    if not by:
        if len({corpus.id for corpus in corpora}) < 2 or periods or only:
            raise SenseAtlasError(
                "There is only one group. Choose two different corpora, or one corpus and a "
                f"column to divide it by (--by): {', '.join(corpora[0].columns)}."
            )
        return Grouping(tuple(Group(corpus.name, corpus) for corpus in corpora), is_ordered=True)
    if len(corpora) > 1:
        raise SenseAtlasError("Choose either two corpora or a column (--by), and not both.")
    column = corpora[0].column_named(by)
    counts = corpora[0].values_of(column)
    if not only:
        counts = Counter({v: n for v, n in counts.items() if v != corpora[0].made_up_source})
    is_ordered = True
    notes: list[str] = []
    if periods:
        parts = _periods(counts, column, periods)
    elif only:
        parts = _values(counts, column, only)
    else:
        parts, is_ordered, notes = _as_they_come(counts, column, most, keeps_years=keeps_years)
        if column == CHAPTER and not is_ordered:
            parts = {name: parts[name] for name in corpora[0].in_order(column, parts)}
            is_ordered = True
    if len(parts) < 2:
        raise SenseAtlasError(
            f"'{column}' gives only one group ({', '.join(parts) or 'empty'}). Choose another "
            "column, other periods or more values."
        )
    remedy = "Choose some of the values (--only), or another column."
    limits.check_limit("groups", len(parts), most, remedy)
    if periods or not only:
        notes += _left_out(counts, parts)
    groups = tuple(Group(name, corpora[0], column, values) for name, values in parts.items())
    return Grouping(groups, is_ordered, tuple(notes))


def groups_to_count(
    corpora: Sequence[Corpus], by: str | None, periods: str | None, only: Sequence[str] = ()
) -> Grouping:
    """Divide corpora for counts, which need no second group and may have many."""
    if len(corpora) == 1 and not (by or periods or only):
        return Grouping((Group(corpora[0].name, corpora[0]),), is_ordered=False)
    return groups_of(corpora, by, periods, only, limits.MAX_COUNTED_GROUPS, keeps_years=True)
