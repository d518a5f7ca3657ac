"""A sense's word sketch: its collocates by relation, with counts and logDice (Rychlý, 2008)."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from interp_core.corpora.query import Drawing, Query
from interp_core.foundations.supersenses import pos_of
from interp_core.foundations.use import Use
from interp_core.senses.dictionaries.entry import Collocate
from interp_core.senses.division import Sense
from interp_core.tasks.dictionary.grammar import RELATIONS, english_relations, neighbours
from interp_core.tasks.dictionary.survey import Surveyed
from interp_core.text.resources import has_tagger
from interp_core.wordnet.dictionary import open_wordnet
from interp_core.wordnet.forms import lemma_of
from interp_core.wordnet.function_words import function_words

_FEWEST = 2  # uses; one is no habit
_SHOWN = 5  # of each relation
_GRAMMATICAL = ("particle", "preposition")


def _pairs(use: Use, sense: Sense, query: Query) -> Iterator[tuple[str, str]]:
    wordnet = open_wordnet(query.dictionary) if query.dictionary else None
    little_words = function_words(query.lang, wordnet)
    if has_tagger(query.lang):
        found = english_relations(use, pos_of(sense.supersense) if sense.supersense else None)
    else:
        found = neighbours(use, query.lang, little_words)
    for relation, form, pos in found:
        if relation in _GRAMMATICAL:
            yield relation, form.lower()
        elif form.isalpha() and form.lower() not in little_words:
            lemma = lemma_of(form, query.lang, wordnet, pos)
            if not (wordnet and pos) or wordnet.senses(lemma, pos):  # no "pct"
                yield relation, lemma


def _frequency(word: str, query: Query) -> int:
    """Count, from the index alone, the sentences that have any form of a word."""
    own = replace(query, text=word, drawing=Drawing(inflections=True))
    return sum(search.sentences() for search in own.searches())


def log_dice(together: float, first: float, second: float) -> float:
    """Score a pair of words from how often they occur together, and how often each does."""
    return 14 + math.log2(2 * together / (first + second))


def sketch_of(found: Surveyed, sense: Sense, query: Query) -> list[Collocate]:
    """List a sense's strongest collocates, relation by relation."""
    rows = found.division.rows_of(sense.id)
    rows_of: dict[tuple[str, str], list[int]] = defaultdict(list)
    for row in rows:
        for pair in set(_pairs(found.uses[row], sense, query)):
            rows_of[pair].append(row)
    weights = found.tally.weights
    by_relation = defaultdict(list)
    for (relation, word), own in rows_of.items():
        is_in_phrase = word in (sense.phrase or "").split()
        if len(own) >= _FEWEST and not is_in_phrase:
            together = float(weights[own].sum())
            # A sample may overstate how often the two meet, but never past the word's own count.
            frequency = max(together, _frequency(word, query))
            score = round(log_dice(together, float(weights[rows].sum()), frequency), 1)
            ids = tuple(found.uses[row].id for row in own)
            by_relation[relation].append(Collocate(relation, word, len(own), score, ids))

    def strongest(collocates: Sequence[Collocate]) -> list[Collocate]:
        return sorted(collocates, key=lambda each: (-each.log_dice, each.word))[:_SHOWN]

    return [each for relation in RELATIONS for each in strongest(by_relation[relation])]
