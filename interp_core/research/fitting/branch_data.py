"""Choose the sense-tagged uses that a branch learns from, and those kept to fit its cut on."""

import math
import random
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from pathlib import Path

from interp_core.foundations.downloads.nltk_data import fetch_data_sets
from interp_core.foundations.passages import Passage
from interp_core.foundations.progress import Progress, Report
from interp_core.foundations.supersenses import supersense_of_key
from interp_core.research.datasets import framenet, mucow, noad
from interp_core.research.datasets.archives import read_tagged_archive
from interp_core.research.datasets.tagged import TaggedUse, read_test_sets
from interp_core.text.resources import has_wordnet
from interp_core.wordnet.dictionary import WordNet
from interp_core.wordnet.examples import all_examples, draw_sample
from interp_core.wordnet.semcor import read_semcor

_WORDNET = "WordNet"
# Of each sense. A low cap draws rare senses about as often as common ones.
_MOST_OF_A_SENSE = {noad.INVENTORY: 10, framenet.INVENTORY: 3, _WORDNET: 2}
_MOST_OF_ANOTHER_SENSE = 4  # of any other inventory
# Of a limited number of uses. The sources whose senses are most like a dictionary's get most.
_SHARES = {noad.INVENTORY: 0.42, "ELEXIS-WSD": 0.3, "SuperWikt": 0.24, "SweWiC": 0.04}
_HELD_OUT_SHARE = 0.09  # for English. The other languages' words have few uses, so all are needed
_MOST_OF_A_SOLE_SENSE = 3  # a word with one sense teaches only that topics do not matter
_HELD_OUT_EVERY = 4  # of the common words
_FEWEST_HELD_OUT = 40  # fewer say little of how a word divides
_FEWEST_IN_A_SMALL_CORPUS = 15  # no word of Wiktionary has more examples
_MOST_HELD_OUT_USES = 80  # more would cost encoding, and add no new word
_NEARBY_LETTERS = 20  # on either side: enough to know one use in two corpora


@dataclass(frozen=True)
class TaggedSources:
    """Which sense-tagged corpora to learn from, besides those that are fetched."""

    noad_archive: Path | None = None
    archives: Sequence[Path] = ()
    """Of other languages."""
    left_out: Set[str] = frozenset()
    """Words that nothing may learn from, besides those of the test sets."""
    most_uses: int | None = None
    """For a large model. Definitions count, and each use is then seen once."""


def count_by_source(words: Sequence[Sequence[TaggedUse]]) -> dict[str, object]:
    """Say what was drawn, for an asset's record."""
    sources = Counter(f"{use.source}, by {use.inventory}" for use in chain(*words))
    return {
        "uses": dict(sorted(sources.items())),
        "definitions": sum(use.is_definition for use in chain(*words)),
        "words": len({uses[0].lemma for uses in words}),
    }


class BranchData:
    """Each inner list holds uses of one word, tagged from one inventory.

    A trial, on a few `documents` of SemCor, reads no other source that is slow.
    """

    def __init__(
        self, wordnet: WordNet, sources: TaggedSources, documents: int | None, report: Report
    ) -> None:
        report(Progress("Reading the sense-tagged corpora"))
        self._wordnet = wordnet
        self._most_uses = sources.most_uses
        self._documents = documents
        self._report = report
        self._left_out = frozenset(sources.left_out).union(*read_test_sets().values())
        archive = sources.noad_archive
        self._noad = noad.read_noad(archive) if archive else noad.Noad([], {})
        archived = _distinct(chain(*map(read_tagged_archive, sources.archives)))
        foreign = [use for use in archived if not has_wordnet(use.lang)]
        # MuCoW's sentences keep their own terms, so only a rule's few weights are fitted on them.
        self._homonyms = [use for use in foreign if use.source == mucow.SOURCE]
        self._foreign = [use for use in foreign if use.source != mucow.SOURCE]

    @cached_property
    def _core_senses(self) -> dict[str, str]:
        return {key: sense for sense, keys in self._noad.sense_keys.items() for key in keys}

    @cached_property
    def _english(self) -> list[TaggedUse]:
        folder = fetch_data_sets(["semcor"], self._report)["semcor"]
        semcor = _by_wordnet(read_semcor(folder, self._documents), "SemCor", self._core_senses)
        return _distinct([*self._noad.uses, *semcor])

    @cached_property
    def _reserved(self) -> list[list[TaggedUse]]:
        english = _common_words(self._noad.uses or self._english, self._left_out, _FEWEST_HELD_OUT)
        words = english + _common_words(self._foreign, self._left_out, _FEWEST_IN_A_SMALL_CORPUS)
        return [word for word in words if zlib.crc32(word[0].lemma.encode()) % _HELD_OUT_EVERY == 0]

    @cached_property
    def held_out(self) -> list[list[TaggedUse]]:
        """Words that the branch never sees, with their senses in natural proportions."""
        homonyms = _common_words(self._homonyms, self._left_out, _FEWEST_IN_A_SMALL_CORPUS)
        every = self._reserved + homonyms
        shares = {word[0].source: math.inf for word in every if not has_wordnet(word[0].lang)}
        words = self._within_limit(every, shares | {noad.INVENTORY: _HELD_OUT_SHARE})
        return [_defined(word, self._wordnet) for word in words]

    @cached_property
    def training(self) -> list[list[TaggedUse]]:
        """A few uses of each sense of the other words, and the senses' definitions."""
        wordnet = self._wordnet
        uses = list(self._english)
        if not self._documents:
            reserved = {passage.text for passage in draw_sample(wordnet)}
            examples = (each for each in all_examples(wordnet) if each.text not in reserved)
            uses += _by_wordnet(examples, "WordNet's examples", self._core_senses)
        if not (self._documents or self._most_uses):
            folder = fetch_data_sets([framenet.DATA_SET], self._report)[framenet.DATA_SET]
            uses += framenet.read_framenet(folder)
        unseen = {*self._left_out, *(word[0].lemma for word in self._reserved)}
        words = _by_word(use for use in uses + self._foreign if use.lemma not in unseen)
        drawn = (_draw_for_training(word, is_limited=bool(self._most_uses)) for word in words)
        defined = [_with_definitions(word, wordnet) for word in drawn if len(word) > 1]
        return self._within_limit(defined, _SHARES)

    def _within_limit(
        self, words: list[list[TaggedUse]], shares: Mapping[str, float]
    ) -> list[list[TaggedUse]]:
        """Draw whole words at random, until each source has its share of the uses."""
        if not self._most_uses:
            return words
        room = {name: share * self._most_uses for name, share in shares.items()}
        drawn = []
        for word in random.Random(0).sample(words, len(words)):
            first = word[0]
            name = noad.INVENTORY if first.inventory == noad.INVENTORY else first.source
            if room.get(name, 0) > 0:
                room[name] -= len(word)
                drawn.append(word)
        return drawn


