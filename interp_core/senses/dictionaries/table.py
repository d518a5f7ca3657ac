"""A dictionary as a table, with a row for each example: CSV, TSV or Excel."""

import csv
import io
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from interp_core.corpora.readers.archives import naming_damage
from interp_core.corpora.readers.documents import read_lines
from interp_core.corpora.readers.formats.delimited import find_separator, grid_of
from interp_core.corpora.readers.formats.excel import grids_of
from interp_core.corpora.readers.headers import TITLE_ROWS
from interp_core.corpora.readers.options import ReadOptions
from interp_core.corpora.readers.tables import SAMPLE_ROWS, cell_text, fold
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.spreadsheets import guard, unguard
from interp_core.foundations.workspace import name_key
from interp_core.senses.dictionaries.mending import Entries, Mending
from interp_core.senses.inventory import ListedExample, ListedSense

_ROLES = {
    **{
        role: role for role in ("headword", "sense", "example", "definition", "pos", "start", "end")
    },
    "lemma": "headword",
    "head word": "headword",
    "sentence": "example",
    "gloss": "definition",
    "part of speech": "pos",
}
Grid = Sequence[Sequence[Any]]


def _roles_in(row: Sequence[Any]) -> dict[str, int]:
    named = ((_ROLES.get(fold(cell_text(cell))), column) for column, cell in enumerate(row))
    return {role: column for role, column in reversed(list(named)) if role}


def _header_row(grid: Grid) -> int | None:
    """Find the row of headings, below any title."""
    for number, row in enumerate(grid[:TITLE_ROWS]):
        roles = _roles_in(row)
        if "headword" in roles and not roles.keys().isdisjoint(["example", "definition"]):
            return number
    return None


@dataclass(frozen=True)
class _Table:
    grid: Grid
    name: str
    header: int
    columns: Mapping[str, int]

    @classmethod
    def of(cls, grid: Grid, name: str) -> "_Table":
        header = _header_row(grid)
        if header is None:
            raise SenseAtlasError(
                f"{name} is no dictionary that can be read. Give TEI Lex-0, LIFT, or a table with "
                "the columns headword, sense, and example or definition."
            )
        return cls(grid, name, header, _roles_in(grid[header]))

    def cells(self, row: int) -> dict[str, str]:
        own = [*self.grid[row], *[""] * len(self.grid[self.header])]
        cells = {role: unguard(cell_text(own[column])) for role, column in self.columns.items()}
        trimmed = {role: " ".join(cell.split()) for role, cell in cells.items()}
        return defaultdict(str, trimmed, example=cells.get("example", "").rstrip())

    def _filled_rows(self) -> Iterator[int]:
        for row in range(self.header + 1, len(self.grid)):
            filled = [cell_text(cell).strip() for cell in self.grid[row]]
            if any(filled[len(self.grid[self.header]) :]):
                raise SenseAtlasError(
                    f"Row {row + 1} of {self.name} has more cells than there are columns. Put "
                    "double quotes around text that holds the separator."
                )
            if any(self.cells(row).values()) and self.grid[row] != self.grid[self.header]:
                yield row

    def rows_of_senses(self) -> dict[str, list[list[int]]]:
        """By headword, the rows of each sense. An empty cell repeats the one above it."""
        found: dict[str, dict[str, list[int]]] = {}
        headword = sense = pos = ""
        for row in self._filled_rows():
            cells = self.cells(row)
            if cells["headword"] not in ("", headword):
                headword = cells["headword"]
                sense = pos = ""
            sense = cells["sense"] or cells["definition"] or sense
            if not (headword and sense):
                lacking = f"the entry '{headword}' has no sense" if headword else "no headword"
                raise SenseAtlasError(f"In row {row + 1} of {self.name}, {lacking}. Fill it in.")
            pos = cells["pos"] or pos
            # Numbers may start again with each part of speech, but a name stands for one sense.
            key = name_key(f"{pos} {sense}" if sense[0].isdigit() else sense)
            found.setdefault(headword, {}).setdefault(key, []).append(row)
        return {headword: list(senses.values()) for headword, senses in found.items()}

    def _example(self, headword: str, row: int) -> ListedExample:
        cells = self.cells(row)
        example = ListedExample(cells["example"])
        if not (cells["start"] or cells["end"]):
            return example
        are_numbers = cells["start"].isdecimal() and cells["end"].isdecimal()
        if not (are_numbers and int(cells["start"]) < int(cells["end"]) <= len(example.text)):
            raise SenseAtlasError(
                f"In the entry '{headword}' (row {row + 1} of {self.name}), start and end do not "
                "lie within the example. Mend them, or leave both empty."
            )
        return replace(example, span=(int(cells["start"]), int(cells["end"])))

    def sense(self, headword: str, rows: Sequence[int]) -> ListedSense:
        def first(role: str) -> str:
            return next(filter(None, (self.cells(row)[role] for row in rows)), "")

        examples = [self._example(headword, row) for row in rows if self.cells(row)["example"]]
        if not (examples or first("definition")):
            raise SenseAtlasError(
                f"In the entry '{headword}' (row {rows[0] + 1} of {self.name}), the sense "
                f"'{first('sense')}' has neither a definition nor an example. Give it one."
            )
        name = first("sense") or first("definition")
        return ListedSense(name, first("definition"), tuple(examples), first("pos"))

    def with_cells(self, row: Sequence[Any], cells: Mapping[str, object]) -> list[Any]:
        changed = [*row, *[""] * (len(self.grid[self.header]) - len(row))]
        for role in cells.keys() & self.columns.keys():
            changed[self.columns[role]] = guard(cells[role])
        return changed

    def new_rows(self, sense: ListedSense) -> list[Sequence[Any]]:
        rows: list[Sequence[Any]] = []
        # Where there is no column for a name, the definition tells the senses apart.
        definition = sense.definition or ("" if "sense" in self.columns else sense.name)
        for example in sense.examples:
            cells: dict[str, object] = {"sense": sense.name, "pos": sense.pos}
            cells |= {"definition": definition}
            cells |= dict(zip(("start", "end"), example.span or (), strict=False))
            rows.append(self.with_cells([], cells | {"example": example.text}))
        return rows


