"""Two-dimensional pictures of every layer, aligned so that points glide from one to the next."""

import threading
import warnings
from dataclasses import dataclass
from typing import Literal

import numpy as np

from interp_core.foundations.arrays import Array
from interp_core.foundations.progress import Progress, Report, silent
from interp_core.mathematics.layout import umap_layout
from interp_core.mathematics.neighbours import memberships, nearest

FEWEST_FOR_UMAP = 10  # fewer points have no neighbourhoods to keep
_RADIUS = 4.0
# Epochs and rate: the fewest that keep a picture as trustworthy as umap-learn's.
COLD = (300, 0.25)  # for the top layer, which starts from a rough guess
WARM = (70, 0.2)  # for a layer that starts from the one above
_umap_learn_lock = threading.Lock()  # two fits at once kill numba's workqueue threading layer


@dataclass(frozen=True)
class Projection:
    """How vectors become a picture."""

    method: Literal["umap", "umap-learn", "pca"] = "umap"
    n_neighbors: int = 15
    min_dist: float = 0.1


def principal_components(rows: Array, n_components: int = 2) -> Array:
    """(rows, n_components) scores, by a few rounds of subspace iteration."""
    centred = rows - rows.mean(0)
    basis = np.random.default_rng(0).standard_normal((rows.shape[1], n_components + 8))
    for _ in range(6):
        basis = np.linalg.qr(centred.T @ (centred @ basis.astype(rows.dtype)))[0]
    left, sizes, _ = np.linalg.svd(centred @ basis, full_matrices=False)
    scores = (left * sizes)[:, :n_components]
    return np.pad(scores, ((0, 0), (0, n_components - scores.shape[1])))


def standardise(points: Array) -> Array:
    """Centre points, and scale them to a fixed radius: the scale of a UMAP means nothing."""
    centred = points - points.mean(0)
    return np.asarray(centred * (_RADIUS / max(np.sqrt(np.square(centred).sum(1).mean()), 1e-6)))


def align(points: Array, reference: Array) -> Array:
    """Turn or mirror centred `points` so that their first rows lie best on `reference`."""
    left, _, right = np.linalg.svd(points[: len(reference)].T @ (reference - reference.mean(0)))
    return np.asarray(points @ (left @ right))


def place(new: Array, rows: Array, points: Array, k: int = 5) -> Array:
    """Where `new` vectors land on a finished picture: among their nearest neighbours."""
    centre = rows.mean(0)
    indices, distances = nearest(new - centre, rows - centre, k)
    around = points[indices]
    # Neighbours may lie on two islands. Their mean would be in the sea, so take the main one.
    gaps = np.linalg.norm(around[:, :, None] - around[:, None], axis=-1)
    weights = memberships(distances)
    central = (gaps * weights[:, None]).sum(-1).argmin(1)
    weights = weights * (gaps[np.arange(len(new)), central] < _RADIUS / 4) + 1e-9
    return np.asarray((around * weights[..., None]).sum(1) / weights.sum(1, keepdims=True))


def _umap_learn(rows: Array, start: Array, settings: Projection) -> Array:
    with _umap_learn_lock, warnings.catch_warnings(action="ignore"):
        from umap.umap_ import UMAP

        n_neighbors = min(settings.n_neighbors, len(rows) - 1)
        options = {"min_dist": settings.min_dist, "init": start, "random_state": 0}
        return np.asarray(UMAP(n_neighbors, metric="cosine", **options).fit_transform(rows))


def project_layers(
    vectors: Array, settings: Projection, earlier: Array | None = None, report: Report = silent
) -> Array:
    """(rows, layers, width) to (rows, layers, 2), each layer started from the one above.

    `earlier` is the top layer's picture of the first rows, which the new one stays close to.
    """
    count, n_layers, _ = vectors.shape
    pictures = np.zeros((count, n_layers, 2), np.float32)
    reference = earlier
    points = None
    for layer in reversed(range(n_layers)):
        report(Progress("Laying out", n_layers - 1 - layer, n_layers, "layers"))
        rows = vectors[:, layer].astype(np.float32)
        rows -= rows.mean(0)  # what all uses of the word share says nothing about its senses
        if settings.method == "pca" or count < FEWEST_FOR_UMAP:
            points = principal_components(rows)
        else:
            epochs, rate = COLD if points is None else WARM
            if points is None:
                points = _first_guess(rows, earlier)
            if settings.method == "umap-learn":
                points = _umap_learn(rows, points, settings)
            else:
                size = min(settings.n_neighbors, max(5, count // 4))
                points = umap_layout(rows, points, size, settings.min_dist, epochs, rate)
        picture = standardise(points)
        reference = picture if reference is None else align(picture, reference)
        pictures[:, layer] = reference
    return pictures


def _first_guess(rows: Array, earlier: Array | None) -> Array:
    if earlier is None:
        return standardise(principal_components(rows))
    known = len(earlier)
    return np.concatenate([earlier, place(rows[known:], rows[:known], earlier)])
