"""A dictionary as a table, with a row for each example: CSV, TSV or Excel."""

import io
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from interp_core.corpora.readers.archives import naming_damage
from interp_core.corpora.readers.documents import read_lines
from interp_core.corpora.readers.formats.delimited import grid_of
from interp_core.corpora.readers.formats.excel import grids_of
from interp_core.corpora.readers.headers import TITLE_ROWS
from interp_core.corpora.readers.options import ReadOptions
from interp_core.corpora.readers.tables import fold
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.spreadsheets import unguard
from interp_core.foundations.workspace import name_key
from interp_core.senses.dictionaries import workbook
from interp_core.senses.dictionaries.mending import Entries, Mending
from interp_core.senses.inventory import ListedExample, ListedSense

OF_A_SENSE = ("sense", "example", "definition", "start", "end")
INHERITED = ("headword", "pos")
MARKS = "Sense Atlas"
"""The heading of the column for notes and, in a workbook, for what is to go or to move."""
REMOVE = "remove"
PLACE = re.compile(r"place (\d+)")
_ROLES = {
    **{role: role for role in (*OF_A_SENSE, *INHERITED)},
    "lemma": "headword",
    "head word": "headword",
    "sentence": "example",
    "gloss": "definition",
    "part of speech": "pos",
    fold(MARKS): "marks",
}
Grid = Sequence[Sequence[str]]


def _roles_in(row: Sequence[str]) -> dict[str, int]:
    named = ((_ROLES.get(fold(cell)), column) for column, cell in enumerate(row))
    return {role: column for role, column in reversed(list(named)) if role}


def _header_row(grid: Grid) -> int | None:
    """Find the row of headings, below any title."""
    for number, row in enumerate(grid[:TITLE_ROWS]):
        roles = _roles_in(row)
        if "headword" in roles and not roles.keys().isdisjoint(["example", "definition"]):
            return number
    return None


