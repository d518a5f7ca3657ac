"""Plain text: a record for each line, once hard-wrapped lines are joined."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, pairwise, takewhile

from interp_core.corpora.readers import wrapping
from interp_core.corpora.readers.archives import Member
from interp_core.corpora.readers.decoding import lines_of
from interp_core.corpora.readers.formats import delimited, json_records
from interp_core.corpora.readers.tables import Row
from interp_core.foundations import limits
from interp_core.foundations.passages import CHAPTER, Passage
from interp_core.text.detokenise import detokenise

_SAMPLE_LINES = 400
_GUTENBERG = re.compile(
    r"\s*\*{3} ?(START|END) OF (?:THE|THIS) PROJECT GUTENBERG E-?(?:BOOK|TEXT)([^*]*)", re.I
)
_NUMBERED = re.compile(r"\s*[(\[]?(\d{1,9})(\t|[.):\]]?\s)\s*(\S.*)")
_TAGGED = re.compile(r"(\S+)[_/]([A-Za-z][A-Za-z0-9$+*|:-]{0,11}|[^\w\s]{1,2}|-[LR]RB-)")
_CHAPTER_WORDS = "chapter|kapitel|chapitre|cap[ií]tulo|capitolo|hoofdstuk|rozdział|глава"
_HEADING = re.compile(
    rf"(?i:{_CHAPTER_WORDS}) (\d+|[IVXLC]+|[A-ZА-Я]\w+)\b([.:]? ?[^.!?]{{0,70}}[.!?]?)"
    r"|[IVXL]{1,7}\.?|第.{1,5}[章回].{0,30}"
)
_ITALICS = re.compile(r"(?<!\w)_([^_\s](?:[^_]{0,500}[^_\s])?)_(?!\w)")


def _is_numbered(lines: list[str]) -> bool:
    """Sentences may begin with numbers too, but not with 1, 2, 3."""
    found = [_NUMBERED.fullmatch(line) for line in lines if line]
    numbered = [match for match in found if match and "\t" not in match[3]]
    counts_up = all(int(b[1]) == int(a[1]) + 1 for a, b in pairwise(numbered))
    is_listed = all(m[2] == "\t" for m in numbered) or (counts_up and int(numbered[0][1]) < 2)
    return len(found) == len(numbered) > 1 and is_listed


def _is_tagged(lines: list[str]) -> bool:
    """Whether nearly every word carries its part of speech: spring_NN, or spring/NN."""
    tokens = " ".join(lines).split()
    tagged = [match[2] for match in map(_TAGGED.fullmatch, tokens) if match]
    return len(tokens) > len(lines) and len(set(tagged)) < len(tagged) > 0.9 * len(tokens)


def _untagged(line: str) -> str:
    matches = ((token, _TAGGED.fullmatch(token)) for token in line.split())
    return detokenise(match[1] if match else token for token, match in matches)[0]


def _running_text(lines: Iterable[str], fields: dict[str, str]) -> Iterator[Passage]:
    stripped = (line.rstrip() for line in lines)
    sample = list(islice(stripped, _SAMPLE_LINES))
    texts = chain(sample, stripped)
    if _is_numbered(sample):
        for line in filter(None, texts):
            match = _NUMBERED.fullmatch(line)
            yield Passage(match[3], fields={"id": match[1]}) if match else Passage(line)
        return
    if _is_tagged(list(filter(None, sample))):
        yield from (Passage(_untagged(line)) for line in texts if line)
        return
    width = wrapping.wrap_width(sample)
    joined = (text for _, text in wrapping.paragraphs(texts, width, sample)) if width else texts
    for text in filter(None, joined):
        if _HEADING.fullmatch(text.strip()):
            fields = fields | {CHAPTER: text.strip()}
        yield Passage(_ITALICS.sub(r"\1", text) if "_" in text else text, fields=fields)


def read(member: Member) -> Iterator[Row | Passage]:
    """Give a record for each line, or the rows of a table or of JSON that was saved as text."""
    rest = lines_of(
        member,
        limits.MAX_IN_MEMORY_BYTES
        if member.head[:2] in (b'{"', b"[{")
        else limits.MAX_RECORD_CHARACTERS,
    )
    head = list(islice(rest, _SAMPLE_LINES))
    lines = chain(head, rest)
    if next((line.strip() for line in head if line.strip()), "").startswith(('{"', '[{"')):
        return json_records.rows_in(lines, member)
    if delimited.names_text_column(head, "\t"):  # Excel's "Unicode text"
        return delimited.rows_in(lines, member)
    for number, mark in enumerate(map(_GUTENBERG.match, head), 1):
        if mark and mark[1].upper() == "START":  # what lies outside the marks is the licence
            book = takewhile(lambda line: not _GUTENBERG.match(line), islice(lines, number, None))
            return _running_text(book, {"title": mark[2].strip()})
    return _running_text(lines, {})
