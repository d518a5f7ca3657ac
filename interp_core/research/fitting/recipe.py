"""What `sense-atlas fit` can make, and the settings of the paper's bases."""

from dataclasses import dataclass, field

from interp_core.labelling.axes import BUILT_IN, CALIBRATED
from interp_core.labelling.labeller import BRANCH
from interp_core.mathematics.hellinger import Steps
from interp_core.senses.rule import RULE

RUNNING_TEXT = "running-text"
PARTS = (*BUILT_IN, "content", "senses", "glosses", BRANCH, RULE, RUNNING_TEXT)
"""In an order in which each part finds those that it is fitted on top of."""


FITTED_ON = {BRANCH: ("glosses",), RULE: (CALIBRATED, "senses", "glosses", BRANCH)}
"""For a part, those that it is tuned to, and means nothing without."""


@dataclass(frozen=True)
class HellingerRecipe:
    """The settings of the paper's two bases."""

    steps: Steps = field(default_factory=Steps)
    n_components: int = 3000
    penalty: float = 0.1

    @property
    def mark(self) -> dict[str, bool]:
        """What a fit or a result records, if these are not the paper's settings."""
        return {} if self == HellingerRecipe() else {"variant": True}
