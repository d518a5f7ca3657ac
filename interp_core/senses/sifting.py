"""Drop the uses that the model reads as another word: "she leaves", where leaf was asked for."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from interp_core.corpora.query import Query, WordNotFoundError
from interp_core.foundations.arrays import Array
from interp_core.foundations.supersenses import PARTS_OF_SPEECH, pos_of
from interp_core.foundations.use import Use
from interp_core.labelling.axes import pool
from interp_core.labelling.candidates import POS_OF_LABEL, Mention, look_up
from interp_core.labelling.labeller import Labeller, LabelSources, open_labeller
from interp_core.mathematics.linear import softmax
from interp_core.senses.encoding import Encoded
from interp_core.senses.evidence import label_uses
from interp_core.text.tagger import pos_at

_IS_OF_POS = POS_OF_LABEL[:, None] == np.array(PARTS_OF_SPEECH)
# A verb's participle is often read as an adjective, and is a use of the verb all the same.
_MAY_STAND_FOR = {"verb": ("verb", "adj"), "adj": ("adj", "adv")}


def _parts_of_speech(encoded: Encoded, labeller: Labeller | None, lang: str) -> list[str | None]:
    """These are the very ones that a map shows: a use's is decided once, by its label."""
    if labeller is None:
        return [pos_at(use.text, use.start, use.end) for use in encoded.uses]
    scores = label_uses(labeller, encoded, lang).scores
    return [pos_of(labeller.axes.labels[best]) for best in scores.argmax(1)]


def _is_english_word(encoded: Encoded, query: Query, labeller: Labeller) -> Array:
    """WordNet says in which parts of speech a form is another word."""
    homographs = query.homographs()
    forms = {form for form, _ in homographs}
    is_own = np.ones(len(encoded.uses), bool)
    doubtful = [row for row, use in enumerate(encoded.uses) if use.word.lower() in forms]
    if doubtful:
        found = _parts_of_speech(encoded.take(doubtful), labeller, query.lang)
        for row, pos in zip(doubtful, found, strict=True):
            is_own[row] = (encoded.uses[row].word.lower(), pos) not in homographs
    return is_own


def _is_foreign_word(encoded: Encoded, query: Query, labeller: Labeller) -> Array:
    """A form that another word has too must have the part of speech of the word's other uses."""
    is_doubtful = np.array(query.are_shared(encoded.uses))
    if not is_doubtful.any():
        return ~is_doubtful
    coordinates = labeller.axes.transform(pool(encoded.vectors, labeller.axes.layers))
    chances = softmax(labeller.axes.logits(coordinates)) @ _IS_OF_POS
    votes = chances[~is_doubtful].sum(0)
    if labeller.wordnet:  # it speaks as one more use, which decides where there is no other
        listed = look_up(Mention(query.words[0], query.lang, query.words[0]), labeller.wordnet)
        votes += listed.by_label(listed.shares) @ _IS_OF_POS
    if not votes.any():
        return np.ones(len(is_doubtful), bool)
    own = PARTS_OF_SPEECH[votes.argmax()]
    is_fitting = np.isin(PARTS_OF_SPEECH, _MAY_STAND_FOR.get(own, own))
    return np.asarray(~is_doubtful | (chances[:, is_fitting].sum(1) > 0.5))


def may_be_sifted(uses: Sequence[Use], query: Query) -> Array:
    """Mark the uses that may turn out to be another word. The others need no label."""
    homographs = {form for form, _ in query.homographs()}
    is_homograph = np.array([use.word.lower() in homographs for use in uses], bool)
    lacks_lemma = np.array([not use.lemma for use in uses], bool)
    is_shared = lacks_lemma & (is_homograph | np.array(query.are_shared(uses), bool))
    is_untagged = np.array([use.pos is None for use in uses], bool)
    return np.asarray(is_shared | (is_untagged & bool(query.drawing.pos)))


def sifted(encoded: Encoded, query: Query, labels: LabelSources) -> Encoded:
    """Keep the uses that are the query's word, in its part of speech.

    What a corpus's own tags have decided stands. If no use seems to be the word, all are kept.
    """
    query = replace(query, dictionary=labels.dictionary)
    is_open = may_be_sifted(encoded.uses, query)
    if not is_open.any():
        return encoded
    labeller = open_labeller(labels) if labels.axes else None
    is_kept = np.ones(len(is_open), bool)
    if labeller:
        is_kept &= _is_english_word(encoded, query, labeller)
        is_kept &= _is_foreign_word(encoded, query, labeller)
    is_kept |= np.array([bool(use.lemma) for use in encoded.uses]) | (not is_kept.any())
    if query.drawing.pos:
        is_untagged = np.array([use.pos is None for use in encoded.uses])
        found = np.array(_parts_of_speech(encoded, labeller, query.lang))
        is_kept &= ~is_untagged | (found == query.drawing.pos)
    if not is_kept.any():
        raise WordNotFoundError(
            f"No use of '{query.text}' that was read is a {query.drawing.pos}. Choose another part "
            "of speech."
        )
    return encoded if is_kept.all() else encoded.take(np.flatnonzero(is_kept))
