"""Find the header of a grid of cells, below any title, and give the rows by heading."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise
from statistics import median

from interp_core.corpora.readers.concordances import concordance_headings
from interp_core.corpora.readers.tables import LOOKED_AT, SAMPLE_ROWS, TEXT_NAMES, Row, fold
from interp_core.foundations.errors import SenseAtlasError

TITLE_ROWS = 30  # a header lies no further down
_LONGEST_HEADING_WORDS = 6
_FENCE = re.compile(r"```\w*")
_SENTENCE_END = re.compile(r"\w\s\w.*[.!]$|[。！？]$")

Grid = Sequence[Sequence[str]]


def gives_offsets(headings: Iterable[str]) -> bool:
    """Whether a table has columns of offsets. A text's leading spaces then count."""
    names = set(map(fold, headings))
    return "indexes target token" in names or {"start", "end"} <= names


def names_text(cells: Sequence[str], column: str | None = None) -> bool:
    """Whether some cells, read as headings, say where the text is."""
    names = {fold(column)} if column else TEXT_NAMES
    return not names.isdisjoint(map(fold, cells)) or bool(concordance_headings(cells))


def _filled(cells: Sequence[str]) -> int:
    """A Markdown fence, left from copying the table out of a page, is no content."""
    return sum(bool(cell.strip()) and not _FENCE.fullmatch(cell) for cell in cells)


def _is_heading(cell: str) -> bool:
    cell = cell.strip()
    if len(cell) > LOOKED_AT or _SENTENCE_END.search(cell):
        return False
    is_question = cell.endswith("?")  # surveys head their columns with questions
    return is_question or len(cell.split()) <= _LONGEST_HEADING_WORDS


def _is_data(number: int, sample: Grid) -> bool:
    """Whether a row has a number, a sentence, or a cell that its column repeats."""
    cells = [cell.strip() for cell in sample[number]]
    later = (row for row in sample[number + 1 :] if row != sample[number])
    pairs = (pair for row in later for pair in zip(cells, row, strict=False))
    is_repeated = any(cell and cell == other.strip() for cell, other in pairs)
    return is_repeated or any(map(str.isdecimal, cells)) or not all(map(_is_heading, cells))


def _fullest_column(rows: Grid) -> int:
    letters = Counter[int]()
    for row in rows:
        letters.update({place: sum(map(str.isalpha, c[:LOOKED_AT])) for place, c in enumerate(row)})
    return max(letters, key=letters.__getitem__, default=0)


def _ends_a_title(number: int, sample: Grid, *, follows_gap: bool) -> bool:
    """Tell a header below a title from a row of data in which a cell happens to say "Content"."""
    cells = sample[number]
    is_widest = all(_filled(row) < _filled(cells) for row in sample[:number])
    if concordance_headings(cells):
        return True
    if not (is_widest or follows_gap or number == 1) or _is_data(number, sample):
        return False
    fullest = _fullest_column(sample[number + 1 :])
    return not names_text(cells) or names_text(cells[fullest : fullest + 1])


def _is_plainly_a_header(number: int, sample: Grid) -> bool:
    """Whether the cell above the text is a question, or far shorter than those below it."""
    below = sample[number + 1 :]
    place = _fullest_column(below)
    heading = "".join(sample[number][place : place + 1]).strip()
    usual = median([len(row[place]) for row in below if place < len(row)] or [0])
    return heading.endswith("?") or len(heading) < usual / 2


def find_header(sample: Grid, gaps: Sequence[bool], column: str | None) -> tuple[int, bool]:
    """Say where the table starts below any title, and whether that row is a header.

    `gaps` says of each row whether an empty one stood before it.
    """
    widths = Counter(map(_filled, sample))
    usual = max(widths, key=lambda width: (widths[width], width))
    for number, cells in enumerate(sample[:TITLE_ROWS]):
        is_named = names_text(cells, column) and all(map(_is_heading, cells))
        if is_named and _filled(cells) >= min(2, usual):
            follows_gap = gaps[number]
            if number == 0 or _ends_a_title(number, sample, follows_gap=follows_gap):
                return number, True
    # A header may leave its first cell, above the row numbers, blank.
    full = next(n for n, row in enumerate(sample) if _filled(row) + (not row[0].strip()) >= usual)
    if full and not _is_data(full, sample) and (gaps[full] or _is_plainly_a_header(full, sample)):
        return full, True
    # With no header below them, short rows are no title: they are rows with empty cells.
    return 0, not _is_data(0, sample)


def rows_of(grid: Iterable[list[str]], name: str, column: str | None) -> Iterator[Row]:
    """Rows by heading, from lists of cells."""
    rows = ((number, cells) for number, cells in enumerate(grid, 1) if _filled(cells))
    sample = list(islice(rows, SAMPLE_ROWS))
    if not sample:
        return
    numbers = [number for number, _ in sample]
    gaps = [number > before + 1 for before, number in pairwise([0, *numbers])]
    start, has_header = find_header([cells for _, cells in sample], gaps, column)
    first = sample[start][1]
    usual = Counter(len(cells) for _, cells in sample[start:]).most_common(1)[0][0]
    is_short = not has_header or len(first) == 1
    headings: dict[str, None] = {}
    for index, cell in enumerate(first + [""] * (usual - len(first) if is_short else 0), 1):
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
            yield dict(zip(headings, map(trim, cells + [""] * len(headings)), strict=False))
