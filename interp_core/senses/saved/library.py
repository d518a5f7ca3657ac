"""A workspace's saved senses: one file each, with the last few revisions beside it for undo."""

import contextlib
import shutil
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from interp_core.corpora.query import Query
from interp_core.foundations.choices import change_choices, load_choices
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.storage import locked, new_id, rename, write_bytes
from interp_core.foundations.workspace import (
    Workspace,
    file_stem,
    free_name,
    suggest_name,
)
from interp_core.senses.listing import Listing
from interp_core.senses.saved.records import SavedSenses, filed_under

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
        """Every set, by name. `doctor` reports damaged ones."""
        found = []
        for path in self.folder.glob("*.json"):
            with contextlib.suppress(SenseAtlasError, FileNotFoundError):
                found.append(open_senses(path))
        return sorted(found, key=lambda saved: saved.name)

    def of_word(self, query: Query) -> list[SavedSenses]:
        """The sets for a query's word, the one in use first."""
        wanted = filed_under(query.headword, query.lang)
        chosen = self.in_use().get(wanted)
        own = (saved for saved in self.all() if saved.filed_under == wanted)
        return sorted(own, key=lambda saved: saved != chosen)

    def in_use(self) -> dict[str, SavedSenses]:
        """The set that applies to each lemma that has any, by the key that it is filed under."""
        chosen = load_choices(self.workspace).senses

        def claim(saved: SavedSenses) -> tuple[bool, int]:
            """Until a choice was stored, the newest file was in use."""
            path = self._path(saved.name)
            written = path.stat().st_mtime_ns if path.exists() else 0
            return saved.id == chosen.get(saved.filed_under), written

        return {saved.filed_under: saved for saved in sorted(self.all(), key=claim)}

    def listings(self, queries: Iterable[Query]) -> dict[str, Listing]:
        """The senses in use for those of some queries that have any, by what was typed."""
        in_use = self.in_use()
        found = {q.text: in_use.get(filed_under(q.headword, q.lang)) for q in queries}
        return {word: saved.listing for word, saved in found.items() if saved}

    def choose(self, *sets: SavedSenses) -> None:
        """Put some sets in use, and store which the other lemmas have."""
        in_use = self.in_use() | {saved.filed_under: saved for saved in sets}
        ids = {lemma: saved.id for lemma, saved in in_use.items()}
        if ids != load_choices(self.workspace).senses:
            change_choices(self.workspace, lambda choices: replace(choices, senses=ids))

    @contextlib.contextmanager
    def _changing(self) -> Iterator[None]:
        """Hold the lock, and see that writing a file puts no other set in use."""
        with locked(self.folder):
            self.choose()
            yield
            self.choose()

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
        with self._changing():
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

    def update(self, shown: SavedSenses, edited: SavedSenses, *, amends: bool = False) -> None:
        """Keep an edit, unless the set has changed since it was shown. It puts the set in use.

        An edit that `amends` the last one is undone together with it.
        """
        with self._changing():
            self._check_unchanged(shown)
            revision = shown.revision if amends else shown.revision + 1
            content = replace(edited, revision=revision).to_bytes()
            self.workspace.check_room(len(content))
            if not amends:
                write_bytes(self._earlier(shown.name, shown.revision), shown.to_bytes())
            write_bytes(self._path(shown.name), content)
            self._earlier(shown.name, shown.revision - _UNDO_STEPS).unlink(missing_ok=True)
            self.choose(shown)

    def can_undo(self, shown: SavedSenses) -> bool:
        """Whether an earlier revision is kept."""
        return self._earlier(shown.name, shown.revision - 1).exists()

    def undo(self, shown: SavedSenses) -> None:
        """Go back to the revision before."""
        with self._changing():
            self._check_unchanged(shown)
            if not self.can_undo(shown):
                raise SenseAtlasError("There is nothing more to undo.")
            earlier = self._earlier(shown.name, shown.revision - 1)
            restored = replace(open_senses(earlier), name=shown.name, id=shown.id)
            write_bytes(self._path(shown.name), restored.to_bytes())
            earlier.unlink()

    def remove(self, name: str, *, shown: SavedSenses | None = None) -> None:
        """Delete a set with its history. With `shown`, only if it has not changed since."""
        with self._changing():
            if shown:
                self._check_unchanged(shown)
            elif not self.has(name):
                self.open(name)
            shutil.rmtree(self._history(name), ignore_errors=True)
            self._path(name).unlink()

    def rename(self, shown: SavedSenses, name: str) -> None:
        """Give a set another name. It keeps its identity and its history."""
        with self._changing():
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
