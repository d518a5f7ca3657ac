"""Fit the named axes: the paper's two bases, the calibrated one, and the content-word head."""

from collections import Counter
from dataclasses import asdict
from functools import partial

import numpy as np

from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.progress import Progress
from interp_core.foundations.supersenses import SUPERSENSES
from interp_core.labelling.axes import CALIBRATED, SPARSE, Axes, upper_layers
from interp_core.labelling.classifier import fit_classifier, shares, sharpened
from interp_core.labelling.multiwords import find_multiwords
from interp_core.mathematics.hellinger import fit_hellinger
from interp_core.mathematics.logistic import fit_sharpness
from interp_core.research.fitting.recipe import HellingerRecipe
from interp_core.research.fitting.training import Training, in_batches
from interp_core.text.segmentation import word_spans
from interp_core.wordnet.semcor import has_function_words

# These, and the choice of layers, did best on held-out documents.
_DECAY = 3e-6
_CONTENT_DECAY = 1e-5


def fit_paper_basis(training: Training, name: str, recipe: HellingerRecipe) -> Axes:
    """Fit Ficsor and Berend's basis, over dense vectors or over sparse codes."""
    classes = training.classes()
    layers = training.paper_layers
    coder = None
    batches = partial(training.batches, layers)
    if name == SPARSE:
        coder, codes = training.sparse_codes(recipe.n_components, recipe.penalty)
        batches = partial(in_batches, codes)
    training.report(Progress(f"Fitting {name}"))
    mapping = fit_hellinger(batches, classes, len(SUPERSENSES), recipe.steps)
    coordinates = np.concatenate([mapping.transform(batch) for batch in batches()])
    spread = float(coordinates.std())
    sharpness = fit_sharpness(coordinates[::7] / spread, classes[::7]) / spread
    info = {"steps": asdict(recipe.steps)}
    priors = shares(classes, len(SUPERSENSES))
    return Axes(name, training.model, SUPERSENSES, layers, mapping, priors, sharpness, coder, info)


def fit_calibrated(training: Training) -> Axes:
    """Fit the logistic axes that the product labels with.

    Trained on most documents; the others set the temperature.
    """
    classes = training.classes(relabel_names=True)
    layers = upper_layers(training.store.n_layers)
    held_out = training.is_held_out[training.is_labelled]
    vectors = training.vectors(layers, training.is_labelled & ~training.is_held_out)
    mapping = fit_classifier(vectors, classes[~held_out], len(SUPERSENSES), _DECAY, training.report)
    logits = mapping.transform(
        training.vectors(layers, training.is_labelled & training.is_held_out)
    )
    info = {
        "training_data": training.description | {"names": "relabelled"},
        "held_out_accuracy": round(float((logits.argmax(1) == classes[held_out]).mean()), 4),
    }
    mapping = sharpened(mapping, fit_sharpness(logits, classes[held_out]))
    priors = shares(classes, len(SUPERSENSES))
    return Axes(CALIBRATED, training.model, SUPERSENSES, layers, mapping, priors, info=info)


def fit_content_head(training: Training) -> Axes:
    """Tells the words that SemCor tags from those that it leaves untagged."""
    layers = upper_layers(training.store.n_layers)
    train = training.is_fully_tagged & ~training.is_held_out
    test = training.is_fully_tagged & training.is_held_out
    if not (train.any() and test.any()):
        raise SenseAtlasError("Too few of these documents tag every word. Raise --documents.")
    classes = training.is_labelled[train].astype(int)
    vectors = training.vectors(layers, train)
    mapping = fit_classifier(vectors, classes, 2, _CONTENT_DECAY, training.report)
    found = mapping.transform(training.vectors(layers, test)).argmax(1) == 1
    truth = training.is_labelled[test]
    info = {
        "held_out_f1": round(float(2 * (found & truth).sum() / (found.sum() + truth.sum())), 4),
        "held_out_words": int(test.sum()),
        "literal_phrases": _literal_phrases(training),
    }
    labels = ("function", "content")
    return Axes("content", training.model, labels, layers, mapping, shares(classes, 2), info=info)


def _literal_phrases(training: Training) -> list[str]:
    """WordNet's multiwords that SemCor, where it meets their words, mostly leaves apart."""
    met: Counter[str] = Counter()
    joined: Counter[str] = Counter()
    for passage in filter(has_function_words, training.passages):
        spans = word_spans(passage.text, "en")
        for first, last, senses in find_multiwords(passage.text, spans, training.wordnet):
            lemmas = {sense.lemma for sense in senses}
            met.update(lemmas)
            if any(s <= spans[first][0] and spans[last][1] <= e for s, e in passage.spans):
                joined.update(lemmas)
    return sorted(lemma for lemma, count in met.items() if count > 1 and joined[lemma] < count / 2)
