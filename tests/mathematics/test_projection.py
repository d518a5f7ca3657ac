from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.manifold import trustworthiness
from sklearn.metrics import silhouette_score

from interp_core.mathematics.clustering import silhouette
from interp_core.mathematics.layout import curve
from interp_core.mathematics.projection import (
    Projection,
    place,
    principal_components,
    project_layers,
)


def blobs(sizes, seed=0):
    random = np.random.default_rng(seed)
    classes = random.permutation(np.repeat(np.arange(len(sizes)), sizes))
    detail = random.normal(size=(len(classes), 5)) @ random.normal(0, 0.2, (5, 40))
    noise = random.normal(0, 0.3, (len(classes), 40))
    return (random.normal(size=(len(sizes), 40))[classes] + detail + noise).astype("f4"), classes


@pytest.mark.slow
def test_the_layout_is_as_trustworthy_as_umap_learns(monkeypatch):
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")  # compiling umap-learn takes minutes
    rows, _ = blobs([60, 50, 40])
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        pictures = {
            method: process.submit(project_layers, rows[:, None], Projection(method)).result()
            for method in ("umap", "umap-learn", "pca")
        }
    scores = {
        method: trustworthiness(rows - rows.mean(0), xy[:, 0], metric="cosine")
        for method, xy in pictures.items()
    }
    assert scores["umap"] > scores["umap-learn"] - 0.01
    assert scores["umap"] > scores["pca"]


def test_the_curve_has_umaps_published_constants():
    assert curve(0.1) == pytest.approx((1.577, 0.895), abs=0.04)


def test_neighbouring_layers_and_stages_stay_close():
    rows, _ = blobs([100, 100, 100])
    rotation = np.linalg.qr(np.random.default_rng(1).normal(size=(40, 40)))[0]
    vectors = np.stack([rows @ rotation, rows], 1)
    first = project_layers(vectors[:60], Projection())[:, -1]
    xy = project_layers(vectors, Projection(), first)
    shuffled = np.linalg.norm(xy[:, 0] - np.roll(xy[:, 1], 1, 0), axis=1).mean()
    assert np.linalg.norm(xy[:, 0] - xy[:, 1], axis=1).mean() < shuffled / 5
    assert np.linalg.norm(xy[:60, 1] - first, axis=1).mean() < shuffled / 4


@pytest.mark.parametrize("count", [3, 4, 10, 11, 40])
@pytest.mark.parametrize("spread", [0, 1])
def test_few_or_identical_rows_give_finite_pictures(count, spread):
    vectors = 1 + spread * np.random.default_rng(0).normal(size=(count, 2, 8)).astype("f4")
    assert np.isfinite(project_layers(vectors, Projection())).all()


def test_a_new_point_lands_on_its_own_island():
    rows, classes = blobs([80, 80, 80])
    xy = project_layers(rows[20:, None], Projection())[:, 0]
    landed = place(rows[:20], rows[20:], xy)
    assert (
        classes[20:][np.linalg.norm(landed[:, None] - xy, axis=-1).argmin(1)] == classes[:20]
    ).all()


def test_silhouette_and_components_match_scikit_learn():
    rows, classes = blobs([50, 40, 30])
    assert silhouette(rows, classes) == pytest.approx(
        silhouette_score(rows - rows.mean(0), classes, metric="cosine"), abs=1e-4
    )
    assert np.abs(principal_components(rows)) == pytest.approx(
        np.abs(PCA(2).fit_transform(rows)), abs=1e-2
    )
