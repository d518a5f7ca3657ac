"""Coenen et al. (2019): senses by nearest centroid, at each layer and through the probe."""

from typing import Any

from interp_core.foundations.arrays import Array
from interp_core.foundations.progress import Progress
from interp_core.mathematics.centroids import centroids, nearest_candidate
from interp_core.mathematics.probe import fit_probe, random_probe
from interp_core.research.evaluation.benchmark import Benchmark
from interp_core.research.fitting.centroids import SHIPPED_COMPONENTS, SeenSenses
from interp_core.research.fitting.training import Training

_SIZES = (16, 32, 64, 128, 256, 512, 768)


def disambiguate(training: Training, benchmark: Benchmark) -> dict[str, Any]:
    """Score senses by the nearest centroid, at each layer and through probes of each size.

    Every word gets an answer, so F1 is accuracy. Lemmas and parts of speech are given.
    """
    benchmark.require_senses("coenen")
    seen = SeenSenses.of(training)
    by_lemma: dict[str | None, list[int]] = {}
    for number, sense in enumerate(seen.senses):
        by_lemma.setdefault(sense.lemma, []).append(number)
    of_any_pos = [by_lemma.get(target.lemma, []) for target in benchmark.targets]
    candidates = [
        [number for number in numbers if seen.senses[number].pos == target.pos]
        for numbers, target in zip(of_any_pos, benchmark.targets, strict=True)
    ]
    listed = (training.wordnet.senses(t.lemma or "", t.pos) for t in benchmark.targets)
    commonest = [senses[0].key if senses else None for senses in listed]

    def f1(test: Array, centres: Array, among: list[list[int]] = candidates) -> float:
        pairs = zip(nearest_candidate(test, centres, among), commonest, strict=True)
        keys = [fallback if best is None else seen.senses[best].key for best, fallback in pairs]
        return round(100 * float(benchmark.has_right_sense(keys).mean()), 2)

    n_layers = training.store.n_layers
    by_layer = []
    by_size = []
    for layer in range(n_layers):
        training.report(Progress("Probing", layer, n_layers, "layers"))
        vectors = training.vectors((layer,))
        test = benchmark.store.pooled((layer,))
        centres = centroids(vectors, seen.of_row, len(seen.senses))
        width = vectors.shape[1]
        usual = min(SHIPPED_COMPONENTS, width)
        is_last = layer == n_layers - 1
        for size in [size for size in _SIZES if size <= width] if is_last else [usual]:
            start = random_probe(width, size)
            probe = _trained_probe(training, layer, vectors, seen.triples, start)
            trained = f1(test @ probe, centres @ probe)
            if is_last:
                by_size.append(
                    {"m": size, "trained": trained, "random": f1(test @ start, centres @ start)}
                )
            if size == usual:
                by_layer.append({"layer": layer, "plain": f1(test, centres), "probe": trained})
    # The paper does not say whether it used the part of speech, so both ways are scored.
    return {"any_pos": f1(test, centres, of_any_pos), "by_layer": by_layer, "by_size": by_size}


def _trained_probe(
    training: Training, layer: int, vectors: Array, triples: Array, start: Array
) -> Array:
    key = training.key("probe", layer, start.shape[1])
    if cached := training.cache.get(key):
        return cached[0]["probe"]
    probe = fit_probe(vectors, triples, start)
    training.cache.put(key, {"probe": probe})
    return probe