def _by_wordnet(
    passages: Iterable[Passage], source: str, core_sense: Mapping[str, str]
) -> Iterator[TaggedUse]:
    """Turn WordNet's fine senses into the dictionary's, where the map has them."""
    for passage in passages:
        for target in passage.targets or ():
            if not target.senses or target.name_kind or not (target.lemma or "").isalpha():
                continue
            key = target.senses[0]
            place = (passage.text, target.start, target.end, target.lemma or "")
            if sense := core_sense.get(key):
                yield TaggedUse(*place, noad.INVENTORY, sense, sense, source, target.senses)
            else:
                kin = supersense_of_key(key)
                yield TaggedUse(*place, _WORDNET, key, kin, source, target.senses)


def _distinct(uses: Iterable[TaggedUse]) -> list[TaggedUse]:
    """Keep the first tag of each use. Two of the corpora tag the very same sentences."""
    first: dict[tuple[str, str, str], TaggedUse] = {}
    for use in uses:
        before = "".join(filter(str.isalpha, use.text[: use.start]))[-_NEARBY_LETTERS:]
        after = "".join(filter(str.isalpha, use.text[use.end :]))[:_NEARBY_LETTERS]
        first.setdefault((use.lemma, before, after), use)
    return list(first.values())


def _by_word(uses: Iterable[TaggedUse]) -> list[list[TaggedUse]]:
    """Group the uses that can be compared, each group in a fixed random order."""
    words = defaultdict(list)
    for use in uses:
        words[use.inventory, use.lemma].append(use)
    for (_, lemma), word in words.items():
        random.Random(lemma).shuffle(word)
    return list(words.values())


def _common_words(
    uses: Iterable[TaggedUse], left_out: Set[str], fewest: int
) -> list[list[TaggedUse]]:
    words = (word for word in _by_word(_distinct(uses)) if word[0].lemma not in left_out)
    return [word[:_MOST_HELD_OUT_USES] for word in words if len(word) >= fewest]


def _draw_for_training(word: Sequence[TaggedUse], *, is_limited: bool) -> list[TaggedUse]:
    inventory = word[0].inventory
    most = _MOST_OF_A_SENSE.get(inventory, _MOST_OF_ANOTHER_SENSE)
    if len({use.kin for use in word}) == 1:
        if is_limited or inventory != noad.INVENTORY:
            return []
        most = _MOST_OF_A_SOLE_SENSE
    taken: Counter[str] = Counter()
    drawn = []
    for use in word:
        taken[use.sense] += 1
        if taken[use.sense] <= most:
            drawn.append(use)
    # With no two uses of one sense, a word would teach only that all its uses differ.
    return drawn if max(taken.values()) > 1 else []


def _defined(word: Sequence[TaggedUse], wordnet: WordNet) -> list[TaggedUse]:
    """Give English uses the gloss of the commonest WordNet sense that theirs stands for."""
    defined = []
    for use in word:
        senses = list(filter(None, map(wordnet.sense, use.sense_keys)))
        if senses:
            commonest = max(senses, key=lambda sense: sense.count)
            defined.append(replace(use, definition=wordnet.gloss(commonest.key)))
        else:
            defined.append(use)
    return defined


def _with_definitions(word: Sequence[TaggedUse], wordnet: WordNet) -> list[TaggedUse]:
    uses = _defined(word, wordnet)
    by_sense = {use.sense: use for use in uses if use.definition}
    return uses + [use.defined() for use in by_sense.values()]
