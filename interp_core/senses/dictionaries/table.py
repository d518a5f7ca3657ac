"""A dictionary as a table, with a row for each example: CSV, TSV or Excel."""

import io
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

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
from interp_core.senses.dictionaries.contents import Article, Contents
from interp_core.senses.dictionaries.headwords import bare
from interp_core.senses.dictionaries.mending import Mending
from interp_core.senses.inventory import ListedExample, ListedSense

OF_A_SENSE = ("sense", "example", "definition", "start", "end")
INHERITED = ("headword", "homonym", "pos")
MARKS = "Sense Atlas"
"""The heading of the column for notes and, in a workbook, for what is to go or to move."""
REMOVE = "remove"
_FORMS = re.compile(r"[^\s,;|][^,;|]*")
_TILDE = re.compile(r"[~∼⁓](?!\d)")
PLACE = re.compile(r"place (\d+)")
_ROLES = {
    **{role: role for role in (*OF_A_SENSE, *INHERITED)},
    **dict.fromkeys(("forms", "form", "variants", "variant", "inflections"), "forms"),
    **dict.fromkeys(("homograph", "hom", "hm", "homonym number", "homograph number"), "homonym"),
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
        if "headword" in roles and not roles.keys().isdisjoint(["example", "definition", "forms"]):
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
            if cells["homonym"] not in ("", above["homonym"]):
                above = defaultdict(str, headword=above["headword"])
            cells["sense"] = cells["sense"] or cells["definition"]
            if cells["example"] and not cells["sense"]:
                cells["sense"] = above["sense"]
            cells |= {role: cells[role] or above[role] for role in INHERITED}
            found[row] = above = cells
        return found

    def heading_of(self, row: int) -> dict[str, str]:
        """Give the cells that say which entry a row is of."""
        return {role: self.cells[row][role] for role in ("headword", "homonym")}

    def _rows_of_articles(self) -> Iterator[list[list[int]]]:
        """Give the rows of each sense of each homonym. The first has the rows of no sense."""
        found: dict[tuple[str, ...], list[dict[str, list[int]]]] = {}
        for row, cells in self.cells.items():
            sense = cells["sense"] if cells["marks"] != REMOVE else ""
            if cells["example"] and not cells["sense"]:
                raise SenseAtlasError(
                    f"In row {row + 1} of {self.name}, the entry '{cells['headword']}' has no "
                    "sense. Fill it in."
                )
            # Numbers may start again with each part of speech, but a name stands for one sense.
            key = name_key(f"{cells['pos']} {sense}" if sense[:1].isdigit() else sense)
            homonyms = found.setdefault(tuple(self.heading_of(row).values()), [{"": []}])
            if sense[:1].isdigit() and self._starts_again(row, homonyms[-1].get(key, [])):
                homonyms.append({"": []})
            homonyms[-1].setdefault(key, []).append(row)
        return (list(senses.values()) for homonyms in found.values() for senses in homonyms)

    def _starts_again(self, row: int, earlier: Sequence[int]) -> bool:
        """A number that comes again with another definition is of the next homonym."""
        definitions = {name_key(self.cells[each]["definition"]) for each in (row, *earlier)}
        return len(definitions - {""}) > 1

    def _articles(self) -> Iterator[Article[list[int]]]:
        for of_none, *of_senses in self._rows_of_articles():
            rows = [*of_none, *chain(*of_senses)]
            read = ((own, self.sense(own)) for own in of_senses)
            senses = [(own, sense) for own, sense in read if sense.definition or sense.examples]
            forms = [form for row in rows for form in _FORMS.findall(self.cells[row]["forms"])]
            headword = self.cells[rows[0]]["headword"]
            see = headword if forms else ""  # a list of forms needs no senses
            yield Article(headword, senses, f"in row {min(rows) + 1}", forms, see)

    @cached_property
    def contents(self) -> Contents[list[int]]:
        """Every entry, as any marks leave it. A sense's place is its rows."""
        unmarked = Contents.of(self._articles())
        entries = {}
        places = {}
        for lemma, rows in unmarked.places.items():
            marked = self._marked_order(rows)
            entries[lemma] = marked.arranged(unmarked.entries[lemma])
            places[lemma] = marked.arranged(rows)
        return replace(unmarked, entries=entries, places=places)

    def _marked_order(self, senses: Sequence[list[int]]) -> Mending:
        marks = (PLACE.match(self.cells[rows[0]]["marks"]) for rows in senses)
        places = {number: int(mark[1]) for number, mark in enumerate(marks) if mark}
        return Mending(orders=(tuple(sorted(places, key=places.__getitem__)),))

    def _example(self, row: int) -> ListedExample:
        cells = self.cells[row]
        example = ListedExample(cells["example"])
        if not (cells["start"] or cells["end"]):
            return ListedExample(_TILDE.sub(lambda _: bare(cells["headword"]), example.text))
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
        return ListedSense(first["sense"], definition, tuple(examples), first["pos"])

    def new_rows(self, beside: int, sense: ListedSense) -> Iterator[dict[int, object]]:
        """Give the cells of an added sense's rows, by column. They join the homonym of a row."""
        # Where there is no column for a name, the definition tells the senses apart.
        definition = sense.definition or ("" if "sense" in self.columns else sense.name)
        shared = self.heading_of(beside) | {"sense": sense.name, "pos": sense.pos}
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


def read(content: bytes, options: ReadOptions) -> Contents[list[int]]:
    """Read every entry."""
    return Table.of(grid_in(content, options)[1], options.name).contents
