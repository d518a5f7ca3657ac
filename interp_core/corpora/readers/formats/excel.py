"""Excel workbooks."""

import re
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice
from typing import IO

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from interp_core.corpora.readers.archives import Member
from interp_core.corpora.readers.headers import names_text, rows_of
from interp_core.corpora.readers.tables import SAMPLE_ROWS, Row, cell_text
from interp_core.foundations import limits
from interp_core.foundations.errors import SenseAtlasError

_FILLED_CELL = re.compile(rb'<(?:\w+:)?c (?:[^<>]* )?r="([A-Z]{1,3})(\d{1,9})"[^<>]*(?<!/)>')
_BLOCK = 1 << 22  # bytes of a sheet that are looked through at once
_MAIN_SHARE = 0.7  # of the text, in the sheets that are taken for the table


def _check_extent(sheet: IO[bytes], name: str) -> None:
    """calamine holds every cell up to the furthest filled one, so a stray one costs gigabytes."""
    columns = {b"A"}
    last_row = 0
    filled = 0
    while block := sheet.read(_BLOCK):
        cells = _FILLED_CELL.findall(block)
        columns |= {column for column, _ in cells}
        last_row = max([last_row, *(int(row) for _, row in cells)])
        filled += len(cells)
    last_column = max(columns, key=lambda column: (len(column), column)).decode()
    width = sum(26**place * (ord(letter) - 64) for place, letter in enumerate(last_column[::-1]))
    if width * last_row > limits.MAX_EMPTY_CELLS + limits.MAX_EMPTY_CELLS_PER_FILLED * filled:
        raise SenseAtlasError(
            f"A sheet of {name} reaches row {last_row:,} and column {last_column}, but is nearly "
            "empty. Delete the stray cells out there, or save the table as CSV."
        )


def _cells(margin: list[str], row: Iterable[object]) -> list[str]:
    return [*margin, *map(cell_text, row)]


def grids_of(file: IO[bytes], name: str) -> Iterator[tuple[str, Iterator[list[str]]]]:
    """Give the name of each visible sheet, and its cells from A1, row by row."""
    with zipfile.ZipFile(file) as archive:
        for part in archive.namelist():
            if "worksheets/" in part:
                _check_extent(archive.open(part), name)
    file.seek(0)
    try:
        book = CalamineWorkbook.from_filelike(file)
        for facts in book.sheets_metadata:
            if facts.visible == SheetVisibleEnum.Visible:
                sheet = book.get_sheet_by_name(facts.name)
                rows = sheet.iter_rows() if sheet.height else ()
                margin = [""] * (sheet.start or (0, 0))[1]
                yield facts.name, map(partial(_cells, margin), rows)
    except CalamineError as error:
        raise SenseAtlasError(f"{name} is a damaged workbook. Save it again.") from error


def read(member: Member) -> Iterator[Row]:
    """The rows of every visible sheet that has the table's columns."""
    column = member.options.text_column
    tables: dict[tuple[str, ...], list[Iterator[Row]]] = {}
    sizes: Counter[tuple[str, ...]] = Counter()
    for _, grid in grids_of(member.whole(), member.name):
        rows = rows_of(grid, member.name, column)
        if sample := list(islice(rows, SAMPLE_ROWS)):
            tables.setdefault(tuple(sample[0]), []).append(chain(sample, rows))
            sizes[tuple(sample[0])] += sum(len(cell) for row in sample for cell in row.values())
    named = [headings for headings in tables if names_text(headings, column)]
    chosen = named or [each for each in tables if sizes[each] > _MAIN_SHARE * sizes.total()]
    if tables and not chosen:
        raise SenseAtlasError(
            f"The sheets of {member.name} have different columns. Name the one that holds the "
            "text (--text-column), or save that sheet by itself."
        )
    for headings in chosen:
        yield from chain.from_iterable(tables[headings])
