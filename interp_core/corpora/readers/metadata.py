"""A table beside some texts that has a row for each of them: its cells become their columns."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import PurePosixPath

from interp_core.corpora.readers.formats import FORMATS
from interp_core.corpora.readers.records import fields_of
from interp_core.corpora.readers.tables import SAMPLE_ROWS, Row, cell_text
from interp_core.foundations.workspace import name_key

_TABLE_ENDINGS = tuple(" ".join(each.endings for each in FORMATS if each.is_table).split())


def is_table(name: str) -> bool:
    """Whether a file's name is that of a table."""
    return name.lower().endswith(_TABLE_ENDINGS)


def _files_by_spelling(names: Iterable[str]) -> dict[str, str]:
    """A table may give a file's path or only its name, with or without the ending."""
    spellings: dict[str, str] = {}
    for path in (PurePosixPath(name) for name in names if not is_table(name)):
        for first in range(len(path.parts)):
            tail = PurePosixPath(*path.parts[first:])
            for spelling in (tail, tail.parent / tail.stem):
                spellings.setdefault(name_key(str(spelling)), str(path))
    return spellings


def columns_by_file(rows: Iterator[Row], beside: Iterable[str]) -> dict[str, dict[str, str]]:
    """Give each described file's columns; nothing if the table is about something else."""
    files = _files_by_spelling(beside)
    sample = list(islice(rows, SAMPLE_ROWS)) if files else []

    def file_of(row: Row, heading: str) -> str | None:
        return files.get(
            name_key(cell_text(row.get(heading)).replace("\\", "/").removeprefix("./"))
        )

    for heading in sample[0] if sample else ():
        named = list(filter(None, (file_of(row, heading) for row in sample)))
        # A concordance names the texts too, but each of them many times.
        is_one_each = len(set(named)) == len(named)
        if is_one_each and 2 * len(named) > min(len(sample), len(set(files.values()))):
            described = ((file_of(row, heading), row) for row in chain(sample, rows))
            return {
                file: fields_of({name: cell for name, cell in row.items() if name != heading})
                for file, row in described
                if file
            }
    return {}
