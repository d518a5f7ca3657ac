"""The third step: the evidence and the rule give the rows in which uses are compared."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from interp_core.foundations.arrays import Array
from interp_core.foundations.use import Use
from interp_core.labelling.axes import pool
from interp_core.mathematics.clustering import small_groups
from interp_core.mathematics.linear import unit
from interp_core.senses.division import OTHER_USES, Sense
from interp_core.senses.encoding import MEANING_LAYERS, Encoded
from interp_core.senses.evidence import Evidence
from interp_core.senses.rule import Rule


@dataclass(frozen=True, eq=False)
class Analysis:
    """A word's uses, ready to be divided by the model or by the user."""

    fingerprint: str
    """Of the model that made it."""
    encoded: Encoded
    evidence: Evidence
    rule: Rule
    rows: Array
    """(uses, width): a dot product is the likeness of two uses."""
    cards: dict[tuple[bytes, int | None], Sense] = field(default_factory=dict, init=False)
    """Those written so far, by their rows and gloss. Levels of detail share most of theirs."""

    @property
    def uses(self) -> tuple[Use, ...]:
        """In the order of the rows."""
        return self.encoded.uses

    @cached_property
    def ids(self) -> list[str]:
        """What each use is known by in saved senses."""
        return [use.id for use in self.uses]

    @cached_property
    def row_of(self) -> dict[str, int]:
        """The row of each id."""
        return {id: row for row, id in enumerate(self.ids)}

    @cached_property
    def in_fixed_order(self) -> Array:
        """The rows by their uses' ids, so that the order of the uses decides nothing."""
        return np.argsort(self.ids, kind="stable")

    @cached_property
    def rows_for_examples(self) -> Array:
        """Unit rows with the bare model's layers too: a user may divide what no dictionary does."""
        layers = pool(self.encoded.vectors, MEANING_LAYERS)
        views = self.evidence.views()
        of_the_model = [views[name] for name in ("meaning", "substitutes") if name in views]
        return unit(np.hstack([*of_the_model, unit(layers - layers.mean(0))]))

    @cached_property
    def pattern_names(self) -> list[str]:
        """For each use, the collocate that names the small group of uses most like it."""
        groups = small_groups(self.rows_for_examples) if len(self.uses) > 1 else np.zeros(1, int)
        names = [
            self.evidence.collocates.pattern_name(np.flatnonzero(groups == group).tolist())
            for group in range(groups.max() + 1)
        ]
        return [names[group] or OTHER_USES for group in groups]
