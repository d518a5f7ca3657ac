"""Mend a dictionary that is a table. Text is rewritten; a workbook only gains cells."""

import csv
import io
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

from interp_core.corpora.readers.formats.delimited import find_separator
from interp_core.corpora.readers.options import ReadOptions
from interp_core.corpora.readers.tables import SAMPLE_ROWS
from interp_core.foundations.spreadsheets import guard
from interp_core.senses.dictionaries import workbook
from interp_core.senses.dictionaries.mending import Mending, last_like
from interp_core.senses.dictionaries.table import (
    INHERITED,
    MARKS,
    OF_A_SENSE,
    PLACE,
    REMOVE,
    Table,
    grid_in,
    lines_in,
)


def _cells_to_set(table: Table, mendings: Mapping[str, Mending]) -> workbook.Cells:
    """A workbook's rows cannot be moved safely, so new ones go last, and the rest are marked."""
    column = table.columns.get("marks", table.width)
    cells: dict[tuple[int, int], object] = {}
    marks: dict[int, str] = {}
    end = len(table.grid)
    for headword, mending in mendings.items():
        senses = list(table.contents.places[headword])
        for sense in mending.added:
            beside = senses[last_like(sense, table.contents.entries[headword])][0]
            senses.append([])
            for row in table.new_rows(beside, sense):
                cells |= {(end, own): value for own, value in row.items() if value != ""}
                senses[-1].append(end)
                end += 1
        for place, number in enumerate(mending.in_order(len(senses)), 1):
            first = senses[number][0]
            earlier = table.cells[first]["marks"] if first in table.cells else ""
            note = mending.notes.get(number) or PLACE.sub("", earlier).lstrip("; ")
            if number in mending.removed:
                marks |= dict.fromkeys(senses[number], REMOVE)
            elif mending.orders or PLACE.match(earlier):
                marks[first] = "; ".join(filter(None, [f"place {place}", note]))
            elif number in mending.notes:
                marks[first] = note
    if marks and "marks" not in table.columns:
        marks[table.header] = MARKS
    return cells | {(row, column): mark for row, mark in marks.items()}


@dataclass(frozen=True)
class _Row:
    """A row of a text table, with what it is meant to say even where its cells are empty."""

    cells: list[str]
    meant: Mapping[str, str]


