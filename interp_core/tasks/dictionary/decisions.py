"""The dictionaries that a user is checking, each with what was decided about its findings."""

import contextlib
import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import chain
from pathlib import Path

import msgspec

from interp_core.foundations import paths
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.storage import (
    as_record,
    digest,
    locked,
    new_id,
    parse_json,
    write_bytes,
)
from interp_core.foundations.workspace import Workspace
from interp_core.senses.dictionaries.dictionary import Dictionary
from interp_core.senses.dictionaries.headwords import bare
from interp_core.senses.dictionaries.mending import Mending
from interp_core.senses.inventory import ListedSense
from interp_core.tasks.dictionary.findings import ORDER, UNCOVERED, UNSEEN, Finding

FORMAT_VERSION = 2
REMOVED = "removed"
"""The kind of a user's own choice to take a sense out. No finding asks for that."""
_DONE = {UNCOVERED: "added", UNSEEN: "noted", ORDER: "ordered", REMOVED: "removed"}


def _place_of(sense: ListedSense, listed: Sequence[ListedSense]) -> int | None:
    """Know a sense again in an entry that may have been edited, by what only it has."""
    for part in ("definition", "examples", "title"):
        own = getattr(sense, part)
        places = [
            place for place, other in enumerate(listed) if own and getattr(other, part) == own
        ]
        if len(places) > 1:
            places = [place for place in places if listed[place] == sense]
        if places:
            return places[0]
    return None


@dataclass(frozen=True)
class Decision:
    """A finding that the user accepted as an edit, or dismissed."""

    word: str
    kind: str
    is_accepted: bool
    message: str
    about: tuple[ListedSense, ...] = ()
    new_sense: ListedSense | None = None

    @classmethod
    def on(cls, finding: Finding, *, is_accepted: bool) -> "Decision":
        """Decide a finding."""
        about = (finding.message, finding.about, finding.new_sense)
        return cls(finding.word, finding.kind, is_accepted, *about)

    @property
    def id(self) -> str:
        """A short name for it, to take it back by."""
        return digest(self)[:8]

    def to_row(self) -> dict[str, object]:
        """Its row in a list."""
        done = _DONE[self.kind] if self.is_accepted else "dismissed"
        return {"id": self.id, "word": self.word, "decision": done, "finding": self.message}

    def settles(self, finding: Finding) -> bool:
        """Whether this was about that finding, though the two came from different samples."""
        kind = UNSEEN if self.kind == REMOVED else self.kind
        if (self.word, kind) != (finding.word, finding.kind):
            return False
        if self.new_sense:
            examples = {example.text for example in self.new_sense.examples}
            return any(use.text in examples for use in finding.quoted)
        return any(_place_of(sense, finding.about) is not None for sense in self.about)

    def applied(self, mending: Mending, entry: Sequence[ListedSense]) -> Mending:
        """Add this to an entry's changes. A sense that the entry no longer has is passed over."""
        listed = [*entry, *mending.added]
        if self.new_sense:
            is_there = _place_of(self.new_sense, listed) is not None
            return mending if is_there else replace(mending, added=(*mending.added, self.new_sense))
        found = (_place_of(sense, listed) for sense in self.about)
        places = tuple(dict.fromkeys(place for place in found if place is not None))
        if self.kind == REMOVED:
            return replace(mending, removed=mending.removed + places)
        if self.kind == ORDER:
            return replace(mending, orders=(*mending.orders, places))
        own = [place for place in places if place < len(entry)]
        return replace(mending, notes={**mending.notes, **dict.fromkeys(own, self.message)})


@dataclass(frozen=True)
class CheckedDictionary:
    """A dictionary's latest file, and the decisions that mend it, in the order they were made."""

    dictionary: Dictionary
    decisions: tuple[Decision, ...] = ()
    id: str = ""
    """A new file of the same dictionary keeps it. Empty until it is in a library."""

    @classmethod
    def parse(cls, stored: bytes, name: str) -> "CheckedDictionary":
        """Read the stored form, of any version."""
        content = parse_json(stored, name, FORMAT_VERSION)
        checked = as_record(content, cls, name)
        if "id" in content:
            return checked
        places = [as_record(each, _ByPlace, name).senses for each in content["decisions"]]
        return _migrated(checked, places)

    def to_bytes(self) -> bytes:
        """The stored form."""
        source = self.dictionary
        file = {"name": source.name, "content": source.content, "encoding": source.encoding}
        record = msgspec.to_builtins({"dictionary": file, "decisions": self.decisions})
        return json.dumps({"format_version": FORMAT_VERSION, "id": self.id, **record}).encode()

    def is_open(self, finding: Finding) -> bool:
        """Whether a finding has yet to be decided."""
        return not any(decision.settles(finding) for decision in self._by_word[finding.word])

    @cached_property
    def _by_word(self) -> Mapping[str, list[Decision]]:
        """An earlier release filed a decision under its headword as that is printed."""
        by_word = defaultdict(list)
        for decision in self.decisions:
            word = (
                decision.word if decision.word in self.dictionary.entries else bare(decision.word)
            )
            by_word[word].append(replace(decision, word=word))
        return by_word

    def mendings(self) -> dict[str, Mending]:
        """The accepted changes to each entry that has any."""
        mendings: dict[str, Mending] = {}
        for decision in (each for each in chain(*self._by_word.values()) if each.is_accepted):
            if entry := self.dictionary.entries.get(decision.word):
                so_far = mendings.get(decision.word, Mending())
                mendings[decision.word] = decision.applied(so_far, entry)
        return mendings

    def dismissed_senses(self, word: str) -> list[ListedSense]:
        """The groups of uses that the user does not want in this word's entry."""
        own = (each for each in self._by_word[word] if not each.is_accepted)
        return [each.new_sense for each in own if each.new_sense]

    def mended(self) -> bytes:
        """The dictionary's file, with the accepted changes."""
        return self.dictionary.mended(self.mendings())

    def summary(self) -> dict[str, object]:
        """Its row in a list."""
        accepted = sum(decision.is_accepted for decision in self.decisions)
        counts = {"accepted": accepted, "dismissed": len(self.decisions) - accepted}
        return {"id": self.id, "name": self.dictionary.name, **counts}


