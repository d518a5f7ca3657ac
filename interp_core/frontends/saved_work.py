"""One rule for the app, the command line and Python: saved work is used, unless it is declined.

Whatever is saved and goes unused is named in the log, which a command writes to stderr.
"""

import logging
from collections.abc import Mapping, Sequence

from interp_core.corpora.query import Query, split_query
from interp_core.corpora.readers.options import ReadOptions
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.paths import typed_path
from interp_core.foundations.wording import counted
from interp_core.foundations.workspace import Workspace
from interp_core.labelling.annotator import AnnotationRequest
from interp_core.labelling.corrections import Correction, load_corrections
from interp_core.senses.dictionaries.built_in import WORDNET
from interp_core.senses.saved.importing import read_senses, wordnets_senses
from interp_core.senses.saved.library import SenseLibrary
from interp_core.senses.saved.records import SavedSenses
from interp_core.wordnet.dictionary import fetch_wordnet

_log = logging.getLogger(__name__)


def _read(name_or_path: str, query: Query, encoding: str | None) -> SavedSenses:
    library = SenseLibrary(Workspace.local())
    path = typed_path(name_or_path)
    if name_or_path.lower() == WORDNET and not (library.has(name_or_path) or path.is_file()):
        return wordnets_senses(query.text, query.matcher_of_all_forms(), fetch_wordnet())
    if library.has(name_or_path) or not path.is_file():
        return library.open(name_or_path)
    with path.open("rb") as file:
        options = ReadOptions(encoding=encoding, name=path.name)
        return read_senses(file, options, query.text, query.matcher_of_all_forms())


def _are_of(saved: SavedSenses, query: Query) -> bool:
    return any(map(query.matcher_of_all_forms().is_form, split_query(saved.word)))


def named_senses(name_or_path: str, query: Query, encoding: str | None = None) -> SavedSenses:
    """The senses with this name; or WordNet's; or those in a file."""
    saved = _read(name_or_path, query, encoding)
    if not _are_of(saved, query):
        raise SenseAtlasError(
            f"'{saved.name}' holds senses of '{saved.word}', not of '{query.text}'. "
            "Map that word, or choose other senses."
        )
    return saved


def named_senses_by_word(
    names_or_paths: Sequence[str], queries: Sequence[Query], encoding: str | None = None
) -> dict[str, SavedSenses]:
    """Give each of several named senses, or files, to the word that it is of."""
    found = {}
    for name_or_path in names_or_paths:
        refusals = []
        for query in queries:
            try:
                found[query.text] = named_senses(name_or_path, query, encoding)
                break
            except SenseAtlasError as error:
                refusals.append(error)
        else:
            raise refusals[0]
    return found


def senses_for(query: Query, given: SavedSenses | None, *, use_saved: bool) -> SavedSenses | None:
    """The senses to show: those that were given, or else the word's last edited ones."""
    stored = SenseLibrary(Workspace.local()).of_word(query.headword)
    chosen = given or (stored[0] if stored and use_saved else None)
    if chosen and not given:
        _log.warning(f"The senses of '{query.text}' are yours, saved as '{chosen.name}'.")
    if unused := [f"'{each.name}'" for each in stored if each != chosen]:
        _log.warning(f"Your saved senses {', '.join(unused)} were not used.")
    return chosen


def senses_by_word(
    queries: Sequence[Query], given: Mapping[str, SavedSenses], *, use_saved: bool
) -> dict[str, SavedSenses]:
    """The senses to show for each of several words that has any."""
    found = {q.text: senses_for(q, given.get(q.text), use_saved=use_saved) for q in queries}
    return {word: senses for word, senses in found.items() if senses}


def corrections_for(request: AnnotationRequest, *, use_saved: bool) -> list[Correction]:
    """The corrections to lay over the request's labels."""
    stored = load_corrections(Workspace.local())
    applying = load_corrections(Workspace.local(), request.labels.axes) if use_saved else []
    if unused := len(stored) - len(applying):
        reason = "they were made under other axes" if use_saved else "as you asked"
        _log.warning(f"Not used: {counted(unused, 'saved correction')} ({reason}).")
    return applying
