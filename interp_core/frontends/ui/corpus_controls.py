"""Choose among the corpora that a user can see."""

from functools import lru_cache

from interp_core.corpora.corpus import STARTER, Corpus
from interp_core.corpora.groups import groups_of
from interp_core.corpora.library import list_corpora, open_corpus
from interp_core.encoders.models import Model
from interp_core.frontends.launch import LAUNCH
from interp_core.frontends.resolve import sense_request_of
from interp_core.frontends.ui import needs
from interp_core.frontends.ui.server import workspace
from interp_core.labelling.catalogue import Catalogue
from interp_core.senses.request import SenseRequest

cached_groups = lru_cache(maxsize=32)(groups_of)


def corpus_names() -> list[str]:
    """The names of the corpora, the starter first, even before it has arrived."""
    return list(dict.fromkeys([STARTER, *(corpus.name for corpus in list_corpora(workspace()))]))


def whole_corpus(name: str) -> Corpus:
    """Open a corpus. Stops the page while the starter corpus is on its way."""
    if name == STARTER:
        needs.require(needs.STARTER)
    return open_corpus(name, workspace())


def sense_request_for(model: Model, *, exact: bool = False) -> SenseRequest:
    """What this user has for finding senses with a model."""
    return sense_request_of(model, Catalogue(workspace()), exact=exact, runtime=LAUNCH.runtime)