@dataclass(frozen=True)
class _ByPlace:
    senses: tuple[int, ...] = ()


def _migrated(checked: CheckedDictionary, places: Sequence[Sequence[int]]) -> CheckedDictionary:
    """Version 1 knew senses by their places, and its button for an unseen sense removed that."""
    migrated = replace(checked, decisions=(), id=checked.dictionary.key)
    for decision, own in zip(checked.decisions, places, strict=True):
        added = migrated.mendings().get(decision.word, Mending()).added
        listed = [*checked.dictionary.entries.get(decision.word, ()), *added]
        about = tuple(listed[place] for place in own if 0 <= place < len(listed))
        kind = REMOVED if decision.kind == UNSEEN and decision.is_accepted else decision.kind
        decisions = (*migrated.decisions, replace(decision, kind=kind, about=about))
        migrated = replace(migrated, decisions=decisions)
    return migrated


def _is_a_version_of(earlier: Dictionary, dictionary: Dictionary) -> bool:
    """Whether a file is the same dictionary, edited: most of the senses of each are the other's."""
    if earlier.content == dictionary.content:
        return True
    first, second = (
        {(word, sense.title) for word, senses in each.entries.items() for sense in senses}
        for each in (earlier, dictionary)
    )
    return 2 * len(first & second) >= max(len(first), len(second))


@lru_cache(maxsize=8)
def _parsed(stored: bytes, name: str) -> CheckedDictionary:
    """Kept, so that a page that is drawn again does not read all the entries again."""
    return CheckedDictionary.parse(stored, name)


def open_checked(path: Path) -> CheckedDictionary:
    """Read one stored dictionary."""
    return _parsed(path.read_bytes(), path.name)


@dataclass(frozen=True)
class DictionaryLibrary:
    """The dictionaries of a workspace."""

    workspace: Workspace

    @property
    def folder(self) -> Path:
        """Where they are kept."""
        return self.workspace.root / "dictionaries"

    def _path(self, id: str) -> Path:
        return self.folder / f"{paths.slug(id)}.json"

    def all(self) -> list[CheckedDictionary]:
        """Every one, by name. `doctor` reports damaged ones."""
        found = []
        for path in self.folder.glob("*.json"):
            with contextlib.suppress(SenseAtlasError, FileNotFoundError):
                found.append(open_checked(path))
        return sorted(found, key=lambda each: (each.dictionary.name, each.id))

    def named(self, name: str) -> CheckedDictionary:
        """The one with this id or file name."""
        every = self.all()
        found = [each for each in every if name in (each.id, each.dictionary.name)]
        if len(found) != 1:
            known = ", ".join(f"{e.id} ({e.dictionary.name})" for e in found or every)
            remedy = f"Give a file, or one of: {known}." if known else "Give its file."
            raise SenseAtlasError(f"There is no file or single saved dictionary '{name}'. {remedy}")
        return found[0]

    def with_decisions(self, dictionary: Dictionary) -> CheckedDictionary:
        """A file, with all that was decided about it or about an earlier version of it."""
        stored = sorted(self.all(), key=lambda each: each.dictionary.content != dictionary.content)
        earlier = next((e for e in stored if _is_a_version_of(e.dictionary, dictionary)), None)
        return replace(earlier, dictionary=dictionary) if earlier else CheckedDictionary(dictionary)

    def _write(self, checked: CheckedDictionary) -> None:
        content = checked.to_bytes()
        if not self._path(checked.id).exists():
            self.workspace.check_count("dictionaries", len(self.all()) + 1)
        self.workspace.check_room(len(content))
        write_bytes(self._path(checked.id), content)

    def add(self, dictionary: Dictionary, decisions: Sequence[Decision] = (), id: str = "") -> str:
        """Keep a file, in the place of an earlier version of it, and give its id."""
        with locked(self.folder):
            checked = self.with_decisions(dictionary)
            free_id = id if id and not self._path(id).exists() else new_id()
            decided = tuple(dict.fromkeys([*checked.decisions, *decisions]))
            self._write(CheckedDictionary(dictionary, decided, checked.id or free_id))
        return checked.id or free_id

    def decide(self, id: str, decision: Decision) -> None:
        """Keep one more decision about a dictionary."""
        with locked(self.folder):
            checked = self.named(id)
            decisions = tuple(dict.fromkeys([*checked.decisions, decision]))
            self._write(replace(checked, decisions=decisions))

    def take_back(self, id: str, decision: str) -> None:
        """Forget one decision, by its id."""
        with locked(self.folder):
            checked = self.named(id)
            kept = tuple(each for each in checked.decisions if each.id != decision)
            if kept == checked.decisions:
                raise SenseAtlasError(f"There is no decision {decision}. It may be undone already.")
            self._write(replace(checked, decisions=kept))

    def remove(self, id: str) -> None:
        """Delete our copy of a dictionary, and its decisions."""
        self._path(id).unlink(missing_ok=True)