class _Rewriting:
    """A text table while it is mended. `rows[n]` has what is to stand in the place of row n."""

    def __init__(self, table: Table, *, has_notes: bool) -> None:
        self._table = table
        self._marks = table.columns.get("marks", table.width)
        self.rows = {
            number: [_Row(list(row), table.cells.get(number, {}))]
            for number, row in enumerate(table.grid)
        }
        if has_notes and "marks" not in table.columns:
            for row in table.cells:
                self._set(row, self._marks, "")
            self._set(table.header, self._marks, MARKS)
        self._width = max(table.width, len(self.rows[table.header][0].cells))
        firsts = {senses[0][0] for senses in table.contents.places.values()}
        later = [table.padded(row) for row in table.cells if row not in firsts]
        others = set(range(table.width)) - set(table.columns.values())
        self._of_entries = [each for each in others if not any(row[each] for row in later)]
        """The columns that only an entry's first row has, such as its pronunciation."""

    def _set(self, row: int, column: int, text: str) -> None:
        _put(self.rows[row][0].cells, column, text)

    def mend(self, headword: str, mending: Mending) -> None:
        table = self._table
        senses = table.contents.places[headword]
        for number, note in mending.notes.items():
            self._set(senses[number][0], self._marks, note)
        of_entry = {column: table.padded(senses[0][0])[column] for column in self._of_entries}
        for column in filter(of_entry.get, of_entry):
            self._set(senses[0][0], column, "")

        groups = [[self.rows[row][0] for row in rows] for rows in senses]
        places = [rows[0] for rows in senses]
        listed = list(map(table.sense, senses))
        for sense in mending.added:
            like = last_like(sense, listed)
            places.append(senses[like][-1] if like < len(senses) else places[like])
            meant = table.heading_of(places[-1]) | {"pos": sense.pos}
            groups.append([self._new(row, meant) for row in table.new_rows(places[-1], sense)])
            listed.append(sense)
        for number in mending.removed:
            groups[number] = list(self._without_sense(groups[number]))

        order = mending.in_order(len(groups))
        for place, rows in enumerate(senses):
            if order[place] != place or place in mending.removed:
                self.rows |= {row: [] for row in rows} | {rows[0]: groups[order[place]]}
        for place in range(len(senses), len(groups)):
            self.rows[places[place]] = self.rows[places[place]] + groups[order[place]]
        self._head(sorted(chain(*senses)), of_entry)

    def _head(self, rows: Sequence[int], of_entry: Mapping[int, str]) -> None:
        """Put what belongs to the entry in its first row. It keeps one, though it has no sense."""
        if not any(self.rows[row] for row in rows):
            meant = {role: self._table.cells[rows[0]][role] for role in INHERITED}
            self.rows[rows[0]] = [_Row([""] * self._width, meant)]
        first = next(row for row in rows if self.rows[row])
        for column in filter(of_entry.get, of_entry):
            self._set(first, column, of_entry[column])

    def _new(self, by_column: Mapping[int, object], meant: Mapping[str, str]) -> _Row:
        cells = [str(guard(by_column.get(column, ""))) for column in range(self._width)]
        return _Row(cells, meant)

    def _without_sense(self, rows: Sequence[_Row]) -> Iterator[_Row]:
        """Empty a sense's own cells. A row stays if it holds anything else of the user's."""
        columns = self._table.columns
        emptied = {columns[role] for role in (*OF_A_SENSE, "marks") if role in columns}
        for row in rows:
            cells = ["" if column in emptied else cell for column, cell in enumerate(row.cells)]
            if any(cell for column, cell in enumerate(cells) if column not in columns.values()):
                yield _Row(cells, row.meant)

    def written(self) -> Iterator[list[str]]:
        """Give the rows, with a cell filled in wherever it would now repeat the wrong one."""
        columns = self._table.columns
        above: dict[str, str] = {}
        for row in chain(*self.rows.values()):
            if row.meant and row.meant["headword"] != above.get("headword"):
                above = {}
            for role in (role for role in INHERITED if row.meant and role in columns):
                is_empty = not "".join(row.cells[columns[role] : columns[role] + 1]).strip()
                if is_empty and row.meant[role] != above.get(role, ""):
                    _put(row.cells, columns[role], str(guard(row.meant[role])))
                above[role] = row.meant[role] or above.get(role, "")
            yield row.cells


def _put(cells: list[str], column: int, text: str) -> None:
    cells.extend([""] * (column + 1 - len(cells)))
    cells[column] = text


def mend(content: bytes, options: ReadOptions, mendings: Mapping[str, Mending]) -> bytes:
    """Write the table again with its title, its columns and its separator. Text is in UTF-8."""
    sheet, grid = grid_in(content, options)
    table = Table.of(grid, options.name)
    if sheet:
        return workbook.with_cells(content, sheet, _cells_to_set(table, mendings))
    rewriting = _Rewriting(table, has_notes=any(each.notes for each in mendings.values()))
    for headword, mending in mendings.items():
        rewriting.mend(headword, mending)
    separator = find_separator(lines_in(content, options)[:SAMPLE_ROWS]) or ","
    text = io.StringIO()
    line_end = "\r\n" if b"\r\n" in content else "\n"
    csv.writer(text, delimiter=separator, lineterminator=line_end).writerows(rewriting.written())
    is_bare_utf8 = content.startswith(text.getvalue()[:1].encode())
    return text.getvalue().encode("utf-8" if is_bare_utf8 else "utf-8-sig")
