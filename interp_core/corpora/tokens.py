"""A corpus's own lemmas, tags and parses: how they are stored, and what they say of a use."""

import json
import re
from collections.abc import Iterator, Sequence

from interp_core.foundations.passages import Token
from interp_core.text.resources import joins_particles

TOKEN_SCHEMA = """
CREATE TABLE tokens (sentence INTEGER PRIMARY KEY, json TEXT);
CREATE TABLE lemmas (key TEXT, lemma TEXT, form TEXT, pos TEXT, count INTEGER,
                     PRIMARY KEY (key, lemma, form, pos)) WITHOUT ROWID;
"""
OTHER = "other"
"""The part of speech of a tagged word that is no noun, verb, adjective or adverb."""
# How the tags begin in Universal Dependencies, Penn, CLAWS, STTS, EAGLES and MULTEXT-East.
_TAGS = {
    OTHER: r"NUM|NEG|AD[PF]|APP|APZR|ART|AT|AV[PQ]|AUXP|RP$",
    "adv": r"ADV|AV0|R|AB$",
    "adj": r"ADJ|J|AJ|A[QOFGPS]|A$",
    "verb": r"V|AUX|MD$",
    "noun": r"N|PROPN|SUB|PM$",
}
_PARTICLES = ("compound:prt", "compound:svp", "compound:preverb", "svp", "prt")
# Each relation of Universal Dependencies, as its head's sketch calls it and as its dependent's.
_RELATIONS = {
    "obj": ("object", "object of"),
    "nsubj:pass": ("object", "object of"),
    "nsubj": ("subject", "subject of"),
    **dict.fromkeys(("amod", "advmod", "nmod", "compound"), ("modifier", "modifies")),
    **dict.fromkeys(_PARTICLES, ("particle", None)),
}


def pos_of_tag(tag: str) -> str | None:
    """Give noun, verb, adj, adv or `OTHER`; None for no tag."""
    if not tag:
        return None
    return next((pos for pos, start in _TAGS.items() if re.match(start, tag.upper())), OTHER)


def packed(tokens: Sequence[Token]) -> str:
    """Write a sentence's tokens as they are stored."""
    return json.dumps(tokens, separators=(",", ":"))


def unpacked(stored: str | None) -> list[Token]:
    """Undo `packed`."""
    return [Token(*token) for token in json.loads(stored)] if stored else []


def lemmas_of(tokens: Sequence[Token], lang: str) -> Iterator[tuple[int, str]]:
    """Pair each token's place with its lemma, and a verb's with its particle verb's too."""
    for place, token in enumerate(tokens):
        if token.lemma:
            yield place, token.lemma
        if token.relation in _PARTICLES and token.head >= 0:
            verb = tokens[token.head].lemma
            particle = token.lemma.lower()
            if not joins_particles(lang):
                yield token.head, f"{verb} {particle}"
            elif not verb.startswith(particle):
                yield token.head, particle + verb


def relations_of(tokens: Sequence[Token], place: int) -> tuple[tuple[str, str], ...] | None:
    """List how one token stands to the others, by their lemmas. None without a parse."""
    if not any(token.relation for token in tokens):
        return None
    found = []
    for number, token in enumerate(tokens):
        general = token.relation.partition(":")[0]
        of_head, of_dependent = _RELATIONS.get(token.relation, _RELATIONS.get(general, ("", "")))
        is_full = pos_of_tag(token.tag) != OTHER or of_head == "particle"
        if token.head == place and of_head and is_full:
            found.append((of_head, token.lemma))
        elif number == place and of_dependent and token.head >= 0:
            found.append((of_dependent, tokens[token.head].lemma))
        elif general == "case" and token.head >= 0 and tokens[token.head].head == place:
            found.append(("preposition", token.lemma))
    return tuple(pair for pair in found if pair[1])
