"""Markdown: a record for each paragraph, heading or cell, without mark-up or code blocks."""

import re
from collections.abc import Iterator
from dataclasses import replace

from markdown_it import MarkdownIt

from interp_core.corpora.readers.archives import Member
from interp_core.corpora.readers.decoding import text_of
from interp_core.corpora.readers.formats.html import HTML, page_paragraphs
from interp_core.foundations import limits
from interp_core.foundations.passages import Passage

_FRONT_MATTER = re.compile(
    r"\A\s*(?:---\n[\w-]+:.*?\n(?:---|\.\.\.)|\+\+\+\n.*?\n\+\+\+)\n", re.DOTALL
)
_DEEPEST = 120  # two for each level of a list; the parser would drop the rest in silence


def read(member: Member) -> Iterator[Passage]:
    """Give a record for each block of text."""
    text = text_of(member)
    most = 10 * limits.MAX_RECORD_CHARACTERS
    limits.check_limit("characters", len(text), most, "Split the Markdown file.")
    parser = MarkdownIt("commonmark", {"maxNesting": _DEEPEST + 3}).enable(
        ["table", "strikethrough"]
    )
    blocks = parser.parse(_FRONT_MATTER.sub("", text))
    depth = max((block.level for block in blocks), default=0)
    limits.check_limit(
        "levels or more", depth // 2, _DEEPEST // 2, f"Flatten the lists of {member.name}."
    )
    page = parser.renderer.render(blocks, parser.options, {})
    return page_paragraphs(page, member.name, replace(HTML, left_out={*HTML.left_out, "pre"}))
