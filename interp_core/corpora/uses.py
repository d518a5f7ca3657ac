"""The uses of a word in a corpus: a fair sample of them, and a count of them all."""

import json
import sqlite3
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import compress, islice
from typing import Any, TypeVar

import numpy as np

from interp_core.corpora.conditions import Condition, meets
from interp_core.corpora.corpus import Corpus, value_reader
from interp_core.corpora.tokens import lemmas_of, pos_of_tag, relations_of, unpacked
from interp_core.foundations.arrays import Array
from interp_core.foundations.use import Use
from interp_core.foundations.workspace import name_key
from interp_core.text.matching import Matcher
from interp_core.text.resources import has_tagger
from interp_core.text.spelling import usual_form
from interp_core.text.tagger import may_be

T = TypeVar("T")

_CANDIDATES = 20_000
_FEW = 20
_JOINED = "FROM sentences s JOIN records r ON r.id = s.record"
_COLUMNS = "s.text, s.targets, s.record, r.source, r.fields"
_MATCHING = "FROM found.words WHERE words MATCH ? AND rowid < ?"


def in_turns(groups: Sequence[Sequence[T]]) -> list[T]:
    """The first of each group, then the second of each, and so on."""
    ranked = [(rank, item) for group in groups for rank, item in enumerate(group)]
    return [item for _, item in sorted(ranked, key=lambda pair: pair[0])]


def identity(use: Use) -> tuple[str, int]:
    """A key that is the same for true copies, which differ at most in capitals and spacing."""
    return "".join(use.text.casefold().split()), len("".join(use.text[: use.start].split()))


def column_value(use: Use, column: str) -> str:
    """What a use's record has in a column."""
    return use.fields.get(column, use.source if column == "source" else "")


