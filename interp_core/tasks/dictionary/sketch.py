"""A sense's word sketch: its collocates by relation, with counts and logDice (Rychlý, 2008)."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from interp_core.corpora.query import Drawing, Query
from interp_core.corpora.uses import in_turns
from interp_core.foundations.use import Use
from interp_core.mathematics.keyness import log_likelihood
from interp_core.senses.dictionaries.entry import SKETCHED_USES, Collocate
from interp_core.tasks.dictionary.grammar import RELATIONS, english_relations, neighbours
from interp_core.text.resources import has_tagger
from interp_core.text.segmentation import is_word, is_wordlike
from interp_core.text.spelling import lower
from interp_core.wordnet.dictionary import open_wordnet
from interp_core.wordnet.forms import lemma_of
from interp_core.wordnet.function_words import function_words

_FEWEST = 3  # uses; fewer are no habit
_SIGNIFICANT_FROM = 10.83  # the log-likelihood that chance passes once in 1,000 times
_SHOWN = 5  # of each relation
_QUOTED = 20  # uses of each collocate
_GRAMMATICAL = ("particle", "preposition")
_SLOTS = 4  # about one word in so many of running text could stand in any one relation
Pair = tuple[str, str]
"""A relation, and the lemma that stands in it."""


def _pairs(use: Use, query: Query) -> Iterator[Pair]:
    wordnet = open_wordnet(query.dictionary) if query.dictionary else None
    little_words = function_words(query.lang, wordnet)
    if use.relations is not None:
        yield from use.relations
        return
    if has_tagger(query.lang):
        found = english_relations(use)
    else:
        found = neighbours(use, query.lang, little_words)
    for relation, form, pos in found:
        if relation in _GRAMMATICAL:
            yield relation, form.lower()
        elif is_word(form) and lower(form, query.lang) not in little_words:
            lemma = lemma_of(form, query.lang, wordnet, pos)
            if not (wordnet and pos) or wordnet.senses(lemma, pos):  # no "pct"
                yield relation, lemma


def _frequency(word: str, query: Query) -> int:
    """Count, from the index alone, the sentences that have any form of a word."""
    if "," in word or not is_wordlike(word):
        return 0
    own = replace(query, text=word, drawing=Drawing(inflections=True), variants=())
    return sum(search.sentences() for search in own.searches())


def log_dice(together: float, first: float, second: float) -> float:
    """Score a pair of words from how often they occur together, and how often each does."""
    return 14 + math.log2(2 * together / (first + second))


@dataclass(frozen=True)
class Company:
    """The words that a word's uses stand with. It needs no corpus, so it can travel."""

    pairs: Mapping[str, frozenset[Pair]]
    """By a use's id, those that come often enough."""
    uses: Sequence[Use]
    """The uses that have any. Only these need a sense."""
    n_read: int
    frequencies: Mapping[str, int]
    n_words: int

    @classmethod
    def of(cls, query: Query) -> "Company":
        """Read the relations of a word's uses in the corpora, up to the limit."""
        read = in_turns([search.sample(SKETCHED_USES) for search in query.searches()])
        uses = {use.id: use for use in read[:SKETCHED_USES]}
        of_use = {id: set(_pairs(use, query)) for id, use in uses.items()}
        counts = Counter(pair for own in of_use.values() for pair in own)
        common = {pair for pair, count in counts.items() if count >= _FEWEST}
        pairs = {id: frozenset(own & common) for id, own in of_use.items() if own & common}
        frequencies = {word: _frequency(word, query) for _, word in common}
        n_words = sum(corpus.n_words for corpus in query.corpora)
        return cls(pairs, [uses[id] for id in pairs], len(uses), frequencies, n_words)

    def sketch(self, uses: Sequence[Use], share: float, total: int) -> list[Collocate]:
        """List the strongest collocates of a sense, which has this share of `total` uses."""
        uses_of: dict[Pair, list[Use]] = defaultdict(list)
        for use in uses:
            for pair in self.pairs[use.id]:
                uses_of[pair].append(use)
        size = max(round(share * self.n_read), len(uses), 1)
        scale = max(1, total / max(self.n_read, 1))
        by_relation = defaultdict(list)
        for (relation, word), own in uses_of.items():
            # A sample may overstate how often the two meet, but never past the word's own count.
            frequency = max(round(scale * len(own)), self.frequencies[word])
            if len(own) >= _FEWEST and self._is_significant(len(own), size, frequency):
                score = round(log_dice(scale * len(own), scale * size, frequency), 1)
                by_relation[relation].append(
                    Collocate(relation, word, len(own), score, tuple(own[:_QUOTED]))
                )

        def strongest(collocates: Sequence[Collocate]) -> list[Collocate]:
            return sorted(collocates, key=lambda each: (-each.log_dice, each.word))[:_SHOWN]

        return [each for relation in RELATIONS for each in strongest(by_relation[relation])]

    def _is_significant(self, count: int, size: int, frequency: int) -> bool:
        """Whether a word stands beside the sense more often than it would beside any word."""
        elsewhere = frequency - count
        slots = max(self.n_words // _SLOTS - size, elsewhere, 1)
        is_commoner = count / size > elsewhere / slots
        return is_commoner and log_likelihood(count, size, elsewhere, slots) >= _SIGNIFICANT_FROM
