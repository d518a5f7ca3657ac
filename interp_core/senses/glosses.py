"""Set a dictionary's senses against a word's uses, and choose the gloss that most bear out."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from interp_core.foundations.arrays import Array
from interp_core.foundations.use import Use
from interp_core.labelling.candidates import (
    COSINE_WEIGHT,
    Candidates,
    Mention,
    closeness,
    look_up,
    sense_probabilities,
)
from interp_core.labelling.labeller import Labeller, Labelling
from interp_core.mathematics.linear import softmax
from interp_core.senses.dictionaries.built_in import as_listed
from interp_core.senses.inventory import Inventory, ListedSense
from interp_core.senses.rule import Rule
from interp_core.text.matching import Matcher
from interp_core.text.normalisation import plain
from interp_core.text.resources import has_wordnet
from interp_core.wordnet.dictionary import WordNet, WordNetSense
from interp_core.wordnet.forms import forms_of, lemma_of
from interp_core.wordnet.translations import Translations

# `evaluate --study glosses` measures how many cards get a gloss, and how many glosses are true.
LEAST_SUPPORT = 0.43
"""What a gloss needs of `support`: from a card's uses on average, and from each example."""
_LEAST_FIT = 0.65
"""A wordnet may lack the uses' sense, and then even the likeliest of those listed lies far off."""
_PHRASE_FIT = 0.8  # of the fit of the bare word's best sense, which a phrase's gloss must reach


@dataclass(frozen=True, eq=False)
class Glossary:
    """The senses that a dictionary offers for some uses. Each array is (uses, senses)."""

    senses: Sequence[ListedSense]
    lemmas: Sequence[str]
    """That each sense is listed under."""
    phrases: Sequence[str | None]
    """The fixed phrase that each sense is of; None for the bare word's."""
    chances: Array
    """Among the senses of one phrase, or of the bare word. Zero where none may be the use's."""
    margins: Array
    """Above zero, a use lies near enough to a sense to have it."""

    def senses_of(self, phrase: str | None) -> Array:
        """List the columns of a phrase's senses; for None, of the bare word's."""
        return np.flatnonzero([each == phrase for each in self.phrases])

    def support(self, rows: Array, column: int) -> Array:
        """Measure how far each of some uses bears out a sense, from 0 to 1.

        WordNet divides more finely than a dictionary does, so the senses that share a supersense
        count for half. Nearly all adjectives share one, and so do adverbs: there it says nothing.
        """
        supersense = self.senses[column].supersense or ""
        own = self.chances[rows, column]
        if not supersense.startswith(("noun", "verb")):
            return np.asarray(own)
        rivals = self.senses_of(self.phrases[column])
        akin = [rival for rival in rivals if self.senses[rival].supersense == supersense]
        return np.asarray((own + self.chances[rows][:, akin].sum(1)) / 2)

    def may_quote(self, rows: Array, column: int) -> Array:
        """Mark the uses that bear a sense out and have no likelier one; or else the best one."""
        likeliest = self.chances[rows][:, self.senses_of(self.phrases[column])].max(1)
        support = self.support(rows, column)
        is_sure = (self.chances[rows, column] == likeliest) & (support >= LEAST_SUPPORT)
        return np.asarray(is_sure if is_sure.any() else support == support.max())

    def offer(self, rows: Array, phrase: str | None = None) -> int | None:
        """Give the column of some uses' likeliest sense, if they bear it out."""
        rivals = self.senses_of(phrase)
        if not len(rivals):
            return None
        best = int(rivals[self.chances[rows][:, rivals].mean(0).argmax()])
        is_near = self.margins[rows, best].mean() >= 0
        support = self.support(rows, best).sum() / (len(rows) + 1)  # a few uses must be surer
        return best if is_near and support >= LEAST_SUPPORT else None

    def choose(self, members: Sequence[Array], phrases: Sequence[str | None]) -> list[int | None]:
        """Give each card the sense that it is offered. No two get the same."""
        offers = []
        for number, (rows, phrase) in enumerate(zip(members, phrases, strict=True)):
            if (column := self.offer(rows, phrase)) is not None:
                offers.append((self.margins[rows, column].mean(), number, column))
        chosen: list[int | None] = [None] * len(members)
        taken = set()
        for _, number, column in sorted(offers, reverse=True):
            if self.senses[column].definition not in taken:
                taken.add(self.senses[column].definition)
                chosen[number] = column
        return chosen


