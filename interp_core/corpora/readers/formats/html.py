"""Web pages: a record for each paragraph, heading, item or cell."""

from collections.abc import Iterator

from interp_core.corpora.readers import markup
from interp_core.corpora.readers.archives import Member
from interp_core.corpora.readers.decoding import text_of
from interp_core.foundations.passages import Passage

_BLOCKS = (
    "address article aside blockquote body caption dd details div dl dt figcaption footer form "
    "h1 h2 h3 h4 h5 h6 header hr li main ol option p pre section summary table td th tr ul"
)
_LEFT_OUT = "head title script style noscript template nav svg math rt rp"
HTML = markup.Dialect(set(_BLOCKS.split()), set(_LEFT_OUT.split()), {"br"}, {"title": "title"})


def read(member: Member) -> Iterator[Passage]:
    """Give a record for each block of text."""
    return markup.paragraphs(text_of(member), HTML, member.name, is_html=True)
