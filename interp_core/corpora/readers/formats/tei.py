"""TEI: the text without its header and notes, and an editor's readings before a source's."""

import io
import re
from collections.abc import Iterator
from html.entities import html5
from typing import Any

from interp_core.corpora.readers import markup
from interp_core.corpora.readers.archives import Member
from interp_core.foundations.passages import Passage

_LEFT_OUT = (
    "teiHeader note fw del rdg speaker figDesc facsimile standOff desc vocal incident kinesic "
    "choice/sic choice/orig choice/abbr"
)
# Dates of the text and its source. Those of the digital edition, and of people's lives, are not.
_DATES = (
    "(.//sourceDesc | .//creation | .//settingDesc | .//correspDesc)"
    "//date[not(ancestor::author | ancestor::person | ancestor::persName)]"
)
_YEAR = re.compile(r"(?<!\d)\d{4}(?!\d)")
_ENTITY = re.compile(rb"&([a-zA-Z][a-zA-Z0-9]{1,30});")
_DECLARED = re.compile(rb"<!ENTITY\s+(\w+)")


def _text(element: Any) -> str:
    return "" if element is None else " ".join("".join(element.itertext()).split())


def _earliest_date(header: Any) -> str:
    """A source may list a scan and a reprint beside the first edition."""
    dated = []
    for element in header.xpath(_DATES):
        attributes = (element.get(name) for name in ("when", "value", "from", "notBefore"))
        date = next(filter(None, attributes), None) or _text(element)
        year = _YEAR.search(date)
        if date:
            dated.append((year[0] if year else "unknown", date))
    return min(dated, key=lambda pair: pair[0])[1] if dated else ""


def _facts(header: Any) -> dict[str, str]:
    facts = {
        "title": _text(header.find(".//title")),
        "author": _text(header.find(".//author")),
        "date": _earliest_date(header),
        "published": _text(header.find("fileDesc/publicationStmt/date")),
    }
    return {column: value for column, value in facts.items() if value}


_TEI = markup.Dialect(
    blocks=set("ab body cell div head item lg opener closer p sp stage text u".split()),
    left_out=set(_LEFT_OUT.split()),
    spaces={"l", "s", "w"},
    line_ends={"lb", "pb", "cb"},
    tokens={"w"},
    headings={"div/head", "div1/head"},
    columns={"sp@who": "speaker", "u@who": "speaker", "div@type": "part"},
    header="teiHeader",
    read_header=_facts,
)


def _with_known_entities(document: bytes) -> bytes:
    """Older files name characters as HTML does, by a DTD that does not come with them."""
    declared = set(_DECLARED.findall(document))

    def numbered(entity: re.Match[bytes]) -> bytes:
        characters = html5.get(f"{entity[1].decode()};")
        if not characters or entity[1] in declared:
            return entity[0]
        return b"".join(b"&#%d;" % ord(character) for character in characters)

    return _ENTITY.sub(numbered, document) if b"<!DOCTYPE" in document else document


def read(member: Member) -> Iterator[Passage]:
    """Give a record for each paragraph, speech or stanza."""
    document = _with_known_entities(member.whole().read())  # XML names its own encoding
    return markup.paragraphs(markup.in_blocks(io.BytesIO(document)), _TEI, member.name)
