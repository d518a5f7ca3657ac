"""The second step: gather what the model and the dictionary say of each use."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from interp_core.foundations.arrays import Array
from interp_core.foundations.passages import Target
from interp_core.foundations.use import Use
from interp_core.labelling.axes import pool
from interp_core.labelling.candidates import Mention
from interp_core.labelling.labeller import open_dictionary, open_labeller
from interp_core.mathematics.linear import softmax
from interp_core.senses.background import comparable_meanings
from interp_core.senses.collocates import Collocates
from interp_core.senses.encoding import Encoded
from interp_core.senses.glosses import Glossary, consult_dictionary
from interp_core.senses.phrases import find_phrases, is_idiom
from interp_core.senses.request import SenseRequest
from interp_core.senses.substitutes import Substitutes, rank_substitutes
from interp_core.wordnet.dictionary import WordNetSense
from interp_core.wordnet.function_words import function_words


@dataclass(frozen=True, eq=False, kw_only=True)
class Evidence:
    """What is known of a word's uses. Each array and each list has a row for each use."""

    uses: Sequence[Use]
    lang: str
    meanings: Array
    """(uses, width), of unit length. Their cosines mean the same for every word."""
    has_branch: bool
    substitutes: Substitutes | None
    collocates: Collocates
    function_words: frozenset[str]
    supersenses: list[str | None]
    wordnet_keys: list[str | None]
    phrases: list[tuple[WordNetSense, ...]]
    idioms: frozenset[str] = frozenset()
    """The lemmas of those phrases that mean what none of their words does."""
    by_context: Array | None = None
    """(uses, supersenses): probabilities, without the dictionary."""
    scores: Array | None = None
    """(uses, supersenses): probabilities, with it."""
    glossary: Glossary | None = None


def gather_evidence(request: SenseRequest, encoded: Encoded, lang: str) -> Evidence:
    """Ask the model's heads and the dictionary about each use."""
    uses = encoded.uses
    wordnet = open_dictionary(request.labels)
    little_words = function_words(lang, wordnet)
    evidence = Evidence(
        uses=uses,
        lang=lang,
        meanings=comparable_meanings(request, encoded, lang),
        has_branch=request.branch is not None,
        substitutes=rank_substitutes(request.model, encoded, lang),
        collocates=Collocates.of(uses, lang, little_words),
        function_words=little_words,
        supersenses=[None] * len(uses),
        wordnet_keys=[None] * len(uses),
        phrases=[()] * len(uses),
    )
    if wordnet and lang == "en":
        content = request.labels.content
        literal = frozenset(content.info.get("literal_phrases", ()) if content else ())
        phrases = find_phrases(uses, wordnet, literal)
        firsts = {senses[0] for senses in phrases if senses}
        idioms = frozenset(sense.lemma for sense in firsts if is_idiom(sense, wordnet))
        evidence = replace(evidence, phrases=phrases, idioms=idioms)
    return _with_labels(evidence, request, encoded) if request.labels.axes else evidence


def _with_labels(evidence: Evidence, request: SenseRequest, encoded: Encoded) -> Evidence:
    labeller = open_labeller(request.labels)
    mentions = [
        Mention.of(use.text, Target(use.start, use.end), evidence.lang) for use in evidence.uses
    ]
    labelling = labeller.label(partial(pool, encoded.vectors), mentions, encoded.sense_vectors)
    return replace(
        evidence,
        supersenses=[labeller.axes.labels[best] for best in labelling.scores.argmax(1)],
        wordnet_keys=labelling.sense_keys,
        by_context=softmax(labeller.axes.logits(labelling.coordinates)),
        scores=labelling.scores,
        glossary=consult_dictionary(labeller, labelling, mentions),
    )
