"""The second step: gather what the model and the dictionary say of each use."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial

from interp_core.encoders.models import Model
from interp_core.encoders.runtimes import load_encoder
from interp_core.foundations.arrays import Array
from interp_core.foundations.assets import Asset
from interp_core.foundations.passages import Passage, Target
from interp_core.foundations.use import Use
from interp_core.labelling.axes import pool
from interp_core.labelling.candidates import Mention
from interp_core.labelling.labeller import open_dictionary, open_labeller
from interp_core.mathematics.linear import softmax, unit
from interp_core.senses.collocates import Collocates
from interp_core.senses.encoding import MEANING_LAYERS, Encoded, meanings
from interp_core.senses.glosses import Glossary, consult_dictionary
from interp_core.senses.phrases import find_phrases
from interp_core.senses.request import SenseRequest
from interp_core.senses.substitutes import Substitutes, rank_substitutes
from interp_core.text.segmentation import is_wordlike, word_spans
from interp_core.wordnet.dictionary import WordNetSense
from interp_core.wordnet.function_words import function_words

_BACKGROUND_SENTENCES = 40  # enough other words for a mean and a spread
_BACKGROUND_REACH = 120  # characters on either side of a use


@dataclass(frozen=True, eq=False, kw_only=True)
class Evidence:
    """What is known of a word's uses. Each array and each list has a row for each use."""

    uses: Sequence[Use]
    lang: str
    meanings: Array
    """(uses, width), of unit length. Their cosines mean the same for every word."""
    substitutes: Substitutes | None
    collocates: Collocates
    supersenses: list[str | None]
    wordnet_keys: list[str | None]
    phrases: list[tuple[WordNetSense, ...]]
    by_context: Array | None = None
    """(uses, supersenses): probabilities, without the dictionary."""
    scores: Array | None = None
    """(uses, supersenses): probabilities, with it."""
    glossary: Glossary | None = None


def gather_evidence(request: SenseRequest, encoded: Encoded, lang: str) -> Evidence:
    """Ask the model's heads and the dictionary about each use."""
    uses = encoded.uses
    wordnet = open_dictionary(request.labels)
    evidence = Evidence(
        uses=uses,
        lang=lang,
        meanings=_comparable_meanings(request.model, encoded, lang),
        substitutes=rank_substitutes(request.model, encoded, lang),
        collocates=Collocates.of(uses, lang, function_words(lang, wordnet)),
        supersenses=[None] * len(uses),
        wordnet_keys=[None] * len(uses),
        phrases=[()] * len(uses),
    )
    if wordnet and lang == "en":
        content = request.labels.content
        literal = frozenset(content.info.get("literal_phrases", ()) if content else ())
        evidence = replace(evidence, phrases=find_phrases(uses, wordnet, literal))
    return _with_labels(evidence, request, encoded) if request.labels.axes else evidence


def _with_labels(evidence: Evidence, request: SenseRequest, encoded: Encoded) -> Evidence:
    labeller = open_labeller(request.labels)
    mentions = [
        Mention.of(use.text, Target(use.start, use.end), evidence.lang) for use in evidence.uses
    ]
    labelling = labeller.label(partial(pool, encoded.vectors), mentions)
    by_branch = None
    if request.branch and encoded.sense_vectors is not None:
        by_branch = unit(encoded.sense_vectors @ _way_to_glosses(request.branch))
    return replace(
        evidence,
        supersenses=[labeller.axes.labels[best] for best in labelling.scores.argmax(1)],
        wordnet_keys=labelling.sense_keys,
        by_context=softmax(labeller.axes.logits(labelling.coordinates)),
        scores=labelling.scores,
        glossary=consult_dictionary(labeller, labelling, mentions, by_branch),
    )


@lru_cache(maxsize=3)
def _way_to_glosses(branch: Asset) -> Array:
    return branch.arrays()["to_gloss"].astype("f4")


def _comparable_meanings(model: Model, encoded: Encoded, lang: str) -> Array:
    """A branch has learned its scale. A bare model's comes from the sentences' other words."""
    own = meanings(encoded).astype("f4")
    if encoded.sense_vectors is not None:
        return unit(own)
    first = tuple((use.text, use.start, use.end) for use in encoded.uses[:_BACKGROUND_SENTENCES])
    others = pool(_other_words(model, first, lang), MEANING_LAYERS)
    return unit((own - others.mean(0)) / (others.std(0) + 1e-6))


@lru_cache(maxsize=4)
def _other_words(model: Model, places: tuple[tuple[str, int, int], ...], lang: str) -> Array:
    passages = []
    for sentence, start, end in places:
        text = sentence[max(0, start - _BACKGROUND_REACH) : end + _BACKGROUND_REACH]
        spans = [span for span in word_spans(text, lang) if is_wordlike(text[slice(*span)])]
        others = [span for span in spans if text[slice(*span)] != sentence[start:end]]
        targets = tuple(Target(*span) for span in others or [(0, len(text))])
        passages.append(Passage(text, targets))
    return load_encoder(model).encode(passages)
