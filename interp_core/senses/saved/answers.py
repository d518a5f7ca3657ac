"""A user's blind answers about random uses, kept by use with all their other saved work."""

import contextlib
import json
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.storage import as_record, digest, locked, read_json, write_bytes
from interp_core.foundations.workspace import Workspace
from interp_core.senses.saved.records import filed_under

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Answer:
    """The sense that the user gave one use.

    The model's senses have no lasting names, so a sense is known by some of its uses' ids.
    None of them stands for no sense.
    """

    use: str
    judged: tuple[str, ...]
    predicted: tuple[str, ...]
    """The sense that the use had then, which the user did not see."""


@dataclass(frozen=True)
class Answers:
    """All the answers about one language's lemma."""

    word: str
    lang: str
    answers: tuple[Answer, ...] = ()

    def summary(self) -> dict[str, object]:
        """Its row in a list."""
        return {"word": self.word, "lang": self.lang, "answers": len(self.answers)}


def open_answers(path: Path) -> Answers:
    """Read one file of answers."""
    return as_record(read_json(path, FORMAT_VERSION), Answers, path.name)


def _path(workspace: Workspace, word: str, lang: str) -> Path:
    return workspace.root / "answers" / f"{digest(filed_under(word, lang))}.json"


def load_answers(workspace: Workspace, word: str, lang: str) -> Answers:
    """Give the answers about a lemma, which may be none."""
    path = _path(workspace, word, lang)
    return open_answers(path) if path.exists() else Answers(word, lang)


def all_answers(workspace: Workspace) -> list[Answers]:
    """List the answers about every lemma. `doctor` reports damaged ones."""
    found = []
    for path in workspace.root.glob("answers/*.json"):
        with contextlib.suppress(SenseAtlasError, FileNotFoundError):
            found.append(open_answers(path))
    return sorted(found, key=lambda each: (each.word, each.lang))


def add_answers(workspace: Workspace, given: Answers) -> None:
    """Keep answers. Each takes the place of an earlier one about the same use."""
    path = _path(workspace, given.word, given.lang)
    with locked(path):
        earlier = load_answers(workspace, given.word, given.lang).answers
        by_use = {answer.use: answer for answer in (*earlier, *given.answers)}
        record = asdict(replace(given, answers=tuple(by_use.values())))
        content = json.dumps({"format_version": FORMAT_VERSION} | record).encode()
        workspace.check_room(len(content))
        write_bytes(path, content)


def remove_answers(workspace: Workspace, word: str, lang: str) -> None:
    """Delete all the answers about a lemma."""
    _path(workspace, word, lang).unlink(missing_ok=True)
