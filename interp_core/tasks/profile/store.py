"""A labelled corpus on disk. It holds labels and places; the text stays in the corpus."""

import contextlib
import json
import sqlite3
from collections.abc import Iterator, Sequence
from dataclasses import asdict, astuple, dataclass
from itertools import chain
from pathlib import Path

from interp_core.corpora.library import sole_labeller
from interp_core.foundations import paths
from interp_core.foundations.assets import Asset
from interp_core.foundations.database import open_existing, read_info
from interp_core.foundations.errors import DamagedFileError, SenseAtlasError
from interp_core.foundations.storage import digest
from interp_core.foundations.workspace import Workspace
from interp_core.labelling.axes import AXES, BUILT_IN, identity_of
from interp_core.labelling.catalogue import Catalogue

FORMAT_VERSION = 1
SCHEMA = """
CREATE TABLE info (json TEXT);
CREATE TABLE sentences (id INTEGER PRIMARY KEY);
CREATE TABLE words (sentence INTEGER, start INTEGER, end INTEGER, label INTEGER, lemma TEXT,
                    score REAL, PRIMARY KEY (sentence, start)) WITHOUT ROWID;
CREATE TABLE points (sentence INTEGER, start INTEGER, end INTEGER, coordinates BLOB);
"""


@dataclass(frozen=True)
class Part:
    """The records with a value in a column; without a column, all."""

    column: str = ""
    value: str = ""
    is_reference: bool = False
    """An even sample of all the other records instead, to compare with."""

    def title(self, corpus: str) -> str:
        """Name this part of a corpus."""
        if not self.is_reference:
            return self.value or corpus
        return f"a sample of the rest of {corpus}" if self.column else f"a sample of {corpus}"


def file_names(corpus_id: str, part: Part, axes: Asset, *, has_dictionary: bool) -> list[str]:
    """Name the file of some labels, and then as it was named before the axes' id counted.

    Built-in axes count by their name, to outlast an upgrade.
    """
    own = ((identity_of(axes), axes.checksum, axes.info["labels"]), axes.checksum)
    fits = (axes.name,) if axes.name in BUILT_IN else own
    keys = (digest(astuple(part), axes.model.fingerprint, fit, has_dictionary) for fit in fits)
    return [f"{paths.slug(corpus_id)}-{key[:12]}.sqlite" for key in keys]


@dataclass(frozen=True)
class Labelled:
    """The facts of one labelled corpus, or labelled part."""

    path: Path
    corpus_id: str
    corpus: str
    part: Part
    model: str
    basis: str
    """What the axes were called at the time. It is stored, so it keeps the paper's word."""
    labels: tuple[str, ...]
    made_with: str
    """A key for the model and all that was fitted to it."""
    total: int
    done: int = 0
    """Sentences, in the corpus's order."""

    @classmethod
    def open(cls, path: Path) -> "Labelled":
        """Read a file's facts."""
        try:
            with reading(path) as database:
                return read_info(database, path, cls, FORMAT_VERSION)
        except DamagedFileError as error:
            raise _damaged(path) from error

    @property
    def id(self) -> str:
        """A short name for it, to remove it by."""
        return _id(self.path)

    @property
    def title(self) -> str:
        """What was labelled, in words."""
        return self.part.title(self.corpus)

    @property
    def is_whole(self) -> bool:
        """Whether every sentence is done."""
        return self.done >= self.total

    def was_made_with(self, axes: Asset, *, dictionary: Sequence[bool] = (True, False)) -> bool:
        """Whether these are the axes that gave the labels, whatever they are called now."""
        names = (file_names(self.corpus_id, self.part, axes, has_dictionary=h) for h in dictionary)
        return self.path.name in chain(*names) and list(self.labels) == axes.info["labels"]

    def write_info(self, database: sqlite3.Connection) -> None:
        """Record these facts in the open file."""
        info = {name: value for name, value in asdict(self).items() if name != "path"}
        database.execute("DELETE FROM info")
        stored = json.dumps({"format_version": FORMAT_VERSION} | info)
        database.execute("INSERT INTO info VALUES (?)", [stored])

    def axes_name(self, catalogue: Catalogue) -> str:
        """What the axes that gave the labels are called now, or else what they were called then."""
        own = (asset.name for asset in catalogue.of_kind(AXES) if self.was_made_with(asset))
        return next(own, self.basis)

    def summary(self, catalogue: Catalogue) -> dict[str, object]:
        """Its row in a list."""
        facts = {"id": self.id, "corpus": self.corpus, "part": self.title}
        made_with = {"basis": self.axes_name(catalogue), "model": self.model}
        return facts | made_with | {"labelled": self.done, "sentences": self.total}


def _id(path: Path) -> str:
    return digest(path.stem)[:8]


def _damaged(path: Path) -> DamagedFileError:
    return DamagedFileError(
        f"The saved labels {_id(path)} are damaged or gone. Remove them with "
        f"`sense-atlas labelled remove {_id(path)}`, and label the corpus again."
    )


@contextlib.contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """Open a file of labels, and name any damage."""
    try:
        with contextlib.closing(open_existing(path)) as database:
            yield database
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        raise _damaged(path) from error


def folder_of(workspace: Workspace) -> Path:
    """Where a workspace keeps its labelled corpora."""
    return workspace.root / "labelled"


def list_labelled(workspace: Workspace) -> list[Labelled]:
    """The workspace's labelled corpora. `doctor` reports damaged ones."""
    found = []
    for path in sorted(folder_of(workspace).glob("*.sqlite")):
        with contextlib.suppress(SenseAtlasError):
            found.append(Labelled.open(path))
    return found


def remove_labelled(workspace: Workspace, id: str) -> None:
    """Delete a corpus's labels, by their id."""
    path = next((p for p in folder_of(workspace).glob("*.sqlite") if _id(p) == id), None)
    if path is None:
        raise SenseAtlasError(f"There is no labelled corpus {id}. List them to see their ids.")
    with sole_labeller(path):
        for file in path.parent.glob(f"{path.name}*"):
            file.unlink(missing_ok=True)
