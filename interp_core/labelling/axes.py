"""Named axes, and the map from a word's vectors to its coordinates on them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from interp_core.foundations.arrays import Array
from interp_core.foundations.assets import Asset, save_asset
from interp_core.foundations.errors import DamagedFileError
from interp_core.foundations.model_id import ModelId
from interp_core.foundations.supersenses import SUPERSENSES
from interp_core.mathematics.linear import LinearMap, softmax

if TYPE_CHECKING:
    from interp_core.mathematics.sparse import SparseCoder

CALIBRATED = "calibrated"
DENSE = "hellinger-dense"
SPARSE = "hellinger-sparse"
BUILT_IN = (CALIBRATED, DENSE, SPARSE)
AXES = "basis"
"""The kind of asset that holds axes. It is stored, so it keeps the paper's word."""
SUPERSENSE_AXES = "supersenses"
"""The identity that all axes with WordNet's 45 labels share."""


def pool(vectors: Array, layers: tuple[int, ...]) -> Array:
    """Average (words, layers, width) vectors over some layers, to (words, width)."""
    return np.asarray(vectors[:, list(layers)].mean(1, dtype=np.float32))


PAPER_LAYERS = 4


def last_layers(n_layers: int) -> tuple[int, ...]:
    """The last four layers, which the paper averages."""
    return tuple(range(n_layers))[-PAPER_LAYERS:]


def upper_layers(n_layers: int) -> tuple[int, ...]:
    """The upper half, less the last layer, which mostly serves to predict the next piece."""
    return tuple(range(n_layers // 2 + 1, n_layers - 1)) or (n_layers - 1,)


@dataclass(frozen=True, eq=False)
class Axes:
    """One direction for each label, fitted for one model."""

    name: str
    model: ModelId
    labels: tuple[str, ...]
    layers: tuple[int, ...]
    mapping: LinearMap
    priors: Array
    """Each label's share of the training data."""
    sharpness: float | None = None
    """Turns coordinates into logits. None where they are logits already."""
    coder: "SparseCoder | None" = None
    info: Mapping[str, Any] = field(default_factory=dict)

    @property
    def has_supersenses(self) -> bool:
        """Whether its labels are WordNet's 45."""
        return self.labels == SUPERSENSES

    def transform(self, pooled: Array) -> Array:
        """(words, labels) coordinates, from the mean of its `layers`."""
        return self.mapping.transform(self.coder.transform(pooled) if self.coder else pooled)

    def logits(self, coordinates: Array) -> Array:
        """Turn (words, labels) coordinates into logits."""
        return np.asarray(coordinates * (self.sharpness or 1))

    def scores(self, coordinates: Array) -> Array:
        """Probabilities if the axes were trained to give them; else the coordinates themselves."""
        return coordinates if self.sharpness else softmax(coordinates)

    def save(self, path: Path, kind: str = AXES) -> Asset:
        """Write the axes as an asset."""
        arrays = {**vars(self.mapping), "priors": self.priors}
        info = {"name": self.name, "pooling": describe_pooling(self.layers), **self.info}
        if self.coder:
            arrays |= {"coder_centre": self.coder.centre, "atoms": self.coder.atoms.astype("f2")}
            info["penalty"] = self.coder.penalty
        info |= {"sharpness": self.sharpness, "labels": self.labels}
        return save_asset(path, kind, self.model, arrays, info)


def describe_pooling(layers: tuple[int, ...]) -> dict[str, Any]:
    """How an asset records which layers it reads."""
    return {"mean_of_layers": layers, "word_pieces": "mean"}


@lru_cache(maxsize=16)
def load_axes(asset: Asset) -> Axes:
    """Read axes from their asset."""
    arrays = asset.arrays()
    info = asset.info
    coder = None
    if len(info["labels"]) != len(arrays["bias"]):
        raise DamagedFileError(f"The labels of '{asset.name}' do not fit its axes. Fit it again.")
    if "atoms" in arrays:
        from interp_core.mathematics.sparse import SparseCoder

        coder = SparseCoder(arrays["coder_centre"], arrays["atoms"].astype("f4"), info["penalty"])
    return Axes(
        asset.name,
        asset.model,
        tuple(info["labels"]),
        tuple(info["pooling"]["mean_of_layers"]),
        LinearMap(arrays["centre"], arrays["weights"], arrays["bias"]),
        arrays["priors"],
        info["sharpness"],
        coder,
        info,
    )


def identity_of(axes: Asset) -> str:
    """What corrections know axes by. Those that were saved without an id go by their name."""
    if tuple(axes.info["labels"]) == SUPERSENSES:
        return SUPERSENSE_AXES
    by_name = f"own {axes.name}" if axes.name == SUPERSENSE_AXES else axes.name
    return str(axes.info.get("id", by_name))
