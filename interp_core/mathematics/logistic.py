"""Multinomial logistic regression, preconditioned for strongly correlated inputs.

The objective is scikit-learn's. Its solver needs thousands of passes over raw encoder
vectors; searching in whitened coordinates reaches the same optimum in about a hundred.
"""

import numpy as np
from scipy import optimize

from interp_core.foundations.arrays import Array
from interp_core.foundations.progress import Progress, Report, silent
from interp_core.mathematics.linear import softmax

_CHUNK = 4096
_MOST_PASSES = 150


def fit_logistic(
    rows: Array,
    classes: Array,
    n_classes: int,
    decay: float,
    *,
    intercept: bool = True,
    tolerance: float = 2e-5,
    report: Report = silent,
) -> tuple[Array, Array]:
    """Minimise mean cross-entropy + `decay`/2 · ‖weights‖². Returns (width, classes) and bias."""
    count, width = rows.shape
    chunks = [slice(start, start + _CHUNK) for start in range(0, count, _CHUNK)]
    sample = rows[:: count // 30_000 + 1].astype(np.float64)
    values, vectors = np.linalg.eigh(sample.T @ sample / len(sample))
    # A class's curvature is roughly its share of the rows times the inputs' second moment.
    shares = (np.bincount(classes, minlength=n_classes) + 1) / (count + n_classes)
    curvature = np.append(np.maximum(values, 0), 1)[:, None] * shares / 3
    curvature[:-1] += decay
    scale = 1 / np.sqrt(curvature)
    scale[-1] *= intercept
    passes = 0

    def unpack(point: Array) -> tuple[Array, Array]:
        scaled = point.reshape(width + 1, n_classes) * scale
        return (vectors @ scaled[:-1]).astype(np.float32), scaled[-1].astype(np.float32)

    def objective(point: Array) -> tuple[float, Array]:
        nonlocal passes
        passes += 1
        report(Progress("Training", passes, 0, "passes"))
        weights, bias = unpack(point)
        loss = 0.0
        slope = np.zeros((width + 1, n_classes))
        for chunk in chunks:
            errors = softmax(rows[chunk] @ weights + bias)
            right = np.arange(len(errors)), classes[chunk]
            loss -= np.log(errors[right] + 1e-30).sum(dtype=np.float64)
            errors[right] -= 1
            slope[:-1] += (errors.T @ rows[chunk]).T
            slope[-1] += errors.sum(0)
        slope /= count
        slope[:-1] = vectors.T @ (slope[:-1] + decay * weights)
        loss = loss / count + decay / 2 * np.square(weights, dtype=np.float64).sum()
        return float(loss), (slope * scale).ravel()

    options = {"maxiter": _MOST_PASSES, "ftol": tolerance, "gtol": 1e-9}
    start = np.zeros((width + 1) * n_classes)
    return unpack(
        optimize.minimize(objective, start, jac=True, method="L-BFGS-B", options=options).x
    )


def fit_sharpness(logits: Array, classes: Array) -> float:
    """The factor on held-out logits that makes their probabilities most likely: 1/temperature."""

    def loss(factor: float) -> float:
        right = softmax(logits * factor)[np.arange(len(classes)), classes]
        return float(-np.log(right + 1e-30).mean())

    return float(optimize.minimize_scalar(loss, bounds=(0.2, 10), method="bounded").x)
