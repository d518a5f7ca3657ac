"""Turn a table's rows into passages, with their columns and their targets."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from interp_core.corpora.readers.concordances import concordance_headings, joined
from interp_core.corpora.readers.own_tables import source_rows, word_headings
from interp_core.corpora.readers.tables import SAMPLE_ROWS, Row, cell_text, choose_text_column, fold
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.passages import Passage, Target
from interp_core.foundations.spreadsheets import unguard
from interp_core.foundations.supersenses import normalise_pos, supersense_of_key
from interp_core.text.languages import stated_language

_DEEPEST_FIELD = 2


def passages_of(rows: Iterator[Row], name: str, wanted: str | None) -> Iterator[Passage]:
    """Make a passage of each row. `wanted` names the column of text, if the user did."""
    sample = list(islice(rows, SAMPLE_ROWS))
    if sample and (ours := word_headings(sample[0])):
        rows = source_rows(chain(sample, rows), ours)
        sample = list(islice(rows, SAMPLE_ROWS))
    parts = concordance_headings(sample[0]) if sample and not wanted else None
    if parts:
        rows = (joined(row, parts) for row in chain(sample, rows))
        sample = list(islice(rows, SAMPLE_ROWS))
    column = choose_text_column(sample, name, wanted)
    has_offsets = all(target_in_columns(row, column) for row in sample)
    for number, row in enumerate(chain(sample, rows), 1):
        where = f"Record {number} of {name}"
        if column not in row or isinstance(row[column], dict | list):
            raise SenseAtlasError(f"{where} has no text in '{column}'. Add it, or drop the record.")
        text = cell_text(row[column])
        items = row.get("targets")
        text = unguard(text) if has_offsets and "word" in row else text
        if has_offsets and items is None:
            items = [target_in_columns(row, column) or {}]
        targets = None if items in (None, "") else parse_targets(items, text, where)
        fields = fields_of({heading: value for heading, value in row.items() if heading != column})
        yield Passage(text, targets, stated_language(fields.get("lang")), name, fields, row)


def fields_of(row: Row, depth: int = 0) -> dict[str, str]:
    """A row's filled cells as text. An object within it gives columns such as meta.genre."""
    fields: dict[str, str] = {}
    for heading, value in row.items():
        if isinstance(value, dict) and depth < _DEEPEST_FIELD:
            inner = fields_of(value, depth + 1)
            fields |= {f"{heading}.{name}": cell for name, cell in inner.items()}
        elif not isinstance(value, dict | list | bytes) and cell_text(value).strip():
            fields[heading] = cell_text(value).strip()
    return fields


def _strings(item: Row, *keys: str) -> tuple[str, ...]:
    values = (item[key] for key in keys if item.get(key) not in (None, ""))
    return tuple(
        str(v) for value in values for v in (value if isinstance(value, list) else [value])
    )


def _supersenses(senses: Iterable[str]) -> tuple[str, ...]:
    try:
        return tuple(map(supersense_of_key, senses))
    except (IndexError, ValueError):  # senses from another inventory
        return ()


def parse_targets(items: Any, text: str, where: str) -> tuple[Target, ...]:
    """Check and read the `targets` of a JSON record."""
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        raise SenseAtlasError(f'{where}: write "targets" as [{{"start": 0, "end": 4}}, …].')
    targets = []
    for item in items:
        start = item.get("start")
        end = item.get("end")
        if not (type(start) is type(end) is int and 0 <= start < end <= len(text)):
            raise SenseAtlasError(
                f"{where} has a target from {start!r} to {end!r}, in a text of {len(text)} "
                "characters. Give whole numbers of code points, with start before end."
            )
        senses = _strings(item, "senses", "sense")
        labels = _strings(item, "supersenses", "labels", "label") or _supersenses(senses)
        lemma, pos = (next(iter(_strings(item, key)), None) for key in ("lemma", "pos"))
        targets.append(Target(start, end, lemma, normalise_pos(pos), labels, senses))
    return tuple(targets)


def target_in_columns(row: Row, text_column: str) -> Row | None:
    """From `start` and `end`, or DWUG's `indexes_target_token`, if they mark a word of the text.

    Columns of those names may as well hold years or seconds.
    """
    cells = {fold(heading): cell_text(value).strip() for heading, value in row.items()}
    stated = cells.get("indexes target token") or f"{cells.get('start')}:{cells.get('end')}"
    if not (match := re.fullmatch(r"(\d{1,9}):(\d{1,9})", stated)):
        return None
    start = int(match[1])
    end = int(match[2])
    text = cell_text(row.get(text_column))
    word = (unguard(text) if "word" in row else text)[start:end]
    if not (
        end <= len(text) and word and (word == word.strip() or "indexes target token" in cells)
    ):
        return None
    lemma = re.sub(r"_(nn|vb)$", "", cells.get("lemma", ""))
    return {"start": start, "end": end, "lemma": lemma, "sense": cells.get("sense")}
