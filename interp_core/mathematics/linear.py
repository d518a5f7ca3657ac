"""The one form that every fitted map takes: centre, scale to unit length, multiply."""

from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

from interp_core.foundations.arrays import Array
from interp_core.mathematics.moments import Moments

Rows: TypeAlias = Any
"""A dense (rows, width) array, or a SciPy CSR array of sparse codes."""

_TINY = 1e-12


def unit(rows: Array) -> Array:
    """Scale the last axis to length 1. A row of zeros stays so."""
    return np.asarray(rows / np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), _TINY))


def softmax(logits: Array) -> Array:
    """Turn the last axis from logits into probabilities."""
    exponentials = np.exp(logits - logits.max(-1, keepdims=True))
    return np.asarray(exponentials / exponentials.sum(-1, keepdims=True))


def sigmoid(logits: Array) -> Array:
    """Turn each logit into a chance."""
    return np.asarray((1 + np.tanh(logits / 2)) / 2)


def gelu(x: Array) -> Array:
    """BERT's activation, in its tanh form."""
    return np.asarray(x * (1 + np.tanh(0.7978846 * x * (1 + 0.044715 * x * x))) / 2)


def layer_norm(x: Array, scale: Array, shift: Array, epsilon: float = _TINY) -> Array:
    """Standardise the last axis, then scale and shift it."""
    centred = x - x.mean(-1, keepdims=True)
    return np.asarray(
        centred / np.sqrt(np.square(centred).mean(-1, keepdims=True) + epsilon) * scale + shift
    )


def _inverse_lengths(codes: Rows, centre: Array) -> Array:
    squares = codes.multiply(codes).sum(1) - 2 * (codes @ centre) + centre @ centre
    return np.asarray(1 / np.sqrt(np.maximum(squares, _TINY)))


def centred_moments(rows: Rows, centre: Array) -> Moments:
    """The moments of `unit(rows - centre)`. Sparse rows are never made dense."""
    if isinstance(rows, np.ndarray):
        return Moments.of(unit(rows - centre))
    count = rows.shape[0]
    scale = _inverse_lengths(rows, centre).astype(np.float64)
    scaled = rows.multiply(scale[:, None]).tocsr()
    mean = (scaled.sum(0) - scale.sum() * centre) / count
    cross = scaled.T @ scale
    left = np.stack([cross, centre, mean], 1)
    right = np.stack([centre, cross - (scale @ scale) * centre, count * mean])
    return Moments(count, mean, (scaled.T @ scaled).toarray() - left @ right)


@dataclass(frozen=True)
class LinearMap:
    """`unit(rows - centre) @ weights + bias`."""

    centre: Array
    """(width,)"""
    weights: Array
    """(width, outputs)"""
    bias: Array
    """(outputs,)"""

    def transform(self, rows: Rows) -> Array:
        """Map (rows, width) to (rows, outputs)."""
        if isinstance(rows, np.ndarray):
            return np.asarray(unit(rows - self.centre) @ self.weights + self.bias)
        products = rows @ self.weights - self.centre @ self.weights
        products *= _inverse_lengths(rows, self.centre)[:, None]
        return np.asarray(products + self.bias)

    def then(self, weights: Array, bias: Array | float = 0.0) -> "LinearMap":
        """This map followed by `@ weights + bias`, as one map."""
        return LinearMap(
            self.centre,
            (self.weights @ weights).astype(np.float32),
            (self.bias @ weights + bias).astype(np.float32),
        )
