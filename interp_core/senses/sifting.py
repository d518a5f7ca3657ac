"""Drop the uses that the model reads as another word: "she leaves", where leaf was asked for."""

from dataclasses import replace

import numpy as np

from interp_core.corpora.query import Query
from interp_core.foundations.supersenses import pos_of
from interp_core.labelling.labeller import LabelSources, open_labeller
from interp_core.senses.encoding import Encoded
from interp_core.senses.evidence import label_uses


def sifted(encoded: Encoded, query: Query, labels: LabelSources) -> Encoded:
    """Keep the uses that are the query's word. If none seems to be, the model is not believed."""
    homographs = replace(query, dictionary=labels.dictionary).homographs()
    forms = {form for form, _ in homographs}
    doubtful = [row for row, use in enumerate(encoded.uses) if use.word.lower() in forms]
    if not (doubtful and labels.axes):
        return encoded
    labeller = open_labeller(labels)
    scores = label_uses(labeller, encoded.take(doubtful), query.lang).scores
    is_own = np.ones(len(encoded.uses), bool)
    for row, best in zip(doubtful, scores.argmax(1), strict=True):
        reading = (encoded.uses[row].word.lower(), pos_of(labeller.axes.labels[best]))
        is_own[row] = reading not in homographs
    return encoded.take(np.flatnonzero(is_own)) if is_own.any() else encoded
