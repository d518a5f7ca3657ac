"""Drop the uses that the model reads as another word: "she leaves", where leaf was asked for."""

from functools import partial

import numpy as np

from interp_core.corpora.query import Query
from interp_core.foundations.arrays import Array
from interp_core.foundations.passages import Target
from interp_core.foundations.supersenses import pos_of
from interp_core.labelling.axes import pool
from interp_core.labelling.candidates import Mention
from interp_core.labelling.labeller import open_labeller
from interp_core.senses.encoding import Encoded
from interp_core.senses.request import SenseRequest


def own_rows(request: SenseRequest, encoded: Encoded, query: Query) -> Array:
    """List the rows that are the query's word. If none seems to be, the model is not believed."""
    homographs = query.homographs()
    forms = {form for form, _ in homographs}
    doubtful = [row for row, use in enumerate(encoded.uses) if use.word.lower() in forms]
    is_own = np.ones(len(encoded.uses), bool)
    if doubtful and request.labels.axes:
        labeller = open_labeller(request.labels)
        in_doubt = encoded.take(doubtful)
        uses = in_doubt.uses
        mentions = [Mention.of(use.text, Target(use.start, use.end), "en") for use in uses]
        pooled = partial(pool, in_doubt.vectors)
        scores = labeller.label(pooled, mentions, in_doubt.sense_vectors).scores
        parts = [pos_of(labeller.axes.labels[best]) for best in scores.argmax(1)]
        pairs = zip(uses, parts, strict=True)
        is_own[doubtful] = [(use.word.lower(), pos) not in homographs for use, pos in pairs]
    return np.flatnonzero(is_own | ~is_own.any())


def sifted(request: SenseRequest, encoded: Encoded, query: Query) -> Encoded:
    """The same uses, less those that are another word."""
    rows = own_rows(request, encoded, query)
    return encoded if len(rows) == len(encoded.uses) else encoded.take(rows)
