"""CSV that a spreadsheet opens as text: nothing a user typed becomes a formula."""

import re
from collections.abc import Iterable, Mapping, Sequence

# A plain negative number is no formula, and a user's column of them must stay as it was.
_FORMULA = re.compile(r"(?!-[0-9]+(?:[.,][0-9]+)?\Z)'*(?:\s*[=+\-@＝＋－＠]|[\t\r])")


def guard(value: object) -> object:
    """Put an apostrophe before text that a spreadsheet would run."""
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value


def unguard(text: str) -> str:
    """Take away the apostrophe that `guard` added."""
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def to_csv(
    rows: Iterable[Mapping[str, object]],
    headings: Sequence[str] | None = None,
    *,
    is_start: bool = True,
) -> bytes:
    """Write rows as Excel reads them.

    Without `is_start`, they are rows to add to a table that has begun.
    """
    import pandas

    guarded = [{heading: guard(cell) for heading, cell in row.items()} for row in rows]
    columns = None if headings is None else list(headings)
    table = pandas.DataFrame(guarded, columns=columns, dtype=object)
    text = table.rename(columns=guard).to_csv(index=False, header=is_start, lineterminator="\r\n")
    return text.encode("utf-8-sig" if is_start else "utf-8", "replace")  # Excel needs the BOM
