"""Ask things of a labelled corpus, with the user's corrections laid over its labels."""

import contextlib
import json
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from interp_core.corpora.corpus import Corpus, value_reader
from interp_core.corpora.groups import Group
from interp_core.foundations.arrays import Array
from interp_core.foundations.database import read_only_address
from interp_core.foundations.use import Use
from interp_core.foundations.workspace import name_key
from interp_core.labelling.corrections import Correction
from interp_core.tasks.profile.labelling import usual_lemma
from interp_core.tasks.profile.store import Labelled, Part, reading

_DOCUMENTS_A_GROUP = 5
_LABELLED = """FROM main.sentences own JOIN corpus.sentences s ON s.id = own.id
               JOIN corpus.records r ON r.id = s.record"""
_LEMMA_AT = "SELECT lemma FROM words WHERE sentence = ? AND start = ? AND end = ?"
_TABLES = f"""
CREATE TEMP TABLE names (id INTEGER PRIMARY KEY, label TEXT);
CREATE TEMP TABLE fixed (sentence INTEGER, start INTEGER, end INTEGER, label TEXT, lemma TEXT);
CREATE INDEX temp.fixed_by_sentence ON fixed (sentence);
CREATE TEMP TABLE placed (sentence INTEGER PRIMARY KEY, part TEXT, document, source, record);
INSERT INTO placed SELECT s.id, group_of(r.source, r.fields), document_of(r.source, r.fields),
    r.source, r.id {_LABELLED} WHERE group_of(r.source, r.fields) IS NOT NULL;
CREATE TEMP VIEW shown AS SELECT * FROM placed JOIN (
    SELECT sentence, start, end, names.label, lemma, score FROM words w JOIN names ON id = w.label
    WHERE NOT EXISTS (SELECT 1 FROM fixed f
                      WHERE f.sentence = w.sentence AND f.start < w.end AND w.start < f.end)
    UNION ALL SELECT *, NULL FROM fixed WHERE label IS NOT NULL
) USING (sentence);
"""


@dataclass(frozen=True)
class Counts:
    """One group's labelled words, counted by label."""

    words: dict[str, int]
    documents: dict[str, int]
    """By label, how many documents have it."""
    all_documents: int

    @property
    def total(self) -> int:
        """How many labelled words it has."""
        return sum(self.words.values())


