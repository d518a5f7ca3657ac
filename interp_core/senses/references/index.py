"""A dictionary of any size in SQLite, so that a word is looked up without reading the rest."""

import contextlib
import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Any

from interp_core.foundations.database import building, open_read_only, read_info
from interp_core.foundations.errors import DamagedFileError, SenseAtlasError
from interp_core.foundations.progress import Progress, Report, silent
from interp_core.senses.inventory import ListedSense, best_headword
from interp_core.text.languages import is_confirmed, prevailing_language
from interp_core.text.spelling import index_key

FORMAT_VERSION = 1
_SCHEMA = """
CREATE TABLE info (json TEXT);
CREATE TABLE senses (lemma TEXT, name TEXT, definition TEXT, pos TEXT);
CREATE TABLE spellings (key TEXT, spelling TEXT, lemma TEXT);
"""
_INDEXES = ("senses (lemma)", "spellings (key)", "spellings (lemma)")
_REPORTED_EVERY = 5000  # entries
_SAMPLED = 200  # definitions, to tell their language by
_FEWEST_TO_TELL = 20


@dataclass(frozen=True)
class Lemma:
    """What a source says of one lemma. It may say more of it later."""

    word: str
    senses: Sequence[ListedSense] = ()
    variants: Sequence[str] = ()


@dataclass(frozen=True)
class Source:
    """A dictionary that is about to be indexed."""

    name: str
    licence: str
    lemmas: Iterable[Lemma]


@dataclass(frozen=True)
class IndexedDictionary:
    """One language's reference dictionary."""

    path: Path
    key: str
    name: str
    licence: str
    lang: str
    defined_in: str
    """The language of its definitions, if that is another."""
    n_lemmas: int

    @classmethod
    def open(cls, path: Path) -> "IndexedDictionary":
        """Read its facts."""
        with _reading(path) as database:
            return read_info(database, path, cls, FORMAT_VERSION)

    def summary(self) -> dict[str, object]:
        """Its row in a list."""
        facts = {"name": self.name, "licence": self.licence, "headwords": self.n_lemmas}
        return {"lang": self.lang, **facts}

    def senses_of(self, lemma: str, lang: str) -> list[ListedSense]:
        """List the senses of a lemma, or of the lemma that a word is a form of."""
        sql = "SELECT name, definition, pos FROM senses WHERE lemma = ? ORDER BY rowid"
        credited = partial(
            ListedSense, defined_by=self.name, licence=self.licence, defined_in=self.defined_in
        )
        return [credited(name, text, pos=pos) for name, text, pos in self._about(sql, lemma, lang)]

    def variants_of(self, lemma: str, lang: str) -> list[str]:
        """List the forms and spellings that it gives for a lemma."""
        sql = "SELECT DISTINCT spelling FROM spellings WHERE lemma = ? ORDER BY spelling"
        return [spelling for (spelling,) in self._about(sql, lemma, lang) if spelling != lemma]

    def _about(self, sql: str, word: str, lang: str) -> list[Any]:
        if lang != self.lang:
            return []
        with _reading(self.path) as database:
            filed = "SELECT spelling, lemma FROM spellings WHERE key = ? ORDER BY rowid"
            pairs = database.execute(filed, [index_key(word)]).fetchall()
            return database.execute(sql, [best_headword(word, pairs, lang)]).fetchall()


@contextlib.contextmanager
def _reading(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        with contextlib.closing(open_read_only(path)) as database:
            yield database
    except sqlite3.DatabaseError as error:
        raise DamagedFileError(
            f"The reference dictionary {path.name} is damaged, or not on this machine. Choose it "
            "again with `sense-atlas dictionary use`."
        ) from error


def _language_of_definitions(database: sqlite3.Connection, lang: str) -> str:
    sql = "SELECT definition FROM senses ORDER BY (rowid * 2654435761) % 65521 LIMIT ?"
    texts = [text for (text,) in database.execute(sql, [_SAMPLED])]
    found = prevailing_language(texts) if len(texts) >= _FEWEST_TO_TELL else lang
    return found if found != lang and is_confirmed(found, texts) else ""


def build_index(
    path: Path, source: Source, lang: str, key: str, report: Report = silent
) -> IndexedDictionary:
    """Index a stream of lemmas. `path` appears only when it is whole."""
    with building(path, _SCHEMA) as database:
        for done, lemma in enumerate(source.lemmas):
            if done % _REPORTED_EVERY == 0:
                report(Progress(f"Indexing {source.name}", done, 0, "entries"))
            defined = (sense for sense in lemma.senses if sense.definition)
            senses = [(lemma.word, each.name, each.definition, each.pos) for each in defined]
            spellings = dict.fromkeys([lemma.word, *lemma.variants])
            filed = [(index_key(spelling), spelling, lemma.word) for spelling in spellings]
            database.executemany("INSERT INTO senses VALUES (?,?,?,?)", senses)
            database.executemany("INSERT INTO spellings VALUES (?,?,?)", filed)
        for number, columns in enumerate(_INDEXES):
            database.execute(f"CREATE INDEX index_{number} ON {columns}")
        (count,) = database.execute("SELECT count(DISTINCT lemma) FROM spellings").fetchone()
        if not count:
            raise SenseAtlasError(
                f"{source.name} has no entry in the language '{lang}'. Check the file and the "
                "language's code (--lang)."
            )
        defined_in = _language_of_definitions(database, lang)
        built = IndexedDictionary(path, key, source.name, source.licence, lang, defined_in, count)
        info = {name: value for name, value in asdict(built).items() if name != "path"}
        stored = json.dumps({"format_version": FORMAT_VERSION, **info})
        database.execute("INSERT INTO info VALUES (?)", [stored])
    return built
