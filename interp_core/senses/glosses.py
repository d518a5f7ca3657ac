"""Set WordNet's senses against a word's uses, and choose the gloss that most of them bear out."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from interp_core.foundations.arrays import Array
from interp_core.labelling.candidates import (
    COSINE_WEIGHT,
    Mention,
    closeness,
    look_up,
    sense_probabilities,
)
from interp_core.labelling.centroid_space import CentroidSpace
from interp_core.labelling.gloss_space import GlossSpace
from interp_core.labelling.labeller import Labeller, Labelling
from interp_core.mathematics.linear import softmax
from interp_core.wordnet.dictionary import WordNet, WordNetSense

# benchmarks/glosses.py measures how many cards get a gloss, and how many glosses are true.
LEAST_SUPPORT = 0.5
"""What a gloss needs of `support_for`: from a card's uses on average, and from each example."""
_LEAST_FIT = 0.65
"""A wordnet may lack the uses' sense, and then even the likeliest of those listed lies far off."""
_PHRASE_FIT = 0.8  # of the fit of the bare word's best sense, which a phrase's gloss must reach


@dataclass(frozen=True, eq=False)
class Glossary:
    """The dictionary, and where each use lies among its senses."""

    wordnet: WordNet
    lang: str
    centroid_space: CentroidSpace
    gloss_space: GlossSpace | None
    embeddings: Array
    """(uses, components), among the centroids."""
    as_glosses: Array | None
    """(uses, components), among the glosses."""
    senses: tuple[WordNetSense, ...] = ()
    """All that any of the uses may have."""
    chances: Array | None = None
    """(uses, senses). A use that the dictionary does not list has a row of zeros."""

    def fit(self, rows: Array, senses: Sequence[WordNetSense]) -> Array:
        """Measure how near each of some uses lies to each of any senses: (rows, senses)."""
        centroids = np.array([self.centroid_space.centroid(each, self.wordnet) for each in senses])
        to_centroids = self.embeddings[rows] @ centroids.T
        if self.gloss_space is None or self.as_glosses is None:
            return np.asarray(to_centroids)
        to_glosses = self.as_glosses[rows] @ self.gloss_space.directions(senses).T
        return closeness(to_centroids, to_glosses)


def consult_dictionary(
    labeller: Labeller, labelling: Labelling, mentions: Sequence[Mention]
) -> Glossary | None:
    """Weigh each use's WordNet senses. None if the model has no way to them."""
    if labeller.wordnet is None or labeller.space is None or labelling.embeddings is None:
        return None
    glossary = Glossary(
        wordnet=labeller.wordnet,
        lang=mentions[0].lang,
        centroid_space=labeller.space,
        gloss_space=labeller.glosses,
        embeddings=labelling.embeddings,
        as_glosses=labelling.as_glosses,
    )

    rows_of = defaultdict(list)
    for row, mention in enumerate(mentions):
        rows_of[mention].append(row)
    listed = {mention: look_up(mention, labeller.wordnet) for mention in rows_of}
    senses = list(dict.fromkeys(sense for each in listed.values() for sense in each.senses))
    contexts = softmax(labeller.axes.logits(labelling.coordinates))
    chances = np.zeros((len(mentions), len(senses)))
    for mention, candidates in listed.items():
        if not candidates.senses:
            continue
        columns = [senses.index(sense) for sense in candidates.senses]
        fits = glossary.fit(np.array(rows_of[mention]), candidates.senses)
        for row, fit in zip(rows_of[mention], fits, strict=True):
            chances[row, columns] = sense_probabilities(candidates, fit, contexts[row])
    return replace(glossary, senses=tuple(senses), chances=chances)


def _phrase_chances(glossary: Glossary, rows: Array, senses: Sequence[WordNetSense]) -> Array:
    """Give the (rows, senses) chances of a phrase's senses. Zero where the bare word fits better.

    Cars that "run on" hydrogen do not chatter.
    """
    fits = glossary.fit(rows, senses)
    chances = softmax(COSINE_WEIGHT * fits)
    if not glossary.senses:
        return chances
    of_bare_word = glossary.fit(rows, glossary.senses).max(1)
    is_the_phrase = fits.max(1) >= _PHRASE_FIT * of_bare_word
    return np.asarray(chances * is_the_phrase[:, None])


def _rivals(
    glossary: Glossary, rows: Array, sense: WordNetSense
) -> tuple[Sequence[WordNetSense], Array]:
    """List the senses of this one's word or phrase, with their (rows, senses) chances."""
    if glossary.chances is not None and sense in glossary.senses:
        return glossary.senses, glossary.chances[rows]
    senses = glossary.wordnet.senses(sense.lemma)
    return senses, _phrase_chances(glossary, rows, senses)


def support_for(glossary: Glossary, rows: Array, sense: WordNetSense) -> Array:
    """Measure how far each of some uses bears out a sense of the word or of a phrase, from 0 to 1.

    WordNet divides more finely than a dictionary does, so the senses that share its supersense
    count for half. Nearly all adjectives share one, and so do adverbs, so there it says nothing.
    """
    senses, chances = _rivals(glossary, rows, sense)
    own = chances[:, senses.index(sense)]
    if sense.pos not in ("noun", "verb"):
        return own
    is_akin = [other.supersense == sense.supersense for other in senses]
    return np.asarray((own + chances[:, is_akin].sum(1)) / 2)


def may_quote(glossary: Glossary, rows: Array, sense: WordNetSense) -> Array:
    """Mark the uses that bear a sense out and have no likelier one; or else the best one."""
    senses, chances = _rivals(glossary, rows, sense)
    support = support_for(glossary, rows, sense)
    is_sure = (chances.argmax(1) == senses.index(sense)) & (support >= LEAST_SUPPORT)
    return np.asarray(is_sure if is_sure.any() else support == support.max())


def best_gloss(glossary: Glossary, rows: Array) -> tuple[WordNetSense, float] | None:
    """Find the likeliest sense of some uses, and the share of them that bear it out."""
    if glossary.chances is None or not glossary.senses:
        return None
    best = glossary.senses[glossary.chances[rows].mean(0).argmax()]
    if glossary.fit(rows, [best]).mean() < _LEAST_FIT:
        return None
    return best, float(support_for(glossary, rows, best).mean())


def choose_glosses(glossary: Glossary, members: Sequence[Array]) -> list[WordNetSense | None]:
    """Give each card a WordNet sense, if its uses bear one out. No two cards get the same."""
    offers = []
    for number, rows in enumerate(members):
        offer = best_gloss(glossary, rows)
        if offer and offer[1] >= LEAST_SUPPORT:
            sense, support = offer
            offers.append((support * len(rows), number, sense))
    chosen: list[WordNetSense | None] = [None] * len(members)
    taken = set()
    for _, number, sense in sorted(offers, key=lambda offer: -offer[0]):
        if sense.synset not in taken:
            taken.add(sense.synset)
            chosen[number] = sense
    return chosen
