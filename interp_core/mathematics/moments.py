"""Means and spreads that are gathered a batch at a time and merged in any order."""

from dataclasses import dataclass

import numpy as np

from interp_core.foundations.arrays import Array


@dataclass(frozen=True)
class Moments:
    """The mean and the covariance of some rows. Adding two gives those of all their rows."""

    count: int
    mean: Array
    """(width,)"""
    scatter: Array
    """(width, width): the summed outer products of the deviations from the mean."""

    @classmethod
    def of(cls, rows: Array) -> "Moments":
        """The moments of (rows, width) data."""
        mean = rows.mean(0, dtype=np.float64)
        deviations = rows - mean.astype(rows.dtype)
        return cls(len(rows), mean, (deviations.T @ deviations).astype(np.float64))

    def __add__(self, other: "Moments") -> "Moments":
        count = self.count + other.count
        shift = other.mean - self.mean
        between = np.outer(shift, shift * (self.count * other.count / count))
        mean = self.mean + shift * (other.count / count)
        return Moments(count, mean, self.scatter + other.scatter + between)

    @property
    def covariance(self) -> Array:
        """The (width, width) covariance."""
        return self.scatter / self.count


@dataclass(frozen=True)
class ClassMoments:
    """The mean and spread of each dimension within each class."""

    count: Array
    """(classes, 1)"""
    mean: Array
    """(classes, width)"""
    scatter: Array
    """(classes, width): summed squared deviations."""

    @classmethod
    def of(cls, rows: Array, classes: Array, n_classes: int) -> "ClassMoments":
        """The moments of (rows, width) data with a class for each row."""
        count = np.bincount(classes, minlength=n_classes)[:, None].astype(np.float64)
        mean, scatter = np.zeros((2, n_classes, rows.shape[1]))
        for label in np.flatnonzero(count):
            members = rows[classes == label]
            mean[label] = members.mean(0, dtype=np.float64)
            scatter[label] = members.var(0) * len(members)
        return cls(count, mean, scatter)

    def __add__(self, other: "ClassMoments") -> "ClassMoments":
        count = self.count + other.count
        share = other.count / np.maximum(count, 1)
        shift = other.mean - self.mean
        scatter = self.scatter + other.scatter + shift**2 * self.count * share
        return ClassMoments(count, self.mean + shift * share, scatter)

    @property
    def variance(self) -> Array:
        """The (classes, width) variances."""
        return np.asarray(self.scatter / np.maximum(self.count, 1))

    def complement(self) -> "ClassMoments":
        """For each class, the moments of all the rows outside it."""
        count = self.count.sum() - self.count
        sums = self.count * self.mean
        squares = self.scatter + self.count * self.mean**2
        mean = (sums.sum(0) - sums) / np.maximum(count, 1)
        return ClassMoments(count, mean, np.maximum(squares.sum(0) - squares - count * mean**2, 0))
