"""Spread a few known labels over unit rows."""

import math

import numpy as np

from interp_core.foundations.arrays import Array
from interp_core.mathematics.centroids import centroids
from interp_core.mathematics.linear import unit

# `evaluate --study examples` on CoarseWSD-20 chose both.
RIDGE = 1.0  # for the predicted labels, which are not trusted
FIRST_RIDGE = 0.1  # for the examples, which are trusted
_CLEAR_LEAD = 1.64  # standard errors: luck gives as much one time in twenty
_ROWS_AT_ONCE = 1000  # the cost grows with the cube of this


def spread_labels(examples: Array, classes: Array, rows: Array) -> Array:
    """Each row's class: as the examples predict it, then as all the other rows' classes do.

    Both steps are kernel ridge regression, and the second leaves each row out of its own fit.
    """
    if not len(rows):
        return np.zeros(0, int)
    known, dense = np.unique(classes, return_inverse=True)
    one_hot = np.eye(len(known))
    kernel = examples @ examples.T + FIRST_RIDGE * np.eye(len(examples))
    weights = np.linalg.solve(kernel, one_hot[dense])
    found = []
    for part in np.array_split(rows, math.ceil(len(rows) / _ROWS_AT_ONCE)):
        first = (part @ examples.T @ weights).argmax(1)
        both = np.concatenate([examples, part])
        wanted = one_hot[np.concatenate([dense, first])]
        inverse = np.linalg.inv(both @ both.T + RIDGE * np.eye(len(both)))
        left_out = wanted - inverse @ wanted / np.diag(inverse)[:, None]
        found.append(left_out[len(examples) :].argmax(1))
    return np.asarray(known[np.concatenate(found)])


def left_out_labels(examples: Array, classes: Array) -> Array:
    """Each example's class as the others predict it. The only one of a class keeps that."""
    known, dense, sizes = np.unique(classes, return_inverse=True, return_counts=True)
    wanted = np.eye(len(known))[dense]
    inverse = np.linalg.inv(examples @ examples.T + FIRST_RIDGE * np.eye(len(examples)))
    left_out = wanted - inverse @ wanted / np.diag(inverse)[:, None]
    return np.asarray(np.where(sizes[dense] > 1, known[left_out.argmax(1)], classes))


def left_out_nearest(examples: Array, classes: Array) -> Array:
    """Do as `left_out_labels` does, by the nearest mean of a class's other examples."""
    known, dense, sizes = np.unique(classes, return_inverse=True, return_counts=True)
    sums = centroids(examples, dense, len(known)) * sizes[:, None]
    cosines = examples @ unit(sums).T
    own_others = unit(sums[dense] - examples)
    cosines[np.arange(len(examples)), dense] = (examples * own_others).sum(1)
    return np.asarray(np.where(sizes[dense] > 1, known[cosines.argmax(1)], classes))


def wins_clearly(is_right: Array, is_rival_right: Array) -> bool:
    """Whether one way of labelling beats another on the same rows by more than luck would."""
    wins = np.count_nonzero(is_right & ~is_rival_right)
    losses = np.count_nonzero(~is_right & is_rival_right)
    return bool(wins - losses > _CLEAR_LEAD * np.sqrt(wins + losses))


def followers(rows: Array, labels: Array, leaders: Array, is_fixed: Array) -> Array:
    """A mask of the rows that are more like `leaders` than like the class that they are in.

    One leader draws only its near neighbours, and a few that agree draw their whole kind.
    Fixed rows speak for their own class in the same way.
    """
    staying = np.full(len(rows), np.inf)
    for label in set(labels.tolist()) - {-1, labels[leaders[0]]}:
        own = labels == label
        voices = [rows[mask].mean(0) for mask in (own, own & is_fixed) if mask.any()]
        staying[own] = (rows[own] @ unit(np.array(voices)).T).max(1)
    return np.asarray((rows @ unit(rows[leaders].mean(0)) > staying) & ~is_fixed)


def leads(rows: Array, labels: Array) -> Array:
    """How much nearer each row is to its class than to any other. With one class, how near."""
    known, dense = np.unique(labels, return_inverse=True)
    closeness = rows @ unit(centroids(rows, dense, len(known))).T
    is_own = dense[:, None] == np.arange(len(known))
    return np.asarray(closeness[is_own] - np.where(is_own, -1, closeness).max(1))


def ridge_weights(rows: Array, classes: Array) -> Array:
    """Fit (width, classes) weights, whose greatest product with a row gives its class."""
    wanted = np.eye(classes.max() + 1, dtype=rows.dtype)[classes]
    kernel = rows @ rows.T + FIRST_RIDGE * np.eye(len(rows), dtype=rows.dtype)
    return np.asarray(rows.T @ np.linalg.solve(kernel, wanted))
