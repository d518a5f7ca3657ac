"""Web pages: a record for each paragraph, heading, item or cell."""

import io
from collections.abc import Iterator
from typing import Any

from interp_core.corpora.readers import markup
from interp_core.corpora.readers.archives import Member
from interp_core.corpora.readers.decoding import text_of
from interp_core.foundations.passages import Passage

_BLOCKS = (
    "address article aside blockquote body caption dd details div dl dt figcaption footer form "
    "h1 h2 h3 h4 h5 h6 header hr li main ol option p pre section summary table td th tr ul"
)
_LEFT_OUT = (
    "head title script style noscript template nav svg math rt rp "
    "@noteref @doc-noteref @pagebreak @doc-pagebreak @pagenum @fnanchor"
)


def _title(element: Any) -> dict[str, str]:
    title = " ".join("".join(element.itertext()).split())
    return {"title": title} if title else {}


HTML = markup.Dialect(
    blocks=set(_BLOCKS.split()),
    left_out=set(_LEFT_OUT.split()),
    spaces={"br"},
    headings={"h1", "h2"},
    header="title",
    read_header=_title,
)


def page_paragraphs(page: str, name: str, dialect: markup.Dialect = HTML) -> Iterator[Passage]:
    """Give a record for each block of text in a page."""
    return markup.paragraphs(markup.in_blocks(io.StringIO(page)), dialect, name, is_html=True)


def read(member: Member) -> Iterator[Passage]:
    """Give a record for each block of text."""
    return page_paragraphs(text_of(member), member.name)
