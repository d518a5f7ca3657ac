"""Add, list, open and remove named corpora."""

import contextlib
from collections.abc import Iterable, Sequence
from pathlib import Path

from interp_core.corpora.corpus import STARTER, Corpus
from interp_core.corpora.indexing import build_corpus
from interp_core.foundations import paths
from interp_core.foundations.cache import result_cache
from interp_core.foundations.database import copy_database, writing
from interp_core.foundations.errors import DamagedFileError, SenseAtlasError
from interp_core.foundations.passages import Passage
from interp_core.foundations.progress import Progress, Report, silent
from interp_core.foundations.storage import held_or_refused, locked, replacing
from interp_core.foundations.workspace import Workspace, file_stem

_LABELLER_SECONDS = 10  # a labelling that was told to stop ends its chunk within these


def starter_path() -> Path:
    """Where the starter corpus is kept."""
    return paths.data_dir() / "starter-2.sqlite"


def _first_part_path() -> Path:
    return paths.cache_dir("starter") / "first-part.sqlite"


def _open_if_whole(path: Path) -> Corpus | None:
    with contextlib.suppress(DamagedFileError):
        return Corpus.open(path)
    return None


def find_starter() -> Corpus | None:
    """The starter corpus, if it has been built."""
    return _open_if_whole(starter_path())


def fetch_starter(report: Report = silent) -> Corpus:
    """The starter corpus, fetched and built if need be."""
    if starter := find_starter():
        return starter
    from interp_core.corpora.starter import build_starter

    with locked(starter_path()):
        starter = find_starter() or build_starter(starter_path(), report)
        starter_path().with_name("starter-1.sqlite").unlink(missing_ok=True)  # it had no years
        return starter


def find_starter_so_far() -> Corpus | None:
    """The starter corpus or, until that is whole, a first part with an id of its own."""
    return find_starter() or _open_if_whole(_first_part_path())


def fetch_first_part(report: Report = silent) -> Corpus:
    """As much of the starter corpus as can be had in seconds."""
    from interp_core.corpora.starter import build_first_part

    with locked(_first_part_path()):
        return find_starter_so_far() or build_first_part(_first_part_path(), report)


def list_corpora(workspace: Workspace) -> list[Corpus]:
    """The starter corpus, if it is there yet, then the others. `doctor` reports damaged ones."""
    found = [find_starter()]
    for folder in workspace.readable("corpora"):
        for path in sorted(folder.glob("*.sqlite")):
            with contextlib.suppress(SenseAtlasError):
                found.append(Corpus.open(path))
    return [corpus for corpus in found if corpus]


def summary(corpus: Corpus) -> dict[str, object]:
    """A corpus's row in a list."""
    sizes = {"words": corpus.n_words, "sentences": corpus.n_sentences}
    facts = {
        "columns": ", ".join(corpus.columns),
        **({"unfinished": True} if corpus.growth else {}),
    }
    return {"name": corpus.name, "lang": corpus.lang, **sizes, **facts}


def _candidates(name: str, workspace: Workspace) -> list[Path]:
    """Where a corpus of this name would be: the workspace's own place first."""
    return [folder / f"{file_stem(name)}.sqlite" for folder in workspace.readable("corpora")]


def find_corpus(name: str, workspace: Workspace) -> Corpus | None:
    """The corpus that was added under this name, if there is one."""
    places: list[Path] = []
    with contextlib.suppress(SenseAtlasError):  # a path is not a valid name
        places = _candidates(name, workspace)
    return next(map(Corpus.open, filter(Path.exists, places)), None)


def open_corpus(name: str, workspace: Workspace, report: Report = silent) -> Corpus:
    """The corpus with this name. The starter corpus is fetched if need be."""
    if name == STARTER:
        return fetch_starter(report)
    if corpus := find_corpus(name, workspace):
        return corpus
    names = ", ".join(dict.fromkeys([STARTER, *(c.name for c in list_corpora(workspace))]))
    raise SenseAtlasError(f"There is no corpus or file called '{name}'. Choose from: {names}.")


