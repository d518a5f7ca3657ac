"""The first step: uses become vectors."""

import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from cachetools import LRUCache

from interp_core.encoders.models import Model
from interp_core.encoders.runtimes import load_encoder, open_branch
from interp_core.encoders.substitutes import has_head
from interp_core.foundations.arrays import Array
from interp_core.foundations.assets import Asset
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.passages import Passage, Target
from interp_core.foundations.progress import Report, silent
from interp_core.foundations.storage import digest
from interp_core.foundations.use import Use
from interp_core.labelling.axes import pool
from interp_core.mathematics.linear import unit
from interp_core.text.normalisation import as_prose
from interp_core.text.segmentation import is_wordlike, word_spans

MEANING_LAYERS = (-2, -1)
"""Where a bare model's senses lie furthest apart."""
_ARRAYS = ("vectors", "sense_vectors", "masked_vectors")
_LARGEST_HALF = 6e4  # what 16 bits can hold
_SENTENCES = 20  # enough other words for a mean and a spread
_MOST_UNKNOWN = 0.6  # of the letters
_REACH = 120  # characters on either side of a use
_remembered: "LRUCache[tuple[str, str], Encoded]" = LRUCache(1000)  # 50 MB of a large model's
_remembering = threading.Lock()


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

    @classmethod
    def joined(cls, parts: Sequence["Encoded"]) -> "Encoded":
        """Put the uses of one or more parts after one another."""
        of_parts = [part.arrays() for part in parts]
        arrays = {name: np.concatenate([each[name] for each in of_parts]) for name in of_parts[0]}
        return cls.from_arrays([use for part in parts for use in part.uses], arrays)


def meanings(encoded: Encoded) -> Array:
    """One (uses, width) vector for each use, from where its senses lie furthest apart."""
    if encoded.sense_vectors is not None:
        return encoded.sense_vectors
    return pool(encoded.vectors, MEANING_LAYERS)


@dataclass(frozen=True)
class UseReader:
    """A model and its branch. But for rounding, a use's vectors depend on that use alone."""

    model: Model
    branch: Asset | None
    exact: bool
    """Read whole sentences, rather than the words around each use."""

    @property
    def key(self) -> str:
        """A key for all that decides a use's vectors."""
        return digest(self.model.key, self.exact, self.branch and self.branch.checksum)

    def encode(self, uses: Sequence[Use], report: Report = silent) -> Encoded:
        """Read each use in its sentence, in one pass for the model's layers and its branch."""
        encoder = load_encoder(self.model, report)
        passages = self._readable(uses)
        trim_to = None if self.exact else encoder.usual_trim
        branch = open_branch(self.model, self.branch)
        vectors, sense_vectors = encoder.encode_with_branch(
            passages, branch, trim_to=trim_to, report=report
        )
        masked_vectors = None
        if self.branch is None and has_head(self.model):
            # Some models, such as ModernBERT, tell senses apart well only at a mask.
            masked_vectors = encoder.encode_masked(passages, trim_to=trim_to, report=report)
        if not self.exact:
            vectors = vectors.clip(-_LARGEST_HALF, _LARGEST_HALF).astype(np.float16)
        return Encoded(tuple(uses), vectors, sense_vectors, masked_vectors)

    def _readable(self, uses: Sequence[Use]) -> list[Passage]:
        """Refuse uses that the model cannot read, which would all look alike."""
        sample = " ".join(use.text[:_REACH] for use in uses[:_SENTENCES])
        if load_encoder(self.model).runtime.windower.unknown_share(sample) > _MOST_UNKNOWN:
            raise SenseAtlasError(
                f"{self.model.id.name} cannot read this text: it does not know most of its "
                "letters, so every use would look alike. Choose a model that was trained on this "
                "script, or transliterate the text."
            )
        return [replace(use.passage, text=as_prose(use.text)) for use in uses]

    def embed(self, uses: Sequence[Use], beside: Sequence[Use], report: Report = silent) -> Array:
        """Give `comparable` rows, with no more work than they need."""
        branch = open_branch(self.model, self.branch)
        if branch is None:
            return self.comparable(self.encode(uses, report), beside)
        encoder = load_encoder(self.model, report)
        trim_to = None if self.exact else encoder.usual_trim
        passages = self._readable(uses)
        return unit(encoder.encode_by_branch(passages, branch, trim_to=trim_to, report=report))

    def encode_again(self, uses: Sequence[Use]) -> Encoded:
        """As `encode`, for definitions and examples, which each stage and each edit asks for."""
        ids = [use.id for use in uses]
        with _remembering:
            known = {id: _remembered[self.key, id] for id in ids if (self.key, id) in _remembered}
        if missing := [use for id, use in zip(ids, uses, strict=True) if id not in known]:
            fresh = self.encode(missing)
            known |= {use.id: fresh.take([row]) for row, use in enumerate(missing)}
        with _remembering:
            _remembered.update({(self.key, id): each for id, each in known.items()})
        return replace(Encoded.joined([known[id] for id in ids]), uses=tuple(uses))

    def comparable(self, encoded: Encoded, beside: Sequence[Use]) -> Array:
        """Give (uses, width) unit rows, whose cosines mean the same for any word and language.

        A branch was trained so. A bare model's are set against the other words of `beside`.
        """
        own = meanings(encoded).astype("f4")
        if self.branch:
            return unit(own)
        sample = sorted(beside, key=lambda use: use.id)[:_SENTENCES]
        others = _other_words(self.model, tuple(use.passage.place for use in sample))
        return unit((own - others.mean(0)) / (others.std(0) + 1e-6))


@lru_cache(maxsize=4)
def _other_words(model: Model, places: tuple[tuple[str, int, int], ...]) -> Array:
    passages = []
    for sentence, start, end in places:
        text = sentence[max(0, start - _REACH) : end + _REACH]
        spans = [span for span in word_spans(text) if is_wordlike(text[slice(*span)])]
        others = [span for span in spans if text[slice(*span)] != sentence[start:end]]
        targets = tuple(Target(*span) for span in others or [(0, len(text))])
        passages.append(Passage(text, targets))
    return pool(load_encoder(model).encode(passages), MEANING_LAYERS)
