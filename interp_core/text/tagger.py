"""English parts of speech, quickly enough to narrow a word's uses before any is encoded.

The tagger is NLTK's averaged perceptron. `python -m experiments.tagger` fits its weights.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import regex

from interp_core.foundations import paths
from interp_core.foundations.storage import read_json
from interp_core.text.normalisation import plain

FORMAT_VERSION = 1
_TOKEN = regex.compile(r"\w+?(?=n't\b)|n't|'(?:s|re|ve|ll|d|m)\b|\w+(?:-\w+)*|\S")
_REACH = 7  # tokens on either side; further ones hardly change a tag
_REACH_IN_LETTERS = 120
_SURE = 0.99
_POS_OF_TAG = {"NN": "noun", "VB": "verb", "JJ": "adj", "RB": "adv"}


def weights_path() -> Path:
    """Where the shipped weights lie."""
    return paths.assets_dir() / "english-tagger.json"


@cache
def _tagger() -> Any:
    from nltk.tag.perceptron import PerceptronTagger

    stored = read_json(weights_path(), FORMAT_VERSION)
    tagger = PerceptronTagger(load=False)
    tagger.tagdict = stored["unambiguous"]
    tagger.model.weights = stored["weights"]
    tagger.model.classes = set(stored["tags"])
    return tagger


def tokens_of(text: str) -> list[str]:
    """Cut English text as the tagger's training text was cut."""
    return _TOKEN.findall(plain(text))


def tag(tokens: Sequence[str]) -> list[str]:
    """Give each token its Penn Treebank tag."""
    return [found for _, found in _tagger().tag(list(tokens))]


def pos_of_tag(penn_tag: str) -> str | None:
    """Give noun, verb, adj or adv; None for any other word."""
    return _POS_OF_TAG.get(penn_tag[:2])


def _tags_at(text: str, start: int, end: int) -> list[tuple[str | None, float]]:
    """Give each token of a span its part of speech, and how sure that is."""
    before = tokens_of(text[max(0, start - _REACH_IN_LETTERS) : start])[-_REACH:]
    own = tokens_of(text[start:end])
    after = tokens_of(text[end : end + _REACH_IN_LETTERS])[:_REACH]
    tagged = _tagger().tag([*before, *own, *after], return_conf=True)
    of_own = tagged[len(before) : len(before) + len(own)]
    return [(pos_of_tag(found), sureness) for _, found, sureness in of_own]


def pos_at(text: str, start: int, end: int) -> str | None:
    """The part of speech of the word at a span. Of a phrase, that is its verb's or last word's."""
    parts = [pos for pos, _ in _tags_at(text, start, end)] or [None]
    return "verb" if parts[0] == "verb" else parts[-1]


def may_be(pos: str, text: str, start: int, end: int) -> bool:
    """Say whether a word or phrase may have a part of speech, as it may where a tag is unsure."""
    return any(found == pos or sureness < _SURE for found, sureness in _tags_at(text, start, end))
