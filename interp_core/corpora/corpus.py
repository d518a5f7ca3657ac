"""A corpus file: its facts, and a connection to search it by."""

import contextlib
import difflib
import json
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import regex
from natsort import natsorted

from interp_core.corpora.readers.tables import fold
from interp_core.corpora.tokens import OTHER
from interp_core.foundations import paths
from interp_core.foundations.database import (
    building,
    open_read_only,
    read_info,
    read_only_address,
    writing,
)
from interp_core.foundations.errors import DamagedFileError, SenseAtlasError
from interp_core.foundations.passages import CHAPTER
from interp_core.foundations.storage import locked
from interp_core.foundations.workspace import name_key
from interp_core.text.languages import stated_language
from interp_core.text.segmentation import count_words, is_word, word_spans
from interp_core.text.spelling import index_form, index_key, lower
from interp_core.wordnet.examples import SOURCE as WORDNET_EXAMPLES

FORMAT_VERSION = 4
_INDEX_VERSION = 3  # the version since which the index is as it is today
STARTER = "starter"
_IN_A_WORD = regex.compile(r"[\p{L}\p{N}\p{M}]")
INDEX_SCHEMA = """
CREATE VIRTUAL TABLE words USING fts5(text, content='', columnsize=0,
    tokenize="unicode61 remove_diacritics 0 categories 'L* N* Co M*'");
CREATE VIRTUAL TABLE vocabulary USING fts5vocab(words, row);
"""


