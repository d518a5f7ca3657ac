"""Keep only the records whose columns meet conditions, such as genre=news or year>=1900."""

import operator
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from interp_core.corpora.corpus import Corpus
from interp_core.corpora.groups import value_named
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.workspace import name_key

_CONDITION = re.compile(r"(.+?)(!=|<=|>=|=|<|>)(.+)", re.DOTALL)
_LEADING_NUMBER = re.compile(r"-?\d+(\.\d+)?")  # of a date such as 1994-10-03, that is its year
_ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


@dataclass(frozen=True)
class Condition:
    """One test of one column."""

    column: str
    sign: str
    value: str

    @classmethod
    def parse(cls, typed: str, corpus: Corpus) -> "Condition":
        """Read a condition, and refuse a column or a value that the corpus lacks."""
        match = _CONDITION.fullmatch(typed)
        condition = cls(*map(str.strip, match.groups())) if match else None
        if not condition or (
            condition.sign in _ORDERS and not _LEADING_NUMBER.fullmatch(condition.value)
        ):
            raise SenseAtlasError(
                f"'{typed[:60]}' is not a condition. Write genre=news, genre!=news or year>=1900."
            )
        condition = replace(condition, column=corpus.column_named(condition.column))
        if condition.sign not in _ORDERS:
            value_named(corpus, condition.column, condition.value)
        return condition

    def holds(self, cell: str) -> bool:
        """Whether a record with this cell meets it."""
        if self.sign not in _ORDERS:
            return (name_key(cell) == name_key(self.value)) == (self.sign == "=")
        number = _LEADING_NUMBER.match(cell)
        return bool(number and _ORDERS[self.sign](float(number[0]), float(self.value)))


def meets(conditions: Sequence[Condition], cell_in: Callable[[str], str]) -> bool:
    """Whether a record meets them all. Of several values that one column may equal, any will do."""
    verdicts: dict[object, bool] = {}
    for condition in conditions:
        key = condition.column if condition.sign == "=" else condition
        verdicts[key] = verdicts.get(key, False) or condition.holds(cell_in(condition.column))
    return all(verdicts.values())
