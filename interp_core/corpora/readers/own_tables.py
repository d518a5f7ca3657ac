"""Know our own tables of labelled words, which have a row for each word and not each text."""

from collections.abc import Iterable, Iterator

from interp_core.corpora.readers.tables import Row, cell_text
from interp_core.foundations.spreadsheets import unguard

WORD_HEADINGS = tuple("word label corrected start end predicted score sense".split())
SUFFIX = " (Sense Atlas)"
"""On a heading of ours, where the source has a column of that name."""


def own_heading(name: str, theirs: Iterable[str]) -> str:
    """The heading for a column of ours, beside the source's own."""
    return name + SUFFIX if name in (str(heading).casefold() for heading in theirs) else name


def word_headings(row: Row) -> dict[str, str] | None:
    """For such a table, the heading that stands for each of ours."""
    found = {name: name + SUFFIX if name + SUFFIX in row else name for name in WORD_HEADINGS}
    return found if all(heading in row for heading in found.values()) else None


def source_rows(rows: Iterable[Row], ours: dict[str, str]) -> Iterator[Row]:
    """Each text once, with the columns that it came with."""
    last: tuple[Row, int] = ({}, 0)
    for row in rows:
        theirs = {h: unguard(cell_text(v)) for h, v in row.items() if h not in ours.values()}
        cell = cell_text(row.get(ours["start"]))
        start = int(cell) if cell.isdecimal() else 0
        if theirs != last[0] or start <= last[1]:
            yield theirs
        last = theirs, start
