"""The paragraphs of an HTML or XML document, from lxml's stream of events."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from dataclasses import dataclass, field, replace
from typing import IO, Any, AnyStr

from lxml import etree

from interp_core.corpora.readers.archives import Member
from interp_core.corpora.readers.tagged import Tagged, placed
from interp_core.corpora.readers.wrapping import join_lines
from interp_core.foundations import limits
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.passages import CHAPTER, Passage
from interp_core.foundations.xml import Element, XmlError, parse_xml, xml_parser
from interp_core.text.detokenise import detokenise

_BLOCK = 1 << 16  # fed at once, so that a long document's paragraphs come out as they are found
_LINE_END = "\x00"  # which XML cannot hold
_BREAKS = re.compile(f"\xad?{_LINE_END}")
_LONGEST_HEADING = 100  # characters
_TITLE_PAGE = 6  # paragraphs: the title, the author, a dedication


@dataclass(frozen=True, kw_only=True)
class Dialect:
    """What the elements of one kind of document mean. Any other stands within a paragraph."""

    blocks: Set[str]
    left_out: Set[str] = frozenset()
    """Elements, `parent/element`, or `@value` for any element with that role, type or class."""
    spaces: Set[str] = frozenset()
    line_ends: Set[str] = frozenset()
    """Those of the printed page, at which a word may be broken."""
    tokens: Set[str] = frozenset()
    """Elements that each hold one word or one punctuation mark."""
    headings: Set[str] = frozenset()
    """What starts a chapter, named as in `left_out`."""
    columns: Mapping[str, str] = field(default_factory=dict)
    """An `element@attribute`, and the column that it gives to the text within."""
    header: str | None = None
    """The element that describes the text after it."""
    read_header: Callable[[Any], dict[str, str]] = lambda _: {}
    text_only_in: str | None = None
    stands_for: Mapping[str, str] = field(default_factory=dict)
    """Empty elements that are a character."""


@dataclass(frozen=True)
class _Open:
    name: str
    is_left_out: bool
    fields: dict[str, str]
    joins_next: bool = False
    word: tuple[int, str, str] | None = None
    """For a token: where its text begins, its lemma and its tag."""


def _local(name: str) -> str:
    return name.rpartition("}")[2].rpartition(":")[2]


class _Collector:
    """The target of lxml's parser."""

    def __init__(self, dialect: Dialect, name: str) -> None:
        self._dialect = dialect
        self._name = name
        self._open = [_Open("", is_left_out=False, fields={})]
        self._facts: dict[str, str] = {}
        self._header: Any = None
        self._text = bytearray()  # a list of parts would cost 60 bytes for each
        self._is_glued = False
        self._is_tokenised = False
        self._words: list[Tagged] = []
        self._heading: Set[str] = frozenset()
        """The kind of heading that the paragraph in hand is, if any."""
        self._earlier_headings: list[Set[str]] = []
        self.passages: list[Passage] = []

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        name = _local(tag)
        dialect = self._dialect
        parent = self._open[-1]
        own = {_local(key): value for key, value in attributes.items()}
        kinds = " ".join(own.get(key, "") for key in ("role", "type", "class", "val")).split()
        names = {name, f"{parent.name}/{name}", *(f"@{kind}" for kind in kinds)}
        if name == dialect.header and not (parent.is_left_out and self._facts):
            self._header = etree.TreeBuilder()
        if self._header:
            self._header.start(name, {key: own[key] for key in own if key.isidentifier()})
        if not parent.is_left_out:
            self._begin(name, own)
            self._heading |= names & dialect.headings
        given = {dialect.columns.get(f"{name}@{key}"): value for key, value in own.items()}
        fields = parent.fields | {column: value for column, value in given.items() if column}
        is_left_out = parent.is_left_out or not names.isdisjoint(dialect.left_out)
        word = None
        if name in dialect.tokens and not is_left_out:
            tags = (own.get(key) for key in ("pos", "type", "ana", "msd"))
            word = (len(self._text), own.get("lemma", ""), next(filter(None, tags), "").lstrip("#"))
        joins_next = own.get("join") in ("right", "both")
        self._open.append(_Open(name, is_left_out, fields, joins_next, word))

    def _begin(self, name: str, attributes: Mapping[str, str]) -> None:
        dialect = self._dialect
        if name in dialect.blocks:
            self.close()
        self._is_tokenised |= name in dialect.tokens
        if attributes.get("break") == "no" or attributes.get("join") in ("left", "both"):
            while self._text[-1:].isspace():
                self._text.pop()
            self._add("" if name in dialect.tokens else f"\xad{_LINE_END}")
        elif name in dialect.line_ends:
            self._add(_LINE_END)
        elif name in dialect.spaces and not self._is_glued:
            self._add(" ")
        self._add(dialect.stands_for.get(name, ""))

    def end(self, tag: str) -> None:
        closing = self._open[-1]
        if closing.name in self._dialect.blocks and not closing.is_left_out:
            self.close()
        self._is_glued |= closing.joins_next
        if closing.word:
            start, lemma, word_tag = closing.word
            form = _BREAKS.sub("", self._text[start:].decode(errors="replace")).strip()
            self._words += [(form, lemma, word_tag)] if form else []
        if self._header:
            element = self._header.end(_local(tag))
            if closing.name == self._dialect.header:
                self._facts = self._dialect.read_header(element)
                self._header = None
        del self._open[max(1, len(self._open) - 1) :]

    def data(self, text: str) -> None:
        inside = self._open[-1]
        if self._header:
            self._header.data(text)
        if not inside.is_left_out and self._dialect.text_only_in in (None, inside.name):
            self._add(text.lstrip() if self._is_glued else text)
            self._is_glued = self._is_glued and text.isspace()

    def _add(self, text: str) -> None:
        self._text += text.encode(errors="replace")
        if len(self._text) > 3 * limits.MAX_RECORD_CHARACTERS:
            remedy = f"Break the long paragraph of {self._name} into smaller ones."
            most = limits.MAX_RECORD_CHARACTERS
            limits.check_limit("characters or more", len(self._text) // 3 + 1, most, remedy)

    def close(self) -> None:
        lines = [" ".join(line.split()) for line in self._text.decode().split(_LINE_END)]
        text = join_lines(list(filter(None, lines)))
        if self._is_tokenised:
            text, _ = detokenise(text.split())
        if text and self._heading:
            self._take_back_title()
            self._facts = self._facts | {CHAPTER: text[:_LONGEST_HEADING]}
        if text:
            fields = self._facts | self._open[-1].fields
            self.passages.append(Passage(text, fields=fields, tokens=placed(self._words, text)))
        self._text.clear()
        self._words.clear()
        self._is_glued = self._is_tokenised = False
        self._heading = frozenset()

    def _take_back_title(self) -> None:
        """At the second heading, see whether the first was only the book's title."""
        self._earlier_headings = [*self._earlier_headings[:2], self._heading]
        if len(self._earlier_headings) != 2:
            return
        under_it = [row for row, each in enumerate(self.passages) if CHAPTER in each.fields]
        is_of_another_rank = self._earlier_headings[0] != self._heading
        if len(under_it) == 1 or (is_of_another_rank and len(under_it) <= _TITLE_PAGE):
            for row in under_it:
                fields = {k: v for k, v in self.passages[row].fields.items() if k != CHAPTER}
                self.passages[row] = replace(self.passages[row], fields=fields)


def whole_document(member: Member) -> Element:
    """Parse an XML file that is read by its structure, and not as running text."""
    try:
        return parse_xml(member.whole().read())
    except XmlError as error:
        raise SenseAtlasError(
            f"{member.name} is not well-formed ({str(error)[:120]}). Export it again."
        ) from error


def in_blocks(stream: IO[AnyStr]) -> Iterator[AnyStr]:
    """Read a stream in parts that are fit to feed to `paragraphs`."""
    while block := stream.read(_BLOCK):
        yield block


def paragraphs(
    blocks: Iterable[str | bytes], dialect: Dialect, name: str, *, is_html: bool = False
) -> Iterator[Passage]:
    """Give a record for each paragraph of a document, which arrives in parts."""
    collector: Any = _Collector(dialect, name)
    options: Any = {"target": collector, "huge_tree": is_html}
    parser: Any = etree.HTMLParser(**options) if is_html else xml_parser(**options)
    is_empty = True
    try:
        for block in blocks:
            is_empty = is_empty and block.isspace()
            parser.feed(block)
            yield from collector.passages
            collector.passages.clear()
        if not is_empty:
            parser.close()
        if any(entry.level == etree.ErrorLevels.FATAL for entry in parser.feed_error_log):
            raise ValueError(parser.feed_error_log.last_error.message)
    except (etree.LxmlError, ValueError) as error:
        raise SenseAtlasError(
            f"{name} is not well-formed ({str(error)[:120]}). Mend it, or save it as plain text."
        ) from error
    yield from collector.passages
