"""What the address holds of the Axes page."""

from dataclasses import dataclass
from typing import TypeAlias

from interp_core.corpora.corpus import STARTER
from interp_core.frontends.ui.address import Address, View
from interp_core.labelling.axes import CALIBRATED

ONE_PAIR = "One pair"
THREE_PAIRS = "Three pairs"
THREE_BASES = "Three bases"
CONFUSION = "Confusion"
VIEWS = (ONE_PAIR, THREE_PAIRS, THREE_BASES, CONFUSION)
RUNNING = "running text"
BALANCED = "dictionary examples, balanced"


@dataclass(frozen=True)
class AxesView(View):
    """`text` holds the user's text only in a link that the user has asked for."""

    view: str = ONE_PAIR
    mistakes: bool = False
    x: str = ""
    y: str = ""
    sample: bool = True
    words: str = RUNNING
    uses: str = ""
    corpus: str = STARTER
    text: str = ""
    labelled: str = ""
    basis: str = CALIBRATED
    encoder: str = ""
    selected: str = ""
    within: str = ""
    """The axes of the plot that the selection was drawn in."""

    CLEARS = {  # noqa: RUF012
        "basis": ("encoder", "labelled", "x", "y", "selected", "within"),
        "encoder": ("labelled",),
        **dict.fromkeys(("x", "y", "words", "sample", "view"), ("selected", "within")),
    }


AxesAddress: TypeAlias = Address[AxesView]
