"""Saved senses: a person's judgements on a word's uses, with enough text to stand alone."""

import json
from dataclasses import asdict, dataclass, replace
from typing import Any

from interp_core.foundations.errors import DamagedFileError
from interp_core.foundations.storage import ID_LENGTH, as_record, digest, parse_json
from interp_core.foundations.use import Use
from interp_core.senses.inventory import (
    ASIDE,
    MODEL,
    SET_ASIDE,
    USER,
    ListedExample,
    ListedSense,
    lemma_key,
)
from interp_core.senses.listing import Listing
from interp_core.text.languages import prevailing_language

FORMAT_VERSION = 3
KIND = "saved senses"


def filed_under(word: str, lang: str) -> str:
    """Give the key that all saved work on a language's lemma has."""
    return f"{lang}:{lemma_key(word, lang)}"


@dataclass(frozen=True)
class SavedUse:
    """A use that is kept with its text."""

    text: str
    start: int
    end: int
    sense: int
    """A sense's id, or `ASIDE`."""
    source: str = ""
    chosen_by: str = MODEL
    """The model's choices only show what a sense is like, and decide nothing."""
    starred: bool = False
    was: int | None = None
    """The sense that the user took it from."""

    def __post_init__(self) -> None:
        if not 0 <= self.start < self.end <= len(self.text):
            raise ValueError("a use lies outside its sentence")

    @property
    def decided(self) -> bool:
        """Whether its sense is a person's judgement."""
        return self.chosen_by != MODEL

    @property
    def use(self) -> Use:
        """The use itself."""
        return Use(self.text, self.start, self.end, source=self.source)

    @property
    def example(self) -> ListedExample:
        """The use as an example of its sense."""
        span = (self.start, self.end)
        return ListedExample(self.text, span, self.source, self.chosen_by, self.starred)


@dataclass(frozen=True)
class SavedSenses:
    """An inventory of one lemma, which the user can edit."""

    name: str
    word: str
    lang: str
    senses: tuple[ListedSense, ...] = ()
    """Their examples are in `uses`."""
    uses: tuple[SavedUse, ...] = ()
    revision: int = 0
    id: str = ""
    """A rename keeps it, and a removal ends it. Empty until the set is in a library."""

    def __post_init__(self) -> None:
        if not {use.sense for use in self.uses} <= {ASIDE, *(sense.id for sense in self.senses)}:
            raise ValueError("a use belongs to a sense that is not listed")

    @classmethod
    def of(cls, listing: Listing, name: str, lang: str) -> "SavedSenses":
        """Copy any inventory's senses, for editing. Each part keeps its author."""
        senses = tuple(replace(sense, examples=()) for sense in listing.by_id.values())
        uses = []
        for id, each in listing.examples:
            place = each.use.passage.place
            uses.append(SavedUse(*place, id, each.source, each.chosen_by, each.is_starred))
        return cls(name, listing.lemma, lang, senses, tuple(uses))

    @classmethod
    def parse(cls, stored: bytes, name: str) -> "SavedSenses":
        """Read a stored or exported set, of any version."""
        content = parse_json(stored, name, FORMAT_VERSION)
        if content.get("kind") != KIND:
            raise DamagedFileError(f"{name} does not hold saved senses. Export them again.")
        if int(content["format_version"]) < FORMAT_VERSION:
            return _migrated(content, name)
        return as_record(content, cls, name)

    def to_bytes(self) -> bytes:
        """The stored form, which is the exported one too."""
        return json.dumps({"kind": KIND, "format_version": FORMAT_VERSION} | asdict(self)).encode()

    @property
    def key(self) -> str:
        """What changes whenever the set does."""
        return digest(self.to_bytes())

    @property
    def filed_under(self) -> str:
        """The key of its language's lemma."""
        return filed_under(self.word, self.lang)

    @property
    def listing(self) -> Listing:
        """Its senses with their examples, and the uses that were set aside."""
        senses = []
        for sense in (*self.senses, ListedSense(SET_ASIDE, id=ASIDE)):
            examples = tuple(use.example for use in self.uses if use.sense == sense.id)
            senses.append(replace(sense, examples=examples))
        return Listing(self.word, tuple(senses), f"the user's, saved as '{self.name}'")

    def senses_of(self, lemma: str, lang: str) -> list[ListedSense]:
        """List its senses, if they are this lemma's."""
        is_own = filed_under(lemma, lang) == self.filed_under
        return list(self.listing.by_id.values()) if is_own else []

    def summary(self) -> dict[str, object]:
        """Its row in a list."""
        decided = sum(use.chosen_by == USER for use in self.uses)
        counts = {"senses": len(self.senses), "decided": decided}
        return {"name": self.name, "word": self.word, **counts, "lang": self.lang}


@dataclass(frozen=True)
class _EarlierMarks:
    """Versions 1 and 2 said only whether the user had named a sense, or decided a use."""

    senses: list[dict[str, Any]]
    uses: list[dict[str, Any]]


def _migrated(content: dict[str, Any], name: str) -> SavedSenses:
    """They also kept every prediction, which is dropped, and might name no language."""
    earlier = as_record(content, _EarlierMarks, name)
    for sense in earlier.senses:
        sense.update(named_by=USER if sense.get("is_named") else MODEL, defined_by=USER)
    for use in earlier.uses:
        use.update(chosen_by=USER if use.get("decided") else MODEL)
    saved = as_record({"lang": ""} | content | vars(earlier), SavedSenses, name)
    lang = saved.lang or prevailing_language([use.text for use in saved.uses])
    return replace(saved, lang=lang, id=content.get("id", digest(saved.name)[:ID_LENGTH]))