@dataclass(frozen=True)
class Table:
    """A grid of cells, with the roles of its columns."""

    grid: Grid
    name: str
    header: int
    columns: Mapping[str, int]

    @classmethod
    def of(cls, grid: Grid, name: str) -> "Table":
        """Find the headings."""
        header = _header_row(grid)
        if header is None:
            raise SenseAtlasError(
                f"{name} is no dictionary that can be read. Give TEI Lex-0, LIFT, or a table with "
                "the columns headword, sense, and example or definition."
            )
        return cls(grid, name, header, _roles_in(grid[header]))

    @property
    def width(self) -> int:
        """How many headings there are."""
        return len(self.grid[self.header])

    def padded(self, row: int) -> list[str]:
        """Give a row with a cell under each heading."""
        return [*self.grid[row], *[""] * (self.width - len(self.grid[row]))]

    @cached_property
    def cells(self) -> dict[int, dict[str, str]]:
        """Each row's cells by role. An empty headword, sense or pos repeats the one above."""
        found: dict[int, dict[str, str]] = {}
        above: dict[str, str] = defaultdict(str)
        for row in range(self.header + 1, len(self.grid)):
            own = self.padded(row)
            if any(cell.strip() for cell in own[self.width :]):
                raise SenseAtlasError(
                    f"Row {row + 1} of {self.name} has more cells than there are columns. Put "
                    "double quotes around text that holds the separator."
                )
            raw = {role: unguard(own[column]) for role, column in self.columns.items()}
            cells = defaultdict(str, {role: " ".join(cell.split()) for role, cell in raw.items()})
            if not any(cells.values()) or own == self.padded(self.header):
                continue
            cells["example"] = raw.get("example", "").rstrip()
            if cells["headword"] not in ("", above["headword"]):
                above = defaultdict(str)
            cells["sense"] = cells["sense"] or cells["definition"]
            if cells["example"] and not cells["sense"]:
                cells["sense"] = above["sense"]
            cells |= {role: cells[role] or above[role] for role in INHERITED}
            found[row] = above = cells
        return found

    @cached_property
    def rows_of_senses(self) -> dict[str, list[list[int]]]:
        """By headword, the rows of each sense, as any marks leave them."""
        found: dict[str, dict[str, list[int]]] = defaultdict(dict)
        for row, cells in self.cells.items():
            headword, sense = cells["headword"], cells["sense"]
            if not headword or (cells["example"] and not sense):
                lacking = f"the entry '{headword}' has no sense" if headword else "no headword"
                raise SenseAtlasError(f"In row {row + 1} of {self.name}, {lacking}. Fill it in.")
            if sense and cells["marks"] != REMOVE:
                # Numbers may start again with each part of speech, but a name stands for one sense.
                key = name_key(f"{cells['pos']} {sense}" if sense[0].isdigit() else sense)
                found[headword].setdefault(key, []).append(row)
        return {headword: self._as_marked(list(own.values())) for headword, own in found.items()}

    def _as_marked(self, senses: list[list[int]]) -> list[list[int]]:
        marks = (PLACE.match(self.cells[rows[0]]["marks"]) for rows in senses)
        places = {number: int(mark[1]) for number, mark in enumerate(marks) if mark}
        return Mending(orders=(tuple(sorted(places, key=places.__getitem__)),)).arranged(senses)

    def _example(self, row: int) -> ListedExample:
        cells = self.cells[row]
        example = ListedExample(cells["example"])
        if not (cells["start"] or cells["end"]):
            return example
        are_numbers = cells["start"].isdecimal() and cells["end"].isdecimal()
        if not (are_numbers and int(cells["start"]) < int(cells["end"]) <= len(example.text)):
            raise SenseAtlasError(
                f"In the entry '{cells['headword']}' (row {row + 1} of {self.name}), start and end "
                "do not lie within the example. Mend them, or leave both empty."
            )
        return replace(example, span=(int(cells["start"]), int(cells["end"])))

    def sense(self, rows: Sequence[int]) -> ListedSense:
        """Read the sense that has these rows."""
        first = self.cells[rows[0]]
        definition = next(filter(None, (self.cells[row]["definition"] for row in rows)), "")
        examples = [self._example(row) for row in rows if self.cells[row]["example"]]
        if not (examples or definition):
            raise SenseAtlasError(
                f"In the entry '{first['headword']}' (row {rows[0] + 1} of {self.name}), the sense "
                f"'{first['sense']}' has neither a definition nor an example. Give it one."
            )
        return ListedSense(first["sense"], definition, tuple(examples), first["pos"])

    def new_rows(self, headword: str, sense: ListedSense) -> Iterator[dict[int, object]]:
        """Give the cells of an added sense's rows, by column."""
        # Where there is no column for a name, the definition tells the senses apart.
        definition = sense.definition or ("" if "sense" in self.columns else sense.name)
        shared = {"headword": headword, "sense": sense.name, "pos": sense.pos}
        for example in sense.examples or [ListedExample("")]:
            cells = shared | {"definition": definition, "example": example.text}
            place = dict(zip(("start", "end"), example.span or (), strict=False))
            own = (cells | place).items()
            yield {self.columns[role]: value for role, value in own if role in self.columns}


def lines_in(content: bytes, options: ReadOptions) -> list[str]:
    """Decode a text file."""
    return [f"{line}\n" for line in read_lines(io.BytesIO(content), options)]


def grid_in(content: bytes, options: ReadOptions) -> tuple[str, Grid]:
    """Give a text file's cells; or the name and the cells of the sheet that has the headwords."""
    if not workbook.is_workbook(content):
        return "", list(grid_of(lines_in(content, options), options.name))
    with naming_damage(options.name):
        sheets = ((name, list(grid)) for name, grid in grids_of(io.BytesIO(content), options.name))
        return next((sheet for sheet in sheets if _header_row(sheet[1]) is not None), ("", []))


def has_headwords(content: bytes, options: ReadOptions) -> bool:
    """Whether a table has a column that is called "headword"."""
    try:
        _, grid = grid_in(content, options)
    except SenseAtlasError:  # it may well be a file of another kind
        return False
    header = _header_row(grid)
    return header is not None and "headword" in map(fold, grid[header])


def read(content: bytes, options: ReadOptions) -> Entries:
    """Read every entry."""
    table = Table.of(grid_in(content, options)[1], options.name)
    return {word: list(map(table.sense, senses)) for word, senses in table.rows_of_senses.items()}
