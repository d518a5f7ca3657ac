"""Choose among the corpora that a user can see."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from interp_core.corpora.corpus import STARTER, Corpus
from interp_core.corpora.groups import groups_of
from interp_core.corpora.library import list_corpora, open_corpus
from interp_core.corpora.query import Drawing, tells_parts_of_speech
from interp_core.encoders.models import Model
from interp_core.foundations.supersenses import PARTS_OF_SPEECH
from interp_core.frontends.launch import LAUNCH
from interp_core.frontends.resolve import sense_model_of, with_dictionaries
from interp_core.frontends.ui import needs
from interp_core.frontends.ui.address import Address
from interp_core.frontends.ui.server import workspace
from interp_core.labelling.catalogue import Catalogue
from interp_core.senses.model import SenseModel

_MOST_OFFERED_VALUES = 30
cached_groups = lru_cache(maxsize=32)(groups_of)


def corpus_names() -> list[str]:
    """The names of the corpora, the starter first, even before it has arrived."""
    return list(dict.fromkeys([STARTER, *(corpus.name for corpus in list_corpora(workspace()))]))


def whole_corpus(name: str) -> Corpus:
    """Open a corpus. Stops the page while the starter corpus is on its way."""
    if name == STARTER:
        needs.require(needs.STARTER)
    return open_corpus(name, workspace())


def sense_model_for(model: Model, lang: str, *, exact: bool = False) -> SenseModel:
    """What this user has for finding senses with a model, in a language."""
    found = sense_model_of(model, Catalogue(workspace()), exact=exact, runtime=LAUNCH.runtime)
    return with_dictionaries(found, lang, workspace())


def columns_to_divide_by(corpus: Corpus) -> list[str]:
    """List the columns with more than one value, those of time first."""
    columns = [name for name, values in corpus.columns.items() if len(values) != 1]
    return sorted(columns, key=lambda name: not re.search("(?i)year|date|period|decade", name))


def _conditions_on_offer(corpora: Sequence[Corpus]) -> list[str]:
    """Each way to leave out one value of a column that has few."""
    columns = (pair for corpus in corpora for pair in corpus.columns.items())
    few = (pair for pair in columns if 1 < len(pair[1]) <= _MOST_OFFERED_VALUES)
    return [f"{column}!={value}" for column, values in few for value in values]


def narrow_uses(address: Address[Any], corpora: Sequence[Corpus]) -> Drawing:
    """Show the controls that narrow the uses, for a view with the fields `pos` and `where`."""
    offered = _conditions_on_offer(corpora)
    hint = "choose, or type year>=1900"
    where = address.several("Only where", "where", offered, placeholder=hint, may_be_typed=True)
    pos = ""
    if all(map(tells_parts_of_speech, corpora)):
        pos = address.select_or_not("Part of speech", "pos", PARTS_OF_SPEECH, blank="any")
    return Drawing(pos=pos or None, where=where)
