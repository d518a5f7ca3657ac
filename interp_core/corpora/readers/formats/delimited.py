"""CSV and TSV, with any usual separator."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice, pairwise
from typing import Any

from interp_core.corpora.readers.archives import Member
from interp_core.corpora.readers.decoding import lines_of
from interp_core.corpora.readers.headers import TITLE_ROWS, gives_offsets, names_text, rows_of
from interp_core.corpora.readers.tables import (
    SAMPLE_ROWS,
    TEXT_NAMES,
    Row,
    fold,
)
from interp_core.foundations import limits
from interp_core.foundations.errors import SenseAtlasError

_SEPARATORS = "\t;|,"
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\s*', re.IGNORECASE)
_LONGEST_CELL_LINES = 1000

csv.field_size_limit(limits.MAX_RECORD_CHARACTERS)


def _quoting(*, is_unquoted: bool) -> Any:
    return csv.QUOTE_NONE if is_unquoted else csv.QUOTE_MINIMAL


def _split(lines: list[str], separator: str, *, is_unquoted: bool = False) -> list[list[str]]:
    quoting = _quoting(is_unquoted=is_unquoted)
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=True, quoting=quoting)
    try:
        return [row for row in rows if any(map(str.strip, row))]
    except csv.Error:  # an unclosed quote ran past the limit for a cell
        return _split(lines, separator, is_unquoted=True)


def names_text_column(lines: list[str], separator: str) -> bool:
    """Whether one of the first lines, cut at the separator, has a heading such as "text"."""
    rows = _split(lines[:TITLE_ROWS], separator)
    return any(len(row) > 1 and names_text(row) for row in rows)


def find_separator(lines: list[str]) -> str | None:
    """The one that most regularly gives several columns; None for a single column."""
    if any(fold(line.strip('"\n')) in TEXT_NAMES for line in lines[:5]):
        return None
    best = None
    best_score = 0.5
    for separator in _SEPARATORS:
        rows = _split(lines, separator)
        widths = Counter(len(row) for row in rows if len(row) > 1)
        score = max(widths.values(), default=0) / max(len(rows), 1)
        score += names_text_column(lines, separator)
        if score > best_score:
            best = separator
            best_score = score
    return best


def _quotes_are_text(lines: list[str]) -> bool:
    """Tab-separated files often use no quoting at all, and then a quote is only a quote."""
    tabs = Counter(line.count("\t") for line in lines).most_common(1)[0][0]
    is_regular = all(line.count("\t") == tabs or not line.strip() for line in lines[3:])
    return is_regular and any(_has_stray_quote(line, tabs) for line in lines)


def _has_stray_quote(line: str, tabs: int) -> bool:
    if '"' not in line or line.count("\t") != tabs:
        return False
    try:
        list(csv.reader([line], delimiter="\t", strict=True))
    except csv.Error:
        return True
    return False


def _requoted(lines: Iterable[str], tabs: int) -> Iterator[str]:
    """For a first stray quote far down such a file: a full row before a full row is whole."""
    for line, following in pairwise(chain(lines, ["\t" * tabs])):
        if following.count("\t") == tabs and _has_stray_quote(line, tabs):
            cells = line.rstrip("\n").replace('"', '""').split("\t")
            line = "\t".join(f'"{cell}"' for cell in cells) + "\n"
        yield line


def grid_of(lines: Iterable[str], name: str) -> Iterator[list[str]]:
    """Give the cells of each row, with any title and any empty rows."""
    lines = iter(lines)
    sample = list(islice(lines, 10 * SAMPLE_ROWS))
    if hint := _EXCEL_HINT.fullmatch(sample[0] if sample else ""):
        sample[0] = "\n"
    separator = hint[1] if hint else find_separator(sample)
    if separator is None:
        yield from _single_column(chain(sample, lines))
        return
    is_unquoted = separator == "\t" and _quotes_are_text(sample)
    if separator == "\t" and not any('"' in line for line in sample):
        lines = _requoted(lines, sample[-1].count("\t"))
    # pandas' C engine merges rows at a stray quote in silence, and its Python engine is this
    # reader with a high cost for each column.
    first_rows = _split(sample, separator, is_unquoted=is_unquoted)[:TITLE_ROWS]
    rows = csv.reader(
        map(_without_spaces_after_quote, chain(sample, lines)),
        delimiter=separator,
        quoting=_quoting(is_unquoted=is_unquoted),
        skipinitialspace=not any(map(gives_offsets, first_rows)),
        strict=True,
    )
    row_start = 1
    try:
        for row in rows:
            row_start = rows.line_num + 1
            yield row
    except csv.Error as error:
        raise SenseAtlasError(
            f"The row at line {row_start} of {name} has a stray or unclosed double quote. "
            'Put quotes around a whole cell, and write a quote inside it as "".'
        ) from error


def _without_spaces_after_quote(line: str) -> str:
    return line.rstrip(" \n") + "\n" if line.rstrip(" \n").endswith('"') else line


def _is_one_cell(text: str) -> bool:
    return len(text) > 1 and text[0] == text[-1] == '"' and '"' not in text[1:-1].replace('""', "")


def _single_column(lines: Iterable[str]) -> Iterator[list[str]]:
    """A quote that opens no well-formed cell is only text, and its row stays a row."""
    held: list[str] = []
    for line in lines:
        if held and ('"' in line.replace('""', "") or len(held) > _LONGEST_CELL_LINES):
            if _is_one_cell(whole := "".join([*held, line]).strip()):
                held = []
                line = whole
            yield from ([row.strip()] for row in held)
            held = []
        if held or (
            line.startswith('"')
            and '"' not in line[1:].replace('""', "")
            and not _is_one_cell(line.strip())
        ):
            held.append(line)
        else:
            text = line.strip()
            yield [text[1:-1].replace('""', '"') if _is_one_cell(text) else text]
    yield from ([row.strip()] for row in held)


def rows_in(lines: Iterable[str], member: Member) -> Iterator[Row]:
    """Give the rows of a table's lines."""
    return rows_of(grid_of(lines, member.name), member.name, member.options.text_column)


def read(member: Member) -> Iterator[Row]:
    """Give the table's rows."""
    return rows_in(lines_of(member), member)
