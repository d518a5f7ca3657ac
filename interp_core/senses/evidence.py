"""The second step: gather what the model and the dictionary say of each use."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from interp_core.foundations.arrays import Array
from interp_core.foundations.passages import Target
from interp_core.foundations.supersenses import PARTS_OF_SPEECH
from interp_core.foundations.use import Use
from interp_core.labelling.axes import pool
from interp_core.labelling.candidates import POS_OF_LABEL, Mention
from interp_core.labelling.labeller import (
    Labeller,
    Labelling,
    LabelSources,
    open_dictionary,
    open_labeller,
)
from interp_core.mathematics.clustering import members_of
from interp_core.mathematics.linear import softmax, unit
from interp_core.senses.collocates import Collocates
from interp_core.senses.dictionaries.built_in import WordNetInventory
from interp_core.senses.encoding import Encoded, UseReader
from interp_core.senses.glosses import Glossary, WordNetFit, read_glossary
from interp_core.senses.inventory import Inventory
from interp_core.senses.phrases import find_phrases
from interp_core.senses.rule import Rule
from interp_core.senses.substitutes import Substitutes, rank_substitutes
from interp_core.text.resources import has_wordnet
from interp_core.wordnet.dictionary import WordNet
from interp_core.wordnet.function_words import function_words

_LEAST_SPREAD = 0.05  # below it the uses are near copies, and their differences are noise
_MOST_SHARED = 0.35  # of a bare model's likeness, the part that may come from being the same word


@dataclass(frozen=True, eq=False, kw_only=True)
class Evidence:
    """What is known of a word's uses. Each array and each list has a row for each use."""

    uses: Sequence[Use]
    lang: str
    wordnet: WordNet | None
    meanings: Array
    """(uses, width), of unit length. Their cosines mean the same for every word."""
    has_branch: bool
    substitutes: Substitutes | None
    collocates: Collocates
    phrases: list[str | None]
    """The fixed phrase that each use is part of."""
    supersenses: list[str | None]
    wordnet_keys: list[str | None]
    by_context: Array | None = None
    """(uses, supersenses): probabilities, without the dictionary."""
    scores: Array | None = None
    """(uses, supersenses): probabilities, with it."""
    wordnet_fit: WordNetFit | None = None
    glossary: Glossary | None = None

    def views(self) -> dict[str, Array]:
        """Give each way of looking at the uses, as rows whose dot products are at most 1."""
        views = {"meaning": self.meanings if self.has_branch else _less_of_the_word(self.meanings)}
        if self.substitutes:
            views["substitutes"] = unit(self.substitutes.weights)
        if self.scores is not None:
            views["part of speech"] = self.scores @ members_of(POS_OF_LABEL).T
            views["supersense"] = self.scores
        if self.glossary:
            views["WordNet sense"] = self.glossary.chances[:, self.glossary.senses_of(None)]
        return views


def _less_of_the_word(rows: Array) -> Array:
    """Shorten the mean of unit rows. Models differ in how much of the word itself they keep."""
    mean = rows.mean(0)
    shared = float(mean @ mean)
    if not _MOST_SHARED < shared < 1 - _LEAST_SPREAD:
        return rows
    wanted = (1 - shared) * _MOST_SHARED / (1 - _MOST_SHARED)
    return unit(rows - mean + mean * (wanted / shared) ** 0.5)


def _stated(use: Use) -> str | None:
    return use.pos if use.pos in PARTS_OF_SPEECH else None


def _mentions(uses: Sequence[Use], lang: str) -> list[Mention]:
    return [
        Mention.of(use.text, Target(use.start, use.end, pos=_stated(use)), lang) for use in uses
    ]


def label_uses(labeller: Labeller, encoded: Encoded, lang: str) -> Labelling:
    """Give each use its supersenses' scores and its WordNet sense."""
    pooled = partial(pool, encoded.vectors)
    return labeller.label(pooled, _mentions(encoded.uses, lang), encoded.sense_vectors)


def phrases_of(uses: Sequence[Use], lang: str, labels: LabelSources) -> list[str | None]:
    """Give each use the fixed phrase that it is part of, where a dictionary lists any."""
    wordnet = open_dictionary(labels)
    if not (wordnet and has_wordnet(lang)):
        return [None] * len(uses)
    literal = labels.content.info.get("literal_phrases", ()) if labels.content else ()
    return find_phrases(uses, wordnet, frozenset(literal))


def gather_evidence(
    encoded: Encoded, lang: str, reader: UseReader, labels: LabelSources
) -> Evidence:
    """Ask the model's heads and WordNet about each use."""
    uses = encoded.uses
    wordnet = open_dictionary(labels)
    evidence = Evidence(
        uses=uses,
        lang=lang,
        wordnet=wordnet,
        meanings=reader.comparable(encoded, uses),
        has_branch=reader.branch is not None,
        substitutes=rank_substitutes(reader.model, encoded, lang),
        collocates=Collocates.of(uses, lang, function_words(lang, wordnet)),
        phrases=phrases_of(uses, lang, labels),
        supersenses=[None] * len(uses),
        wordnet_keys=[None] * len(uses),
    )
    if not labels.axes:
        return evidence
    labeller = open_labeller(labels)
    labelling = label_uses(labeller, encoded, lang)
    return replace(
        evidence,
        supersenses=[labeller.axes.labels[best] for best in labelling.scores.argmax(1)],
        wordnet_keys=labelling.sense_keys,
        by_context=softmax(labeller.axes.logits(labelling.coordinates)),
        scores=labelling.scores,
        wordnet_fit=WordNetFit(labeller, labelling, wordnet)
        if wordnet and labeller.space
        else None,
    )


def with_glossary(
    evidence: Evidence, reference: Inventory, reader: UseReader, rule: Rule
) -> Evidence:
    """Add how each use stands to the senses of the reference dictionary."""
    uses = evidence.uses
    phrases = sorted(set(filter(None, evidence.phrases)))
    if evidence.wordnet_fit and isinstance(reference, WordNetInventory):
        glossary = evidence.wordnet_fit.glossary(_mentions(uses, evidence.lang), phrases)
        return replace(evidence, glossary=glossary)

    def cosines_to(definitions: Sequence[Use]) -> Array:
        rows = reader.comparable(reader.encode_again(definitions), uses)
        return np.asarray(evidence.meanings @ rows.T)

    glossary = read_glossary(
        reference,
        [use.word for use in uses],
        phrases,
        lang=evidence.lang,
        wordnet=evidence.wordnet,
        rule=rule,
        cosines_to=cosines_to,
    )
    if not (glossary.senses and isinstance(reference, WordNetInventory)):
        return replace(evidence, glossary=glossary)
    likeliest = (glossary.senses[best].wordnet_key for best in glossary.chances.argmax(1))
    keys = [key if any(row) else None for key, row in zip(likeliest, glossary.chances, strict=True)]
    return replace(evidence, glossary=glossary, wordnet_keys=keys)
