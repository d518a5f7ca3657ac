"""The first step: uses become vectors."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from interp_core.encoders.runtimes import load_encoder, open_branch
from interp_core.encoders.substitutes import has_head
from interp_core.foundations.arrays import Array
from interp_core.foundations.passages import Passage, Target
from interp_core.foundations.progress import Report, silent
from interp_core.foundations.use import Use
from interp_core.labelling.axes import pool
from interp_core.senses.request import SenseRequest
from interp_core.text.normalisation import as_prose

MEANING_LAYERS = (-2, -1)
"""Where a bare model's senses lie furthest apart."""
_ARRAYS = ("vectors", "sense_vectors", "masked_vectors")
_LARGEST_HALF = 6e4  # what 16 bits can hold


@dataclass(frozen=True, eq=False)
class Encoded:
    """Uses, as the model and its sense branch read them."""

    uses: tuple[Use, ...]
    vectors: Array
    """(uses, layers, width), from the untouched model."""
    sense_vectors: Array | None = None
    """(uses, width), from its sense branch, if it has one."""
    masked_vectors: Array | None = None
    """(uses, width), from its last layer with the word masked, if it has a head and no branch."""

    def arrays(self) -> dict[str, Array]:
        """The vectors by name, for the cache."""
        named = {name: getattr(self, name) for name in _ARRAYS}
        return {name: array for name, array in named.items() if array is not None}

    @classmethod
    def from_arrays(cls, uses: Sequence[Use], arrays: Mapping[str, Array]) -> "Encoded":
        """Undo `arrays`."""
        return cls(tuple(uses), **{name: arrays[name] for name in _ARRAYS if name in arrays})

    def take(self, rows: Sequence[int] | Array) -> "Encoded":
        """Only some of the uses, in this order."""
        chosen = np.asarray(rows, int)
        arrays = {name: array[chosen] for name, array in self.arrays().items()}
        return Encoded.from_arrays([self.uses[row] for row in chosen], arrays)

    def __add__(self, other: "Encoded") -> "Encoded":
        more = other.arrays()
        arrays = {name: np.concatenate([own, more[name]]) for name, own in self.arrays().items()}
        return Encoded.from_arrays(self.uses + other.uses, arrays)


def encode_uses(request: SenseRequest, uses: Sequence[Use], report: Report = silent) -> Encoded:
    """Read each use in its sentence, in one pass for the model's layers and its branch."""
    encoder = load_encoder(request.model, report)
    passages = [Passage(as_prose(use.text), (Target(use.start, use.end),)) for use in uses]
    trim_to = None if request.exact else encoder.usual_trim
    branch = open_branch(request.model, request.branch)
    vectors, sense_vectors = encoder.encode_with_branch(
        passages, branch, trim_to=trim_to, report=report
    )
    masked_vectors = None
    if request.branch is None and has_head(request.model):
        # Some models, such as ModernBERT, tell senses apart well only at a mask.
        masked_vectors = encoder.encode_masked(passages, trim_to=trim_to, report=report)
    if not request.exact:
        vectors = vectors.clip(-_LARGEST_HALF, _LARGEST_HALF).astype(np.float16)
    return Encoded(tuple(uses), vectors, sense_vectors, masked_vectors)


def meanings(encoded: Encoded) -> Array:
    """One (uses, width) vector for each use, from where its senses lie furthest apart."""
    if encoded.sense_vectors is not None:
        return encoded.sense_vectors
    return pool(encoded.vectors, MEANING_LAYERS)


def meanings_of_words(request: SenseRequest, passages: Sequence[Passage]) -> Array:
    """As `meanings`, for any number of targets in each passage."""
    encoder = load_encoder(request.model)
    branch = open_branch(request.model, request.branch)
    vectors, sense_vectors = encoder.encode_with_branch(passages, branch)
    return pool(vectors, MEANING_LAYERS) if sense_vectors is None else sense_vectors