@dataclass(frozen=True)
class Search:
    """A word's uses in one corpus."""

    corpus: Corpus
    matcher: Matcher
    column: str = "source"
    only: Collection[str] = ()
    """The values of `column` to keep; all of them if empty."""
    without: Sequence[str] = ()
    """Forms to leave out."""
    is_balanced: bool = True
    """Whether a sample takes from each value of `column` in turn."""
    seed: int = 0
    ignores_targets: bool = False
    """Whether to search the whole text of a record that names its targets."""
    conditions: Sequence[Condition] = ()
    pos: str | None = None
    """The one part of speech to keep."""
    lemmas: Set[str] = frozenset()
    """Of the corpus's own. In a sentence that has lemmas, only the tokens with these are uses."""

    @property
    def _rows(self) -> str:
        has_tokens = self.corpus.has_lemmas or self.corpus.has_tags
        tokens = "(SELECT json FROM tokens WHERE sentence = s.id)" if has_tokens else "NULL"
        return f"SELECT {_COLUMNS}, {tokens} {_JOINED}"

    @property
    def _query(self) -> list[Any]:
        return [self.matcher.index_query or '""', self.corpus.n_sentences]

    def sentences(self) -> int:
        """Count, from the index alone, the sentences that may hold a use."""
        with self.corpus.searching() as database:
            return int(database.execute(f"SELECT count(*) {_MATCHING}", self._query).fetchone()[0])

    def sample(self, limit: int) -> list[Use]:
        """Draw uses in turn from each value of the column, at random by the seed.

        Copies would form an island that looks like a sense, so each is drawn once.
        """
        sql = f"{self._rows} WHERE s.id = ?"
        with self.corpus.searching() as database:
            ids = self._shuffled(database)
            # A word that ICU never cuts out, such as half a compound, is still worth finding.
            for whole_words in (True, False):
                rows = (database.execute(sql, [id]).fetchone() for id in ids)
                uses = _distinct(self._uses(rows, whole_words=whole_words))
                if found := list(islice(uses, limit)):
                    return found
        return []

    def every_use(self) -> Iterator[Use]:
        """Give every use in the corpus's own order, copies included."""
        sql = f"{self._rows} WHERE s.id IN (SELECT rowid {_MATCHING})"
        with self.corpus.searching() as database:
            for whole_words in (True, False):
                uses = self._uses(database.execute(sql, self._query), whole_words=whole_words)
                if first := next(uses, None):
                    yield first
                    yield from uses
                    return

    def _uses(self, rows: Iterable[Any], *, whole_words: bool) -> Iterator[Use]:
        matcher = self.matcher
        corpus = self.corpus
        for text, stored, record, source, fields, stored_tokens in rows:
            tokens = unpacked(stored_tokens)
            places = {token[:2]: place for place, token in enumerate(tokens)}
            targets = {(t[0], t[1]): [*t[2:], None] for t in json.loads(stored)} if stored else {}
            if stored and corpus.targets_are_uses and not self.ignores_targets:
                spans = [
                    (start, end)
                    for (start, end), (_, lemma, *_) in targets.items()
                    if matcher.is_form(text[start:end]) or matcher.is_form(lemma or "")
                ]
            elif self.lemmas and any(token.lemma for token in tokens):
                own = (at for at, lemma in lemmas_of(tokens, corpus.lang) if lemma in self.lemmas)
                places = {tokens[place][:2]: place for place in own}
                spans = sorted(places)
            else:
                spans = matcher.find(text, whole_words=whole_words)
            for span in spans:
                gold = targets[span][0] if span in targets else None
                use = Use(text, *span, record, source, corpus.name, gold, json.loads(fields))
                if (place := places.get(span)) is not None:
                    pos = pos_of_tag(tokens[place].tag)
                    use = replace(use, lemma=tokens[place].lemma or None, pos=pos)
                    use = replace(use, relations=relations_of(tokens, place))
                if self._is_wanted(use):
                    yield use

    def _asks_for(self, source: str) -> bool:
        equal_to = (each.value for each in self.conditions if each.sign == "=")
        return name_key(source) in map(name_key, [*self.only, *equal_to])

    def takes_record_of(self, use: Use) -> bool:
        """Whether the record that a use is in counts at all."""
        if use.source == self.corpus.made_up_source and not self._asks_for(use.source):
            return False
        if self.only and column_value(use, self.column) not in self.only:
            return False
        return meets(self.conditions, partial(column_value, use))

    def _is_wanted(self, use: Use) -> bool:
        if not self.takes_record_of(use) or (self.without and self.form(use) in self.without):
            return False
        if not self.pos or use.pos:
            return self.pos in (None, use.pos)
        # The model decides, once it has read the use. The tagger only spares it the clear cases.
        return not has_tagger(self.corpus.lang) or may_be(self.pos, use.text, use.start, use.end)

    def form(self, use: Use) -> str:
        """The form under which a use is counted."""
        return usual_form(use.word, self.corpus.lang)

    def _shuffled(self, database: sqlite3.Connection) -> list[int]:
        listed = database.execute(f"SELECT group_concat(rowid) {_MATCHING}", self._query).fetchone()
        ids = np.fromstring(listed[0], np.int64, sep=",") if listed[0] else np.zeros(0, np.int64)
        shuffled = np.random.default_rng(self.seed).permutation(ids)
        groups = dict[str, list[int]]()
        value_of = value_reader(self.column)
        among = "WHERE s.id IN (SELECT value FROM json_each(?))"
        for start in range(0, len(shuffled), _CANDIDATES):
            chunk = shuffled[start : start + _CANDIDATES].tolist()
            sql = f"SELECT s.id, r.source, r.fields {_JOINED} {among}"
            rows = {row[0]: row for row in database.execute(sql, [json.dumps(chunk)])}
            for sentence, source, fields in map(rows.__getitem__, chunk):
                value = value_of(source, fields)
                if not self.only or value in self.only:
                    groups.setdefault(value if self.is_balanced else "", []).append(sentence)
            if sum(map(len, groups.values())) >= _CANDIDATES:
                break
        return in_turns(list(groups.values()))


def sentences_by_form(corpus: Corpus, forms: Iterable[str]) -> dict[str, int]:
    """Estimate how many sentences have each form, from the index and the first few of them."""
    counts = {}
    first_few = f"SELECT text FROM sentences WHERE id IN (SELECT rowid {_MATCHING} LIMIT {_FEW})"
    with corpus.searching() as database:
        for form in forms:
            matcher = Matcher([form], corpus.lang)
            query = [matcher.index_query or '""', corpus.n_sentences]
            if texts := database.execute(first_few, query).fetchall():
                # The index has no accents, so it takes "contó" for "conto".
                share = sum(bool(matcher.find(text)) for (text,) in texts) / len(texts)
                (total,) = database.execute(f"SELECT count(*) {_MATCHING}", query).fetchone()
                counts[form] = round(share * total)
    return counts


