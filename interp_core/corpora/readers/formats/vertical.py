"""Vertical files, as Sketch Engine and CWB read them: a token a line, within tags."""

import re
from collections.abc import Iterator
from itertools import chain

from interp_core.corpora.readers.archives import Member
from interp_core.corpora.readers.decoding import lines_of
from interp_core.foundations.passages import Passage
from interp_core.text.detokenise import detokenise

_TAG = re.compile(r"<(/?)([\w.:-]+)(\s[^<>]*|/)?>")
_ATTRIBUTE = re.compile(r"""\s([\w.:-]+)=(?:"([^"]*)"|'([^']*)')""")
_BREAKS = ("s", "p", "u", "head", "doc", "text", "div", "")
_MOST_TOKENS = 20_000


def read(member: Member) -> Iterator[Passage]:
    """A record for each sentence, with the attributes of the tags around it as columns."""
    has_glue = b"<g/>" in member.head or b"<g />" in member.head
    is_glued = False
    tokens: list[str] = []
    around: dict[str, dict[str, str]] = {}
    for line in map(str.strip, chain(lines_of(member), [""])):
        tag = _TAG.fullmatch(line)
        name = tag[2] if tag else None if line else ""
        if tokens and (name in _BREAKS or len(tokens) > _MOST_TOKENS):
            fields: dict[str, str] = {}
            for owner, attributes in around.items():
                fields |= {f"{owner} {k}" if k in fields else k: v for k, v in attributes.items()}
            yield Passage(" ".join(tokens) if has_glue else detokenise(tokens)[0], fields=fields)
            tokens = []
        if tag is None and line:
            token = line.partition("\t")[0]
            tokens.append(tokens.pop() + token if is_glued and tokens else token)
            is_glued = False
        elif name == "g":
            is_glued = True
        elif tag and name in _BREAKS:
            around.pop(tag[2], None)
            if not tag[1]:
                around[tag[2]] = {k: a or b for k, a, b in _ATTRIBUTE.findall(tag[3] or "")}
