"""Choose the sense-tagged uses that a branch learns from, and those kept to fit its cut on."""

import random
import zlib
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from interp_core.foundations.downloads.nltk_data import fetch_data_sets
from interp_core.foundations.passages import Passage
from interp_core.foundations.progress import Progress, Report
from interp_core.foundations.supersenses import supersense_of_key
from interp_core.research.datasets import framenet, noad
from interp_core.research.datasets.tagged import TaggedUse
from interp_core.wordnet.dictionary import WordNet
from interp_core.wordnet.examples import all_examples, draw_sample
from interp_core.wordnet.semcor import read_semcor

_WORDNET = "WordNet"
# Of each sense. A low cap draws rare senses about as often as common ones.
_MOST_OF_A_SENSE = {noad.INVENTORY: 10, framenet.INVENTORY: 3, _WORDNET: 2}
_MOST_OF_A_SOLE_SENSE = 3  # a word with one sense teaches only that topics do not matter
_HELD_OUT_EVERY = 4  # of the common words
_FEWEST_HELD_OUT_USES = 40  # fewer say little of how a word divides
_MOST_HELD_OUT_USES = 80  # more would cost encoding, and add no new word
_NEARBY_LETTERS = 20  # on either side: enough to know one use in two corpora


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
            "words": len({uses[0].lemma for uses in self.training}),
            "held_out_words": len(self.held_out),
        }


def gather_branch_data(
    wordnet: WordNet,
    *,
    noad_archive: Path | None,
    left_out: Collection[str],
    documents: int | None,
    report: Report,
) -> BranchData:
    """Read every source. A trial, on a few `documents` of SemCor, reads no other that is slow."""
    report(Progress("Reading the sense-tagged corpora"))
    tagged = noad.read_noad(noad_archive) if noad_archive else noad.Noad([], {})
    semcor = fetch_data_sets(["semcor"], report)["semcor"]
    core_sense = {key: sense for sense, keys in tagged.sense_keys.items() for key in keys}
    uses = [*tagged.uses, *_by_wordnet(read_semcor(semcor, documents), "SemCor", core_sense)]
    uses = [use for use in _distinct(uses) if use.lemma not in left_out]
    held_out = _held_out_words(tagged.uses or uses, left_out)
    if not documents:
        reserved = {passage.text for passage in draw_sample(wordnet)}
        examples = (each for each in all_examples(wordnet) if each.text not in reserved)
        uses += _by_wordnet(examples, "WordNet's examples", core_sense)
        folder = fetch_data_sets([framenet.DATA_SET], report)[framenet.DATA_SET]
        uses += framenet.read_framenet(folder)
    unseen = {*left_out, *(word[0].lemma for word in held_out)}
    words = _by_word(use for use in uses if use.lemma not in unseen)
    drawn = (_draw_for_training(word) for word in words)
    return BranchData([word for word in drawn if len(word) > 1], held_out)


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


def _held_out_words(uses: Iterable[TaggedUse], left_out: Collection[str]) -> list[list[TaggedUse]]:
    held_out = []
    for word in _by_word(_distinct(uses)):
        lemma = word[0].lemma
        is_drawn = zlib.crc32(lemma.encode()) % _HELD_OUT_EVERY == 0
        if is_drawn and len(word) >= _FEWEST_HELD_OUT_USES and lemma not in left_out:
            held_out.append(word[:_MOST_HELD_OUT_USES])
    return held_out


def _draw_for_training(word: Sequence[TaggedUse]) -> list[TaggedUse]:
    inventory = word[0].inventory
    most = _MOST_OF_A_SENSE[inventory]
    if len({use.kin for use in word}) == 1:
        if inventory != noad.INVENTORY:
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
