"""A sketch grammar: which words stand in which relation to a use, by their parts of speech."""

import re
from collections.abc import Iterator, Sequence, Set

from interp_core.foundations.use import Use
from interp_core.text import tagger
from interp_core.text.segmentation import word_spans

RELATIONS = (
    *("object", "subject", "object of", "subject of", "modifier", "modifies"),
    *("particle", "preposition", "before", "after"),
)
_REACH = 100  # characters on either side
_AUXILIARIES = frozenset("have has had having do does did 've 'd 'll not n't".split())
_COPULAS = frozenset("be is are was were been being am 're 'm".split())
_PARTICLES = frozenset("up down out off away back apart aside forth".split())
_CONJUNCTIONS = frozenset("that if because although while whether than as since until".split())
# Each token becomes a letter, so that a pattern of tokens is a regular expression.
_LETTER_OF_TAG = {
    **dict.fromkeys(["NN", "NNS"], "N"),
    **dict.fromkeys(["NNP", "NNPS"], "n"),
    **dict.fromkeys(["JJ", "JJR", "JJS"], "J"),
    **dict.fromkeys(["VB", "VBD", "VBG", "VBP", "VBZ"], "V"),
    **dict.fromkeys(["DT", "PDT", "PRP$", "CD", "POS"], "d"),
    **dict.fromkeys(["RB", "RBR"], "R"),
    "VBN": "W",
    "MD": "a",
    "RP": "T",
    "IN": "I",
    "TO": "I",
    "PRP": "o",
}
_POS_OF_LETTER = {"N": "noun", "J": "adj", "V": "verb", "W": "verb", "R": "adv"}
# The use is @, and the group is its collocate.
_GRAMMAR = {
    "verb": (
        ("object", "@T?[dn]*J*[Nn]*(N)(?![Nnd])"),
        ("object", "(N)[aR]*b+R*%"),
        ("subject", "(?<![IN])(?<!Id)d?J*(N)[aR]*@"),
        ("modifier", "@(R)(?![JR])"),
        ("modifier", "(R)@"),
        ("particle", "@o?(T)"),
        ("preposition", "@o?(I)(?!V)"),
    ),
    "noun": (
        # Before a verb of its own, it is that one's subject: "he said the board would meet".
        ("object of", "([VW])T?d*J*N*@(?!N|[aR]*[Vb]|a)"),
        ("subject of", "(?<![INJd])d*J*N*@[aR]*(V)"),
        ("modifier", "([JN])@"),
        ("modifies", "@(N)"),
        ("preposition", "@(I)(?!V)"),
    ),
    "adj": (
        ("modifies", "@J*(N)"),
        ("subject", "(N)[aR]*bR*@(?!J*N)"),
        ("modifier", "(R)@"),
        ("preposition", "@(I)(?!V)"),
    ),
    "adv": (("modifies", "@([JVW])"), ("modifies", "([VW])o?@")),
}
Relation = tuple[str, str, str | None]
"""Its name, the collocate as it is written, and that word's part of speech."""


def _letter(token: str, penn_tag: str) -> str:
    word = token.lower()
    by_word = (("a", _AUXILIARIES), ("b", _COPULAS), ("T", _PARTICLES), (".", _CONJUNCTIONS))
    letter = next((letter for letter, words in by_word if word in words), None)
    return letter or _LETTER_OF_TAG.get(penn_tag, ".")


def english_relations(use: Use) -> Iterator[Relation]:
    """Match the grammar around a use."""
    before = tagger.tokens_of(use.text[max(0, use.start - _REACH) : use.start])
    tokens = [*before, use.word, *tagger.tokens_of(use.text[use.end : use.end + _REACH])]
    tags = tagger.tag(tokens)
    letters = list(map(_letter, tokens, tags))
    own_tag = tags[len(before)]
    for relation, pattern in _GRAMMAR.get(use.pos or tagger.pos_of_tag(own_tag) or "", ()):
        # A pattern writes % for a use that has to be a past participle.
        letters[len(before)] = "%" if "%" in pattern and own_tag == "VBN" else "@"
        if match := re.search(pattern, "".join(letters)):
            yield relation, tokens[match.start(1)], _POS_OF_LETTER.get(match[1])


def _nearest(words: Sequence[str], little_words: Set[str]) -> str | None:
    """The first content word of the nearest three, unless punctuation comes between."""
    for word in words[:3]:
        if not word[0].isalpha():
            break
        if word.lower() not in little_words:
            return word
    return None


def neighbours(use: Use, lang: str, little_words: Set[str]) -> Iterator[Relation]:
    """Give the content words next to a use, for a language that has no grammar here."""
    sides = {
        "before": (use.text[max(0, use.start - _REACH) : use.start], -1),
        "after": (use.text[use.end : use.end + _REACH], 1),
    }
    for relation, (text, direction) in sides.items():
        words = [text[start:end] for start, end in word_spans(text, lang)]
        if word := _nearest(words[::direction], little_words):
            yield relation, word, None
