"""One rule for the app, the command line and Python: saved work is used, unless it is declined.

Whatever is saved and goes unused is named in the log, which a command writes to stderr.
"""

import logging
from collections.abc import Mapping, Sequence

from interp_core.corpora.query import Query
from interp_core.corpora.readers.options import ReadOptions
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.paths import typed_path
from interp_core.foundations.wording import counted
from interp_core.foundations.workspace import Workspace
from interp_core.labelling.annotator import AnnotationRequest
from interp_core.labelling.corrections import Correction, load_corrections
from interp_core.senses.dictionaries.built_in import WordNetInventory
from interp_core.senses.inventory import Inventory
from interp_core.senses.listing import Listing
from interp_core.senses.saved.importing import listing_in, read_senses
from interp_core.senses.saved.library import SenseLibrary
from interp_core.senses.saved.records import filed_under
from interp_core.wordnet.dictionary import fetch_wordnet

_log = logging.getLogger(__name__)


def named_inventory(name_or_path: str, query: Query, encoding: str | None = None) -> Inventory:
    """The saved senses with this name; or WordNet; or what a file holds."""
    library = SenseLibrary(Workspace.local())
    path = typed_path(name_or_path)
    if name_or_path.lower() == "wordnet" and not (library.has(name_or_path) or path.is_file()):
        return WordNetInventory(fetch_wordnet().files)
    if library.has(name_or_path) or not path.is_file():
        return library.open(name_or_path)
    with path.open("rb") as file:
        options = ReadOptions(encoding=encoding, name=path.name)
        return read_senses(file, options, query.text, query.matcher_of_all_forms())


def listing_for(query: Query, inventory: Inventory) -> Listing:
    """Look a query's word up in an inventory."""
    return listing_in(inventory, query.text, query.matcher_of_all_forms())


def named_listings(
    names_or_paths: Sequence[str], queries: Sequence[Query], encoding: str | None = None
) -> dict[str, Listing]:
    """Give each of several named inventories to the words that it has senses for."""
    found = {}
    for name_or_path in names_or_paths:
        refusals = []
        for query in queries:
            try:
                found[query.text] = listing_for(
                    query, named_inventory(name_or_path, query, encoding)
                )
            except SenseAtlasError as error:
                refusals.append(error)
        if refusals and len(refusals) == len(queries):
            raise refusals[0]
    return found


def senses_for(
    queries: Sequence[Query], given: Mapping[str, Listing], *, use_saved: bool
) -> dict[str, Listing]:
    """Give each word the senses to show: those that were given, or else its saved ones in use."""
    library = SenseLibrary(Workspace.local())
    chosen = (library.listings(queries) if use_saved else {}) | dict(given)
    for word in chosen.keys() - given.keys():
        _log.warning(f"The senses of '{word}' are {chosen[word].whose}.")
    lemmas = {filed_under(query.headword, query.lang) for query in queries}
    stored = (saved for saved in library.all() if saved.filed_under in lemmas)
    if unused := [f"'{saved.name}'" for saved in stored if saved.listing not in chosen.values()]:
        _log.warning(f"Your saved senses {', '.join(unused)} were not used.")
    return chosen


def corrections_for(request: AnnotationRequest, *, use_saved: bool) -> list[Correction]:
    """The corrections to lay over the request's labels."""
    stored = load_corrections(Workspace.local())
    applying = load_corrections(Workspace.local(), request.labels.axes) if use_saved else []
    if unused := len(stored) - len(applying):
        reason = "they were made under other axes" if use_saved else "as you asked"
        _log.warning(f"Not used: {counted(unused, 'saved correction')} ({reason}).")
    return applying
