"""Real words against their tags, so that a fall in quality is noticed.

No branch was trained on these words. In SemCor, a sense is all that shares a supersense.
"""

from functools import cache
from pathlib import Path

import numpy as np
import pytest

import interp_core
from interp_core.foundations import choices
from interp_core.foundations.downloads.nltk_data import fetch_data_sets
from interp_core.foundations.use import Use
from interp_core.frontends.resolve import sense_model
from interp_core.mathematics.agreement import b_cubed
from interp_core.wordnet.semcor import read_semcor

pytestmark = pytest.mark.real

WORDS = ("board", "foot", "ground", "paper", "window", "rule")
USES = 50
BASELINES = {"bert-base-uncased": 0.87, "xlm-roberta-base": 0.87}  # mean B-cubed
FEWEST_RIGHT = 26  # of 30; the worst word has 27, and 8-bit sums may cost one more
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


def german_senses(word):
    blocks = Path(__file__).with_name("german_homonyms.txt").read_text("utf-8").split("\n\n")
    return [set(block.splitlines()[1:]) for block in blocks if block.startswith(f"{word}:")]


def test_plain_german_homonyms_get_their_two_cards_by_default(home):
    (home / choices.FILE_NAME).unlink()
    for word in ("Maus", "Bank", "Schloss", "Gericht"):
        first, second = german_senses(word)
        assert len(first) == len(second) == 15
        found = interp_core.word_map(word, corpus=sorted(first | second))
        assert found.model == "xlm-roberta-large"
        gold = [use.text in first for use in found.contexts]
        assert len(found.clustering().clusters) == 2, word
        agreeing = np.equal(gold, found.clustering().assignment).sum()
        assert max(agreeing, 30 - agreeing) >= FEWEST_RIGHT, word


def test_examples_sort_german_uses_no_worse_than_the_nearest_example():
    model = interp_core.SenseModel.load("xlm-roberta-base", lang="de")
    right = nearest_right = 0
    for word in ("Maus", "Bank", "Schloss", "Gericht"):
        uses = [
            {
                "text": text,
                "start": text.index(word),
                "end": text.index(word) + len(word),
                "sense": name,
            }
            for name, texts in zip("ab", german_senses(word), strict=True)
            for text in sorted(texts)
        ]
        examples = uses[::5]
        others = [use for use in uses if use not in examples]
        gold = np.array([use["sense"] for use in others])
        right += np.sum(gold == [each.sense for each in model.assign(others, examples)])
        nearest = (model.embed(others) @ model.embed(examples).T).argmax(1)
        nearest_right += np.sum(gold == [examples[row]["sense"] for row in nearest])
    assert right >= nearest_right > 0.7 * 96


def test_the_branch_leaves_the_models_own_layers_untouched():
    request = sense_model([], "bert-base-uncased")
    uses, _ = tagged_uses()[0]
    branched = request.reader.encode(uses)
    bare = request.without_branch().reader.encode(uses)
    assert np.array_equal(branched.vectors, bare.vectors)
    assert (branched.sense_vectors.shape, bare.sense_vectors) == ((len(uses), 768), None)
