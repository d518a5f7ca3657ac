"""What the address holds of the Dictionary page."""

from dataclasses import dataclass
from typing import TypeAlias

from interp_core.corpora.corpus import STARTER
from interp_core.frontends.ui.address import Address, View
from interp_core.tasks.dictionary.survey import DEFAULT_USES, ENTRY_USES, SurveyRequest

VOCABULARY = "Vocabulary"
ENTRY = "Entry"
CHECK = "Check a dictionary"
TABS = (VOCABULARY, ENTRY, CHECK)


@dataclass(frozen=True)
class DictionaryView(View):
    """`top` is 0 until the user asks for the commonest words."""

    corpus: str = STARTER
    where: tuple[str, ...] = ()
    pos: str = ""
    limit: int = DEFAULT_USES
    entry_limit: int = ENTRY_USES
    tab: str = VOCABULARY
    words: str = ""
    top: int = 0
    word: str = ""
    sense: str = ""
    collocate: str = ""
    dictionary: str = ""
    headword: str = ""

    CLEARS = {  # noqa: RUF012
        "corpus": ("where", "pos", "top", "sense", "collocate"),
        **dict.fromkeys(("where", "pos", "entry_limit", "word"), ("sense", "collocate")),
        "words": ("top",),
        "top": ("words",),
        "sense": ("collocate",),
        "dictionary": ("headword",),
    }


DictionaryAddress: TypeAlias = Address[DictionaryView]


def map_view(request: SurveyRequest, word: str) -> dict[str, list[str]]:
    """The word map's address for the very uses that this page draws of a word."""
    drawing = request.query(word).drawing
    view = {"word": word, "corpus": request.corpora[0].name, "forms": "true"}
    view |= {"limit": str(drawing.limit), "pos": drawing.pos or ""}
    listed = {name: [value] for name, value in view.items() if value}
    return listed | {"where": list(drawing.where)}
