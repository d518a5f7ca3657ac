"""Write a corpus file: sentences in SQLite, with a full-text index."""

import json
import sqlite3
import uuid
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, replace
from itertools import chain, islice
from pathlib import Path
from typing import Any

from interp_core.corpora.corpus import INDEX_SCHEMA, Corpus, index_text
from interp_core.foundations.database import building
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.passages import Passage, Target
from interp_core.foundations.progress import Progress, Report, silent
from interp_core.text.escapes import unescaped
from interp_core.text.languages import prevailing_language
from interp_core.text.segmentation import sentence_spans
from interp_core.text.spelling import index_form

SCHEMA = f"""
CREATE TABLE info (json TEXT);
CREATE TABLE records (id INTEGER PRIMARY KEY, source TEXT, fields TEXT);
CREATE TABLE sentences (id INTEGER PRIMARY KEY, record INTEGER, text TEXT, targets TEXT);
{INDEX_SCHEMA}
"""
_BATCH_SENTENCES = 5000
_OPENING_RECORDS = 10_000
_OPENING_CHARACTERS = 2_000_000
_MOST_VALUES = 200  # of a column; more are too many to choose from
_LONGEST_VALUE = 200  # characters; a column with a longer cell holds text, and no choices
_CHARACTERS_PER_UNSPACED_WORD = {"ja": 2, "zh": 2, "th": 4, "lo": 4, "km": 4, "my": 4}


def count_words(text: str, lang: str) -> int:
    """By spaces, or estimated from the length where a script has none."""
    if lang in _CHARACTERS_PER_UNSPACED_WORD:
        return len(text) // _CHARACTERS_PER_UNSPACED_WORD[lang] + 1
    return len(text.split())


def _storable(text: str) -> str:
    return text if text.isascii() else text.encode(errors="replace").decode()


def _stored_target(target: Target) -> list[object]:
    """Its start, end and gold sense, and then its lemma if it has one."""
    stored: list[object] = [target.start, target.end, target.senses[0] if target.senses else None]
    if target.lemma:
        stored.append(_storable(target.lemma))
    return stored


def _sentences(passage: Passage, lang: str) -> list[tuple[str, str | None, str]]:
    """Each one's text, targets and what to index."""
    text = _storable(passage.text)
    if passage.targets is None:
        texts = (text[start:end] for start, end in sentence_spans(text, lang))
        return [(sentence, None, index_form(sentence)) for sentence in texts]
    # Targets are offsets into the whole record, so it stays in one piece.
    targets = [_stored_target(target) for target in passage.targets]
    return [(text, json.dumps(targets, separators=(",", ":")), index_text(text, targets))]


class CorpusWriter:
    """Adds to an open corpus file, new or not. Committing is the caller's."""

    def __init__(self, database: sqlite3.Connection, corpus: Corpus) -> None:
        self._database = database
        self._corpus = corpus
        self.n_sentences = corpus.n_sentences
        self.n_words = corpus.n_words
        self._n_records: int = database.execute("SELECT count(*) FROM records").fetchone()[0]
        self._values = {column: set(seen) or None for column, seen in corpus.columns.items()}
        self._records: list[tuple[int, str, str]] = []
        self._batch: list[tuple[int, int, str, str | None, str]] = []

    def add(self, passages: Iterable[Passage], max_words: int | None, report: Report) -> None:
        """Add records, until the corpus has `max_words`."""
        lang = self._corpus.lang
        for passage in map(unescaped, passages):
            fields = json.dumps(dict(passage.fields)) if passage.fields else "{}"
            self._records.append((self._n_records, _storable(passage.source), fields))
            for column, value in {"source": passage.source, **passage.fields}.items():
                if (seen := self._values.setdefault(column, set())) is not None:
                    seen.add(value)
                    if len(seen) > _MOST_VALUES or len(value) > _LONGEST_VALUE:
                        self._values[column] = None
            for sentence in _sentences(passage, lang):
                self._batch.append((self.n_sentences, self._n_records, *sentence))
                self.n_sentences += 1
                self.n_words += count_words(sentence[0], lang)
            self._n_records += 1
            if max(len(self._batch), len(self._records)) >= _BATCH_SENTENCES:
                self._flush()
                report(
                    Progress(f"Indexing {self._corpus.name}", self.n_words, max_words or 0, "words")
                )
            if max_words and self.n_words >= max_words:
                break
        self._flush()

    def _flush(self) -> None:
        stored = (row[:4] for row in self._batch)
        indexed = (row[::4] for row in self._batch)
        self._database.executemany("INSERT INTO records VALUES (?,?,?)", self._records)
        self._database.executemany("INSERT INTO sentences VALUES (?,?,?,?)", stored)
        self._database.executemany("INSERT INTO words (rowid, text) VALUES (?,?)", indexed)
        self._records.clear()
        self._batch.clear()

    def write_info(self, growth: Mapping[str, Any] | None = None) -> None:
        """Record the corpus's size and columns, and where an unfinished import goes on."""
        columns = {column: sorted(seen or ()) for column, seen in self._values.items()}
        sizes: Any = {"n_sentences": self.n_sentences, "n_words": self.n_words}
        info = asdict(replace(self._corpus, columns=columns, growth=growth, **sizes))
        del info["path"], info["is_temporary"]
        self._database.execute("DELETE FROM info")
        self._database.execute("INSERT INTO info VALUES (?)", [json.dumps(info)])


def empty_corpus(path: Path, name: str, lang: str, id: str = "") -> Corpus:
    """The facts of a corpus that has no text yet."""
    return Corpus(path, id or uuid.uuid4().hex, name, lang, 0, 0, {})


def _opening(passages: Iterator[Passage]) -> Iterator[Passage]:
    """Take enough to tell the language by, even after a long licence in another."""
    size = 0
    for passage in islice(passages, _OPENING_RECORDS):
        yield passage
        size += len(passage.text)
        if size > _OPENING_CHARACTERS:
            return


def build_corpus(
    path: Path,
    name: str,
    passages: Iterable[Passage],
    *,
    lang: str | None = None,
    max_words: int | None = None,
    report: Report = silent,
    id: str = "",
) -> Corpus:
    """Index a stream of passages. `path` appears only when the corpus is whole."""
    passages = iter(passages)
    first = [] if lang else list(_opening(passages))
    stated = Counter(passage.lang for passage in first if passage.lang).most_common(1)
    lang = lang or (stated[0][0] if stated else prevailing_language([p.text for p in first]))
    with building(path, SCHEMA) as database:
        writer = CorpusWriter(database, empty_corpus(path, name, lang, id))
        writer.add(chain(first, passages), max_words, report)
        if not writer.n_sentences:
            raise SenseAtlasError(
                f"No text was found for '{name}'. Check that the files have some."
            )
        writer.write_info()
    return Corpus.open(path)
