"""Choose the sense-tagged uses that a branch learns from, and those kept to fit its cut on."""

import random
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

from interp_core.foundations.downloads.nltk_data import fetch_data_sets
from interp_core.foundations.passages import Passage
from interp_core.foundations.progress import Progress, Report
from interp_core.foundations.supersenses import supersense_of_key
from interp_core.research.datasets import framenet, noad
from interp_core.research.datasets.archives import read_tagged_archive
from interp_core.research.datasets.tagged import TaggedUse, read_test_words
from interp_core.wordnet.dictionary import WordNet
from interp_core.wordnet.examples import all_examples, draw_sample
from interp_core.wordnet.semcor import read_semcor

_WORDNET = "WordNet"
# Of each sense. A low cap draws rare senses about as often as common ones.
_MOST_OF_A_SENSE = {noad.INVENTORY: 10, framenet.INVENTORY: 3, _WORDNET: 2}
_MOST_OF_ANOTHER_SENSE = 4  # of any other inventory, and of all where the uses are limited
# Of a limited number of uses. The sources whose senses are most like a dictionary's get most.
_SHARES = {noad.INVENTORY: 0.42, "ELEXIS-WSD": 0.3, "SuperWikt": 0.24, "SweWiC": 0.04}
_MOST_OF_A_SOLE_SENSE = 3  # a word with one sense teaches only that topics do not matter
_HELD_OUT_EVERY = 4  # of the common words
_FEWEST_HELD_OUT_USES = 40  # fewer say little of how a word divides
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


@dataclass(frozen=True)
class BranchData:
    """Each inner list holds uses of one word, tagged from one inventory."""

    training: list[list[TaggedUse]]
    held_out: list[list[TaggedUse]]
    """Words that the branch never sees, with their senses in natural proportions."""

    def summary(self) -> dict[str, object]:
        """Say what was drawn, for an asset's record."""
        sources = Counter(f"{use.source}, by {use.inventory}" for use in chain(*self.training))
        return {
            "uses": dict(sorted(sources.items())),
            "definitions": sum(use.is_definition for use in chain(*self.training)),
            "words": len({uses[0].lemma for uses in self.training}),
            "held_out_words": len(self.held_out),
        }


def gather_branch_data(
    wordnet: WordNet, sources: TaggedSources, documents: int | None, report: Report
) -> BranchData:
    """Read every source. A trial, on a few `documents` of SemCor, reads no other that is slow."""
    report(Progress("Reading the sense-tagged corpora"))
    left_out = read_test_words() | sources.left_out
    tagged = noad.read_noad(sources.noad_archive) if sources.noad_archive else noad.Noad([], {})
    semcor = fetch_data_sets(["semcor"], report)["semcor"]
    core_sense = {key: sense for sense, keys in tagged.sense_keys.items() for key in keys}
    english = [*tagged.uses, *_by_wordnet(read_semcor(semcor, documents), "SemCor", core_sense)]
    english = _distinct(english)
    held_out = _held_out_words(tagged.uses or english, left_out, _FEWEST_HELD_OUT_USES)
    if not documents:
        reserved = {passage.text for passage in draw_sample(wordnet)}
        examples = (each for each in all_examples(wordnet) if each.text not in reserved)
        english += _by_wordnet(examples, "WordNet's examples", core_sense)
    if not (documents or sources.most_uses):
        folder = fetch_data_sets([framenet.DATA_SET], report)[framenet.DATA_SET]
        english += framenet.read_framenet(folder)

    archived = _distinct(chain(*map(read_tagged_archive, sources.archives)))
    foreign = [use for use in archived if use.lang != "en"]
    held_out += _held_out_words(foreign, left_out, _FEWEST_IN_A_SMALL_CORPUS)
    unseen = {*left_out, *(word[0].lemma for word in held_out)}
    words = _by_word(use for use in english + foreign if use.lemma not in unseen)
    drawn = (_draw_for_training(word, is_limited=bool(sources.most_uses)) for word in words)
    training = [_with_definitions(word, wordnet) for word in drawn if len(word) > 1]
    if sources.most_uses:
        training = _within_limit(training, sources.most_uses)
    return BranchData(training, [_defined(word, wordnet) for word in held_out])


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


def _held_out_words(
    uses: Iterable[TaggedUse], left_out: Set[str], fewest: int
) -> list[list[TaggedUse]]:
    held_out = []
    for word in _by_word(_distinct(uses)):
        lemma = word[0].lemma
        is_drawn = zlib.crc32(lemma.encode()) % _HELD_OUT_EVERY == 0
        if is_drawn and len(word) >= fewest and lemma not in left_out:
            held_out.append(word[:_MOST_HELD_OUT_USES])
    return held_out


def _draw_for_training(word: Sequence[TaggedUse], *, is_limited: bool) -> list[TaggedUse]:
    inventory = word[0].inventory
    most = _MOST_OF_A_SENSE.get(inventory, _MOST_OF_ANOTHER_SENSE)
    if is_limited:
        most = min(most, _MOST_OF_ANOTHER_SENSE)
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


def _within_limit(words: Sequence[list[TaggedUse]], most_uses: int) -> list[list[TaggedUse]]:
    """Draw whole words at random, until each source has its share of the uses."""
    room = {name: share * most_uses for name, share in _SHARES.items()}
    drawn = []
    for word in random.Random(0).sample(words, len(words)):
        first = word[0]
        name = noad.INVENTORY if first.inventory == noad.INVENTORY else first.source
        if room.get(name, 0) > 0:
            room[name] -= len(word)
            drawn.append(word)
    return drawn
