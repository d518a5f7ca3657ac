import numpy as np
import pytest

from interp_core.mathematics import statistics
from interp_core.mathematics.centroids import centroids, nearest_candidate
from interp_core.mathematics.probe import fit_probe, random_probe, sample_triples


@pytest.mark.parametrize("p", [0.5, 0.9, 1.0])
def test_rank_biased_overlap_matches_its_definition(p):
    first, second = np.random.default_rng(0).normal(size=(2, 30))
    tops = [np.argsort(-scores) for scores in (first, second)]
    agreement = [len(set(tops[0][:d]) & set(tops[1][:d])) / d for d in range(1, 31)]
    weighted = (1 - p) * sum(a * p**d for d, a in enumerate(agreement)) + p**30
    assert statistics.rank_biased_overlap(first, second, p) == pytest.approx(
        np.mean(agreement) if p == 1 else weighted
    )
    assert statistics.rank_biased_overlap(first, first, p) == pytest.approx(1)


def test_bootstrap_matches_resampling_the_items():
    random = np.random.default_rng(1)
    first, second = random.random(300) < 0.72, random.random(300) < 0.66
    gains = first.astype(int) - second
    resampled = gains[random.integers(300, size=(20_000, 300))].sum(1)
    assert statistics.paired_bootstrap(first, second) == pytest.approx(
        (resampled > 2 * gains.sum()).mean(), abs=0.01
    )
    assert statistics.paired_bootstrap(second, first) == 1


def test_calibration_error_tells_honest_from_overconfident():
    random = np.random.default_rng(2)
    confidence = random.uniform(0.3, 0.8, 20_000)
    correct = random.random(20_000) < confidence
    assert statistics.expected_calibration_error(confidence, correct) < 0.015
    assert statistics.expected_calibration_error(confidence + 0.2, correct) == pytest.approx(
        0.2, abs=0.015
    )


def test_a_trained_probe_finds_the_sense_subspace_and_a_random_one_does_not():
    random = np.random.default_rng(3)
    senses = random.integers(60, size=3000)
    vectors = random.normal(0, 2, (3000, 32)).astype("f4")
    vectors[:, :4] = random.normal(size=(60, 4))[senses] + random.normal(0, 0.2, (3000, 4))
    triples = sample_triples(senses[:2000] // 3, senses[:2000], 100_000)
    anchor, same, other = senses[triples.T]
    assert ((anchor == same) & (anchor != other) & (anchor // 3 == other // 3)).all()
    assert (triples[:, 0] != triples[:, 1]).all()

    def accuracy(probe):
        centres = centroids(vectors[:2000], senses[:2000], 60) @ probe
        candidates = [list(range(s - s % 3, s - s % 3 + 3)) for s in senses[2000:]]
        return np.mean(
            nearest_candidate(vectors[2000:] @ probe, centres, candidates) == senses[2000:]
        )

    start = random_probe(32, 8)
    assert accuracy(fit_probe(vectors, triples, start)) > accuracy(start) + 0.1