@contextlib.contextmanager
def _reading(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        with contextlib.closing(open_read_only(path)) as database:
            yield database
    except (sqlite3.DatabaseError, json.JSONDecodeError, UnicodeDecodeError) as error:
        raise _damaged(path) from error


def _damaged(path: Path) -> DamagedFileError:
    return DamagedFileError(
        f"The corpus file {path.name} is damaged or gone. Remove the corpus and add it "
        "again; `sense-atlas doctor` says how."
    )


def value_reader(column: str) -> Callable[[str, str], str]:
    """Make a function that gives a column's value, from a record's stored source and fields."""
    return lru_cache(1000)(
        lambda source, fields: {"source": source, **json.loads(fields)}.get(column, "")
    )


def index_text(text: str, targets: Sequence[Sequence[Any]]) -> str:
    """What the index holds of a sentence.

    That is its text, its targets' lemmas, and those targets that are only a part of a word.
    """
    parts = (text[start:end] for start, end, *_ in targets if _is_inside(text, start, end))
    return index_form(" ".join([text, *parts, *(t[3] for t in targets if t[3:] and t[3])]))


def _is_inside(text: str, start: int, end: int) -> bool:
    return bool(_IN_A_WORD.search(text[start - 1 : start] + text[end : end + 1]))


@dataclass(frozen=True)
class Corpus:
    """A snapshot of a corpus file.

    Of one that is still growing, only the first `n_sentences` are seen.
    """

    path: Path
    id: str
    name: str
    lang: str
    n_sentences: int
    n_words: int
    columns: Mapping[str, Sequence[str]] = field(compare=False)
    """Each column's values; none where there are too many to choose from."""
    format_version: int = FORMAT_VERSION
    growth: Mapping[str, Any] | None = field(default=None, compare=False)
    """Where an unfinished import of Wikipedia goes on."""
    is_temporary: bool = False
    """It was read straight from a file or a list, so nothing of it may stay on disk."""
    has_lemmas: bool = False
    has_tags: bool = False
    """Whether its makers gave each word its lemma, and its part of speech."""
    doubts_lang: bool = False
    """Whether its language is a guess that nothing bears out."""

    @classmethod
    def open(cls, path: Path) -> "Corpus":
        """Read a corpus file's facts."""
        try:
            with _reading(path) as database:
                return read_info(database, path, cls, FORMAT_VERSION)
        except DamagedFileError as error:
            raise _damaged(path) from error

    @property
    def key(self) -> tuple[str, str, int]:
        """What tells this snapshot from any other."""
        return self.id, self.name, self.n_sentences

    @property
    def languages(self) -> list[str]:
        """Its own language, and any other that its records state."""
        stated = filter(None, map(stated_language, self.columns.get("lang", ())))
        return list(dict.fromkeys([self.lang, *stated]))

    @property
    def language_note(self) -> str | None:
        """Say so if the language is only a guess."""
        if not self.doubts_lang:
            return None
        return (
            f"The language of '{self.name}' was taken for '{self.lang}', but that is "
            "a guess. If it is wrong, give the language's code (--lang)."
        )

    @property
    def targets_are_uses(self) -> bool:
        """Whether a record's targets are its only uses.

        The starter corpus's only say which of its words have a gold sense.
        """
        return self.name != STARTER

    @property
    def made_up_source(self) -> str | None:
        """The source whose sentences a dictionary wrote. They count only where it is asked for."""
        return WORDNET_EXAMPLES if self.name == STARTER else None

    @property
    def newer_index(self) -> Path:
        """Where a file of an older version gets today's index."""
        return (
            paths.cache_dir("indexes")
            / f"of-version-{_INDEX_VERSION}"
            / f"{paths.slug(self.id)}.sqlite"
        )

    @contextlib.contextmanager
    def searching(self) -> Iterator[sqlite3.Connection]:
        """Open the file, with its full-text index as `found.words`.

        A file of an older version is left as it is, and gets today's index in the cache.
        """
        with _reading(self.path) as database:
            index = self._reindexed(database) if self.format_version < _INDEX_VERSION else self.path
            database.execute("ATTACH ? AS found", [read_only_address(index.absolute())])
            yield database

    def _reindexed(self, database: sqlite3.Connection) -> Path:
        """Index what the cache's index lacks: all at first, and more if the corpus has grown."""
        with locked(self.newer_index):
            if not self.newer_index.exists():
                with building(self.newer_index, INDEX_SCHEMA):
                    pass
            with writing(self.newer_index, "") as index:
                (done,) = index.execute("PRAGMA user_version").fetchone()
                if done < self.n_sentences:
                    sql = "SELECT id, text, targets FROM sentences WHERE id >= ? AND id < ?"
                    stored = database.execute(sql, [done, self.n_sentences])
                    rows = ((n, index_text(text, json.loads(t or "[]"))) for n, text, t in stored)
                    index.executemany("INSERT INTO words (rowid, text) VALUES (?,?)", rows)
                    index.execute(f"PRAGMA user_version = {self.n_sentences}")
        return self.newer_index

    def values_of(self, column: str) -> Counter[str]:
        """How many records have each value, in the order in which the values first come."""
        with _reading(self.path) as database:
            last = "SELECT record FROM sentences WHERE id = ?"
            sql = f"""SELECT source, fields, count(*) FROM records WHERE id <= ({last})
                      GROUP BY 1, 2 ORDER BY min(id)"""
            counts = Counter[str]()
            value_of = value_reader(column)
            for source, fields, count in database.execute(sql, [self.n_sentences - 1]):
                counts[value_of(source, fields)] += count
        del counts[""]
        return counts

    def words_by_record(self) -> Iterator[tuple[str, dict[str, str], int]]:
        """Give each record's source and columns, and its number of words."""
        sql = """SELECT source, fields, sum(count_words(text)) FROM sentences s
                 JOIN records r ON r.id = s.record WHERE s.id < ? GROUP BY s.record"""
        with _reading(self.path) as database:
            database.create_function("count_words", 1, partial(count_words, lang=self.lang))
            for source, fields, words in database.execute(sql, [self.n_sentences]):
                yield source, json.loads(fields), words

    def in_order(self, column: str, values: Iterable[str]) -> list[str]:
        """Sort some of a column's values: chapters as the book has them, others naturally."""
        if column != CHAPTER:
            return natsorted(values, key=name_key)
        places = {value: place for place, value in enumerate(self.values_of(column))}
        return sorted(values, key=lambda value: places.get(value, len(places)))

    def sentences_with(self, column: str, value: str) -> list[int]:
        """The numbers of the sentences whose record has this value, whatever its capitals."""
        value_of = value_reader(column)
        with _reading(self.path) as database:
            database.create_function("value_of", 2, lambda *record: name_key(value_of(*record)))
            records = "SELECT id FROM records WHERE value_of(source, fields) = ?"
            sql = f"SELECT id FROM sentences WHERE record IN ({records}) AND id < ? ORDER BY id"
            return [id for (id,) in database.execute(sql, [name_key(value), self.n_sentences])]

    def texts(self, sentences: Sequence[int]) -> list[tuple[int, str]]:
        """Each of these sentences' number and text."""
        sql = "SELECT id, text FROM sentences WHERE id IN (SELECT value FROM json_each(?))"
        with _reading(self.path) as database:
            return database.execute(f"{sql} ORDER BY id", [json.dumps(sentences)]).fetchall()

    def all_texts(self) -> Iterator[str]:
        """Give every sentence, in order."""
        sql = "SELECT text FROM sentences WHERE id < ? ORDER BY id"
        with _reading(self.path) as database:
            yield from (text for (text,) in database.execute(sql, [self.n_sentences]))

    def forms_by_lemma(self, word: str) -> dict[str, set[str]]:
        """Give the forms of each of the corpus's own lemmas that the index spells like a word."""
        found: dict[str, set[str]] = {}
        if self.has_lemmas:
            with _reading(self.path) as database:
                sql = "SELECT lemma, form FROM lemmas WHERE key = ?"
                for lemma, form in database.execute(sql, [index_key(word)]):
                    found.setdefault(lemma, set()).add(form)
        return found

    def lemma_counts(self) -> Counter[str]:
        """Count the corpus's own lemmas, except where they are tagged as function words."""
        sql = "SELECT lemma, sum(count) FROM lemmas WHERE pos != ? GROUP BY lemma"
        with _reading(self.path) as database:
            return Counter(dict(database.execute(sql, [OTHER])))

    def column_named(self, typed: str) -> str:
        """The column that a user means, whatever its capitals."""
        for column in sorted(self.columns, key=lambda column: column != typed):
            if fold(column) == fold(typed):
                return column
        raise SenseAtlasError(
            f"'{self.name}' has no column '{typed}'. Choose from: {', '.join(self.columns)}."
        )

    def common_words(self, count: int, left_out: Set[str], sentences: int = 200) -> list[str]:
        """Frequent words that are long enough to mean something, from all over the corpus."""
        spread = list(range(0, self.n_sentences, self.n_sentences // sentences + 1))
        texts = [text[:400] for _, text in self.texts(spread)]
        words = (text[start:end] for text in texts for start, end in word_spans(text, self.lang))
        counts = Counter(
            word for word in words if is_word(word) and lower(word, self.lang) not in left_out
        )
        return sorted(counts, key=lambda word: -counts[word] * min(len(word), 4) ** 2)[:count]

    def suggestions(self, word: str) -> list[str]:
        """Words of the corpus that are spelled nearly the same, the likeliest first."""
        word = index_form(word).lower().strip()
        sql = "SELECT term, doc FROM found.vocabulary WHERE term BETWEEN ?1 AND ?1 || char(1114111)"
        with self.searching() as database:
            counts = dict(row for first in set(word[:2]) for row in database.execute(sql, [first]))
            close = difflib.get_close_matches(word, counts.keys(), n=10, cutoff=0.72)
            spelled = (_as_written(database, t) for t in sorted(close, key=lambda t: -counts[t]))
            return list(dict.fromkeys(filter(None, spelled)))[:5]


def _as_written(database: sqlite3.Connection, term: str) -> str | None:
    """The index has no accents, so a suggestion takes its spelling from a sentence."""
    first = "SELECT rowid FROM found.words WHERE words MATCH ? LIMIT 1"
    sql = f"SELECT text FROM sentences WHERE id = ({first})"
    (text,) = database.execute(sql, [f'"{term}"']).fetchone() or [""]
    words = regex.findall(r"[\p{L}\p{N}\p{M}]+", text.lower())
    return next((word for word in words if index_form(word).strip() == term), None)


def languages_of(corpora: Sequence[Corpus]) -> set[str]:
    """Give the main language of each corpus."""
    return {corpus.lang for corpus in corpora}