def _mended(table: _Table, mendings: Mapping[str, Mending]) -> list[Sequence[Any]]:
    """A mended entry's rows stand together, where its first one stood."""
    in_place_of: dict[int, list[Sequence[Any]]] = {}
    for headword, senses in table.rows_of_senses().items():
        if mending := mendings.get(headword):
            groups = [[table.grid[row] for row in rows] for rows in senses]
            groups = mending.arranged([*groups, *map(table.new_rows, mending.added)])
            rows = (row for group in groups for row in group)
            in_place_of |= {row: [] for rows in senses for row in rows}
            in_place_of[senses[0][0]] = [table.with_cells(r, {"headword": headword}) for r in rows]
    return [row for n, own in enumerate(table.grid) for row in in_place_of.get(n, [own])]


def _is_workbook(content: bytes) -> bool:
    return content.startswith(b"PK")


def _lines(content: bytes, options: ReadOptions) -> list[str]:
    return [f"{line}\n" for line in read_lines(io.BytesIO(content), options)]


def _grid_in(content: bytes, options: ReadOptions) -> Grid:
    """Give a text file's cells, or those of a workbook's sheet that has the headwords."""
    if not _is_workbook(content):
        return list(grid_of(_lines(content, options), options.name))
    with naming_damage(options.name):
        grids = map(list, grids_of(io.BytesIO(content), options.name))
        return next((grid for grid in grids if _header_row(grid) is not None), [])


def has_headwords(content: bytes, options: ReadOptions) -> bool:
    """Whether a table has a column that is called "headword"."""
    try:
        grid = _grid_in(content, options)
    except SenseAtlasError:  # it may well be a file of another kind
        return False
    header = _header_row(grid)
    return header is not None and "headword" in map(fold, grid[header])


def read(content: bytes, options: ReadOptions) -> Entries:
    """Read every entry."""
    table = _Table.of(_grid_in(content, options), options.name)
    senses_of = table.rows_of_senses()
    return {word: [table.sense(word, rows) for rows in senses_of[word]] for word in senses_of}


def _mend_workbook(content: bytes, name: str, mendings: Mapping[str, Mending]) -> bytes:
    import openpyxl

    book = openpyxl.load_workbook(io.BytesIO(content))
    visible = (sheet for sheet in book.worksheets if sheet.sheet_state == "visible")
    sheet = next(each for each in visible if _header_row(list(each.values)) is not None)
    rows = _mended(_Table.of(list(sheet.values), name), mendings)
    sheet.delete_rows(len(rows) + 1, sheet.max_row)
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            cell: Any = sheet.cell(number, column)
            if cell.value != value:
                cell.value = value
    written = io.BytesIO()
    book.save(written)
    return written.getvalue()


def mend(content: bytes, options: ReadOptions, mendings: Mapping[str, Mending]) -> bytes:
    """Write the table again with its title, its columns and its separator. Text is in UTF-8."""
    if _is_workbook(content):
        return _mend_workbook(content, options.name, mendings)
    separator = find_separator(_lines(content, options)[:SAMPLE_ROWS]) or ","
    rows = _mended(_Table.of(_grid_in(content, options), options.name), mendings)
    text = io.StringIO()
    line_end = "\r\n" if b"\r\n" in content else "\n"
    csv.writer(text, delimiter=separator, lineterminator=line_end).writerows(rows)
    is_bare_utf8 = content.startswith(text.getvalue()[:1].encode())
    return text.getvalue().encode("utf-8" if is_bare_utf8 else "utf-8-sig")
