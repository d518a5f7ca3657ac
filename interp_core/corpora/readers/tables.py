"""Find the header of a grid of cells, and the column that holds the text."""

import datetime
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Any

from interp_core.foundations.errors import AmbiguousColumnError, SenseAtlasError

TEXT_NAMES = frozenset(
    "text sentence sentences context utterance content body satz texte texto testo frase "
    "本文 文 テキスト 文本 句子 текст".split()
)
SAMPLE_ROWS = 200
_LONGEST_HEADING_WORDS = 6
_LOOKED_AT = 500  # characters of a cell
_FENCE = re.compile(r"```\w*")
_RUNNING_TEXT = re.compile(r"[^\W\d]\W*\s\W*[^\W\d]|[^\x00-\u0dff]{4}")
_SENTENCE_END = re.compile(r"\w\s\w.*[.!]$|[。！？]$")

Row = Mapping[str, Any]


def fold(heading: str) -> str:
    """Spell a heading so that capitals, hyphens and underscores do not matter."""
    return re.sub(r"[\s_-]+", " ", heading[:_LOOKED_AT]).strip().casefold()


def cell_text(value: object) -> str:
    """A typed cell as a person would have typed it: 1999, not 1999.0."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        value = value.date()
    return "" if value is None or value != value else str(value)


def gives_offsets(headings: Iterable[str]) -> bool:
    """Whether a table has columns of offsets. A text's leading spaces then count."""
    names = set(map(fold, headings))
    return "indexes target token" in names or {"start", "end"} <= names


def _filled(cells: Sequence[str]) -> int:
    """A Markdown fence, left from copying the table out of a page, is no content."""
    return sum(bool(cell.strip()) and not _FENCE.fullmatch(cell) for cell in cells)


def _is_heading(cell: str) -> bool:
    if len(cell := cell.strip()) > _LOOKED_AT:
        return False
    is_question = cell.endswith("?")  # surveys head their columns with questions
    return not _SENTENCE_END.search(cell) and (
        is_question or len(cell.split()) <= _LONGEST_HEADING_WORDS
    )


def find_header(sample: Sequence[Sequence[str]], column: str | None) -> tuple[int, bool]:
    """Where the table starts below any title, and whether that row is a header."""
    usual = max(Counter(map(_filled, sample)).items(), key=lambda item: (item[1], item[0]))[0]
    names = {fold(column)} if column else TEXT_NAMES
    for number, cells in enumerate(sample[:30]):
        is_named = any(fold(cell) in names for cell in cells)
        if is_named and _filled(cells) >= min(2, usual) and all(map(_is_heading, cells)):
            return number, True
    # A header may leave its first cell, above the row numbers, blank.
    start = next(
        number
        for number, cells in enumerate(sample)
        if _filled(cells) + (not cells[0].strip()) >= usual
    )
    cells = [cell.strip() for cell in sample[start]]
    repeated = any(
        cell and cell == row[index].strip()
        for row in sample[start + 1 :]
        if row != sample[start]
        for index, cell in enumerate(cells[: len(row)])
    )
    is_data = (
        repeated or any(cell.isdecimal() for cell in cells) or not all(map(_is_heading, cells))
    )
    return start, not is_data


def rows_of(grid: Iterable[list[str]], name: str, column: str | None) -> Iterator[Row]:
    """Rows by heading, from lists of cells."""
    rows = ((number, cells) for number, cells in enumerate(grid, 1) if _filled(cells))
    sample = list(islice(rows, SAMPLE_ROWS))
    if not sample:
        return
    start, has_header = find_header([cells for _, cells in sample], column)
    first = sample[start][1]
    headings: dict[str, None] = {}
    for index, cell in enumerate(first, 1):
        heading = " ".join(cell.split()) if has_header and cell.strip() else f"column {index}"
        headings[f"{heading} {index}" if heading in headings else heading] = None
    trim = str.rstrip if gives_offsets(headings) else str.strip
    for number, cells in chain(sample[start + has_header :], rows):
        if _filled(cells[len(headings) :]):
            raise SenseAtlasError(
                f"Row {number} of {name} has {len(cells)} cells, but the table has "
                f"{len(headings)} columns. Put double quotes around text that holds the separator."
            )
        if not (has_header and cells == first):  # a header repeated on each page
            yield dict(zip(headings, map(trim, cells + [""] * len(first)), strict=False))


def choose_text_column(sample: Sequence[Row], name: str, column: str | None) -> str:
    """Find the column that holds the sentences, or say why none can be chosen."""
    headings = list(dict.fromkeys(heading for row in sample for heading in row))
    listed = ", ".join(headings[:30])
    if column:
        for heading in sorted(headings, key=lambda heading: heading != column):
            if fold(heading) == fold(column):
                return heading
        raise SenseAtlasError(f"{name} has no column '{column}'. Its columns are: {listed}.")

    def letters(heading: str) -> int:
        values = (row.get(heading) for row in sample)
        texts = (value for value in values if isinstance(value, str) and "://" not in value[:9])
        return sum(sum(map(str.isalpha, text[:_LOOKED_AT])) for text in texts)

    sizes = {heading: letters(heading) for heading in headings}
    if "text" in headings and (sizes["text"] or not any(sizes.values())):
        return "text"
    named = [heading for heading in headings if fold(heading) in TEXT_NAMES and sizes[heading]]
    ranked = sorted(named or headings, key=lambda heading: -sizes[heading])
    values = [str(row.get(ranked[0], ""))[:_LOOKED_AT] for row in sample] if ranked else []
    # A column of codes or categories is not taken for text unless its name says so.
    if not (named or any(map(_RUNNING_TEXT.search, values))):
        raise SenseAtlasError(
            f"No column of {name} seems to hold sentences. Its columns are: {listed}. "
            "If one does, name it (--text-column)."
        )
    if len(ranked) > 1 and sizes[ranked[0]] < 2 * sizes[ranked[1]]:
        raise AmbiguousColumnError(
            f"The text of {name} could be in '{ranked[0]}' or in '{ranked[1]}'. "
            "Choose the column (--text-column).",
            tuple(headings),
        )
    return ranked[0]
