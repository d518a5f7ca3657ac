"""WordNet's example sentences as labelled text."""

import re
import zlib
from collections.abc import Iterator

from interp_core.foundations.passages import Passage, Target
from interp_core.wordnet.dictionary import Synset, WordNet, WordNetSense

SOURCE = "WordNet examples"
_WORD = re.compile(r"\w+(?:-\w+)*")
_SAMPLE_PER_LABEL = 120


def examples_of(synset: Synset, wordnet: WordNet) -> Iterator[Passage]:
    """The examples in which a word of the synset can be found, with that word as the target."""
    senses = wordnet.senses_of_synset(synset.id) if synset.examples else []
    for example in synset.examples:
        words = list(_WORD.finditer(example))
        found = (
            Target(first.start(), last.end(), s.lemma, s.pos, (synset.supersense,), (s.key,))
            for s in sorted(senses, key=lambda sense: -len(sense.lemma))
            for first, last in zip(words, words[s.lemma.count("_") :], strict=False)
            if first[0][0].lower() == s.lemma[0]
            and _is_form_of(example[first.start() : last.end()], s, wordnet)
        )
        if target := next(found, None):
            yield Passage(example, (target,), "en", SOURCE)


def _is_form_of(form: str, sense: WordNetSense, wordnet: WordNet) -> bool:
    if form.lower() == sense.lemma:
        return True
    return sense in wordnet.senses_of_form(form, sense.pos)


def all_examples(wordnet: WordNet) -> Iterator[Passage]:
    """Every example in which its word can be found."""
    for synset in wordnet.all_synsets():
        yield from examples_of(synset, wordnet)


def draw_sample(wordnet: WordNet) -> list[Passage]:
    """The Axes page's labelled words: a fixed draw for each supersense, kept out of every fit."""
    by_label: dict[str, list[Synset]] = {}
    for synset in wordnet.all_synsets():
        if synset.examples:
            by_label.setdefault(synset.supersense, []).append(synset)
    sample = []
    for synsets in by_label.values():
        synsets.sort(key=lambda synset: zlib.crc32(str(synset.id).encode()))
        firsts = (next(examples_of(synset, wordnet), None) for synset in synsets)
        drawn = zip(range(_SAMPLE_PER_LABEL), filter(None, firsts), strict=False)
        sample += [passage for _, passage in drawn]
    return sample
