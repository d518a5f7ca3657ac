"""Vertical files, as Sketch Engine, CWB and Korp read them: a token a line, within tags."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, islice

from interp_core.corpora.readers.archives import Member
from interp_core.corpora.readers.decoding import lines_of
from interp_core.corpora.readers.tagged import Tagged, columns_of, placed, tagged
from interp_core.foundations.passages import Passage
from interp_core.text.detokenise import detokenise

_TAG = re.compile(r"<(/?)([\w.:-]+)(\s[^\t]*?)?(/?)>")
_ATTRIBUTE = re.compile(r"""\s([\w.:-]+)=(?:"([^"]*)"|'([^']*)')""")
_COLUMNS = re.compile(r"<!-- #vrt positional-attributes: (.*)-->")
_OF_TEXT = frozenset("s sentence p paragraph u head".split())
"""Any other tag within one of these marks some words, such as a name, and ends nothing."""
_SAMPLE_LINES = 2000
_MOST_TOKENS = 20_000


@dataclass
class _Reader:
    has_glue: bool
    tokens: list[str] = field(default_factory=list)
    around: dict[str, dict[str, str]] = field(default_factory=dict)
    is_glued: bool = False
    words: list[Tagged] = field(default_factory=list)

    def add(self, word: Tagged) -> None:
        token = word[0]
        self.words.append(word)
        self.tokens.append(self.tokens.pop() + token if self.is_glued and self.tokens else token)
        self.is_glued = False

    def finish(self) -> Iterator[Passage]:
        fields: dict[str, str] = {}
        for owner, attributes in self.around.items():
            for name, value in attributes.items():
                fields[f"{owner} {name}" if name in fields else name] = value
        if self.tokens:
            text = " ".join(self.tokens) if self.has_glue else detokenise(self.tokens)[0]
            yield Passage(text, fields=fields, tokens=placed(self.words, text))
        self.tokens = []
        self.words = []

    def follow(self, tag: re.Match[str]) -> Iterator[Passage]:
        is_closing, name, attributes, is_empty = tag.groups()
        self.is_glued |= name == "g"
        is_inline = name not in {*_OF_TEXT, *self.around} and not _OF_TEXT.isdisjoint(self.around)
        if name == "g" or is_inline or (is_empty and name not in _OF_TEXT):
            return
        yield from self.finish()
        self.around.pop(name, None)
        if not (is_closing or is_empty):
            found = _ATTRIBUTE.findall(attributes or "")
            self.around[name] = {key: html.unescape(a or b) for key, a, b in found}


def read(member: Member) -> Iterator[Passage]:
    """A record for each sentence, with the attributes of the tags around it as columns."""
    reader = _Reader(has_glue=b"<g/>" in member.head or b"<g />" in member.head)
    lines = map(str.strip, lines_of(member))
    head = list(islice(lines, _SAMPLE_LINES))
    names = " ".join(_COLUMNS.findall("\n".join(head))).replace("/", "").split()
    rows = [line.split("\t") for line in head if line and not line.startswith("<")]
    columns = columns_of(rows, names)
    for line in chain(head, lines):
        if line.startswith(("<!--", "<?")):
            continue
        if tag := _TAG.fullmatch(line):
            yield from reader.follow(tag)
        elif line:
            reader.add(tagged(line.split("\t"), columns))
        if not line or len(reader.tokens) > _MOST_TOKENS:
            yield from reader.finish()
    yield from reader.finish()