@dataclass(frozen=True, eq=False)
class WordNetFit:
    """Where some uses lie among WordNet's senses, for a model that has them all fitted."""

    labeller: Labeller
    labelling: Labelling
    wordnet: WordNet

    def of(self, rows: Array, senses: Sequence[WordNetSense]) -> Array:
        """Measure how near each of some uses lies to each of any senses: (rows, senses)."""
        space = self.labeller.space
        assert space and self.labelling.embeddings is not None
        centroids = np.array([space.centroid(each, self.wordnet) for each in senses])
        to_centroids = self.labelling.embeddings[rows] @ centroids.T
        if self.labeller.glosses is None or self.labelling.as_glosses is None:
            return np.asarray(to_centroids)
        to_glosses = self.labelling.as_glosses[rows] @ self.labeller.glosses.directions(senses).T
        return closeness(to_centroids, to_glosses)

    def glossary(self, mentions: Sequence[Mention], phrases: Sequence[str]) -> Glossary:
        """Weigh the senses that each use may have, and those of some fixed phrases."""
        rows_of = defaultdict(list)
        for row, mention in enumerate(mentions):
            rows_of[mention].append(row)
        listed = {mention: look_up(mention, self.wordnet) for mention in rows_of}
        bare = list(dict.fromkeys(sense for each in listed.values() for sense in each.senses))
        of_phrases = [self.wordnet.senses(phrase.replace(" ", "_")) for phrase in phrases]
        senses = [*bare, *(sense for each in of_phrases for sense in each)]
        fits = np.zeros((len(mentions), len(senses)))
        if senses:
            fits = self.of(np.arange(len(mentions)), senses)

        contexts = softmax(self.labeller.axes.logits(self.labelling.coordinates))
        chances = np.zeros(fits.shape)
        for mention, candidates in listed.items():
            columns = [bare.index(sense) for sense in candidates.senses]
            for row in rows_of[mention] if columns else ():
                fit = fits[row, columns]
                chances[row, columns] = sense_probabilities(candidates, fit, contexts[row])

        margins = fits - _LEAST_FIT
        owners: list[str | None] = [None] * len(bare)
        for phrase, own in zip(phrases, of_phrases, strict=True):
            span = slice(len(owners), len(owners) + len(own))
            owners += [phrase] * len(own)
            # Cars that "run on" hydrogen do not chatter: the bare word fits them better.
            of_bare_word = fits[:, : len(bare)].max(1, initial=0)
            is_the_phrase = fits[:, span].max(1) >= _PHRASE_FIT * of_bare_word
            chances[:, span] = softmax(COSINE_WEIGHT * fits[:, span]) * is_the_phrase[:, None]
            margins[:, span] = 0
        described = [as_listed(sense, mentions[0].lang, self.wordnet) for sense in senses]
        translated = self._translated_lemmas(listed, rows_of)
        lemmas = [translated.get(sense, sense.lemma.replace("_", " ")) for sense in senses]
        return Glossary(described, lemmas, owners, chances, margins)

    def _translated_lemmas(
        self, listed: Mapping[Mention, Candidates], rows_of: Mapping[Mention, Sequence[int]]
    ) -> dict[WordNetSense, str]:
        """Outside English, give each sense's lemma in the uses' language: batalla, not battle."""
        counts = defaultdict[WordNetSense, Counter[str]](Counter)
        for mention, candidates in listed.items():
            if has_wordnet(mention.lang):
                continue
            translations = Translations(mention.lang, self.wordnet)
            for sense in candidates.senses:
                lemma = translations.lemma_naming(sense.synset, mention.word)
                counts[sense][lemma] += len(rows_of[mention])
        return {sense: max(sorted(own), key=own.__getitem__) for sense, own in counts.items()}


def _offered(inventory: Inventory, lemma: str, lang: str) -> dict[ListedSense, str]:
    """Pair each of a lemma's defined senses with the lemma."""
    defined = (sense for sense in inventory.senses_of(lemma, lang) if sense.definition)
    return {replace(each, defined_by=each.defined_by or inventory.name): lemma for each in defined}


def _lemmas_of(
    forms: Sequence[str], inventory: Inventory, lang: str, wordnet: WordNet | None
) -> dict[str, str]:
    """Give each form its headword. Among uses of "contar", "cuenta" is the verb."""
    own = {}
    for form in dict.fromkeys(forms):
        spellings = (lemma_of(plain(form), lang, wordnet), plain(form))
        own[form] = next((each for each in spellings if inventory.senses_of(each, lang)), "")
    counts = Counter(own[form] for form in sorted(forms) if own[form])
    if not counts:
        return own
    commonest, count = counts.most_common(1)[0]
    is_its_form = Matcher(forms_of(commonest, lang, wordnet), lang).is_form
    takes_the_unlisted = count > len(forms) / 2
    return {
        form: commonest if is_its_form(form) or (takes_the_unlisted and not lemma) else lemma
        for form, lemma in own.items()
    }


def read_glossary(
    inventory: Inventory,
    forms: Sequence[str],
    phrases: Sequence[str],
    *,
    lang: str,
    wordnet: WordNet | None,
    rule: Rule,
    cosines_to: Callable[[Sequence[Use]], Array],
) -> Glossary:
    """Weigh any inventory's senses, by reading each definition as one more use of its word.

    `forms` has each use's word, and `cosines_to` compares those uses with any others.
    """
    lemma_of_form = _lemmas_of(forms, inventory, lang, wordnet)
    of_lemma = {lemma: _offered(inventory, lemma, lang) for lemma in lemma_of_form.values()}
    offered = {form: of_lemma[lemma] for form, lemma in lemma_of_form.items()}
    lemmas = {sense: lemma for each in offered.values() for sense, lemma in each.items()}
    owners: list[str | None] = [None] * len(lemmas)
    for phrase in phrases:
        own = _offered(inventory, phrase, lang)
        lemmas |= own
        owners += [phrase] * (len(lemmas) - len(owners))
    senses = list(lemmas)
    if not senses:
        return Glossary([], [], [], np.zeros((len(forms), 0)), np.zeros((len(forms), 0)))

    cosines = cosines_to([Use.of_definition(lemmas[sense], sense.definition) for sense in senses])
    logits = rule.sense_logits(cosines, np.array([sense.count for sense in senses]))
    is_listed = np.array([[sense in offered[form] for sense in senses] for form in forms])
    chances = softmax(np.where(is_listed, logits, -1e9)) * is_listed
    for phrase in phrases:
        is_own = np.array([owner == phrase for owner in owners])
        against_the_word = softmax(np.where(is_listed | is_own, logits, -1e9))
        chances[:, is_own] = against_the_word[:, is_own]
    return Glossary(senses, list(lemmas.values()), owners, chances, rule.definition_logits(cosines))
