"""A sense branch: a copy of a model's upper layers, tuned so that one sense lies in one place.

It is stored as low-rank differences from the model's own weights, and runs in 8 bits.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from interp_core.encoders.batches import Batch, Tokens
from interp_core.encoders.bert_layers import MATRICES, Affine, BertLayer, branch_depth, read_layers
from interp_core.encoders.int8 import FRAME_TOKENS, Embedder
from interp_core.encoders.int8_stack import Stack
from interp_core.encoders.models import Model
from interp_core.foundations.arrays import Array
from interp_core.foundations.assets import Asset

# How many tokens each layer below the last keeps, from the top down. More would slow a map.
_KEPT_FROM_THE_TOP = (9, 11, 14, 14, 14, 14)
_USUAL_LENGTH = 20  # tokens at the fork. Of more, a like share is kept


def kept_in_branch(depth: int, length: int, wanted: int, *, may_drop: bool) -> list[int]:
    """Count the tokens that each layer keeps, of `length`, where the first `wanted` are read."""
    counts = _KEPT_FROM_THE_TOP[: depth - 1][::-1] if may_drop else [length] * (depth - 1)
    scale = max(1, length / _USUAL_LENGTH)
    kept = [min(length, max(round(scale * count), wanted + FRAME_TOKENS)) for count in counts]
    return [*kept, wanted][:depth]


def top_layers(model: Model) -> list[BertLayer]:
    """Read the layers that a branch of this model starts from."""
    depth = branch_depth(model.folder)
    return read_layers(model.folder, slice(-depth, None)) if depth else []


def _difference(arrays: Mapping[str, Array], name: str) -> Array:
    return np.asarray(arrays[f"{name}.up"] @ arrays[f"{name}.down"])


def _tuned(layer: BertLayer, number: int, arrays: Mapping[str, Array]) -> BertLayer:
    for name in MATRICES:
        weight, bias = getattr(layer, name)
        tuned = Affine(weight + _difference(arrays, f"{number}.{name}"), bias)
        layer = replace(layer, **{name: tuned})  # type: ignore[arg-type]
    return layer


@dataclass(frozen=True, eq=False)
class Branch:
    """The tuned layers, and a last linear step into the sense space."""

    stack: Stack | None
    """None for a model whose layers cannot be copied: the head then reads its last layer."""
    depth: int
    centre: Array
    """(width,)"""
    head: Array
    """(width, width)"""

    def forward(self, batch: Batch, at_fork: Tokens) -> Array:
        """Give the wanted pieces' (pieces, width) states at the top of the branch."""
        if self.stack is None:
            return np.asarray(at_fork.in_order_of_interest().hidden[batch.rows, batch.places])
        wanted = int(batch.places.max()) + 1
        length = at_fork.hidden.shape[1]
        kept = kept_in_branch(self.depth, length, wanted, may_drop=at_fork.may_drop)
        states, _ = self.stack.run(at_fork, kept, wanted)
        return np.asarray(states[batch.rows, batch.places, -1])

    def into_sense_space(self, means: Array) -> Array:
        """Map the targets' (targets, width) mean states to their sense vectors."""
        return np.asarray((means - self.centre) @ self.head)


@lru_cache(maxsize=3)
def load_branch(model: Model, asset: Asset) -> Branch:
    """Add a stored branch's differences to its model's layers."""
    arrays = {name: array.astype("f4") for name, array in asset.arrays().items()}
    depth = branch_depth(model.folder)
    n_untuned = depth - asset.info["depth"]  # a branch may have tuned only the top ones

    def recipe() -> tuple[list[BertLayer], Array]:
        layers = top_layers(model)
        tuned = [_tuned(layer, number, arrays) for number, layer in enumerate(layers[n_untuned:])]
        return layers[:n_untuned] + tuned, Embedder(model).calibration_sample(-depth)

    stack = Stack(f"{model.id.fingerprint}:{asset.checksum}", recipe) if depth else None
    head = np.eye(len(arrays["centre"]), dtype="f4") + _difference(arrays, "head").T
    return Branch(stack, depth, arrays["centre"], head / arrays["spread"][:, None])
