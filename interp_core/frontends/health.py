"""What is installed, how much room it takes, and how to mend what is wrong."""

import contextlib
import shutil
import sqlite3
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from interp_core.corpora.corpus import Corpus
from interp_core.corpora.library import starter_path
from interp_core.encoders import models
from interp_core.encoders.runtimes import choose_runtime, runtime_module
from interp_core.foundations import paths
from interp_core.foundations.assets import open_asset, unnamed_arrays
from interp_core.foundations.choices import load_choices
from interp_core.foundations.database import open_read_only
from interp_core.foundations.drafts import load_drafts
from interp_core.foundations.errors import SenseAtlasError, describe_os_error
from interp_core.foundations.storage import clear_leftovers, find_leftovers, folder_size
from interp_core.foundations.workspace import Workspace
from interp_core.frontends.resolve import asked_runtime
from interp_core.labelling.axes import load_axes
from interp_core.labelling.corrections import load_corrections
from interp_core.labelling.placement import overrides
from interp_core.research.evaluation.results import open_result
from interp_core.senses.references.index import IndexedDictionary
from interp_core.senses.saved.answers import open_answers
from interp_core.senses.saved.library import open_senses
from interp_core.tasks.dictionary.decisions import open_checked
from interp_core.tasks.profile.store import Labelled
from interp_core.wordnet.dictionary import wordnet_path

_LOW_DISK_BYTES = 3 * 10**9
_FETCHED_LATER = "not downloaded yet; it is fetched when first needed, or by `sense-atlas setup`"


@dataclass(frozen=True)
class Finding:
    """One line of `doctor`'s report."""

    subject: str
    detail: str
    is_problem: bool = False


def _size(path: Path) -> str:
    return f"{(path.stat().st_size if path.is_file() else folder_size(path)) / 1e6:,.0f} MB"


def _checked(subject: str, check: Callable[[], str]) -> Finding:
    try:
        return Finding(subject, check())
    except SenseAtlasError as error:
        return Finding(subject, str(error), is_problem=True)
    except OSError as error:
        return Finding(subject, describe_os_error(error), is_problem=True)


def _home() -> str:
    paths.home().mkdir(parents=True, exist_ok=True)
    tempfile.TemporaryFile(dir=paths.home()).close()
    return f"{paths.home()}, {_size(paths.home())} (SENSE_ATLAS_HOME moves it)"


def _disk() -> str:
    free = shutil.disk_usage(paths.home()).free
    if free < _LOW_DISK_BYTES:
        raise SenseAtlasError(
            f"only {free / 1e9:.1f} GB free. Run `sense-atlas doctor --clear-cache`, or set "
            "SENSE_ATLAS_HOME to a folder on a larger disk."
        )
    return f"{free / 1e9:,.0f} GB free"


def _model(name: str) -> str:
    found = models.find_model(name)
    if found is None:
        return _FETCHED_LATER
    chosen, reason = choose_runtime(found, asked_runtime())
    return f"{_size(found.folder)} in {found.folder}; maps run in {chosen.runtime}, as {reason}"


def _device() -> str:
    return f"{runtime_module('float32').describe_device()}, for annotation and exact maps (float32)"


def _database(path: Path, remedy: str) -> str:
    if not path.exists():
        return _FETCHED_LATER
    with contextlib.suppress(sqlite3.DatabaseError), contextlib.closing(open_read_only(path)) as db:
        if db.execute("PRAGMA quick_check(1)").fetchone()[0] == "ok":
            return _size(path)
    raise SenseAtlasError(f"damaged. Delete {path}; {remedy}.")


def _corpus(path: Path) -> str:
    size = _database(path, "then add the corpus again from its files")
    corpus = Corpus.open(path)
    return f"{corpus.name}, {corpus.n_words:,} words, {size}"


def _asset(path: Path) -> str:
    asset = open_asset(path)
    asset.arrays()
    if asset.kind in ("basis", "content"):
        load_axes(asset)
    return f"{asset.name} for {asset.model.name}"


def _senses(path: Path) -> str:
    return "{name}, {senses} senses of {word}".format(**open_senses(path).summary())


