"""Word documents: paragraphs, tables and notes, with tracked changes accepted."""

import zipfile
from collections.abc import Iterator
from dataclasses import replace

from interp_core.corpora.readers import markup
from interp_core.corpora.readers.archives import Member
from interp_core.foundations.passages import Passage

_WORD = markup.Dialect(
    {"p"}, {"del", "moveFrom", "Fallback", "rt"}, {"tab", "br", "cr"}, text_only_in="t"
)


def read(member: Member) -> Iterator[Passage]:
    """Give a record for each paragraph."""
    with zipfile.ZipFile(member.whole()) as archive:
        for part in ("document", "footnotes", "endnotes"):
            if (name := f"word/{part}.xml") in member.holds:
                content = archive.read(name).replace(b"<w:noBreakHyphen/>", b"<w:t>-</w:t>")
                for passage in markup.paragraphs(content, _WORD, member.name):
                    yield replace(passage, fields={"part": part})
