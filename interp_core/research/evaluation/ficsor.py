"""Ficsor and Berend (2021): Tables 1 to 3, Figure 1 and the paired bootstrap."""

from functools import partial
from typing import Any

import numpy as np

from interp_core.foundations.arrays import Array
from interp_core.foundations.progress import Progress
from interp_core.foundations.supersenses import SUPERSENSES
from interp_core.mathematics import baselines, statistics
from interp_core.mathematics.hellinger import Steps, fit_hellinger, gather, transformation_matrix
from interp_core.mathematics.sparse import fit_coder
from interp_core.research.datasets.raganato import DEVELOPMENT_SET
from interp_core.research.evaluation.benchmark import Benchmark
from interp_core.research.evaluation.published import TABLE_1
from interp_core.research.fitting.recipe import HellingerRecipe
from interp_core.research.fitting.training import Training, in_batches

_N = len(SUPERSENSES)
_ABLATIONS = {
    "no frequency step": Steps(frequency=False),
    "no sign": Steps(sign=False),
    "no L1 normalisation": Steps(normalise=False),
    "Bhattacharyya distance": Steps(distance="bhattacharyya"),
    "no whitening": Steps(whiten=False),
}
_PERSISTENCES = (0.8, 0.9, 0.95, 0.99, 0.999, 1.0)
_GRID_SAMPLE = 40_000


def compare_methods(
    training: Training, benchmark: Benchmark, recipe: HellingerRecipe
) -> dict[str, Any]:
    """Table 2's five columns, each step left out in turn, and how the two sparse bases compare."""
    classes = training.classes()
    report = training.report
    test = benchmark.store.pooled(training.paper_layers)
    coder, codes = training.sparse_codes(recipe.n_components, recipe.penalty)
    test_codes = coder.transform(test)
    inputs = {
        "dense": (partial(training.batches, training.paper_layers), test),
        "sparse": (partial(in_batches, codes), test_codes),
    }
    coordinates: dict[str, Array] = {}
    ablations: dict[str, dict[str, dict[str, float]]] = {}

    def score(scores: Array) -> dict[str, float]:
        return benchmark.by_set(benchmark.is_right(scores, SUPERSENSES))

    for name, (batches, rows) in inputs.items():
        report(Progress(f"Fitting the {name} basis"))
        gathered = {whiten: gather(batches, classes, _N, whiten=whiten) for whiten in (True, False)}
        variants = {}
        for variant, steps in {"": recipe.steps, **_ABLATIONS}.items():
            whitening, moments = gathered[steps.whiten]
            basis = whitening.then(transformation_matrix(moments, steps))
            variants[variant] = basis.transform(rows)
        coordinates[name] = variants.pop("")
        ablations[name] = {variant: score(values) for variant, values in variants.items()}
    coordinates["sms"] = test_codes @ baselines.sparsity_makes_sense(codes, classes, _N)
    vectors = training.vectors(training.paper_layers)
    weights, mean = baselines.pca_logistic_regression(vectors, classes, _N, report)
    coordinates["pca_logreg"] = (test - mean) @ weights
    coordinates["logreg"] = test @ baselines.logistic_regression(vectors, classes, _N, report)
    return {
        "k": recipe.n_components,
        "lambda": recipe.penalty,
        "non_zeros_a_word": round(codes.nnz / codes.shape[0], 1),
        "table2": {name: score(values) for name, values in coordinates.items()},
        "ablations": ablations,
        **_compare_bases(benchmark, coordinates["sparse"], coordinates["sms"]),
    }


def _compare_bases(benchmark: Benchmark, ours: Array, theirs: Array) -> dict[str, Any]:
    rows = benchmark.main_rows
    right = [benchmark.is_right(scores, SUPERSENSES)[rows] for scores in (ours, theirs)]
    correlations = np.abs(statistics.spearman_by_column(ours[rows], theirs[rows]))
    overlap = {
        label: [
            round(statistics.rank_biased_overlap(ours[rows, axis], theirs[rows, axis], p), 3)
            for p in _PERSISTENCES
        ]
        for axis, label in enumerate(SUPERSENSES)
    }
    return {
        "spearman": {
            "mean": round(float(correlations.mean()), 3),
            "std": round(float(correlations.std()), 3),
        },
        "overlap": {"p": _PERSISTENCES, "by_axis": overlap},
        "bootstrap_p": statistics.paired_bootstrap(right[0], right[1]),
    }


def search_grid(training: Training, benchmark: Benchmark) -> dict[str, Any]:
    """Table 1, with each sparse dictionary and basis fitted on one fixed sample of the words."""
    classes = training.classes()
    sample = np.random.default_rng(0).permutation(len(classes))[:_GRID_SAMPLE]
    vectors = training.vectors(training.paper_layers)[sample]
    test = benchmark.store.pooled(training.paper_layers)
    rows = benchmark.sets.get(DEVELOPMENT_SET, benchmark.main_rows)

    def coordinates(n_components: int, penalty: float) -> Array:
        shards = [shard.name for shard in benchmark.store.shards]
        key = training.key("grid", n_components, penalty, shards)
        if cached := training.cache.get(key):
            return cached[0]["coordinates"]
        coder = fit_coder(vectors, n_components, penalty, training.report)
        batches = partial(in_batches, coder.transform(vectors))
        basis = fit_hellinger(batches, classes[sample], _N, Steps())
        found = basis.transform(coder.transform(test))
        training.cache.put(key, {"coordinates": found})
        return found

    cells = []
    for n_components, penalty in TABLE_1:
        right = benchmark.is_right(coordinates(n_components, penalty), SUPERSENSES)[rows]
        top1 = round(100 * float(right.mean()), 2)
        cells.append({"k": n_components, "lambda": penalty, "top1": top1})
    return {"sample_words": len(sample), "test_words": int(rows.sum()), "cells": cells}
