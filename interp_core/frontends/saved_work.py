"""One rule for the app, the command line and Python: saved work is used, unless it is declined.

Whatever is saved and goes unused is named in the log, which a command writes to stderr.
"""

import logging
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from interp_core.corpora.query import Query
from interp_core.corpora.readers.options import ReadOptions
from interp_core.corpora.readers.tables import fold
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.paths import typed_path
from interp_core.foundations.spreadsheets import to_csv
from interp_core.foundations.wording import counted
from interp_core.foundations.workspace import Workspace
from interp_core.frontends.given import TABLE, Table, rows_of
from interp_core.labelling.annotator import AnnotationRequest
from interp_core.labelling.corrections import Correction, load_corrections
from interp_core.senses.dictionaries.built_in import WordNetInventory
from interp_core.senses.dictionaries.dictionary import Dictionary
from interp_core.senses.inventory import Inventory
from interp_core.senses.listing import Listing
from interp_core.senses.saved.answers import Answer, load_answers
from interp_core.senses.saved.importing import listing_in, read_senses, senses_of_examples
from interp_core.senses.saved.library import SenseLibrary
from interp_core.senses.saved.records import filed_under
from interp_core.tasks.dictionary.decisions import CheckedDictionary, DictionaryLibrary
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


def _of_each(queries: Sequence[Query], read: Callable[[Query], Inventory]) -> dict[str, Listing]:
    found = {}
    refusals = []
    inventory: Inventory | None = None
    for query in queries:
        try:
            if not isinstance(inventory, Dictionary):  # examples are read anew for each word
                inventory = read(query)
            found[query.text] = listing_for(query, inventory)
        except SenseAtlasError as error:
            refusals.append(error)
    if refusals and not found:
        raise refusals[0]
    return found


def named_listings(
    names_or_paths: Sequence[str], queries: Sequence[Query], encoding: str | None = None
) -> dict[str, Listing]:
    """Give each of several named inventories to the words that it has senses for."""
    found: dict[str, Listing] = {}
    for name_or_path in names_or_paths:
        found |= _of_each(queries, partial(named_inventory, name_or_path, encoding=encoding))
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


def inventory_of(senses: Table, query: Query) -> Inventory:
    """Read senses that a program gave: a name or a file, definitions by name, or a table."""
    if isinstance(senses, str | os.PathLike):
        return named_inventory(os.fspath(senses), query)
    if isinstance(senses, Mapping) and all(isinstance(each, str) for each in senses.values()):
        senses = [{"sense": name, "definition": text} for name, text in senses.items()]
    rows = rows_of(senses)
    headings = {fold(heading) for row in rows for heading in row}
    if "headword" in headings or headings.isdisjoint(("text", "sentence", "context")):
        of_the_word = {} if headings & {"headword", "lemma"} else {"headword": query.words[0]}
        return Dictionary(TABLE, to_csv(of_the_word | dict(row) for row in rows), "utf-8-sig")
    return senses_of_examples(rows, TABLE, query.text, query.matcher_of_all_forms())


def listings_in(
    senses: Table, queries: Sequence[Query], encoding: str | None = None
) -> dict[str, Listing]:
    """Give any senses, or none, to the words that they are of."""
    if senses is None or not queries:
        return {}
    if isinstance(senses, str | os.PathLike):
        return named_listings([os.fspath(senses)], queries, encoding)
    inventory = inventory_of(senses, queries[0])
    return _of_each(queries, lambda _: inventory)


def senses_given(
    queries: Sequence[Query], senses: Table, encoding: str | None = None, *, use_saved: bool
) -> dict[str, Listing]:
    """Give each word the senses that were given for it, or else its saved ones in use."""
    return senses_for(queries, listings_in(senses, queries, encoding), use_saved=use_saved)


def corrections_for(request: AnnotationRequest, *, use_saved: bool) -> list[Correction]:
    """The corrections to lay over the request's labels."""
    stored = load_corrections(Workspace.local())
    applying = load_corrections(Workspace.local(), request.labels.axes) if use_saved else []
    if unused := len(stored) - len(applying):
        reason = "they were made under other axes" if use_saved else "as you asked"
        _log.warning(f"Not used: {counted(unused, 'saved correction')} ({reason}).")
    return applying


def answers_for(query: Query, *, use_saved: bool) -> tuple[Answer, ...]:
    """The answers that the user gave about a word in Check a sample."""
    stored = load_answers(Workspace.local(), query.headword, query.lang).answers
    if stored and not use_saved:
        _log.warning(f"Not used: {counted(len(stored), 'saved answer')} (as you asked).")
    return stored if use_saved else ()


def dictionary_to_check(
    given: Table, encoding: str | None = None, *, use_saved: bool
) -> CheckedDictionary:
    """Open a file, a table or a saved dictionary, with what the user has decided about it."""
    library = DictionaryLibrary(Workspace.local())
    if not isinstance(given, str | os.PathLike):
        checked = library.with_decisions(Dictionary(TABLE, to_csv(rows_of(given)), "utf-8-sig"))
    elif (path := typed_path(given)).is_file():
        with path.open("rb") as file:
            dictionary = Dictionary.read(file, ReadOptions(encoding=encoding, name=path.name))
        checked = library.with_decisions(dictionary)
    else:
        checked = library.named(os.fspath(given))
    if checked.dictionary.left_out:
        _log.warning(checked.dictionary.left_out)
    if checked.decisions:
        decided = counted(len(checked.decisions), "saved decision")
        _log.warning(f"{'Used' if use_saved else 'Not used'}: {decided} on this dictionary.")
    return checked if use_saved else replace(checked, decisions=())