def _dictionary(path: Path) -> str:
    return "{name}, {accepted} findings accepted".format(**open_checked(path).summary())


def _reference(path: Path) -> str:
    size = _database(path, "then choose it again with `sense-atlas dictionary use`")
    return "{name}, for {lang}, {size}".format(**IndexedDictionary.open(path).summary(), size=size)


def _labelled(path: Path) -> str:
    found = Labelled.open(path)  # first, since it undoes a killed writer's last step
    size = _database(path, "then label the corpus again")
    return f"{found.title}, {found.done:,} of {found.total:,} sentences, {size}"


def _evaluation(path: Path) -> str:
    open_result(path)
    return path.name


def leftovers() -> list[Path]:
    """What a killed process left, and the lock files of finished work."""
    bases = [paths.home() / "bases", *paths.home().glob("visitors/*/bases")]
    arrays = [path for folder in bases for path in unnamed_arrays(folder)]
    return arrays + find_leftovers(paths.home())


def _leftovers() -> str:
    are_locks = [path.suffix == ".lock" for path in leftovers()]
    halves = are_locks.count(False)
    found = f"{halves} half-written files and {sum(are_locks)} unused lock files"
    if halves:
        raise SenseAtlasError(f"{found}. `sense-atlas doctor --clear-leftovers` deletes them.")
    return f"{found} (`sense-atlas doctor --clear-leftovers`)"


def examine() -> Iterator[Finding]:
    """Check each part of the installation, and each thing that the user saved."""
    workspace = Workspace.local()
    rebuilt = "it is then rebuilt by itself"
    yield _checked("Home folder", _home)
    yield _checked("Disk", _disk)
    yield _checked("Device", _device)
    for name in dict.fromkeys([*models.DEFAULT_MODELS, *models.installed_models()]):
        yield _checked(f"Model {name}", partial(_model, name))
    yield _checked("WordNet", partial(_database, wordnet_path(), rebuilt))
    yield _checked("Starter corpus", partial(_database, starter_path(), rebuilt))
    yield Finding("Data sets", _size(paths.data_dir() / "nltk"))
    for path in sorted((workspace.root / "corpora").glob("*.sqlite")):
        yield _checked("Your corpus", partial(_corpus, path))
    for path in sorted((workspace.root / "bases").glob("*/*.json")):
        yield _checked("Your axes", partial(_asset, path))
    shipped = [p for p in paths.assets_dir().glob("*/*.json") if p.parent.name != "evidence"]
    yield _checked("Shipped assets", lambda: f"{len(list(map(_asset, shipped)))} whole")
    for path in overrides():
        undo = "`sense-atlas doctor --restore-shipped` sets it aside"
        yield Finding("In place of a shipped file", f"{path} ({undo})")
    yield _checked("Corrections", lambda: str(len(load_corrections(workspace))))
    yield _checked("Choice of model", lambda: load_choices(workspace).care)
    yield _checked("Drafts", lambda: str(len(load_drafts(workspace))))
    for subject, pattern, check in (
        ("Your senses", "senses/*.json", _senses),
        ("Your answers", "answers/*.json", lambda path: open_answers(path).word),
        ("Your dictionary", "dictionaries/*.json", _dictionary),
        ("Your reference dictionary", "references/*.sqlite", _reference),
        ("Your labelled corpus", "labelled/*.sqlite", _labelled),
        ("Your evaluation", "evidence/*.json", _evaluation),
    ):
        for path in sorted(workspace.root.glob(pattern)):
            yield _checked(subject, partial(check, path))
    yield _checked("Leftovers", _leftovers)
    yield Finding("Visitors' files", _size(workspace.root / "visitors"))
    yield Finding("Cache", f"{_size(paths.cache_dir())} (`sense-atlas doctor --clear-cache`)")


def clear_cache() -> int:
    """Delete the cache, and give the bytes freed. Saved work and models lie outside it."""
    before = folder_size(paths.cache_dir())
    shutil.rmtree(paths.cache_dir(), ignore_errors=True)
    clear_leftovers(leftovers())
    return before - folder_size(paths.cache_dir())
