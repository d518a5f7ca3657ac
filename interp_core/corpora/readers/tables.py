"""A table's rows, its cells as text, and the column that holds the sentences."""

import datetime
import re
from collections.abc import Mapping, Sequence
from typing import Any

from interp_core.foundations.errors import AmbiguousColumnError, SenseAtlasError

TEXT_NAMES = frozenset(
    "text sentence sentences context utterance content body satz texte texto testo frase "
    "本文 文 テキスト 文本 句子 текст".split()
)
SAMPLE_ROWS = 200
LOOKED_AT = 500  # characters of a cell
_RUNNING_TEXT = re.compile(r"[^\W\d]\W*\s\W*[^\W\d]|[^\x00-\u0dff]{4}")

Row = Mapping[str, Any]


def fold(heading: str) -> str:
    """Spell a heading so that capitals, hyphens and underscores do not matter."""
    return re.sub(r"[\s_-]+", " ", heading[:LOOKED_AT]).strip().casefold()


def cell_text(value: object) -> str:
    """A typed cell as a person would have typed it: 1999, not 1999.0."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        value = value.date()
    return "" if value is None or value != value else str(value)


def choose_text_column(sample: Sequence[Row], name: str, column: str | None) -> str:
    """Find the column that holds the sentences, or say why none can be chosen."""
    headings = list(dict.fromkeys(heading for row in sample for heading in row))
    listed = ", ".join(headings[:30])
    if column:
        for heading in sorted(headings, key=lambda heading: heading != column):
            if fold(heading) == fold(column):
                return heading
        raise SenseAtlasError(f"{name} has no column '{column}'. Its columns are: {listed}.")

    def letters(heading: str) -> int:
        values = (row.get(heading) for row in sample)
        texts = (value for value in values if isinstance(value, str) and "://" not in value[:9])
        return sum(sum(map(str.isalpha, text[:LOOKED_AT])) for text in texts)

    sizes = {heading: letters(heading) for heading in headings}
    if "text" in headings and (sizes["text"] or not any(sizes.values())):
        return "text"
    named = [heading for heading in headings if fold(heading) in TEXT_NAMES and sizes[heading]]
    ranked = sorted(named or headings, key=lambda heading: -sizes[heading])
    values = [str(row.get(ranked[0], ""))[:LOOKED_AT] for row in sample] if ranked else []
    # A column of codes or categories is not taken for text unless its name says so.
    if not (named or any(map(_RUNNING_TEXT.search, values))):
        raise SenseAtlasError(
            f"No column of {name} seems to hold sentences. Its columns are: {listed}. "
            "If one does, name it (--text-column)."
        )
    if len(ranked) > 1 and sizes[ranked[0]] < 2 * sizes[ranked[1]]:
        raise AmbiguousColumnError(
            f"The text of {name} could be in '{ranked[0]}' or in '{ranked[1]}'. "
            "Choose the column (--text-column).",
            tuple(headings),
        )
    return ranked[0]
