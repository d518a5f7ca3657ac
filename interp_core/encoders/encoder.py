"""A vector for any span of text at every layer, whichever runtime does the arithmetic."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol, TypeVar

import numpy as np

from interp_core.encoders.batches import Batch, Tokens, in_groups
from interp_core.encoders.pieces import Window, Windower, with_mask
from interp_core.foundations.arrays import Array
from interp_core.foundations.passages import Passage
from interp_core.foundations.progress import Progress, Report, silent
from interp_core.foundations.workers import in_threads

if TYPE_CHECKING:
    from interp_core.encoders.branch import Branch


TRIM_TO = 32
"""Word pieces kept around a use, unless it is read exactly."""
_MULTILINGUAL_PIECES = 100_000  # in a vocabulary. One language's has half as many at most
Result = TypeVar("Result")


class Runtime(Protocol):
    """A model's forward pass. Safe between threads. Layer 0 is the embedding."""

    windower: Windower
    shape: tuple[int, int]
    """(layers, width)"""
    batch_pieces: int
    batches_at_once: int

    def forward(self, batch: Batch) -> tuple[Array, Tokens]:
        """Give the wanted pieces' (pieces, layers, width) states, and the tokens at the fork."""

    def up_to_fork(self, batch: Batch) -> Tokens:
        """Give the tokens at the layer where a sense branch forks off."""


@dataclass(frozen=True)
class Encoder:
    """Reads passages. A target's vector is the mean of its word pieces.

    Each method takes `trim_to`, for passages with one target each: only that many pieces around
    the target are read, and those that it attends to least are dropped on the way up.
    """

    runtime: Runtime

    @property
    def usual_trim(self) -> int:
        """The pieces to keep around a use. A multilingual model's are shorter, so it gets more."""
        is_multilingual = self.runtime.windower.n_pieces > _MULTILINGUAL_PIECES
        return 2 * TRIM_TO if is_multilingual else TRIM_TO

    def batches(
        self, passages: Sequence[Passage], *, trim_to: int | None = None, report: Report = silent
    ) -> Iterator[Batch]:
        """Cut the passages into windows, and hand those out a few at a time."""
        windows = self.runtime.windower.windows(passages, trim_to)
        return self._in_batches(windows, report, is_focused=trim_to is not None)

    def _in_batches(
        self, windows: Sequence[Window], report: Report, *, is_focused: bool
    ) -> Iterator[Batch]:
        done = 0
        for group in in_groups(windows, self.runtime.batch_pieces, is_focused=is_focused):
            report(Progress("Reading sentences", done, len(windows)))
            yield Batch.of(group, self.runtime.windower.pad_id, is_focused=is_focused)
            done += len(group)

    def run(
        self, step: Callable[[Batch], Result], batches: Iterator[Batch]
    ) -> Iterator[tuple[Batch, Result]]:
        """Give each batch with what a step makes of it, as many at once as suits the runtime."""
        return in_threads(step, batches, self.runtime.batches_at_once)

    def encode(
        self, passages: Sequence[Passage], *, trim_to: int | None = None, report: Report = silent
    ) -> Array:
        """Give the model's own float32 (targets, layers, width) vectors."""
        return self.encode_with_branch(passages, None, trim_to=trim_to, report=report)[0]

    def encode_with_branch(
        self,
        passages: Sequence[Passage],
        branch: "Branch | None",
        *,
        trim_to: int | None = None,
        report: Report = silent,
    ) -> tuple[Array, Array | None]:
        """Give the model's own vectors and, in one pass, a branch's (targets, width) vectors."""
        count = sum(len(passage.spans) for passage in passages)
        vectors = np.zeros((count, *self.runtime.shape), np.float32)
        of_branch = np.zeros((count, self.runtime.shape[1]), np.float32)

        def read(batch: Batch) -> tuple[Array, Array | None]:
            states, at_fork = self.runtime.forward(batch)
            return states, branch.forward(batch, at_fork) if branch else None

        batches = self.batches(passages, trim_to=trim_to, report=report)
        for batch, (states, branch_states) in self.run(read, batches):
            batch.add_to_means(vectors, states)
            if branch_states is not None:
                batch.add_to_means(of_branch, branch_states)
        return vectors, branch.into_sense_space(of_branch) if branch else None

    def encode_by_branch(
        self,
        passages: Sequence[Passage],
        branch: "Branch",
        *,
        trim_to: int | None = None,
        report: Report = silent,
    ) -> Array:
        """Give only a branch's (targets, width) vectors, which spares the model's upper layers."""
        count = sum(len(passage.spans) for passage in passages)
        means = np.zeros((count, self.runtime.shape[1]), np.float32)

        def read(batch: Batch) -> Array:
            return branch.forward(batch, self.runtime.up_to_fork(batch))

        for batch, states in self.run(read, self.batches(passages, trim_to=trim_to, report=report)):
            batch.add_to_means(means, states)
        return branch.into_sense_space(means)

    def encode_masked(
        self, passages: Sequence[Passage], *, trim_to: int | None = None, report: Report = silent
    ) -> Array | None:
        """Give the last layer's (passages, width) states with each one's only target masked.

        None if the model has no mask.
        """
        windower = self.runtime.windower
        if windower.mask_id is None:
            return None
        windows = [
            with_mask(each, windower.mask_id) for each in windower.windows(passages, trim_to)
        ]
        vectors = np.zeros((len(passages), self.runtime.shape[1]), np.float32)
        batches = self._in_batches(windows, report, is_focused=trim_to is not None)
        for batch, (states, _) in self.run(self.runtime.forward, batches):
            batch.add_to_means(vectors, states[:, -1])
        return vectors
