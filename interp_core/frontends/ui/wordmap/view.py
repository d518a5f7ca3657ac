"""What the address holds of the word map."""

from dataclasses import dataclass
from typing import TypeAlias

from interp_core.corpora.corpus import STARTER
from interp_core.corpora.query import DEFAULT_LIMIT
from interp_core.frontends.figures.counts import SHARE
from interp_core.frontends.ui.address import Address, View
from interp_core.frontends.ui.model_controls import AUTOMATIC
from interp_core.tasks.wordmap.explore import SENSE

SENSES = "Senses"
SENTENCES = "Sentences"
EDIT = "Edit"
OWN_SENTENCE = "Your sentence"
CHARTS = "Charts"
TABS = (SENSES, SENTENCES, EDIT, OWN_SENTENCE, CHARTS)
DESCRIBE = "Senses"
SELECTED = "Selected"
DOUBTFUL = "Doubtful"
FROM_FILE = "From a file"
CHECK = "Check a sample"
TASKS = (DESCRIBE, SELECTED, DOUBTFUL, FROM_FILE, CHECK)
_OF_THE_USES = ("selected", "search", "zoom", "sense", "count_by", "periods", "dot")


@dataclass(frozen=True)
class MapView(View):
    """`sentence` and `second` hold the user's text only in a link that the user has asked for."""

    word: str = "hot"
    corpus: str = STARTER
    versus: str = ""
    by: str = "source"
    only: tuple[str, ...] = ()
    pos: str = ""
    where: tuple[str, ...] = ()
    limit: int = DEFAULT_LIMIT
    forms: bool = False
    without: tuple[str, ...] = ()
    also: tuple[str, ...] = ()
    model: str = AUTOMATIC
    projection: str = "UMAP"
    neighbours: int = 15
    spacing: float = 0.1
    space: str = "layers"
    seed: int = 0
    exact: bool = False
    colour: str = SENSE
    detail: str = "auto"
    layer: int = -1
    zoom: str = ""
    selected: str = ""
    search: str = ""
    tab: str = SENSES
    count_by: str = ""
    periods: str = ""
    measure: str = SHARE
    dot: int = -1
    senses: str = ""
    task: str = DESCRIBE
    sense: str = ""
    sentence: str = ""
    way: bool = False
    follow: str = ""
    second: str = ""

    CLEARS = {  # noqa: RUF012
        "word": (*_OF_THE_USES, "without", "also", "senses", "sentence", "follow", "second", "way"),
        "corpus": (*_OF_THE_USES, "by", "only", "where", "pos", "versus", "colour"),
        "versus": _OF_THE_USES,
        "by": ("only",),
        "model": ("zoom",),
        "projection": ("zoom",),
        "search": ("selected",),
        "selected": ("search",),
        "space": ("zoom", "layer"),
        "seed": _OF_THE_USES,
        "senses": ("sense", "dot"),
        "detail": ("sense", "dot"),
        "count_by": ("periods", "dot"),
        "periods": ("dot",),
    }


MapAddress: TypeAlias = Address[MapView]
