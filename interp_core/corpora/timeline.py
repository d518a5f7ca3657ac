"""Where the values of a column lie in time: as numbers, or as dates in any usual spelling."""

import contextlib
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import UTC, date, datetime
from functools import lru_cache
from typing import Any

from interp_core.foundations.errors import SenseAtlasError

NUMBER = re.compile(r"-?\d{1,15}(?:\.\d+)?")
_YEAR = re.compile(r"(?<!\d)[12]\d{3}(?!\d)")
_DIGITS_ONLY_DATE = re.compile(r"[12]\d{3}[01]\d[0-3]\d")
_UNIX_TIME = re.compile(r"(\d{9,10})(?:\d{3}|\.\d+)?")  # in seconds or milliseconds
_DAY_AND_MONTH = re.compile(r"(\d\d?)([./-])(\d\d?)\2(?:\d{4}|\d\d)(?!\d)")
_MONTH_AND_SHORT_YEAR = re.compile(r"\d\d?\W+[^\W\d]{3,}\W+\d\d(?!\d)")  # 14-Mar-18
_TYPED_DAY = re.compile(r"\d{4}-\d\d(-\d\d)?")
_MOSTLY = 0.8  # of the records; the rest say "unknown" or the like


@dataclass(frozen=True)
class Timeline:
    """The values that have a place. All the places are numbers, or all are days."""

    places: Mapping[str, Any]
    has_days: bool = False

    @property
    def is_time(self) -> bool:
        """Whether the places are days or years, rather than such numbers as chapters."""
        return self.has_days or all(_YEAR.fullmatch(shown(p)) for p in self.places.values())

    def in_years(self) -> "Timeline":
        """The same values, each placed at its year."""
        if not self.has_days:
            return self
        return Timeline({value: float(day.year) for value, day in self.places.items()})


def shown(place: float | date) -> str:
    """Write a place as a group's name gives it."""
    return place.isoformat() if isinstance(place, date) else f"{place:.15g}"


def _is_day_first(values: Collection[str]) -> bool:
    """Decide for the whole column whether the day or the month comes first."""
    pairs = [found for value in values if (found := _DAY_AND_MONTH.match(value))]
    first_is_day = any(int(pair[1]) > 12 for pair in pairs)
    second_is_day = any(int(pair[3]) > 12 for pair in pairs)
    if first_is_day == second_is_day and any(int(pair[1]) != int(pair[3]) for pair in pairs):
        raise AmbiguousDatesError(
            f"In dates such as {pairs[0].string}, the day cannot be told from the month. "
            "Write them as year-month-day."
        )
    return first_is_day


class AmbiguousDatesError(SenseAtlasError):
    """A column's dates can be read in two ways."""


@lru_cache(maxsize=3)
def _parser(order: str) -> Any:
    from dateparser.date import DateDataParser  # it takes a second to import

    settings: Any = {
        "DATE_ORDER": order,
        "PARSERS": ["absolute-time"],
        "REQUIRE_PARTS": ["year"],
        "PREFER_DAY_OF_MONTH": "first",
        "PREFER_MONTH_OF_YEAR": "first",
        "PREFER_DATES_FROM": "past",
    }
    return DateDataParser(settings=settings, try_previous_locales=True)


def _day_of(value: str, *, is_day_first: bool) -> date | None:
    if unix := _UNIX_TIME.fullmatch(value):
        return datetime.fromtimestamp(int(unix[1]), UTC).date()
    with contextlib.suppress(ValueError):
        return datetime.fromisoformat(value).date()
    year = _YEAR.search(value)
    is_numeric = _DAY_AND_MONTH.match(value)
    if not (year or is_numeric or _MONTH_AND_SHORT_YEAR.match(value)):
        return None
    order = "MDY" if is_numeric and not is_day_first else "DMY"
    if year and year.start() == 0:
        order = "YMD"
    found = None if _YEAR.fullmatch(value) else _parser(order).get_date_data(value).date_obj
    if found and (year is None or found.year == int(year[0])):
        return date(found.year, found.month, found.day)
    return date(int(year[0]), 1, 1) if year else None  # such as "c. 1860"


def day_typed(text: str) -> date | None:
    """Read a day or a month that a user wrote with the year first."""
    with contextlib.suppress(ValueError):
        if _TYPED_DAY.fullmatch(text):
            return date.fromisoformat(f"{text}-01"[:10])
    return None


def years_in(values: Collection[str]) -> Timeline:
    """Place dates at their years, which is the same whether the day or the month comes first."""
    days = {value: _day_of(value, is_day_first=True) for value in values}
    return Timeline({value: float(day.year) for value, day in days.items() if day})


def timeline_of(counts: Mapping[str, int]) -> Timeline | None:
    """Place a column's values, given how many records have each. None if most have no place."""
    enough = _MOSTLY * sum(counts.values())
    numbers = {value: float(value) for value in counts if NUMBER.fullmatch(value)}
    are_dates = all(_DIGITS_ONLY_DATE.fullmatch(n) or _UNIX_TIME.fullmatch(n) for n in numbers)
    if not are_dates and sum(counts[value] for value in numbers) >= enough:
        years = {value: float(year[0]) for value in counts if (year := _YEAR.search(value))}
        return Timeline(years | numbers)
    is_day_first = _is_day_first(counts)
    days = {value: day for value in counts if (day := _day_of(value, is_day_first=is_day_first))}
    if days and sum(counts[value] for value in days) >= enough:
        return Timeline(days, has_days=True)
    return None
