"""WikiExtractor's output: a record for each article."""

import html
import re
from collections.abc import Iterator
from itertools import chain

from interp_core.corpora.readers.archives import Member
from interp_core.corpora.readers.decoding import lines_of
from interp_core.foundations.passages import Passage

_FACTS = re.compile(r'\b(title(?==")|url(?=="http))="([^"]*)"')


def read(member: Member) -> Iterator[Passage]:
    """Give a record for each article, with its title and address."""
    fields = dict[str, str]()
    paragraphs = list[str]()
    for line in chain(lines_of(member), ["</doc>"]):
        if line.startswith("<doc "):
            fields = {name: html.unescape(value) for name, value in sorted(_FACTS.findall(line))}
        elif line.startswith("</doc>"):
            body = paragraphs[1:] if paragraphs[:1] == [fields.get("title")] else paragraphs
            if paragraphs:
                yield Passage("\n\n".join(body), source="Wikipedia", fields=fields)
            paragraphs = []
        elif line.strip():
            paragraphs.append(html.unescape(line.strip()))
