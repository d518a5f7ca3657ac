"""Real words against their tags in SemCor, so that a fall in quality is noticed.

No branch was trained on these words. A sense here is all that shares a supersense.
"""

from functools import cache

import numpy as np
import pytest

from interp_core.foundations.downloads.nltk_data import fetch_data_sets
from interp_core.foundations.use import Use
from interp_core.frontends.resolve import sense_model
from interp_core.mathematics.agreement import b_cubed
from interp_core.wordnet.semcor import read_semcor

pytestmark = pytest.mark.real

WORDS = ("board", "foot", "ground", "paper", "window", "rule")
USES = 50
BASELINES = {"bert-base-uncased": 0.87, "xlm-roberta-base": 0.87}  # mean B-cubed
LEEWAY = 0.03  # 8-bit sums differ a little between processors


@cache
def tagged_uses():
    found = {word: [] for word in WORDS}
    for passage in read_semcor(fetch_data_sets(["semcor"])["semcor"], 186):
        for target in passage.targets:
            if target.lemma in found:
                use = Use(passage.text, target.start, target.end)
                found[target.lemma].append((use, target.labels[0]))
    return [tuple(zip(*pairs[:USES], strict=True)) for pairs in found.values()]


@pytest.mark.parametrize("model", BASELINES)
def test_senses_are_as_good_as_they_were(model):
    request = sense_model([], model)
    scores = []
    of_one_sense = []
    for uses, labels in tagged_uses():
        found = request.divide(request.analyse(request.reader.encode(uses), "en"), None).assignment
        scores.append(b_cubed(labels, found))
        of_one_sense.append(b_cubed(labels, [0] * len(labels)))
    assert np.mean(scores) >= BASELINES[model] - LEEWAY
    assert np.mean(scores) > np.mean(of_one_sense) + 0.1


def test_the_branch_leaves_the_models_own_layers_untouched():
    request = sense_model([], "bert-base-uncased")
    uses, _ = tagged_uses()[0]
    branched = request.reader.encode(uses)
    bare = request.without_branch().reader.encode(uses)
    assert np.array_equal(branched.vectors, bare.vectors)
    assert (branched.sense_vectors.shape, bare.sense_vectors) == ((len(uses), 768), None)
