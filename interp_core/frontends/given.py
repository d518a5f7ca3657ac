"""Take a program's texts, tables, uses and senses as they come."""

import os
from collections.abc import Iterable, Mapping, Sequence
from numbers import Real
from typing import Any, TypeAlias

from interp_core.corpora.query import Drawing
from interp_core.corpora.readers.records import passages_of
from interp_core.corpora.readers.tables import Row, fold
from interp_core.corpora.sources import Source
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.passages import Passage
from interp_core.foundations.use import Use
from interp_core.frontends.resolve import forms_left_out
from interp_core.text.matching import Matcher

Table: TypeAlias = Any
"""Strings, records, a dict of lists, or a table of pandas, Arrow, Polars or Hugging Face."""
PathOrName: TypeAlias = "str | os.PathLike[str]"
TABLE = "your table"
_TEXT_HEADINGS = ("text", "sentence", "context", "example")


def _is_missing(cell: object) -> bool:
    import pandas

    return pandas.isna(cell) is True


def _plain(cell: Any) -> Any:
    """Turn NumPy's and Arrow's values into Python's, and a missing one into None."""
    for method in ("tolist", "to_pylist", "as_py"):
        if hasattr(cell, method):
            cell = getattr(cell, method)()
            break
    return None if _is_missing(cell) else cell


def _records_of_columns(columns: Mapping[Any, Any]) -> list[Any]:
    lists = {heading: _plain(columns[heading]) for heading in columns}
    if not all(isinstance(cells, list | tuple) for cells in lists.values()):
        return [lists]  # it is one record
    if len(set(map(len, lists.values()))) > 1:
        sizes = ", ".join(f"'{heading}' has {len(cells)}" for heading, cells in lists.items())
        raise SenseAtlasError(f"The columns differ in length: {sizes}. Give each as many cells.")
    return [dict(zip(lists, cells, strict=True)) for cells in zip(*lists.values(), strict=True)]


def _items(table: Table) -> list[Any]:
    if hasattr(table, "to_dicts"):
        return list(table.to_dicts())
    if hasattr(table, "iloc") and hasattr(table, "columns"):
        return list(table.astype(object).to_dict("records"))
    if isinstance(table, Mapping):
        return _records_of_columns(table)
    listed = _plain(table)
    return (
        list(listed) if isinstance(listed, Iterable) and not isinstance(listed, str) else [listed]
    )


def rows_of(table: Table) -> list[Row]:
    """Give a table's rows, or a row for each string."""
    rows: list[Row] = []
    for item in map(_plain, _items(table)):
        if isinstance(item, Use):
            rows.append({**item.fields, "text": item.text, "start": item.start, "end": item.end})
        elif isinstance(item, Mapping):
            rows.append({str(heading): _plain(cell) for heading, cell in item.items()})
        elif item is None or isinstance(item, str):
            rows.append({"text": item or ""})
        else:
            raise SenseAtlasError(
                f"A text is of type {type(item).__name__}. Give strings, records or a table."
            )
    return rows


def passages_in(table: Table, text_column: str | None) -> list[Passage]:
    """Make a passage of each row."""
    rows = rows_of(table)
    if not rows:
        raise SenseAtlasError("There are no texts in it. Give at least one.")
    return list(passages_of(iter(rows), TABLE, text_column))


def source_of(corpus: "PathOrName | Table", text_column: str | None) -> Source:
    """Give a corpus's name or path, or else its passages."""
    if isinstance(corpus, str | os.PathLike):
        return os.fspath(corpus)
    return passages_in(corpus, text_column)


def _span_of(marked: Mapping[str, Any], text: str, where: str) -> tuple[int, int]:
    start, end = marked.get("start"), marked.get("end")
    word = marked.get("word") or marked.get("target")
    if start is None and end is None and isinstance(word, str):
        spans = Matcher([word]).find(text)
        if len(spans) != 1:
            raise SenseAtlasError(
                f"{where} has '{word}' {len(spans)} times. Give its start and end."
            )
        return spans[0]
    are_whole = all(isinstance(each, Real) and each % 1 == 0 for each in (start, end))
    if not (start is not None and end is not None and are_whole and 0 <= start < end <= len(text)):
        raise SenseAtlasError(
            f"{where} marks no word of its text. Give a `start` and an `end` within its "
            f"{len(text)} characters, or `targets`, or a `word`."
        )
    return int(start), int(end)


def uses_in(table: Table) -> list[Use]:
    """Give a use for each row, in order; for a row with `targets`, one for each of those."""
    uses = []
    for number, row in enumerate(rows_of(table)):
        where = f"Row {number} of {TABLE}"
        cells = {fold(heading): cell for heading, cell in row.items()}
        text = next((cells[heading] for heading in _TEXT_HEADINGS if heading in cells), None)
        if not isinstance(text, str):
            raise SenseAtlasError(f"{where} has no `text`. Give each use its sentence.")
        for marked in cells.get("targets") or [cells]:
            span = _span_of(marked if isinstance(marked, Mapping) else {}, text, where)
            uses.append(Use(text, *span, record=number))
    return uses


def listed(values: str | Iterable[str]) -> list[str]:
    """Give one string, or several, as a list."""
    return [values] if isinstance(values, str) else list(values)


def drawing_of(
    *, without: str | Sequence[str], where: str | Sequence[str], **others: Any
) -> Drawing:
    """Say which uses are drawn, where one form or one condition may stand for a list of them."""
    return Drawing(without=forms_left_out(listed(without)), where=tuple(listed(where)), **others)


def periods_of(periods: int | str | Sequence[int | str] | None) -> str | None:
    """Write periods as the command takes them."""
    if periods is None or isinstance(periods, int | str):
        return None if periods is None else str(periods)
    # The comma marks even a single number as a start, and not as a count.
    return "".join(f"{start}," for start in periods) or None
