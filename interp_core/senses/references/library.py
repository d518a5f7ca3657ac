"""The reference dictionaries of a workspace, and the one that is named for a single run."""

import contextlib
import gzip
import logging
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from interp_core.corpora.readers.archives import naming_damage
from interp_core.corpora.readers.options import ReadOptions
from interp_core.foundations import paths
from interp_core.foundations.cache import code_of
from interp_core.foundations.downloads.resumable import Remote, download
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.progress import Report, silent
from interp_core.foundations.storage import ID_LENGTH, digest, file_sha256, locked
from interp_core.foundations.workspace import Workspace
from interp_core.senses.dictionaries.dictionary import Dictionary
from interp_core.senses.references import dictd, wiktionary
from interp_core.senses.references.index import IndexedDictionary, Lemma, Source, build_index

NONE = "none"
FOLDER = "references"
_GZIP = b"\x1f\x8b"
_HEAD_BYTES = 64


@contextlib.contextmanager
def _opened(path: Path, lang: str, encoding: str | None) -> Iterator[Source]:
    """Read a file of any kind. Only Wiktionary is too large to hold, and is streamed."""
    with naming_damage(path.name), path.open("rb") as raw:
        if path.name.endswith(dictd.ENDINGS):
            yield dictd.read_dictd(path)
            return
        file = gzip.GzipFile(fileobj=raw) if raw.peek(2).startswith(_GZIP) else raw
        if wiktionary.is_wiktextract(file.peek(_HEAD_BYTES)):
            yield wiktionary.read_wiktionary(file, path.name, lang)
            return
        name = path.name.removesuffix(".gz")
        yield _source_of(Dictionary.read(file, ReadOptions(encoding=encoding, name=name)))  # type: ignore[arg-type]


def _source_of(dictionary: Dictionary) -> Source:
    entries = dictionary.entries
    variants = dictionary.contents.variants
    if dictionary.left_out:
        logging.getLogger(__name__).warning(dictionary.left_out)
    words = dict.fromkeys([*entries, *variants])
    lemmas = (Lemma(word, entries.get(word, ()), variants.get(word, ())) for word in words)
    return Source(dictionary.name, dictionary.licence, lemmas)


def _key_of(path: Path, lang: str, encoding: str | None) -> str:
    if not path.is_file():
        raise SenseAtlasError(
            f"There is no file at {path}. Give a dictionary's file, '{wiktionary.WIKTIONARY}' "
            f"or '{NONE}'."
        )
    return digest(file_sha256(path), path.name, lang, encoding, code_of("senses"))[:ID_LENGTH]


def for_one_run(path: Path, lang: str, report: Report = silent) -> IndexedDictionary:
    """Index a file in the cache, unless it is there already."""
    key = _key_of(path, lang, None)
    index = paths.cache_dir(FOLDER) / f"{key}.sqlite"
    with locked(index):
        if index.exists():
            return IndexedDictionary.open(index)
        with _opened(path, lang, None) as source:
            return build_index(index, source, lang, key, report)


def _path(workspace: Workspace, lang: str) -> Path:
    """A visitor has the host's."""
    return (workspace.host or workspace.root) / FOLDER / f"{paths.slug(lang)}.sqlite"


def reference_of(workspace: Workspace, lang: str) -> IndexedDictionary | None:
    """The reference dictionary that was chosen for a language, if one was."""
    path = _path(workspace, lang)
    return IndexedDictionary.open(path) if path.exists() else None


def all_references(workspace: Workspace) -> list[IndexedDictionary]:
    """List the chosen ones, by language."""
    files = _path(workspace, NONE).parent.glob("*.sqlite")
    return list(map(IndexedDictionary.open, sorted(files)))


def use_file(
    path: Path, lang: str, encoding: str | None = None, report: Report = silent
) -> IndexedDictionary:
    """Make a file a language's reference dictionary. The earlier one stays until this is whole."""
    key = _key_of(path, lang, encoding)
    index = _path(Workspace.local(), lang)
    with locked(index), _opened(path, lang, encoding) as source:
        return build_index(index, source, lang, key, report)


def use_wiktionary(edition: Remote, lang: str, report: Report = silent) -> IndexedDictionary:
    """Fetch an edition of Wiktionary and use it. A stopped download goes on where it was."""
    path = paths.cache_dir("downloads") / f"wiktionary-{lang}-{edition.size}.jsonl.gz"
    download(replace(edition, title=f"{edition.title} ({lang})"), path, report)
    used = use_file(path, lang, report=report)
    path.unlink()
    return used


def use_none(lang: str) -> None:
    """Let a language have WordNet again."""
    _path(Workspace.local(), lang).unlink(missing_ok=True)