def _check_free(name: str, places: Sequence[Path]) -> None:
    if name.casefold() == STARTER or any(map(Path.exists, places)):
        raise SenseAtlasError(
            f"There is already a corpus called '{name}'. Choose another name, or remove it first."
        )


def add_wikipedia(
    name: str, edition: str, max_words: int | None, lang: str | None = None, report: Report = silent
) -> Corpus:
    """Import Wikipedia for the machine's own user.

    An unfinished import of this name and edition goes on.
    """
    from interp_core.corpora.growing import grow
    from interp_core.corpora.wikipedia import DEFAULT_WORDS

    places = _candidates(name, Workspace.local())
    earlier = _open_if_whole(places[0])
    growth = earlier.growth if earlier and earlier.growth else {}
    if growth.get("edition") != edition:
        _check_free(name, places)
    goal = max_words or growth.get("max_words", DEFAULT_WORDS)
    return grow(places[0], name, edition, goal, lang, report)


def add_corpus(
    name: str,
    passages: Iterable[Passage],
    workspace: Workspace,
    *,
    lang: str | None = None,
    max_words: int | None = None,
    report: Report = silent,
) -> Corpus:
    """Index passages as a new corpus of the workspace."""
    places = _candidates(name, workspace)
    workspace.check_count("corpora", len(list(places[0].parent.glob("*.sqlite"))) + 1)
    workspace.check_room()

    def report_within_room(progress: Progress) -> None:
        workspace.check_room()
        report(progress)

    with locked(places[0]):
        _check_free(name, places)
        return build_corpus(
            places[0], name, passages, lang=lang, max_words=max_words, report=report_within_room
        )


def adopt_corpus(corpus: Corpus, name: str, workspace: Workspace) -> None:
    """Copy a corpus file from elsewhere into the workspace. It keeps its id, and so its labels."""
    places = _candidates(name, workspace)
    with locked(places[0]), replacing(places[0]) as scratch:
        _check_free(name, places)
        copy_database(corpus.path, scratch)
        with writing(scratch, "") as database:
            database.execute("UPDATE info SET json = json_set(json, '$.name', ?)", [name])


def remove_corpus(name: str, workspace: Workspace, *, shown: Corpus | None = None) -> None:
    """Delete a corpus, and all that was made from it.

    `shown` is the corpus that the user was looking at: a newer one of its name is spared.
    """
    path = _candidates(name, workspace)[0]
    if shown and getattr(_open_if_whole(path), "id", None) != shown.id:
        raise SenseAtlasError(f"That '{name}' had been removed already, so nothing was deleted.")
    if not path.exists():
        raise SenseAtlasError(
            f"You have added no corpus called '{name}'. `sense-atlas corpus list` shows the names."
        )
    from interp_core.corpora.growing import pause, sole_writer

    if (corpus := _open_if_whole(path)) and corpus.growth:
        pause(corpus)
    with sole_writer(path):
        if corpus:
            remove_what_was_made_from(corpus)
        for file in (path, *path.parent.glob(f"{path.stem}.*")):
            file.unlink(missing_ok=True)


def labelled_files(corpus: Corpus) -> list[Path]:
    """Where anybody's labels of a corpus are kept."""
    pattern = f"labelled/{paths.slug(corpus.id)}-*.sqlite"
    return [*paths.home().glob(pattern), *paths.home().glob(f"visitors/*/{pattern}")]


def sole_labeller(path: Path) -> contextlib.AbstractContextManager[None]:
    """Hold the right to write a corpus's labels, or refuse if a labelling has it."""
    refusal = "That corpus is being labelled just now. Stop that first."
    return held_or_refused(path, _LABELLER_SECONDS, refusal)


def remove_what_was_made_from(corpus: Corpus) -> None:
    """Delete a corpus's labels, cached results and extra index. A labelling under way refuses."""
    labelled = labelled_files(corpus)
    with contextlib.ExitStack() as locks:
        for path in labelled:
            locks.enter_context(sole_labeller(path))
        for path in labelled:
            for file in path.parent.glob(f"{path.name}*"):
                file.unlink(missing_ok=True)
    result_cache().forget(corpus.id)
    corpus.newer_index.unlink(missing_ok=True)
