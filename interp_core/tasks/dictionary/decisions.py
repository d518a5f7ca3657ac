"""The dictionaries that a user is checking, each with what was decided about its findings."""

import contextlib
import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

import msgspec

from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.storage import as_record, locked, parse_json, write_bytes
from interp_core.foundations.workspace import Workspace
from interp_core.senses.dictionaries.dictionary import Dictionary
from interp_core.senses.dictionaries.mending import Mending
from interp_core.senses.inventory import ListedSense
from interp_core.tasks.dictionary.findings import ORDER, UNCOVERED, UNSEEN, Finding

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Decision:
    """A finding that the user accepted as an edit, or dismissed."""

    word: str
    kind: str
    is_accepted: bool
    message: str
    senses: tuple[int, ...] = ()
    new_sense: ListedSense | None = None

    @classmethod
    def on(cls, finding: Finding, *, is_accepted: bool) -> "Decision":
        """Decide a finding."""
        about = (finding.message, finding.senses, finding.new_sense)
        return cls(finding.word, finding.kind, is_accepted, *about)

    def settles(self, finding: Finding) -> bool:
        """Whether this was about that finding, though the two came from different samples."""
        if (self.word, self.kind) != (finding.word, finding.kind):
            return False
        if self.new_sense:
            examples = {example.text for example in self.new_sense.examples}
            return any(use.text in examples for use in finding.quoted)
        return not set(self.senses).isdisjoint(finding.senses)


@dataclass(frozen=True)
class CheckedDictionary:
    """A dictionary as it came, and the decisions that mend it, in the order they were made."""

    dictionary: Dictionary
    decisions: tuple[Decision, ...] = ()

    @classmethod
    def parse(cls, stored: bytes, name: str) -> "CheckedDictionary":
        """Read the stored form."""
        return as_record(parse_json(stored, name, FORMAT_VERSION), cls, name)

    def to_bytes(self) -> bytes:
        """The stored form."""
        source = self.dictionary
        file = {"name": source.name, "content": source.content, "encoding": source.encoding}
        record = msgspec.to_builtins({"dictionary": file, "decisions": self.decisions})
        return json.dumps({"format_version": FORMAT_VERSION, **record}).encode()

    def is_open(self, finding: Finding) -> bool:
        """Whether a finding has yet to be decided."""
        return not any(decision.settles(finding) for decision in self.decisions)

    def mendings(self) -> dict[str, Mending]:
        """The accepted changes to each entry that has any."""
        mendings: dict[str, Mending] = {}
        for decision in (each for each in self.decisions if each.is_accepted):
            mending = mendings.get(decision.word, Mending())
            if decision.kind == UNCOVERED and decision.new_sense:
                mending = mending.adding(decision.new_sense)
            elif decision.kind == UNSEEN:
                mending = replace(mending, removed=mending.removed + decision.senses)
            elif decision.kind == ORDER:
                mending = replace(mending, orders=(*mending.orders, decision.senses))
            mendings[decision.word] = mending
        return mendings

    def dismissed_senses(self, word: str) -> list[ListedSense]:
        """The groups of uses that the user does not want in this word's entry."""
        own = (each for each in self.decisions if each.word == word and not each.is_accepted)
        return [each.new_sense for each in own if each.new_sense]

    def mended(self) -> bytes:
        """The dictionary's file, with the accepted changes."""
        return self.dictionary.mended(self.mendings())

    def summary(self) -> dict[str, object]:
        """Its row in a list."""
        accepted = sum(decision.is_accepted for decision in self.decisions)
        counts = {"accepted": accepted, "dismissed": len(self.decisions) - accepted}
        return {"id": self.dictionary.id, "name": self.dictionary.name, **counts}


@lru_cache(maxsize=8)
def _parsed(stored: bytes, name: str) -> CheckedDictionary:
    """Kept, so that a page that is drawn again does not read all the entries again."""
    return CheckedDictionary.parse(stored, name)


def open_checked(path: Path) -> CheckedDictionary:
    """Read one stored dictionary."""
    return _parsed(path.read_bytes(), path.name)


@dataclass(frozen=True)
class DictionaryLibrary:
    """The dictionaries of a workspace. Each is known by its content."""

    workspace: Workspace

    @property
    def folder(self) -> Path:
        """Where they are kept."""
        return self.workspace.root / "dictionaries"

    def _path(self, dictionary: Dictionary) -> Path:
        return self.folder / f"{dictionary.id}.json"

    def all(self) -> list[CheckedDictionary]:
        """Every one, by name. `doctor` reports damaged ones."""
        found = []
        for path in self.folder.glob("*.json"):
            with contextlib.suppress(SenseAtlasError, FileNotFoundError):
                found.append(open_checked(path))
        return sorted(found, key=lambda each: (each.dictionary.name, each.dictionary.id))

    def named(self, name: str) -> CheckedDictionary:
        """The one with this id or file name."""
        every = self.all()
        found = [each for each in every if name in (each.dictionary.id, each.dictionary.name)]
        if len(found) != 1:
            known = ", ".join(f"{e.dictionary.id} ({e.dictionary.name})" for e in found or every)
            remedy = f"Give a file, or one of: {known}." if known else "Give its file."
            raise SenseAtlasError(f"There is no file or single saved dictionary '{name}'. {remedy}")
        return found[0]

    def with_decisions(self, dictionary: Dictionary) -> CheckedDictionary:
        """A dictionary, with all that was decided about this very file."""
        path = self._path(dictionary)
        return CheckedDictionary(dictionary, open_checked(path).decisions if path.exists() else ())

    def _write(self, checked: CheckedDictionary) -> None:
        content = checked.to_bytes()
        if not self._path(checked.dictionary).exists():
            self.workspace.check_count("dictionaries", len(self.all()) + 1)
            self.workspace.check_room(len(content))
        write_bytes(self._path(checked.dictionary), content)

    def add(self, dictionary: Dictionary, decisions: Sequence[Decision] = ()) -> None:
        """Keep a dictionary, and these decisions after those that it has."""
        with locked(self.folder):
            earlier = self.with_decisions(dictionary).decisions
            self._write(CheckedDictionary(dictionary, tuple(dict.fromkeys([*earlier, *decisions]))))

    def undo(self, shown: CheckedDictionary) -> None:
        """Take back the last decision that was shown, if it is still the last."""
        with locked(self.folder):
            if self.with_decisions(shown.dictionary).decisions == shown.decisions:
                self._write(replace(shown, decisions=shown.decisions[:-1]))

    def remove(self, dictionary: Dictionary) -> None:
        """Delete our copy of a dictionary, and its decisions."""
        self._path(dictionary).unlink(missing_ok=True)
