"""Windows of word pieces side by side, as a runtime takes them and hands them on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from interp_core.encoders.pieces import Window
from interp_core.foundations.arrays import Array

_ALWAYS = 1e9  # an interest that no attention can add up to
PADDING = -1e4
"""Added to a score of attention, it hides the token."""


@dataclass(frozen=True)
class Tokens:
    """A batch part of the way up a model."""

    hidden: Array
    """(rows, tokens, width)"""
    padding: Array
    """(rows, tokens): 0, or `PADDING`."""
    interest: Array
    """(rows, tokens): the least interesting are dropped first. The targets' pieces lead."""
    may_drop: bool
    """Whether the interest follows the attention of one target, so that dropping is safe."""

    def in_order_of_interest(self) -> "Tokens":
        """Sort each row, so that the targets' pieces come first."""
        order = np.argsort(-self.interest, axis=1, kind="stable")
        rows = np.arange(len(order))[:, None]
        arrays = (self.hidden, self.padding, self.interest)
        hidden, padding, interest = (array[rows, order] for array in arrays)
        return Tokens(hidden, padding, interest, self.may_drop)


@dataclass(frozen=True)
class Batch:
    """Padded windows, and the pieces in them that belong to targets."""

    ids: Array
    """(rows, length)"""
    mask: Array
    """(rows, length): 0 for padding."""
    rows: Array
    """(pieces,), like all that follow: where each wanted piece lies in `ids`."""
    columns: Array
    targets: Array
    """The number of the piece's target."""
    weights: Array
    """The piece's share in its target's mean."""
    is_focused: bool = False
    """Each row has one target, and tokens that it ignores may be dropped."""

    @classmethod
    def of(cls, windows: Sequence[Window], pad_id: int, *, is_focused: bool) -> "Batch":
        """Pad windows to the length of the longest."""
        lengths = np.array([len(window.ids) for window in windows])
        mask = np.arange(lengths.max()) < lengths[:, None]
        ids = np.full(mask.shape, pad_id)
        ids[mask] = [piece for window in windows for piece in window.ids]
        shares = [(row, *share) for row, window in enumerate(windows) for share in window.shares]
        rows, targets, columns, weights = map(np.array, zip(*shares, strict=True))
        return cls(ids, mask.astype(int), rows, columns, targets, weights.astype("f4"), is_focused)

    @cached_property
    def interest(self) -> Array:
        """Rank the (rows, length) tokens before any attention is paid."""
        interest = np.where(self.mask, 0, -_ALWAYS).astype("f4")
        # Idle attention goes to the frame and the full stop, so it would be upset by their loss.
        last_two = np.maximum(self.mask.sum(1)[:, None] - [1, 2], 0)
        np.put_along_axis(interest, last_two, _ALWAYS, axis=1)
        interest[:, 0] = _ALWAYS
        # The earlier of two wanted pieces is the more interesting, so that they keep their order.
        interest[self.rows, self.columns] = _ALWAYS * (2 + self.ids.shape[1] - self.columns)
        return interest

    @cached_property
    def places(self) -> Array:
        """Give each wanted piece's column, once its row is in order of interest."""
        return np.asarray((self.interest > _ALWAYS).cumsum(1)[self.rows, self.columns] - 1)

    def as_tokens(self, hidden: Array, *, may_drop: bool) -> Tokens:
        """Pair (rows, length, width) states with this batch's padding and interest."""
        padding = np.where(self.mask, 0, PADDING).astype("f4")
        return Tokens(hidden, padding, self.interest, may_drop)

    def add_to_means(self, means: Array, states: Array) -> None:
        """Add each wanted piece's state to the row of its target in `means`."""
        for target, weight, state in zip(self.targets, self.weights, states, strict=True):
            means[target] += weight * state


def in_groups(
    windows: Sequence[Window], most_pieces: int, *, is_focused: bool
) -> Iterator[list[Window]]:
    """Group windows of about equal length, so that little work goes on padding.

    How many tokens are dropped depends on a batch's shape. So focused windows share a batch only
    with those of just their shape, and a use's vector does not depend on which others are read.
    """

    def shape(window: Window) -> tuple[int, int]:
        return len(window.ids), len(window.shares)

    group: list[Window] = []
    for window in sorted(windows, key=shape):
        is_full = (len(group) + 1) * len(window.ids) > most_pieces
        if group and (is_full or (is_focused and shape(window) != shape(group[0]))):
            yield group
            group = []
        group.append(window)
    if group:
        yield group
