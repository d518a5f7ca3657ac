"""The particles, articles and pronouns that Korean, Arabic and Hebrew write as part of a word.

These are closed classes. The analysers that know more need downloads of 100 MB and up, or are
not under a permissive licence.
"""

from collections.abc import Callable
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
