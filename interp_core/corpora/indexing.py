"""Write a corpus file: sentences in SQLite, with a full-text index."""

import json
import sqlite3
import uuid
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from itertools import chain, islice
from pathlib import Path
from typing import Any

from interp_core.corpora.corpus import INDEX_SCHEMA, Corpus, index_text
from interp_core.corpora.tokens import TOKEN_SCHEMA, lemmas_of, packed, pos_of_tag
from interp_core.foundations.database import building
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.passages import Passage, Target, Token
from interp_core.foundations.progress import Progress, Report, silent
from interp_core.text.escapes import unescaped
from interp_core.text.languages import is_confirmed, prevailing_language
from interp_core.text.segmentation import count_words, sentence_spans
from interp_core.text.spelling import index_key

SCHEMA = f"""
CREATE TABLE info (json TEXT);
CREATE TABLE records (id INTEGER PRIMARY KEY, source TEXT, fields TEXT);
CREATE TABLE sentences (id INTEGER PRIMARY KEY, record INTEGER, text TEXT, targets TEXT);
{INDEX_SCHEMA}
{TOKEN_SCHEMA}
"""
_BATCH_SENTENCES = 5000
_OPENING_RECORDS = 10_000
_OPENING_CHARACTERS = 2_000_000
_MOST_VALUES = 200  # of a column; more are too many to choose from
_LONGEST_VALUE = 200  # characters; a column with a longer cell holds text, and no choices


def _storable(text: str) -> str:
    return text if text.isascii() else text.encode(errors="replace").decode()


def _stored_target(target: Target) -> list[object]:
    """Its start, end and gold sense, and then its lemma if it has one."""
    stored: list[object] = [target.start, target.end, target.senses[0] if target.senses else None]
    if target.lemma:
        stored.append(_storable(target.lemma))
    return stored


def _sentences(passage: Passage, lang: str) -> Iterator[tuple[str, str | None, str, list[Token]]]:
    """Give each one's text, targets, what to index, and tokens."""
    text = _storable(passage.text)
    if passage.targets is not None:  # they are offsets into the whole record, so it stays whole
        targets = [_stored_target(target) for target in passage.targets]
        yield text, json.dumps(targets, separators=(",", ":")), index_text(text, targets), []
        return
    is_parsed = any(token.relation for token in passage.tokens)
    starts = [token.start for token in passage.tokens]
    for start, end in [(0, len(text))] if is_parsed else sentence_spans(text, lang):
        own = passage.tokens[bisect_left(starts, start) : bisect_left(starts, end)]
        tokens = [t._replace(start=t.start - start, end=min(t.end, end) - start) for t in own]
        sentence = text[start:end]
        yield sentence, None, index_text(sentence, [token[:2] for token in tokens]), tokens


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
        self._tokens: list[tuple[int, str]] = []
        self._lemmas = Counter[tuple[str, str, str]]()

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
            for text, targets, indexed, tokens in _sentences(passage, lang):
                if tokens:
                    self._add_tokens(text, tokens)
                self._batch.append((self.n_sentences, self._n_records, text, targets, indexed))
                self.n_sentences += 1
                self.n_words += count_words(text, lang)
            self._n_records += 1
            if max(len(self._batch), len(self._records)) >= _BATCH_SENTENCES:
                self._flush()
                report(
                    Progress(f"Indexing {self._corpus.name}", self.n_words, max_words or 0, "words")
                )
            if max_words and self.n_words >= max_words:
                break
        self._flush()

    def _add_tokens(self, text: str, tokens: Sequence[Token]) -> None:
        self._tokens.append((self.n_sentences, packed(tokens)))
        for place, lemma in lemmas_of(tokens, self._corpus.lang):
            start, end, _, tag, *_ = tokens[place]
            self._lemmas[_storable(lemma), text[start:end], pos_of_tag(tag) or ""] += 1
        has_lemmas = self._corpus.has_lemmas or bool(self._lemmas)
        has_tags = self._corpus.has_tags or any(token.tag for token in tokens)
        self._corpus = replace(self._corpus, has_lemmas=has_lemmas, has_tags=has_tags)

    def _flush_tokens(self) -> None:
        counted = "ON CONFLICT DO UPDATE SET count = count + excluded.count"
        lemmas = ((index_key(each[0]), *each, count) for each, count in self._lemmas.items())
        self._database.executemany("INSERT INTO tokens VALUES (?,?)", self._tokens)
        self._database.executemany(f"INSERT INTO lemmas VALUES (?,?,?,?,?) {counted}", lemmas)
        self._tokens.clear()
        self._lemmas.clear()

    def _flush(self) -> None:
        if self._tokens:
            self._flush_tokens()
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
    texts = [passage.text for passage in first]
    known = lang or (stated[0][0] if stated else None)
    corpus = empty_corpus(path, name, known or prevailing_language(texts), id)
    corpus = replace(corpus, doubts_lang=not (known or is_confirmed(corpus.lang, texts)))
    with building(path, SCHEMA) as database:
        writer = CorpusWriter(database, corpus)
        writer.add(chain(first, passages), max_words, report)
        if not writer.n_sentences:
            raise SenseAtlasError(
                f"No text was found for '{name}'. Check that the files have some."
            )
        writer.write_info()
    return Corpus.open(path)
