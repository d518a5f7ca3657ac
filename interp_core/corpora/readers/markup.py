"""The paragraphs of an HTML or XML document, from lxml's stream of events."""

from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass, field
from typing import Any

from lxml import etree

from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.passages import Passage


@dataclass(frozen=True)
class Dialect:
    """What the elements of one kind of document mean. Any other stands within a paragraph."""

    blocks: Set[str]
    left_out: Set[str] = frozenset()
    """Elements, or `parent/element`."""
    spaces: Set[str] = frozenset()
    columns: Mapping[str, str] = field(default_factory=dict)
    """An element, or `element@attribute`, and the column that the first such one gives."""
    text_only_in: str | None = None
    resets: Set[str] = frozenset()
    """Elements that start a new text, with columns of its own."""


class _Collector:
    def __init__(self, dialect: Dialect) -> None:
        self._dialect = dialect
        self._parts = list[str]()
        self._open: list[tuple[str, bool, dict[str, str]]] = [("", False, {})]
        self._facts: dict[str, str] = {}
        self._fact: list[str] | None = None
        self._is_glued = False
        self.passages: list[Passage] = []

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        name = tag.rpartition("}")[2]
        dialect = self._dialect
        parent, is_left_out, fields = self._open[-1]
        if name in dialect.blocks and not is_left_out:
            self.close()
        if name in dialect.resets:
            self._facts = {}
        if attributes.get("break") == "no":  # TEI's line break inside a word
            self._parts = ["".join(self._parts).rstrip().removesuffix("-")]
            self._is_glued = True
        elif name in dialect.spaces:
            self._parts.append(" ")
        if name in dialect.columns and dialect.columns[name] not in self._facts:
            self._fact = []
        given = ((dialect.columns.get(f"{name}@{k}"), v) for k, v in attributes.items())
        fields = fields | {column: value for column, value in given if column}
        self._open.append(
            (
                name,
                is_left_out or not dialect.left_out.isdisjoint((name, f"{parent}/{name}")),
                fields,
            )
        )

    def end(self, _: str) -> None:
        name, is_left_out, _fields = self._open[-1]
        if name in self._dialect.blocks and not is_left_out:
            self.close()
        if self._fact is not None and name in self._dialect.columns:
            if value := " ".join("".join(self._fact).split()):
                self._facts[self._dialect.columns[name]] = value
            self._fact = None
        del self._open[max(1, len(self._open) - 1) :]

    def data(self, text: str) -> None:
        name, is_left_out, _ = self._open[-1]
        if self._fact is not None and is_left_out:
            self._fact.append(text)
        if not is_left_out and self._dialect.text_only_in in (None, name):
            self._parts.append(text.lstrip() if self._is_glued else text)
            self._is_glued = self._is_glued and text.isspace()

    def close(self) -> None:
        if text := " ".join("".join(self._parts).split()):
            self.passages.append(Passage(text, fields=self._facts | self._open[-1][2]))
        self._parts = []


def paragraphs(
    document: str | bytes, dialect: Dialect, name: str, *, is_html: bool = False
) -> Iterator[Passage]:
    """Give a record for each block of a document."""
    collector: Any = _Collector(dialect)
    options: Any = {"target": collector, "huge_tree": is_html, "no_network": True}
    parser: Any = etree.HTMLParser(**options) if is_html else etree.XMLParser(**options)
    try:
        # Fed in parts, so that a long document's paragraphs come out as they are found.
        for start in range(0, len(document), 1 << 16):
            parser.feed(document[start : start + (1 << 16)])
            yield from collector.passages
            collector.passages.clear()
        if document.strip():
            parser.close()
        if any(entry.level == etree.ErrorLevels.FATAL for entry in parser.feed_error_log):
            raise ValueError(parser.feed_error_log.last_error.message)
    except (etree.LxmlError, ValueError) as error:
        raise SenseAtlasError(
            f"{name} is not well-formed ({str(error)[:120]}). Mend it, or save it as plain text."
        ) from error
    yield from collector.passages
