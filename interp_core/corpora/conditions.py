"""Keep only the records whose columns meet conditions, such as genre=news or year>=1900."""

import operator
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from interp_core.corpora.corpus import Corpus
from interp_core.corpora.groups import value_named
from interp_core.corpora.timeline import (
    NUMBER,
    AmbiguousDatesError,
    Timeline,
    day_typed,
    timeline_of,
    years_in,
)
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.workspace import name_key

_CONDITION = re.compile(r"(.+?)(!=|<=|>=|=|<|>)(.+)", re.DOTALL)
_LEADING_NUMBER = re.compile(r"-?\d+(\.\d+)?")
_ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


def _timeline(corpus: Corpus, column: str, *, needs_days: bool) -> Timeline:
    """Place every value that can be: as a date, or else by the number that it starts with."""
    counts = corpus.values_of(column)
    try:
        timeline = timeline_of(counts)
    except AmbiguousDatesError:
        if needs_days:
            raise
        timeline = years_in(counts)
    if timeline:
        return timeline if needs_days else timeline.in_years()
    numbers = (_LEADING_NUMBER.match(value) for value in counts)
    return Timeline({found.string: float(found[0]) for found in numbers if found})


def _meeting_an_order(corpus: Corpus, column: str, sign: str, value: str) -> frozenset[str]:
    day = None if NUMBER.fullmatch(value) else day_typed(value)
    timeline = _timeline(corpus, column, needs_days=day is not None)
    if not timeline.places:
        raise SenseAtlasError(f"'{column}' holds no numbers or dates. Use = or != with it.")
    bound = float(value) if day is None else day if timeline.has_days else day.year
    return frozenset(cell for cell, at in timeline.places.items() if _ORDERS[sign](at, bound))


@dataclass(frozen=True)
class Condition:
    """One test of one column."""

    column: str
    sign: str
    value: str
    meeting: frozenset[str] = frozenset()
    """For a test of order, the column's values that pass it."""

    @classmethod
    def parse(cls, typed: str, corpus: Corpus) -> "Condition":
        """Read a condition, and refuse a column or a value that the corpus lacks."""
        match = _CONDITION.fullmatch(typed)
        column, sign, value = map(str.strip, match.groups()) if match else ("", "", "")
        has_place = NUMBER.fullmatch(value) or day_typed(value)
        if not match or (sign in _ORDERS and not has_place):
            raise SenseAtlasError(
                f"'{typed[:60]}' is not a condition. Write genre=news, genre!=news, year>=1900 "
                "or date<2020-03-01."
            )
        column = corpus.column_named(column)
        if sign in _ORDERS:
            return cls(column, sign, value, _meeting_an_order(corpus, column, sign, value))
        value_named(corpus, column, value)
        return cls(column, sign, value)

    def holds(self, cell: str) -> bool:
        """Whether a record with this cell meets it."""
        if self.sign in _ORDERS:
            return cell in self.meeting
        return (name_key(cell) == name_key(self.value)) == (self.sign == "=")


def meets(conditions: Sequence[Condition], cell_in: Callable[[str], str]) -> bool:
    """Whether a record meets them all. Of several values that one column may equal, any will do."""
    verdicts: dict[object, bool] = {}
    for condition in conditions:
        key = condition.column if condition.sign == "=" else condition
        verdicts[key] = verdicts.get(key, False) or condition.holds(cell_in(condition.column))
    return all(verdicts.values())
