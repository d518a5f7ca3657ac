"""Senses from a file: exported ones, a dictionary, a table that we wrote, or a few examples."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import IO

from interp_core.corpora.readers.documents import read_rows
from interp_core.corpora.readers.examples import examples_in
from interp_core.corpora.readers.options import ReadOptions
from interp_core.corpora.readers.tables import Row
from interp_core.foundations import limits
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.workspace import name_key, suggest_name
from interp_core.senses.dictionaries.built_in import wordnet_entry
from interp_core.senses.dictionaries.dictionary import Dictionary
from interp_core.senses.division import ASIDE, MODEL, SET_ASIDE, USER
from interp_core.senses.saved.applying import NEW_SENSE
from interp_core.senses.saved.from_dictionary import senses_of_entry
from interp_core.senses.saved.records import KIND, SavedSense, SavedSenses, SavedUse
from interp_core.text.matching import Matcher
from interp_core.wordnet.dictionary import WordNet

_HEAD_BYTES = 200  # exported senses say what they are at their very start
_DEFINITIONS = ("definition", "gloss")
_YES = ("yes", "true", "1")


def read_senses(
    file: IO[bytes], options: ReadOptions, word: str | None, matcher: Matcher | None
) -> SavedSenses:
    """Read exported senses, a dictionary or examples. Those need `word`, and its `matcher`."""
    is_exported = f'"{KIND}"'.encode() in file.read(_HEAD_BYTES)
    file.seek(0)
    if is_exported:
        return SavedSenses.parse(file.read(), options.name)
    if not (word and matcher):
        raise SenseAtlasError(
            f"{options.name} does not hold exported senses. If it holds examples, apply it on "
            "that word's map, or name the word (--word)."
        )
    dictionary = Dictionary.read(file, options)
    if dictionary.is_one():
        return _entry_in(dictionary, word, matcher)
    file.seek(0)
    return senses_of_examples(read_rows(file, options), options.name, word, matcher)


def _entry_in(dictionary: Dictionary, word: str, matcher: Matcher) -> SavedSenses:
    headwords = sorted(filter(matcher.is_form, dictionary.entries), key=lambda each: each != word)
    if not headwords:
        raise SenseAtlasError(f"{dictionary.name} has no entry '{word}'. Map one of its words.")
    return senses_of_entry(word, dictionary.entries[headwords[0]], matcher, dictionary.name)


def wordnets_senses(word: str, matcher: Matcher, wordnet: WordNet) -> SavedSenses:
    """Give WordNet's senses of an English lemma."""
    listed = wordnet_entry(word, wordnet)
    if not listed:
        raise SenseAtlasError(f"WordNet has no entry '{word}'. Type an English word's base form.")
    return senses_of_entry(word, listed, matcher, "WordNet")


def _sense_of(label: str, cells: dict[str, str], senses: dict[str, SavedSense]) -> SavedSense:
    """Find or add the sense that a row names, with what the row says of it."""
    known = senses.get(name_key(label), SavedSense(len(senses), label))
    # Our own tables say who decided. In one that does not say who named, it may be the model.
    named_by = cells.get("named by", MODEL if "decided by" in cells else USER)
    definition = next((cells[heading] for heading in _DEFINITIONS if heading in cells), "")
    limits.check_limit("characters", len(definition), limits.MAX_DEFINITION, "Shorten it.")
    sense = replace(
        known,
        definition=known.definition or definition,
        is_named=known.is_named or named_by.casefold() != MODEL,
    )
    senses[name_key(label)] = sense
    return sense


def senses_of_examples(rows: Iterable[Row], name: str, word: str, matcher: Matcher) -> SavedSenses:
    """Make senses of a table's rows. A row is the user's decision unless it says otherwise."""
    senses: dict[str, SavedSense] = {}
    uses: dict[str, SavedUse] = {}
    for example in examples_in(rows, name, matcher):
        (target,) = example.targets or ()
        label = target.labels[0]
        cells = dict(example.fields)
        is_decided = cells.get("decided by", USER).casefold() != MODEL
        if label.startswith(f"{NEW_SENSE}: ") and not is_decided:
            continue
        sense = ASIDE if name_key(label) == SET_ASIDE else _sense_of(label, cells, senses).id
        is_starred = is_decided and sense != ASIDE and cells.get("starred", "").lower() in _YES
        source = cells.get("source") or name
        use = SavedUse(*example.place, sense, source, decided=is_decided, starred=is_starred)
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
    return SavedSenses(title, word, tuple(senses.values()), tuple(uses.values()))
