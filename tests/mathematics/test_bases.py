"""The mathematics of the bases, each claim against an independent oracle."""

from functools import reduce
from operator import add

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import integrate, sparse, stats
from sklearn.decomposition import sparse_encode
from sklearn.linear_model import LogisticRegression

from interp_core.mathematics import baselines
from interp_core.mathematics.hellinger import (
    Steps,
    bhattacharyya,
    fit_hellinger,
    hellinger,
    transformation_matrix,
)
from interp_core.mathematics.linear import softmax, unit
from interp_core.mathematics.logistic import fit_logistic, fit_sharpness
from interp_core.mathematics.moments import ClassMoments, Moments
from interp_core.mathematics.sparse import SparseCoder, fit_coder
from interp_core.mathematics.whitening import fit_whitening


@pytest.fixture
def data():
    random = np.random.default_rng(0)
    classes = random.choice(4, 1200, p=[0.5, 0.3, 0.15, 0.05])
    rows = random.normal(size=(1200, 12)) + 1.5 * random.normal(size=(4, 12))[classes]
    return (rows @ (np.eye(12) + 0.15 * random.normal(size=(12, 12))) + 3).astype("f4"), classes


@given(st.floats(-3, 3), st.floats(0.3, 3), st.floats(-3, 3), st.floats(0.3, 3))
def test_distances_match_numerical_integration(mean_p, sd_p, mean_q, sd_q):
    grid = np.linspace(-30, 30, 20001)
    product = stats.norm.pdf(grid, mean_p, sd_p) * stats.norm.pdf(grid, mean_q, sd_q)
    overlap = integrate.simpson(np.sqrt(product), x=grid)
    moments = np.array([mean_p, sd_p**2, mean_q, sd_q**2])
    assert hellinger(*moments) ** 2 == pytest.approx(1 - overlap, abs=1e-6)
    assert bhattacharyya(*moments) == pytest.approx(-np.log(overlap), abs=1e-5)


def test_whitened_covariance_is_the_identity_and_the_matrix_is_symmetric(data):
    rows, _ = data
    whitening = fit_whitening(lambda: np.array_split(rows, 5), epsilon=1e-9)
    assert np.cov(whitening.transform(rows).T, bias=True) == pytest.approx(np.eye(12), abs=1e-3)
    assert whitening.weights == pytest.approx(whitening.weights.T, abs=1e-4)
    control = fit_whitening(lambda: [rows], epsilon=None).transform(rows)
    assert np.abs(np.corrcoef(control.T) - np.eye(12)).max() > 0.3


@given(st.lists(st.integers(1, 199), unique=True, max_size=6), st.randoms())
def test_streamed_moments_equal_one_shot_in_any_order(cuts, random):
    rows = np.random.default_rng(1).normal(100, 2, (200, 4))
    classes = np.arange(200) // 70
    parts = np.split(np.arange(200), sorted(cuts))
    random.shuffle(parts)
    merged = reduce(add, (Moments.of(rows[part]) for part in parts))
    assert merged.covariance == pytest.approx(np.cov(rows.T, bias=True))
    by_class = reduce(add, (ClassMoments.of(rows[part], classes[part], 3) for part in parts))
    for label in range(3):
        assert by_class.variance[label] == pytest.approx(rows[classes == label].var(0))
        assert by_class.complement().variance[label] == pytest.approx(rows[classes != label].var(0))


def test_sparse_rows_give_the_same_basis_as_their_dense_copy(data):
    rows, classes = data
    codes = np.where(rows > 4, rows, 0)
    dense = fit_hellinger(lambda: [codes], classes, 4, Steps())
    halves = [sparse.csr_array(half) for half in np.split(codes, 2)]
    streamed = fit_hellinger(lambda: halves, classes, 4, Steps())
    assert streamed.transform(sparse.csr_array(codes)) == pytest.approx(
        dense.transform(codes), abs=2e-3
    )


def test_each_step_does_what_the_paper_says(data):
    rows, classes = data
    moments = ClassMoments.of(rows, classes, 5)  # the fifth class has no rows
    plain = transformation_matrix(moments, Steps(frequency=False))
    assert np.abs(plain).sum(0) == pytest.approx([1, 1, 1, 1, 0])
    gap = rows[classes == 2].mean(0) - rows[classes != 2].mean(0)
    assert (np.sign(plain[:, 2]) == np.sign(gap)).all()
    counts = np.bincount(classes, minlength=5)
    assert transformation_matrix(moments, Steps()) == pytest.approx(
        plain * (1 + counts / np.linalg.norm(counts))
    )


def test_the_largest_coordinate_names_the_class_only_with_the_sign(data):
    rows, classes = data

    def accuracy(steps):
        return (
            fit_hellinger(lambda: [rows], classes, 4, steps).transform(rows).argmax(1) == classes
        ).mean()

    assert accuracy(Steps()) > 0.9
    assert accuracy(Steps(sign=False)) < 0.7


@pytest.mark.parametrize("penalty", [0.02, 0.1, 0.4])
def test_sparse_codes_match_scikit_learn(penalty):
    random = np.random.default_rng(2)
    atoms, rows = (unit(random.normal(0.5, 1, (count, 24))) for count in (90, 40))
    ours = SparseCoder(np.zeros(24, "f4"), atoms.astype("f4"), penalty).transform(rows).toarray()
    theirs = sparse_encode(
        rows, atoms, algorithm="lasso_cd", alpha=penalty, positive=True, max_iter=50_000
    )
    assert ours == pytest.approx(theirs, abs=2e-3)
    assert ours.min() == 0


def test_dictionary_learning_recovers_planted_atoms():
    random = np.random.default_rng(3)
    planted = unit(random.normal(size=(12, 40)))
    signs = np.concatenate([planted, -planted])
    rows = (signs[random.integers(24, size=(2, 2000))] * random.uniform(0.3, 1, (2, 2000, 1))).sum(
        0
    )
    learned = fit_coder(rows.astype("f4"), 36, 0.1).atoms
    assert np.median((signs @ learned.T).max(1)) > 0.99
    assert np.median((signs @ unit(rows[:36]).T).max(1)) < 0.9


@pytest.mark.parametrize("intercept", [True, False])
def test_logistic_regression_matches_scikit_learn(data, intercept):
    rows, classes = data
    weights, bias = fit_logistic(
        rows, classes, 4, 1 / len(rows), intercept=intercept, tolerance=1e-10
    )
    oracle = LogisticRegression(fit_intercept=intercept, max_iter=25_000, tol=1e-9).fit(
        rows.astype(float), classes
    )
    assert softmax(rows @ weights + bias) == pytest.approx(oracle.predict_proba(rows), abs=0.02)


def test_sharpness_undoes_a_known_temperature():
    random = np.random.default_rng(4)
    logits = random.normal(0, 2, (8000, 5))
    classes = (logits + random.gumbel(size=logits.shape)).argmax(1)
    assert fit_sharpness(logits / 2, classes) == pytest.approx(2, abs=0.1)


def test_normalised_pmi_is_one_for_an_atom_of_one_class_and_zero_for_a_shared_one():
    own = baselines.sparsity_makes_sense(sparse.csr_array(np.eye(2)), np.arange(2), 2)
    assert own == pytest.approx(np.eye(2))
    assert not baselines.sparsity_makes_sense(
        sparse.csr_array(np.ones((2, 2))), np.arange(2), 2
    ).any()
