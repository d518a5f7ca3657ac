"""Texts with the spans of interest in them, as readers give them and encoders take them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

Span: TypeAlias = tuple[int, int]
CHAPTER = "chapter"
"""The column that a book's headings give."""


@dataclass(frozen=True, slots=True)
class Target:
    """A span of a text, in half-open code points, with whatever is known about it."""

    start: int
    end: int
    lemma: str | None = None
    pos: str | None = None
    labels: tuple[str, ...] = ()
    """Gold categories. Any of them is right."""
    senses: tuple[str, ...] = ()
    """Gold senses. Any of them is right."""
    name_kind: str | None = None
    """For a proper name in SemCor: person, group or location."""


class Token(NamedTuple):
    """A word of a text, with whatever the corpus's own makers say of it."""

    start: int
    end: int
    lemma: str = ""
    tag: str = ""
    """Its part of speech, in the corpus's own terms."""
    head: int = -1
    """The place of the token that it depends on, in a parse."""
    relation: str = ""


@dataclass(frozen=True, slots=True)
class ConlluLines:
    """A sentence of a CoNLL-U file."""

    lines: tuple[str, ...]
    spans: Mapping[int, Span]
    """By line, where each word stands in the text."""
    misc: int | None
    """Which column is MISC."""


@dataclass(frozen=True, slots=True)
class Passage:
    """A text with the spans of interest in it. `targets` is None where nobody chose any."""

    text: str
    targets: tuple[Target, ...] | None = None
    lang: str | None = None
    source: str = ""
    fields: Mapping[str, str] = field(default_factory=dict)
    original: "Mapping[str, Any] | ConlluLines | None" = field(
        default=None, compare=False, repr=False
    )
    """The row or the lines that it was read from, for writing them out again."""
    tokens: tuple[Token, ...] = field(default=(), compare=False, repr=False)

    @property
    def spans(self) -> list[Span]:
        """Where the targets lie."""
        return [(target.start, target.end) for target in self.targets or ()]

    @property
    def place(self) -> tuple[str, int, int]:
        """The text, and the start and end of its first target."""
        return self.text, *self.spans[0]


def targets_of(passages: Iterable[Passage]) -> list[Target]:
    """Every target, in the order in which the encoder returns their vectors."""
    return [target for passage in passages for target in passage.targets or ()]
