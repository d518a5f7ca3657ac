"""Know a file's records again in the text that was made of them, to export their columns."""

from collections.abc import Mapping, Sequence
from typing import Any

from interp_core.foundations.passages import Passage
from interp_core.tasks.annotate.export import source_columns

Record = dict[str, Any]


def record_of(passage: Passage) -> Record:
    """Keep what an export needs of a passage, in a form that JSON can hold."""
    row = dict(source_columns(passage)) if isinstance(passage.original, Mapping) else None
    return {"text": passage.text, "lang": passage.lang, "fields": dict(passage.fields), "row": row}


def _passage(text: str, record: Record) -> Passage:
    fields = record.get("fields", {})
    return Passage(text, lang=record.get("lang"), fields=fields, original=record.get("row"))


def _edited(stretch: str, records: Sequence[Record]) -> list[Passage]:
    """Pair the text between two known records with those that stood there, if that is plain."""
    paragraphs = [each.strip() for each in stretch.split("\n\n") if each.strip()]
    if len(paragraphs) == len(records):
        return list(map(_passage, paragraphs, records))
    return [Passage(each) for each in paragraphs]


def passages_in(text: str, records: Sequence[Record]) -> list[Passage]:
    """Cut a text into the records that it came from. With none of them in it, it stays whole."""
    padded = f"\n\n{text}\n\n"
    passages = []
    lost: list[Record] = []
    done = 0
    for record in (each for each in records if each.get("text", "").strip()):
        start = padded.find(f"\n\n{record['text']}\n\n", done)
        if start < 0:
            lost.append(record)
            continue
        passages += [*_edited(padded[done:start], lost), _passage(record["text"], record)]
        lost = []
        done = start + 2 + len(record["text"])
    return [*passages, *_edited(padded[done:], lost)] if passages else [Passage(text)]
