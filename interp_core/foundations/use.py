"""One occurrence of a word, in its sentence."""

import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from interp_core.foundations.passages import Passage, Target

_CITED = ("author", "title", "book", "year", "date")


# The headings that our own tables have, or that mean something when a table is read back.
_OURS = re.compile(
    r"sentence|text|example|context|word|word form|target|lemma|start|end|id|record|corpus|source"
    r"|(gold |predicted |super)?sense|(decided|named|defined) by|definition|gloss|starred|label"
    r"|class|category|tag|gold|meaning|cluster|pattern|part of speech"
    r"|position in the sentence|group|score|selected"
    r"|model|layer|predicted|judged|[xy]\d*|(column|axes): .*"
)
OWN_COLUMN = "column: "


def column_heading(name: str) -> str:
    """Head a corpus's column with its own name, unless one of our columns has that."""
    return OWN_COLUMN + name if _OURS.fullmatch(name.lower().replace("_", " ")) else name


@dataclass(frozen=True, slots=True)
class Use:
    """One use of a word in a corpus."""

    text: str
    start: int
    end: int
    record: int = 0
    source: str = ""
    corpus: str = ""
    gold_sense: str | None = None
    fields: Mapping[str, str] = field(default_factory=dict)
    lemma: str | None = None
    pos: str | None = None
    """Each of these two only if the corpus states it."""
    relations: tuple[tuple[str, str], ...] | None = None
    """In the corpus's own parse, if it has one: each relation, and the other word's lemma."""

    @classmethod
    def of_definition(cls, word: str, definition: str) -> "Use":
        """Make a definition one more use of its word, so that a model reads both alike."""
        return cls(f"{word}: {definition}", 0, len(word))

    @property
    def passage(self) -> Passage:
        """The sentence, with this use as its only target."""
        return Passage(self.text, (Target(self.start, self.end),))

    @property
    def id(self) -> str:
        """A name that is the same for this span of this sentence in any corpus, map or release."""
        stated = f"{self.start}:{self.end}:{self.text}".encode(errors="replace")
        return hashlib.sha256(stated).hexdigest()[:12]

    @property
    def word(self) -> str:
        """The word as it is written here."""
        return self.text[self.start : self.end]

    @property
    def citation(self) -> str:
        """The source, with whatever the record's columns say of its author, title and date."""
        cited = (value for name, value in self.fields.items() if name.lower() in _CITED)
        return ", ".join(dict.fromkeys(filter(None, [self.source, *cited])))

    @property
    def full_citation(self) -> str:
        """The citation, and the name of the corpus."""
        return ", ".join(dict.fromkeys(filter(None, [self.citation, self.corpus])))

    def to_row(self, more: Mapping[str, object]) -> dict[str, object]:
        """A row for a table of uses. `more` comes straight after the sentence and the word."""
        place = {name: getattr(self, name) for name in ("start", "end", "id", "record", "corpus")}
        columns = {column_heading(name): value for name, value in self.fields.items()}
        head = {"sentence": self.text, "word": self.word}
        return {**head, **more, **place, "source": self.source, **columns}
