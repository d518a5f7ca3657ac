"""Toolbox's interlinear texts: the line of text of each record, without its glosses."""

import re
from collections.abc import Iterator

from interp_core.corpora.readers.archives import Member
from interp_core.corpora.readers.decoding import text_of
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.passages import Passage

_FIELD = re.compile(r"^\\(\S+)(.*(?:\n(?!\\).*)*)", re.MULTILINE)
_TEXT_MARKERS = ("tx", "t", "txt", "text", "po")
_COLUMNS = {"id": "title", "ref": "ref", "ELANParticipant": "speaker", "sp": "speaker"}


def read(member: Member) -> Iterator[Passage]:
    """Give a record for each reference. A long line is wrapped into several fields."""
    fields = [(found[1], " ".join(found[2].split())) for found in _FIELD.finditer(text_of(member))]
    markers = list(dict.fromkeys(marker for marker, _ in fields))
    named = member.options.text_column
    candidates = [named.lstrip("\\")] if named else _TEXT_MARKERS
    wanted = next((marker for marker in candidates if marker in markers), None)
    if wanted is None:
        raise SenseAtlasError(
            f"{member.name} is a Toolbox file with no line of text that is known. Name its marker "
            f"(--text-column): {', '.join(markers[:20])}."
        )
    columns = {"tier": wanted}
    lines: list[str] = []
    for marker, value in [*fields, ("ref", "")]:
        if lines and (marker in ("id", "ref") or (marker == wanted and "ref" not in markers)):
            yield Passage(" ".join(lines), fields=dict(columns))
            lines = []
        if marker == wanted and value:
            lines.append(value)
        elif marker in _COLUMNS and value:
            columns[_COLUMNS[marker]] = value