@dataclass(frozen=True, eq=False)
class Reading:
    """A labelled corpus, divided into groups."""

    labelled: Labelled
    corpus: Corpus
    groups: Sequence[Group]
    corrections: Sequence[Correction] = ()
    within: Part = Part()
    """The records that count, where more than those were labelled."""

    def _grouper(self) -> Callable[[str, str], str | None]:
        """Make the function that gives a stored record's group, if it is in one."""
        value_of = value_reader(self.groups[0].column)
        part_value_of = value_reader(self.within.column)
        names = {value: group.name for group in self.groups for value in group.values}

        def group_of(source: str, fields: str) -> str | None:
            is_in_part = name_key(part_value_of(source, fields)) == name_key(self.within.value)
            if self.within.column and is_in_part == self.within.is_reference:
                return None
            return names.get(value_of(source, fields)) if names else self.groups[0].name

        return group_of

    @contextlib.contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        with reading(self.labelled.path) as database:
            database.execute("ATTACH ? AS corpus", [read_only_address(self.corpus.path.absolute())])
            database.create_function("document_of", 2, value_reader("document"))
            database.create_function("group_of", 2, self._grouper())
            database.executescript(_TABLES)
            database.executemany("INSERT INTO names VALUES (?,?)", enumerate(self.labelled.labels))
            database.executemany("INSERT INTO fixed VALUES (?,?,?,?,?)", self._fixed(database))
            database.commit()  # or the labelling could not go on meanwhile
            yield database

    def _fixed(self, database: sqlite3.Connection) -> list[tuple[object, ...]]:
        sql = """SELECT s.id, s.text FROM placed JOIN corpus.sentences s ON s.id = sentence
                 WHERE s.text IN (SELECT value FROM json_each(?))"""
        texts = json.dumps([each.sentence for each in self.corrections])
        rows = {}
        for id, text in database.execute(sql, [texts]).fetchall() if self.corrections else ():
            for each in (each for each in self.corrections if each.sentence == text):
                place = (id, each.start, each.end)
                # A corrected word stays under the lemma that its other uses have.
                labelled = database.execute(_LEMMA_AT, place).fetchone()
                lemma = labelled[0] if labelled else usual_lemma(each.word, self.corpus.lang)
                rows[id, each.start] = (*place, each.label, lemma)
        return list(rows.values())

    @cached_property
    def corrected(self) -> set[tuple[str, int]]:
        """The sentence and the start of each correction that applies to what is counted."""
        sql = "SELECT text, start FROM fixed JOIN corpus.sentences ON id = sentence"
        return set(self._rows(sql)) if self.corrections else set()

    def _rows(self, sql: str, *values: object) -> list[Any]:
        with self._open() as database:
            return database.execute(sql, values).fetchall()

    @cached_property
    def counts(self) -> dict[str, Counts]:
        """Each group's counts.

        A document is what the corpus calls one, or else a file, or else a record.
        """
        with self._open() as database:
            for unit in ("document", "source", "record"):
                sql = f"SELECT part, count(DISTINCT {unit}) FROM placed GROUP BY 1"
                sizes = dict(database.execute(sql))
                if sum(sizes.values()) >= _DOCUMENTS_A_GROUP * len(sizes):
                    break
            found = {g.name: Counts({}, {}, sizes[g.name]) for g in self.groups if g.name in sizes}
            sql = f"SELECT part, label, count(*), count(DISTINCT {unit}) FROM shown GROUP BY 1, 2"
            for group, label, words, documents in database.execute(sql):
                found[group].words[label] = words
                found[group].documents[label] = documents
        return {group: counts for group, counts in found.items() if counts.total}

    def words(self, label: str) -> list[tuple[str, str, int]]:
        """Each group's count of each word."""
        return self._rows(
            "SELECT part, lemma, count(*) FROM shown WHERE label = ? GROUP BY 1, 2", label
        )

    def uses(
        self, label: str, lemma: str | None = None, group: str | None = None
    ) -> list[tuple[str, Use, float | None]]:
        """The words with a label, each with its group and, unless the user set it, its score."""
        rows = self._rows(
            """SELECT part, s.text, start, end, r.id, r.source, r.fields, score FROM shown
               JOIN corpus.sentences s ON s.id = sentence JOIN corpus.records r ON r.id = s.record
               WHERE label = ?1 AND lemma = coalesce(?2, lemma) AND part = coalesce(?3, part)
               ORDER BY sentence, start""",
            *(label, lemma, group),
        )
        name = self.corpus.name
        return [
            (part, Use(text, start, end, id, source, name, None, json.loads(fields)), score)
            for part, text, start, end, id, source, fields, score in rows
        ]

    def along(self, stretches: int) -> dict[str, Array]:
        """Each label's share of the labelled words, in equal stretches from start to end."""
        numbered = "SELECT sentence, ntile(?) OVER (ORDER BY sentence) AS stretch FROM placed"
        joined = f"FROM shown JOIN ({numbered}) USING (sentence)"
        rows = self._rows(f"SELECT label, stretch, count(*) {joined} GROUP BY 1, 2", stretches)
        counts: dict[str, Array] = {}
        for label, stretch, count in rows:
            counts.setdefault(label, np.zeros(stretches))[stretch - 1] = count
        totals = np.maximum(sum(counts.values()), 1)
        return {label: each / totals for label, each in counts.items()}

    def points(self) -> tuple[list[Use], Array]:
        """The words of an even sample of sentences, with their (words, labels) coordinates."""
        joined = "FROM points JOIN corpus.sentences s ON s.id = sentence"
        rows = self._rows(f"SELECT s.text, start, end, coordinates {joined}")
        coordinates = np.frombuffer(b"".join(row[3] for row in rows), "<f2").astype("f4")
        return [Use(*row[:3]) for row in rows], coordinates.reshape(-1, len(self.labelled.labels))
