"""TEI: the text without its header and notes, and an editor's readings before a source's."""

from collections.abc import Iterator

from interp_core.corpora.readers import markup
from interp_core.corpora.readers.archives import Member
from interp_core.foundations.passages import Passage

_TEI = markup.Dialect(
    blocks=set("ab body cell div head item lg opener closer p sp stage text u".split()),
    left_out=set("teiHeader note fw del rdg speaker figDesc facsimile standOff".split())
    | {"choice/sic", "choice/orig", "choice/abbr"},
    spaces={"lb", "pb", "cb", "l", "s", "w"},
    columns={
        "title": "title",
        "author": "author",
        "date": "date",
        "sp@who": "speaker",
        "u@who": "speaker",
        "div@type": "part",
    },
    resets={"TEI"},
)


def read(member: Member) -> Iterator[Passage]:
    """Give a record for each paragraph, speech or stanza."""
    return markup.paragraphs(member.whole().read(), _TEI, member.name)  # XML names its encoding
