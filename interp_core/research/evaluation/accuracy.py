"""How often the product, as users get it, is right."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np
from sklearn.metrics import confusion_matrix

from interp_core.foundations.arrays import Array
from interp_core.foundations.errors import SenseAtlasError
from interp_core.labelling.annotation import Word
from interp_core.labelling.annotator import AnnotationRequest, Annotator
from interp_core.labelling.axes import CALIBRATED
from interp_core.labelling.candidates import Mention
from interp_core.labelling.labeller import Labeller, Labelling, LabelSources, open_labeller
from interp_core.mathematics.statistics import expected_calibration_error
from interp_core.research.evaluation.benchmark import Benchmark, either_label
from interp_core.research.evaluation.tables import (
    ALONE,
    FIRST_SENSE,
    GIVEN,
    GIVEN_POS,
    OWN_LEMMAS,
    RAW,
)
from interp_core.wordnet.dictionary import WordNet


def measure_accuracy(benchmark: Benchmark, sources: Sequence[LabelSources]) -> dict[str, Any]:
    """Score each set of axes, with and without the dictionary, beside WordNet's first sense."""
    labellers = [open_labeller(each) for each in sources]
    pooled = cache(benchmark.store.pooled)
    sense_vectors = benchmark.sense_vectors(sources[0])
    result: dict[str, Any] = {"rows": []}
    for labeller in labellers:
        if not any(set(target.labels) & set(labeller.axes.labels) for target in benchmark.targets):
            raise SenseAtlasError(
                f"The data uses none of the labels of the basis '{labeller.axes.name}'. "
                "Choose the --basis that has its labels."
            )
        for mode, (chosen, mentions) in _modes(benchmark, labeller).items():
            found = chosen.label(pooled, mentions, sense_vectors)
            scores = _scores(benchmark, chosen, found)
            result["rows"].append({"basis": labeller.axes.name, "mode": mode, **scores})
            if "confusion" not in result:
                result["confusion"] = _confusion(benchmark, found.scores, labeller)

    has_lemmas = any(target.lemma for target in benchmark.targets)
    has_senses = all(target.senses for target in benchmark.targets)
    wordnet = labellers[0].wordnet
    if has_lemmas and has_senses and wordnet:
        result["rows"].append(_first_sense(benchmark, wordnet))
        for each in sources:
            if each.axes and each.axes.name == CALIBRATED:
                annotator = Annotator(AnnotationRequest(benchmark.plan.model, each))
                result["rows"].append(_from_raw_text(benchmark, annotator))
    return result


def _modes(benchmark: Benchmark, labeller: Labeller) -> dict[str, tuple[Labeller, list[Mention]]]:
    """The ways of labelling to score: each with its labeller, and what that is told of a word."""
    given = []
    bare = []
    for passage in benchmark.passages:
        lang = passage.lang or "en"
        for target in passage.targets or ():
            given.append(Mention.of(passage.text, target, lang))
            bare.append(Mention.of(passage.text, replace(target, lemma=None, pos=None), lang))
    modes = {ALONE: (replace(labeller, wordnet=None), bare)}
    if labeller.axes.name == CALIBRATED:
        modes[OWN_LEMMAS] = (labeller, bare)
        if given != bare:
            has_lemmas = any(mention.lemma for mention in given)
            modes[GIVEN if has_lemmas else GIVEN_POS] = (labeller, given)
    return modes


def _scores(benchmark: Benchmark, labeller: Labeller, found: Labelling) -> dict[str, Any]:
    labels = labeller.axes.labels
    senses = found.sense_keys if labeller.wordnet else []
    right = benchmark.is_right(found.scores, labels, 1, senses)
    scores = {
        "top1": benchmark.by_set(right),
        "top3": benchmark.by_set(benchmark.is_right(found.scores, labels, 3, senses)),
    }
    if senses:
        scores["strict"] = benchmark.by_set(benchmark.is_right(found.scores, labels))
    if labeller.gives_probabilities:
        confidence = found.scores.max(1)
        scores["calibration_error"] = {
            name: round(expected_calibration_error(confidence[rows], right[rows]), 4)
            for name, rows in benchmark.sets.items()
        }
    if senses and all(target.senses for target in benchmark.targets):
        scores["sense_f1"] = benchmark.by_set(benchmark.has_right_sense(senses))
    return scores


def _confusion(benchmark: Benchmark, scores: Array, labeller: Labeller) -> dict[str, Any]:
    labels = labeller.axes.labels
    rows = np.flatnonzero(benchmark.main_rows)
    predicted = [labels[best] for best in scores[rows].argmax(1)]
    golds = (benchmark.targets[row].labels for row in rows)
    true = [
        guess if guess in gold else gold[0] for guess, gold in zip(predicted, golds, strict=True)
    ]
    # A row as one string keeps the saved file short.
    counts = [" ".join(map(str, row)) for row in confusion_matrix(true, predicted, labels=labels)]
    return {"basis": labeller.axes.name, "labels": labels, "counts": counts}


def _first_sense(benchmark: Benchmark, wordnet: WordNet) -> dict[str, Any]:
    firsts = [next(iter(wordnet.senses(t.lemma or "", t.pos)), None) for t in benchmark.targets]
    pairs = zip(firsts, benchmark.targets, strict=True)
    right = np.array([bool(s and s.label in either_label(t)) for s, t in pairs])
    keys = [sense.key if sense else None for sense in firsts]
    return {
        "basis": FIRST_SENSE,
        "mode": GIVEN,
        "top1": benchmark.by_set(right),
        "sense_f1": benchmark.by_set(benchmark.has_right_sense(keys)),
    }


def words_found(benchmark: Benchmark, annotator: Annotator) -> list[Word]:
    """For each gold word, the one that overlaps it most when the product reads the bare text."""
    texts = [replace(passage, targets=None) for passage in benchmark.passages]
    annotations = annotator.annotate(texts, benchmark.report, remember=False)
    return [
        max(annotation.words, key=lambda w: min(w.end, target.end) - max(w.start, target.start))
        for passage, annotation in zip(benchmark.passages, annotations, strict=True)
        for target in passage.targets or ()
    ]


def _from_raw_text(benchmark: Benchmark, annotator: Annotator) -> dict[str, Any]:
    """A gold word that is left unlabelled counts as wrong."""
    pairs = list(zip(words_found(benchmark, annotator), benchmark.targets, strict=True))
    right = np.array([word.label in either_label(target) for word, target in pairs])
    by_label: dict[str, list[int]] = defaultdict(lambda: [0, 0, 0])
    for row in np.flatnonzero(benchmark.main_rows):
        given = pairs[row][0].label or ""
        true = either_label(pairs[row][1])[0]
        by_label[given][0] += int(right[row])
        by_label[given][1] += 1
        by_label[given if right[row] else true][2] += 1
    strictly_right = np.array([word.label in target.labels for word, target in pairs])
    sense_keys = [word.sense for word, _ in pairs]
    return {
        "basis": CALIBRATED,
        "mode": RAW,
        "top1": benchmark.by_set(right),
        "strict": benchmark.by_set(strictly_right),
        "sense_f1": benchmark.by_set(benchmark.has_right_sense(sense_keys)),
        # How often each is right, is given, and is true.
        "by_label": {label: counts for label, counts in sorted(by_label.items()) if label},
    }
