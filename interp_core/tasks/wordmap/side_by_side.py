"""The same uses as two models read them, or two layers of one."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from interp_core.foundations import limits
from interp_core.foundations.arrays import Array
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.frames import frame
from interp_core.foundations.use import Use
from interp_core.mathematics.agreement import b_cubed, best_matches
from interp_core.mathematics.linear import unit
from interp_core.mathematics.projection import align, standardise
from interp_core.senses.cards import describe
from interp_core.senses.division import Division
from interp_core.senses.finding import divide_into
from interp_core.senses.rule import UNFITTED
from interp_core.tasks.wordmap.word_map import WordMap, analysis_of

if TYPE_CHECKING:
    import pandas


def senses_at(word_map: WordMap, layer: int | None = None, count: int | None = None) -> Division:
    """Divide a map's uses by one layer alone, or into a given number of senses, or both.

    A layer has no rule for where to cut, so by default it gives as many senses as the map has.
    """
    if layer is None and count is None:
        return word_map.division()
    count = len(word_map.division().senses) if count is None else count
    most = min(limits.MAX_SENSES, len(word_map.uses))
    if not 1 <= count <= most:
        raise SenseAtlasError(f"These uses cannot give {count} senses. Choose from 1 to {most}.")
    analysis = analysis_of(word_map)
    if layer is not None:
        rows = word_map.vectors_at(layer)
        analysis = replace(analysis, rows=unit(rows - rows.mean(0)), rule=UNFITTED)
    return describe(analysis, divide_into(analysis.rows, analysis.rule, count))


@dataclass(frozen=True, eq=False)
class Side:
    """One of the two readings. Its arrays follow the shared uses."""

    word_map: WordMap
    layer: int | None
    """None for the model's own senses, pictured at its last layer."""
    division: Division
    senses: Array
    """(uses,)"""
    xy: Array
    """(uses, 2)"""

    @property
    def title(self) -> str:
        """Name the model, and the layer if one was chosen."""
        if self.layer is None:
            return self.word_map.model
        return f"{self.word_map.model}, {self.word_map.layer_name(self.layer).lower()}"


@dataclass(frozen=True, eq=False)
class SideBySide:
    """Two readings, with the right picture turned to fit the left."""

    uses: tuple[Use, ...]
    left: Side
    right: Side
    matches: dict[int, int]
    """For a sense on the right, the one on the left that it shares most uses with, one to one."""

    @property
    def b_cubed(self) -> float:
        """How far the senses agree; 1 if they are the same."""
        return round(b_cubed(self.left.senses, self.right.senses), 3)

    @property
    def adjusted_rand(self) -> float:
        """How far they agree beyond chance, which is 0."""
        from sklearn.metrics import adjusted_rand_score

        return round(float(adjusted_rand_score(self.left.senses, self.right.senses)), 3)

    @property
    def differing(self) -> list[int]:
        """The rows whose two senses are not each other's match."""
        as_left = [self.matches.get(sense) for sense in self.right.senses.tolist()]
        return [row for row, sense in enumerate(self.left.senses) if sense != as_left[row]]

    def to_frame(self) -> "pandas.DataFrame":
        """A row for each use, with its sense on either side."""
        return frame(self.to_rows())

    def to_rows(self, selected: Collection[int] = ()) -> list[dict[str, object]]:
        """A row for each use, with its sense on either side."""
        differing = set(self.differing)
        rows = []
        for row, use in enumerate(self.uses):
            cells = {
                "left": self.left.division.label_of(self.left.senses[row]),
                "right": self.right.division.label_of(self.right.senses[row]),
                "differ": "yes" if row in differing else "no",
                "selected": "yes" if row in selected else "no",
                "left side": self.left.title,
                "right side": self.right.title,
            }
            rows.append(use.to_row(cells))
        return rows


def _side(word_map: WordMap, layer: int | None, uses: tuple[Use, ...]) -> Side:
    row_of = {use.id: row for row, use in enumerate(word_map.uses)}
    rows = [row_of[use.id] for use in uses]
    division = senses_at(word_map, layer)
    xy = standardise(word_map.xy[rows, -1 if layer is None else layer])
    return Side(word_map, layer, division, np.array(division.assignment)[rows], xy)


def set_side_by_side(
    left: WordMap, right: WordMap, layers: tuple[int | None, int | None] = (None, None)
) -> SideBySide:
    """Compare two maps on the uses that they share."""
    on_the_right = {use.id for use in right.uses}
    uses = tuple(use for use in left.uses if use.id in on_the_right)
    if len(uses) < 2:
        raise SenseAtlasError("The two maps share no uses. Map one word in one corpus twice.")
    first = _side(left, layers[0], uses)
    second = _side(right, layers[1], uses)
    turned = replace(second, xy=align(second.xy, first.xy))
    return SideBySide(uses, first, turned, best_matches(second.senses, first.senses))
