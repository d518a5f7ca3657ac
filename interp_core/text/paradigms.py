"""Complete the forms that simplemma lists, which gives each form to one lemma only."""

from collections import Counter
from collections.abc import Set
from functools import lru_cache

from interp_core.text.languages import known_forms, lemma_table, lemmas_like
from interp_core.text.matching import GAP

_LONGEST_ENDING = 3  # letters that are exchanged
_SHORTEST_STEM = 3  # letters; with any ending, a shorter one is some other word
_PEERS = 150  # lemmas, to learn the endings from
_LEAST_SHARE = 0.4  # of the peers that have the one ending must have the other too
_FEWEST_PEERS = 10
_PARTICLES = {
    "de": "ab an auf aus bei dar durch ein fest fort her heran heraus herum hervor hin hinaus "
    "hinzu los mit nach nieder statt teil um unter vor voran voraus vorbei weg weiter zu zurück "
    "zusammen über",
    "nl": "aan achter af bij binnen door in mee na neer om op over rond samen tegen terug toe uit "
    "vast voor voort weg",
}


@lru_cache(maxsize=32)
def _exchanges(ending: str, lang: str) -> dict[str, list[str]]:
    """For lemmas that end so, learn which ending of a form vouches for which others."""
    paradigms = [known_forms(peer, lang) for peer in lemmas_like(ending, lang, _PEERS)]
    with_ending = Counter[str]()
    with_both = Counter[tuple[str, str]]()
    for forms in paradigms:
        by_stem: dict[str, set[str]] = {}
        for form in forms:
            for cut in range(max(1, len(form) - _LONGEST_ENDING), len(form)):
                by_stem.setdefault(form[:cut], set()).add(form[cut:])
        with_ending.update(set().union(*by_stem.values()))
        with_both.update(
            {(a, b) for own in by_stem.values() for a in own for b in own if len(b) <= len(a)}
        )
    exchanges: dict[str, list[str]] = {}
    for (first, second), count in with_both.items():
        if first != second and count >= max(_FEWEST_PEERS, _LEAST_SHARE * with_ending[first]):
            exchanges.setdefault(first, []).append(second)
    return exchanges


def borrowed_forms(lemma: str, forms: Set[str], lang: str) -> set[str]:
    """Find a lemma's forms that are listed under another: "cuenta", for "cuentan" and "contar"."""
    exchanges = _exchanges(lemma[-2:], lang)
    votes = Counter[str]()
    for form in forms:
        cuts = range(max(_SHORTEST_STEM, len(form) - _LONGEST_ENDING), len(form))
        votes.update({form[:cut] + new for cut in cuts for new in exchanges.get(form[cut:], ())})
    table = lemma_table(lang)
    return {form for form in votes.keys() - forms if form in table and votes[form] > 1}


def parted_forms(lemma: str, lang: str) -> set[str]:
    """Spell a separable verb's forms whose particle stands apart: "hob ... auf"."""
    particles = [each for each in _PARTICLES.get(lang, "").split() if lemma.startswith(each)]
    for particle in sorted(particles, key=len, reverse=True):
        verb = lemma.removeprefix(particle)
        if verb.endswith("n") and lemma_table(lang).get(verb) == verb:
            forms = {verb, *filter(str.islower, known_forms(verb, lang))}
            return {f"{form} {GAP} {particle}" for form in forms}
    return set()
