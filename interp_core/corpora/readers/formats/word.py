"""Word documents: paragraphs, tables and notes, with tracked changes accepted."""

import re
import zipfile
from collections.abc import Iterator
from dataclasses import replace

from interp_core.corpora.readers import markup
from interp_core.corpora.readers.archives import Member
from interp_core.foundations.passages import Passage

_WORD = markup.Dialect(
    blocks={"p"},
    left_out={"del", "moveFrom", "Fallback", "rt"},
    spaces={"tab", "br", "cr"},
    text_only_in="t",
    stands_for={"noBreakHyphen": "-"},
)
_PARTS = ("document", "footnotes", "endnotes")
# A style's id is in the writer's language, but its name is always English.
_HEADING_STYLE = re.compile(rb'(?i)styleId="([^"]+)"[^<>]*>\s*<w:name w:val="heading [12]"')
_STYLES_BYTES = 1 << 21


def _heading_styles(archive: zipfile.ZipFile) -> set[str]:
    names = (name for name in archive.namelist() if re.fullmatch(r"word/styles\d*\.xml", name))
    styles = b"".join(archive.open(name).read(_STYLES_BYTES) for name in names)
    return {f"@{id.decode(errors='replace')}" for id in _HEADING_STYLE.findall(styles)}


def read(member: Member) -> Iterator[Passage]:
    """Give a record for each paragraph."""
    with zipfile.ZipFile(member.whole()) as archive:
        dialect = replace(_WORD, headings=_heading_styles(archive))
        for part in _PARTS:
            # Word on the web numbers its parts: document2.xml.
            names = (name for name in member.holds if re.fullmatch(rf"word/{part}\d*\.xml", name))
            for name in sorted(names)[:1]:
                blocks = markup.in_blocks(archive.open(name))
                for passage in markup.paragraphs(blocks, dialect, member.name):
                    yield replace(passage, fields={"part": part, **passage.fields})
