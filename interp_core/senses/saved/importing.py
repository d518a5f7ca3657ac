"""Senses from a file: exported ones, a dictionary, a table that we wrote, or a few examples."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import IO

from interp_core.corpora.query import split_query
from interp_core.corpora.readers.documents import read_rows
from interp_core.corpora.readers.examples import examples_in
from interp_core.corpora.readers.options import ReadOptions
from interp_core.corpora.readers.tables import Row
from interp_core.foundations import limits
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.workspace import name_key, suggest_name
from interp_core.senses.dictionaries.dictionary import Dictionary
from interp_core.senses.division import NEW_SENSE
from interp_core.senses.inventory import ASIDE, MODEL, SET_ASIDE, USER, Inventory, ListedSense
from interp_core.senses.listing import Listing
from interp_core.senses.saved.records import KIND, SavedSenses, SavedUse
from interp_core.text.languages import prevailing_language
from interp_core.text.matching import Matcher
from interp_core.text.resources import ENGLISH
from interp_core.wordnet.dictionary import find_wordnet
from interp_core.wordnet.forms import lemma_of

_HEAD_BYTES = 200  # exported senses say what they are at their very start
_DEFINITIONS = ("definition", "gloss")
_YES = ("yes", "true", "1")


def read_senses(
    file: IO[bytes], options: ReadOptions, word: str | None, matcher: Matcher
) -> SavedSenses | Dictionary:
    """Read exported senses, a dictionary or examples. The last two need `word`."""
    is_exported = f'"{KIND}"'.encode() in file.read(_HEAD_BYTES)
    file.seek(0)
    if is_exported:
        return SavedSenses.parse(file.read(), options.name)
    if not word:
        raise SenseAtlasError(
            f"{options.name} does not hold exported senses. If it holds examples, apply it on "
            "that word's map, or name the word (--word)."
        )
    dictionary = Dictionary.read(file, options)
    if dictionary.is_one():
        return dictionary
    file.seek(0)
    return senses_of_examples(read_rows(file, options), options.name, word, matcher)


def listing_in(inventory: Inventory, word: str, matcher: Matcher) -> Listing:
    """Look a word up in any inventory: as it is typed, or else by its lemma."""
    if isinstance(inventory, SavedSenses):  # the user may name them for any form of their word
        if any(map(matcher.is_form, split_query(inventory.word))):
            return inventory.listing
        raise SenseAtlasError(
            f"'{inventory.name}' holds senses of '{inventory.word}', not of '{word}'. "
            "Map that word, or choose other senses."
        )
    lang = matcher.lang or ENGLISH
    spellings = split_query(word)
    for lemma in (*spellings, *(lemma_of(each, lang, find_wordnet()) for each in spellings)):
        if listed := inventory.senses_of(lemma, lang):
            return Listing.of(lemma, listed, matcher, inventory.name)
    raise SenseAtlasError(f"{inventory.name} has no entry '{word}'. Map one of its words.")


def as_saved(inventory: Inventory, word: str, matcher: Matcher) -> SavedSenses:
    """Give a word's senses in any inventory as a set that can be saved and edited."""
    if isinstance(inventory, SavedSenses):
        return inventory
    listing = replace(listing_in(inventory, word, matcher), lemma=word)
    name = suggest_name(f"{word} in {Path(inventory.name).stem}", "senses")
    texts = [sense.definition for sense in listing.senses]
    lang = matcher.lang or prevailing_language([each.text for _, each in listing.examples] or texts)
    return SavedSenses.of(listing, name, lang)


def _sense_of(label: str, cells: dict[str, str], senses: dict[str, ListedSense]) -> ListedSense:
    """Find or add the sense that a row names, with what the row says of it."""
    sense = senses.get(name_key(label), ListedSense(label, id=len(senses), named_by=MODEL))
    if sense.named_by == MODEL:
        # Our own tables say who decided. In one that does not say who named, it may be the model.
        unstated = MODEL if "decided by" in cells else USER
        sense = replace(sense, named_by=_author(cells.get("named by", unstated)))
    if not sense.definition:
        definition = next((cells[heading] for heading in _DEFINITIONS if heading in cells), "")
        limits.check_limit("characters", len(definition), limits.MAX_DEFINITION, "Shorten it.")
        defined_by = _author(cells.get("defined by", USER))
        sense = replace(sense, definition=definition, defined_by=defined_by)
    senses[name_key(label)] = sense
    return sense


def _author(cell: str) -> str:
    return cell.lower() if cell.lower() in (USER, MODEL) else cell or USER


def senses_of_examples(rows: Iterable[Row], name: str, word: str, matcher: Matcher) -> SavedSenses:
    """Make senses of a table's rows. A row is the user's decision unless it says otherwise."""
    senses: dict[str, ListedSense] = {}
    uses: dict[str, SavedUse] = {}
    for example in examples_in(rows, name, matcher):
        (target,) = example.targets or ()
        label = target.labels[0]
        cells = dict(example.fields)
        chosen_by = _author(cells.get("decided by", USER))
        is_decided = chosen_by != MODEL
        if label.startswith(f"{NEW_SENSE}: ") and not is_decided:
            continue
        sense = ASIDE if name_key(label) == SET_ASIDE else _sense_of(label, cells, senses).id
        is_starred = is_decided and sense != ASIDE and cells.get("starred", "").lower() in _YES
        source = cells.get("source") or name
        use = SavedUse(*example.place, sense, source, chosen_by, starred=is_starred)
        rival = uses.setdefault(use.use.id, use)
        if rival.sense != sense and rival.decided == is_decided:
            names = {each.id: each.name for each in senses.values()} | {ASIDE: SET_ASIDE}
            raise SenseAtlasError(
                f"In {name}, “{example.text[:60]}” is an example of both '{names[rival.sense]}' "
                f"and '{names[sense]}'. Keep one of the two."
            )
        if is_decided and not rival.decided:
            uses[use.use.id] = use
    limits.check_limit("senses", len(senses), limits.MAX_SENSES, "Merge some of them.")
    title = suggest_name(Path(name).stem, "senses")
    lang = matcher.lang or prevailing_language([use.text for use in uses.values()])
    return SavedSenses(title, word, lang, tuple(senses.values()), tuple(uses.values()))
