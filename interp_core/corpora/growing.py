"""A corpus that can be searched while Wikipedia arrives in it, and that resumes after any stop.

Each lot of articles is committed together with the bookmark that follows it.
"""

import contextlib
import sqlite3
from dataclasses import asdict
from pathlib import Path

from interp_core.corpora import wikipedia
from interp_core.corpora.corpus import Corpus
from interp_core.corpora.indexing import SCHEMA, CorpusWriter, empty_corpus
from interp_core.foundations.database import building, writing
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.passages import Passage
from interp_core.foundations.progress import Progress, Report, silent
from interp_core.foundations.storage import held_or_refused
from interp_core.text.languages import detect_language, parse_language

# Bytes for each word of English, as benchmarks/wikipedia.py measures them.
_DOWNLOADED = 3.6
_STORED = 10.5
_WAIT_SECONDS = 5

Lot = tuple[list[Passage], wikipedia.Bookmark]


def describe_size(words: int) -> str:
    """Say what an import of so many words costs."""
    download, disk = (round(words * size / 1e7) * 10 or 10 for size in (_DOWNLOADED, _STORED))
    return (
        f"{words / 1e6:g} million words: about {download:,} MB to download, and {disk:,} MB on disk"
    )


def sole_writer(path: Path) -> contextlib.AbstractContextManager[None]:
    """Hold the right to write a corpus, or refuse if another import has it."""
    refusal = "That corpus is being imported just now. Stop that first."
    return held_or_refused(path, _WAIT_SECONDS, refusal)


def _pause_mark(path: Path) -> Path:
    return path.with_suffix(".paused")


def is_paused(corpus: Corpus) -> bool:
    """Whether the user has paused this import."""
    return _pause_mark(corpus.path).exists()


def pause(corpus: Corpus) -> None:
    """Stop an import after the lot in hand. The app does not take it up at its next start."""
    _pause_mark(corpus.path).touch()


def _language(edition: str, text: str) -> str:
    with contextlib.suppress(SenseAtlasError):
        return parse_language(edition) if len(edition) < 4 else detect_language(text)
    return detect_language(text)


def grow(
    path: Path,
    name: str,
    edition: str,
    max_words: int,
    lang: str | None = None,
    report: Report = silent,
) -> Corpus:
    """Import Wikipedia into the corpus at `path`, from its start or from where it stopped."""
    with sole_writer(path):
        _pause_mark(path).unlink(missing_ok=True)
        corpus = Corpus.open(path) if path.exists() else None
        if corpus and not corpus.growth:
            return corpus
        report(Progress("Looking up Wikipedia"))
        stored = corpus.growth["bookmark"] if corpus and corpus.growth else None
        start = (
            wikipedia.Bookmark(**stored) if stored else wikipedia.first_bookmark(edition, report)
        )
        lots = wikipedia.read_articles(start, report)

        def add_lot(writer: CorpusWriter, lot: Lot | None) -> bool:
            if lot and writer.n_words < max_words:
                writer.add(lot[0], max_words, silent)
            goes_on = lot is not None and writer.n_words < max_words
            goal = {"edition": edition, "max_words": max_words}
            writer.write_info(goal | {"bookmark": asdict(lot[1])} if lot and goes_on else None)
            return goes_on

        if corpus is None:
            first = next(lots, None)
            lang = lang or _language(
                edition, " ".join(p.text[:300] for p in first[0]) if first else ""
            )
            with building(path, SCHEMA) as database:
                add_lot(CorpusWriter(database, empty_corpus(path, name, lang)), first)
            corpus = Corpus.open(path)
        # With a write-ahead log, readers and this writer never wait for one another.
        with writing(path, "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL") as database:
            writer = CorpusWriter(database, corpus)
            goes_on = bool(corpus.growth)
            while goes_on and not is_paused(corpus):
                report(Progress(f"Importing {name}", writer.n_words, max_words, "words"))
                goes_on = add_lot(writer, next(lots, None))
                database.commit()
            with contextlib.suppress(sqlite3.OperationalError):  # someone is reading; no matter
                database.execute("PRAGMA journal_mode=DELETE")
        return Corpus.open(path)
