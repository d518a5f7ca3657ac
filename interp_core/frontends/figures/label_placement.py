"""Put names on a map so that none overlaps another."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from interp_core.foundations.arrays import Array

PLOT_PIXELS = np.array([620, 430])
"""The smallest plot at which labels keep their full size."""
LARGE = 14
SMALL = 11
_MOST_SMALL = 14
_COMPACT = 0.06  # of the plot: points this near lie together
# Offsets in half labels. Just above the points comes first, so as not to hide a small island.
_STEPS = [(0, 1.2), (0, -1.2), *((dx, dy) for dy in (1.2, -1.2, 0) for dx in (1, -1))]
_DETOURS = [(dx, dy) for dy in (3, -3, 5, -5, 7, -7, 11, -11) for dx in (0, 1, -1)]


@dataclass(frozen=True)
class Label:
    """A name with its place in the unit square."""

    text: str
    size: int
    xy: Array
    half: Array
    """Half of its width and height, as a share of the plot."""


def _half_extent(text: str, size: int) -> Array:
    ems = sum(1.05 if unicodedata.east_asian_width(c) in "WF" else 0.58 for c in text)
    return np.asarray(np.array([ems * size + 12, size + 11]) / PLOT_PIXELS / 2)


def _heart(points: Array) -> tuple[Array, float]:
    """The middle of the densest part, and the median distance to it."""
    points = points[:: len(points) // 150 + 1]
    distances = np.linalg.norm(points[:, None] - points, axis=-1)
    densest = np.exp(-np.square(distances / _COMPACT)).sum(1).argmax()
    return points[distances[densest] < _COMPACT].mean(0), float(np.median(distances[densest]))


def place_labels(
    points: Array, senses: Mapping[str, Sequence[int]], phrases: Mapping[str, Sequence[int]]
) -> list[Label]:
    """Find a free place for each sense's name, then for the phrases.

    `points` lie in the unit square. A phrase shows only where its sentences lie together.
    """
    placed: list[Label] = []
    extra = {name: rows for name, rows in phrases.items() if name not in senses}
    for size, groups in ((LARGE, senses), (SMALL, extra)):
        for text, rows in groups.items():
            centre, spread = _heart(points[list(rows)])
            if size == SMALL and (spread > _COMPACT or len(placed) >= len(senses) + _MOST_SMALL):
                continue
            half = _half_extent(text, size)
            for step in _STEPS + _DETOURS if size == LARGE else _STEPS[:2]:
                xy = np.clip(centre + np.array(step) * half, half, 1 - half)
                if all((np.abs(xy - other.xy) >= half + other.half).any() for other in placed):
                    placed.append(Label(text, size, xy, half))
                    break
    return placed
