"""A workspace's saved senses: one file each, with the last few revisions beside it for undo."""

import contextlib
import shutil
from dataclasses import dataclass, replace
from pathlib import Path

from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.storage import locked, new_id, rename, write_bytes
from interp_core.foundations.workspace import (
    Workspace,
    file_stem,
    free_name,
    same_name,
    suggest_name,
)
from interp_core.senses.saved.records import SavedSenses

_UNDO_STEPS = 30


def open_senses(path: Path) -> SavedSenses:
    """Read one file of saved senses."""
    return SavedSenses.parse(path.read_bytes(), path.name)


@dataclass(frozen=True)
class SenseLibrary:
    """The saved senses of a workspace."""

    workspace: Workspace

    @property
    def folder(self) -> Path:
        """Where they are kept."""
        return self.workspace.root / "senses"

    def _path(self, name: str) -> Path:
        return self.folder / f"{file_stem(name)}.json"

    def _history(self, name: str) -> Path:
        return self._path(name).with_suffix(".undo")

    def _earlier(self, name: str, revision: int) -> Path:
        return self._history(name) / f"{revision}.json"

    def all(self) -> list[SavedSenses]:
        """Every set, the last edited first. `doctor` reports damaged ones."""
        found = []
        for path in self.folder.glob("*.json"):
            with contextlib.suppress(SenseAtlasError, FileNotFoundError):
                found.append((path.stat().st_mtime_ns, open_senses(path)))
        return [saved for _, saved in sorted(found, key=lambda pair: -pair[0])]

    def of_word(self, word: str) -> list[SavedSenses]:
        """The sets for one word, the last edited first."""
        return [s for s in self.all() if same_name(s.word.casefold(), word.casefold())]

    def has(self, name: str) -> bool:
        """Whether a set has this name."""
        with contextlib.suppress(SenseAtlasError):  # what cannot be a name is not one of them
            return self._path(name).exists()
        return False

    def open(self, name: str) -> SavedSenses:
        """The set with this name."""
        if not self.has(name):
            names = ", ".join(saved.name for saved in self.all())
            remedy = f"Choose from: {names}." if names else "Edit a word map's senses to make some."
            raise SenseAtlasError(f"There are no saved senses called '{name}'. {remedy}")
        return open_senses(self._path(name))

    def free_name(self, wanted: str) -> str:
        """A name like the wanted one that no set has yet."""
        return free_name(suggest_name(wanted, "senses"), (saved.name for saved in self.all()))

    def _check_free(self, name: str, remedy: str) -> None:
        if self._path(name).exists():
            raise SenseAtlasError(f"There are already saved senses called '{name}'. {remedy}")

    def add(self, saved: SavedSenses) -> SavedSenses:
        """Keep a new set, and give it back with its identity."""
        with locked(self.folder):
            self._check_free(saved.name, "Choose another name, or remove them first.")
            if not saved.id or saved.id in (each.id for each in self.all()):
                saved = replace(saved, id=new_id())
            content = saved.to_bytes()
            self.workspace.check_count("saved senses", len(list(self.folder.glob("*.json"))) + 1)
            self.workspace.check_room(len(content))
            shutil.rmtree(self._history(saved.name), ignore_errors=True)
            write_bytes(self._path(saved.name), content)
        return saved

    def _check_unchanged(self, shown: SavedSenses) -> None:
        if not self.has(shown.name) or self.open(shown.name) != shown:
            raise SenseAtlasError(
                f"'{shown.name}' had changed since it was shown, perhaps in another tab, so "
                "nothing was done. Look again, and repeat the step if it is still needed."
            )

    def update(self, shown: SavedSenses, edited: SavedSenses) -> None:
        """Keep an edit, unless the set has changed since it was shown."""
        with locked(self.folder):
            self._check_unchanged(shown)
            content = replace(edited, revision=shown.revision + 1).to_bytes()
            self.workspace.check_room(len(content))
            write_bytes(self._earlier(shown.name, shown.revision), shown.to_bytes())
            write_bytes(self._path(shown.name), content)
            self._earlier(shown.name, shown.revision - _UNDO_STEPS).unlink(missing_ok=True)

    def can_undo(self, shown: SavedSenses) -> bool:
        """Whether an earlier revision is kept."""
        return self._earlier(shown.name, shown.revision - 1).exists()

    def undo(self, shown: SavedSenses) -> None:
        """Go back to the revision before."""
        with locked(self.folder):
            self._check_unchanged(shown)
            if not self.can_undo(shown):
                raise SenseAtlasError("There is nothing more to undo.")
            earlier = self._earlier(shown.name, shown.revision - 1)
            restored = replace(open_senses(earlier), name=shown.name, id=shown.id)
            write_bytes(self._path(shown.name), restored.to_bytes())
            earlier.unlink()

    def remove(self, name: str, *, shown: SavedSenses | None = None) -> None:
        """Delete a set with its history. With `shown`, only if it has not changed since."""
        with locked(self.folder):
            if shown:
                self._check_unchanged(shown)
            elif not self.has(name):
                self.open(name)
            shutil.rmtree(self._history(name), ignore_errors=True)
            self._path(name).unlink()

    def rename(self, shown: SavedSenses, name: str) -> None:
        """Give a set another name. It keeps its identity and its history."""
        with locked(self.folder):
            self._check_unchanged(shown)
            is_same_file = self._path(name) == self._path(shown.name)
            if not is_same_file:
                self._check_free(name, "Choose another name.")
            write_bytes(self._path(name), replace(shown, name=name).to_bytes())
            if not is_same_file:
                shutil.rmtree(self._history(name), ignore_errors=True)
                if self._history(shown.name).exists():
                    rename(self._history(shown.name), self._history(name))
                self._path(shown.name).unlink()
