"""The words that the model would put in each use's place."""

from dataclasses import dataclass, replace

import numpy as np

from interp_core.encoders.models import Model
from interp_core.encoders.substitutes import load_substituter, script_of
from interp_core.foundations.arrays import Array
from interp_core.senses.encoding import Encoded

_RANK_OFFSET = 5  # keeps the first few ranks from outweighing all the rest


def _weight(rank: float) -> float:
    return float((rank + _RANK_OFFSET) ** -0.5)


@dataclass(frozen=True, eq=False)
class Substitutes:
    """Lemmas stand for forms, so that inflection makes no sense."""

    words: list[str]
    weights: Array
    """(uses, words), falling with a word's rank; 0 where it is not among the likeliest."""

    def share_among_best(self, count: int, rows: Array) -> Array:
        """For each word, the share of these uses that have it among their likeliest `count`."""
        return np.asarray((self.weights[rows] > _weight(count - 0.5)).mean(0))


def _by_rank(columns: Array, n_words: int) -> Array:
    """Turn each use's words, the likeliest first, into (uses, words) weights."""
    weights = np.zeros((len(columns), n_words), np.float32)
    rows = np.arange(len(columns))
    for rank in reversed(range(columns.shape[1])):
        weights[rows, columns[:, rank]] = _weight(rank)
    return weights


def rank_substitutes(model: Model, encoded: Encoded, lang: str) -> Substitutes | None:
    """Ask the model's language-model head, if it has one. The word itself is left out."""
    script = script_of(encoded.uses[0].word)
    head = load_substituter(replace(model, runtime="float32"), lang, script)
    if head is None:
        return None
    readings = (encoded.vectors[:, -1], encoded.masked_vectors)
    ranked = np.array([head.rank(states) for states in readings if states is not None])
    used, columns = np.unique(ranked, return_inverse=True)
    weights = np.mean([_by_rank(each, len(used)) for each in columns.reshape(ranked.shape)], 0)

    words = [head.lemmas[number] for number in used]
    forms = {use.word.lower() for use in encoded.uses}
    own = forms | {head.lemma_of[form].lower() for form in forms & head.lemma_of.keys()}
    weights[:, [word.lower() in own for word in words]] = 0
    return Substitutes(words, weights)
