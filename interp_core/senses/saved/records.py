"""Saved senses: an overlay on the ids of a word's uses, with enough text to stand alone."""

import json
from dataclasses import asdict, dataclass, field, replace

from interp_core.foundations.errors import DamagedFileError
from interp_core.foundations.storage import ID_LENGTH, as_record, digest, parse_json
from interp_core.foundations.use import Use
from interp_core.senses.division import ASIDE

FORMAT_VERSION = 2
KIND = "saved senses"


@dataclass(frozen=True)
class SavedSense:
    """One of the user's senses."""

    id: int
    name: str
    definition: str = ""
    is_named: bool = False
    """By the user, rather than by the model."""


@dataclass(frozen=True)
class SavedUse:
    """A use that is kept with its text."""

    text: str
    start: int
    end: int
    sense: int
    """A sense's id, or `ASIDE`."""
    source: str = ""
    decided: bool = False
    starred: bool = False
    was: int | None = None
    """The sense that the user took it from."""

    def __post_init__(self) -> None:
        if not 0 <= self.start < self.end <= len(self.text):
            raise ValueError("a use lies outside its sentence")

    @property
    def use(self) -> Use:
        """The use itself."""
        return Use(self.text, self.start, self.end, source=self.source)


@dataclass(frozen=True)
class SavedSenses:
    """A set of senses for one word, and the uses that are known to have each."""

    name: str
    word: str
    senses: tuple[SavedSense, ...]
    uses: tuple[SavedUse, ...]
    """All that the user decided or starred, and some more of each sense to know it by."""
    lang: str = ""
    predicted: dict[str, int] = field(default_factory=dict)
    """By id, where the model had put each use when it was last on screen during an edit."""
    revision: int = 0
    id: str = ""
    """A rename keeps it, and a removal ends it. Empty until the set is in a library."""

    def __post_init__(self) -> None:
        known = {ASIDE, *(sense.id for sense in self.senses)}
        if not known.issuperset([*self.predicted.values(), *(use.sense for use in self.uses)]):
            raise ValueError("a use belongs to a sense that is not listed")

    @classmethod
    def parse(cls, stored: bytes, name: str) -> "SavedSenses":
        """Read a stored or exported set. One of version 1 gets an id from its name."""
        content = parse_json(stored, name, FORMAT_VERSION)
        if content.get("kind") != KIND:
            raise DamagedFileError(f"{name} does not hold saved senses. Export them again.")
        saved = as_record(content, cls, name)
        return saved if "id" in content else replace(saved, id=digest(saved.name)[:ID_LENGTH])

    def to_bytes(self) -> bytes:
        """The stored form, which is the exported one too."""
        return json.dumps({"kind": KIND, "format_version": FORMAT_VERSION} | asdict(self)).encode()

    def placed(self) -> dict[str, int]:
        """The sense of every use that is known, by id."""
        return self.predicted | {each.use.id: each.sense for each in self.uses}

    def summary(self) -> dict[str, object]:
        """Its row in a list."""
        return {
            "name": self.name,
            "word": self.word,
            "senses": len(self.senses),
            "decided": sum(use.decided for use in self.uses),
        }