def _distinct(uses: Iterable[Use]) -> Iterator[Use]:
    seen = set()
    for use in uses:
        if (key := identity(use)) not in seen:
            seen.add(key)
            yield use


def describe_forms(taken: Mapping[str, int], left_out: Mapping[str, int]) -> str:
    """Say which forms were taken, and which likely ones were left out, with their uses."""
    sentences = []
    for title, counts in (("Forms taken", taken), ("Left out", left_out)):
        listed = ", ".join(f"{form} {count:,}" for form, count in counts.items())
        sentences += [f"{title}: {listed}."] if listed else []
    return " ".join(sentences)


@dataclass(frozen=True)
class Tally:
    """How a sample stands to all the uses. `copies` and `chances` follow the sample's order."""

    total: int
    words: int
    """The size of the corpora."""
    forms: Mapping[str, int]
    copies: Sequence[int] = field(repr=False)
    chances: Sequence[float] = field(repr=False)
    """Each use's chance of being drawn."""
    misses_inflections: bool = False
    """Whether the word's other forms have many more uses."""
    left_out: Mapping[str, int] = field(default_factory=dict)
    """Likely forms that were not taken, or not always, each with about how many uses that lost."""

    @property
    def weights(self) -> Array:
        """How many of all the uses each drawn one stands for."""
        return np.asarray(np.divide(self.copies, self.chances))

    @classmethod
    def of(cls, sample: Sequence[Use], searches: Sequence[Search]) -> "Tally":
        """Count every use, and work out how likely each of the sample was to be drawn."""
        rows = {(use.corpus, identity(use)): row for row, use in enumerate(sample)}
        copies = np.zeros(len(sample), int)
        stratum_of = dict[int, Any]()
        sizes = Counter[Any]()
        covered = Counter[Any]()
        forms = Counter[str]()
        for number, search in enumerate(searches):
            earlier = [s.matcher for s in searches[:number] if s.corpus == search.corpus]
            for use in search.every_use():
                if any(matcher.is_form(use.word) for matcher in earlier):
                    continue
                stratum = (number, column_value(use, search.column))
                sizes[stratum] += 1
                forms[search.form(use)] += 1
                if (row := rows.get((use.corpus, identity(use)))) is not None:
                    copies[row] += 1
                    covered[stratum] += 1
                    stratum_of.setdefault(row, stratum)
        overall = covered.total() / max(sizes.total(), 1)
        # With more strata than room, taking one use from each is all but a simple random draw.
        rates = {s: covered[s] / sizes[s] if len(covered) == len(sizes) else overall for s in sizes}
        drawn = np.array([rates.get(stratum_of.get(row), 1) for row in range(len(sample))])
        chances = 1 - (1 - drawn) ** np.maximum(copies, 1)
        words = sum(corpus.n_words for corpus in {search.corpus for search in searches})
        return cls(
            sizes.total(), words, dict(forms.most_common()), copies.tolist(), chances.tolist()
        )

    def of_those_kept(self, drawn: Sequence[Use], kept: Sequence[Use], lang: str) -> "Tally":
        """Take out the drawn uses that were not kept, with all the uses that each stands for."""
        ids = {(use.corpus, use.id) for use in kept}
        is_kept = np.array([(use.corpus, use.id) in ids for use in drawn])
        by_form = np.array([usual_form(use.word, lang) for use in drawn])
        forms = dict(self.forms)
        for form in set(by_form[~is_kept].tolist()) & forms.keys():
            share = np.average(is_kept[by_form == form], weights=self.weights[by_form == form])
            forms[form] = round(forms[form] * float(share))
        left_out = Counter(self.left_out) + (Counter(self.forms) - Counter(forms))
        return replace(
            self,
            left_out=dict(left_out.most_common()),
            total=sum(forms.values()),
            forms={form: count for form, count in forms.items() if count},
            copies=list(compress(self.copies, is_kept)),
            chances=list(compress(self.chances, is_kept)),
        )

    @property
    def per_million(self) -> float:
        """Uses for each million words of the corpora."""
        return round(1e6 * self.total / max(self.words, 1), 2)
