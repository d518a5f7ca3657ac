"""The particles, articles and pronouns that some languages write as part of a word.

These are closed classes. The analysers that know more need downloads of 100 MB and up, or are
not under a permissive licence.
"""

from collections.abc import Callable, Set
from itertools import product

# Unicode numbers Hangul syllables in blocks, one syllable for each final consonant.
_HANGUL_FIRST = 0xAC00
_HANGUL_LAST = 0xD7A3
_FINALS = 28
_FINAL_L = 8
# A pair gives the form after a consonant, then the form after a vowel.
_KOREAN_CASES = (
    "의 에 에서 에게 에게서 한테 한테서 께 께서 까지 부터 에서부터 보다 처럼 만큼 마다 조차 마저 "
    "밖에 뿐 만 하고 과/와 으로/로 으로서/로서 으로써/로써 으로부터/로부터 이랑/랑"
)
_KOREAN_AFTER_CASE = "은/는 도 만 의 이다/다 이나/나"
_KOREAN_LAST = (
    "이/가 을/를 은/는 도 이나/나 이다/다 이며/며 이고/고 이라는/라는 이라고/라고 이란/란 "
    "이었다/였다 이에요/예요 이야/야 입니다"
)
_SPANISH_PRONOUNS = "me te se nos os lo la le los las les".split()
_ITALIAN_PRONOUNS = "mi ti si ci vi lo la li le gli ne".split()
_FINNISH_OWNERS = "ni si nsa nsä mme nne".split()
_FINNISH_PARTICLES = "kin kaan kään ko kö han hän pa pä".split()
_ACUTE = str.maketrans("aeiou", "áéíóú")
_HEBREW_FINALS = str.maketrans("ךםןףץ", "כמנפצ")


def _attached(stem: str, particles: str) -> list[str]:
    is_hangul = _HANGUL_FIRST <= ord(stem[-1]) <= _HANGUL_LAST
    final = (ord(stem[-1]) - _HANGUL_FIRST) % _FINALS

    def fitting(pair: list[str]) -> list[str]:
        is_open = final == 0 or (final == _FINAL_L and pair[0].startswith("으"))
        return [pair[-1 if is_open else 0]] if is_hangul else pair

    return [stem + p for pair in particles.split() for p in fitting(pair.split("/"))]


def _korean(word: str) -> set[str]:
    stems = [word, word + "들"]
    cased = [form for stem in stems for form in _attached(stem, _KOREAN_CASES)]
    doubled = (form for stem in cased for form in _attached(stem, _KOREAN_AFTER_CASE))
    return {*stems, *cased, *doubled, *(f for s in stems for f in _attached(s, _KOREAN_LAST))}


def _arabic(word: str) -> set[str]:
    is_feminine = word.endswith("ة")
    bound = word[:-1] + "ت" if is_feminine else word
    numbers = [word, bound + "ان", bound + "ين", word.removesuffix("ة") + "ات"]
    owned = [bound + pronoun for pronoun in "ي ك ه ها نا كم هم هما هن".split()]
    accusative = [] if is_feminine else [word + "ا"]
    bare = product(("", "ب", "ل", "ك"), numbers + owned + accusative)
    definite = product(("ال", "بال", "كال", "ل" if word[0] == "ل" else "لل"), numbers)
    return {joint + "".join(parts) for parts in (*bare, *definite) for joint in ("", "و", "ف")}


def _hebrew(word: str) -> set[str]:
    stem = word.removesuffix("ה")[:-1] + word.removesuffix("ה")[-1:].translate(_HEBREW_FINALS)
    bound = stem + "ת" if word.endswith("ה") else stem
    prefixes = product(("", "ו", "ש", "וש", "כש"), ("", "ה", "ב", "ל", "כ", "מ", "מה"))
    forms = [word, bound, stem + "ים", stem + "ות", *(bound + own for own in ("ו", "נו", "יו"))]
    return {"".join(parts) + form for parts in prefixes for form in forms}


WITH_CLITICS: dict[str, Callable[[str], set[str]]] = {"ko": _korean, "ar": _arabic, "he": _hebrew}


def _stressed(host: str) -> set[str]:
    """A Spanish verb keeps its stress as pronouns are added, and so may need an accent."""
    vowels = [place for place, letter in enumerate(host) if letter in "aeiou"][-2:]
    return {host, *(host[:at] + host[at].translate(_ACUTE) + host[at + 1 :] for at in vowels)}


def _spanish(lemma: str, forms: Set[str]) -> set[str]:
    if not lemma.endswith(("ar", "er", "ir", "ír")):
        return set()
    # The infinitive, the gerund and the imperatives, which are among the shortest forms.
    short = {form for form in forms if len(form) <= len(lemma) + 1 and form[-1] in "aenr"}
    hosts = {lemma, *short, *(form for form in forms if form.endswith("ndo"))}
    pairs = map("".join, product(("me", "te", "se", "nos"), ("lo", "la", "los", "las")))
    spelled = {each for host in hosts for each in _stressed(host)}
    return set(map("".join, product(spelled, [*_SPANISH_PRONOUNS, *pairs])))


def _italian(lemma: str, forms: Set[str]) -> set[str]:
    if not lemma.endswith(("are", "ere", "ire")):
        return set()
    short = {form for form in forms if len(form) < len(lemma) - 1 and form[-1] in "ai"}
    longer = {form for form in forms if form.endswith(("ndo", "iamo"))}
    hosts = {lemma[:-1], f"{lemma[:-2]}te", *short, *longer}
    pairs = product(("me", "te", "se", "ce", "ve", "glie"), ("lo", "la", "li", "le", "ne"))
    return set(map("".join, product(hosts, [*_ITALIAN_PRONOUNS, *map("".join, pairs)])))


def _finnish(_lemma: str, forms: Set[str]) -> set[str]:
    stems = {form.removesuffix("n") for form in forms}
    owned = set(map("".join, product(stems, _FINNISH_OWNERS)))
    return owned | set(map("".join, product(forms, _FINNISH_PARTICLES)))


WITH_ENCLITICS: dict[str, Callable[[str, Set[str]], set[str]]] = {
    "es": _spanish,
    "it": _italian,
    "fi": _finnish,
}
"""For languages whose plain forms simplemma lists: from a lemma and those, the longer ones."""
