"""The first step: uses become vectors."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from interp_core.encoders.runtimes import load_encoder
from interp_core.foundations.arrays import Array
from interp_core.foundations.passages import Passage, Target
from interp_core.foundations.progress import Report, silent
from interp_core.foundations.use import Use
from interp_core.labelling.axes import pool
from interp_core.senses.request import SenseRequest
from interp_core.text.normalisation import as_prose

if TYPE_CHECKING:
    from interp_core.encoders.branch import Branch

MEANING_LAYERS = (-2, -1)
"""Where a bare model's senses lie furthest apart."""
_LARGEST_HALF = 6e4  # what 16 bits can hold


@dataclass(frozen=True, eq=False)
class Encoded:
    """Uses, as the model and its sense branch read them."""

    uses: tuple[Use, ...]
    vectors: Array
    """(uses, layers, width), from the untouched model."""
    sense_vectors: Array | None
    """(uses, width), from its sense branch, if it has one."""

    def take(self, rows: Sequence[int] | Array) -> "Encoded":
        """Only some of the uses, in this order."""
        chosen = np.asarray(rows, int)
        sense_vectors = None if self.sense_vectors is None else self.sense_vectors[chosen]
        return Encoded(tuple(self.uses[row] for row in chosen), self.vectors[chosen], sense_vectors)

    def __add__(self, other: "Encoded") -> "Encoded":
        sense_vectors = None
        if self.sense_vectors is not None and other.sense_vectors is not None:
            sense_vectors = np.concatenate([self.sense_vectors, other.sense_vectors])
        vectors = np.concatenate([self.vectors, other.vectors])
        return Encoded(self.uses + other.uses, vectors, sense_vectors)

    def arrays(self) -> dict[str, Array]:
        """The vectors by name, for the cache."""
        if self.sense_vectors is None:
            return {"vectors": self.vectors}
        return {"vectors": self.vectors, "sense_vectors": self.sense_vectors}

    @classmethod
    def from_arrays(cls, uses: Sequence[Use], arrays: Mapping[str, Array]) -> "Encoded":
        """Undo `arrays`."""
        return cls(tuple(uses), arrays["vectors"], arrays.get("sense_vectors"))


def _branch_of(request: SenseRequest) -> "Branch | None":
    if request.branch is None:
        return None
    from interp_core.encoders.branch import load_branch  # it brings ONNX Runtime

    return load_branch(request.model, request.branch)


def encode_uses(request: SenseRequest, uses: Sequence[Use], report: Report = silent) -> Encoded:
    """Read each use in its sentence, in one pass for the model's layers and its branch."""
    encoder = load_encoder(request.model, report)
    passages = [Passage(as_prose(use.text), (Target(use.start, use.end),)) for use in uses]
    vectors, sense_vectors = encoder.encode_with_branch(
        passages,
        _branch_of(request),
        trim_to=None if request.exact else encoder.usual_trim,
        report=report,
    )
    if not request.exact:
        vectors = vectors.clip(-_LARGEST_HALF, _LARGEST_HALF).astype(np.float16)
    return Encoded(tuple(uses), vectors, sense_vectors)


def meanings(encoded: Encoded) -> Array:
    """One (uses, width) vector for each use, from where its senses lie furthest apart."""
    if encoded.sense_vectors is not None:
        return encoded.sense_vectors
    return pool(encoded.vectors, MEANING_LAYERS)


def meanings_of_words(request: SenseRequest, passages: Sequence[Passage]) -> Array:
    """As `meanings`, for any number of targets in each passage."""
    encoder = load_encoder(request.model)
    vectors, sense_vectors = encoder.encode_with_branch(passages, _branch_of(request))
    return pool(vectors, MEANING_LAYERS) if sense_vectors is None else sense_vectors
