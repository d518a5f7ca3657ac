"""Results as DataFrames, and as a notebook shows them. pandas is slow to import, so it waits."""

import html
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas

_SHOWN_ROWS = 30


def frame(
    rows: Iterable[Mapping[str, object]], headings: Sequence[str] | None = None
) -> "pandas.DataFrame":
    """Make a DataFrame of rows."""
    import pandas

    return pandas.DataFrame(list(rows), columns=None if headings is None else list(headings))


def as_html(markup: str) -> str:
    """Wrap markup for a notebook.

    The classes keep Jupyter from reading dollar signs as mathematics.
    """
    return f'<div class="tex2jax_ignore mathjax_ignore">{markup}</div>'


def table_html(caption: str, table: "pandas.DataFrame") -> str:
    """Show the first rows of a table in a notebook, under a caption."""
    shown = table.astype(object).where(table.notna(), "").to_html(index=False, max_rows=_SHOWN_ROWS)
    return as_html(f"<p>{html.escape(caption)}</p>{shown}")
