"""Find a word or phrase in text, and phrase the same search for the full-text index."""

from collections.abc import Iterable
from functools import cached_property, lru_cache

import regex

from interp_core.foundations.passages import Span
from interp_core.text.addresses import address_spans
from interp_core.text.normalisation import plain, tidy
from interp_core.text.resources import joins_particles, writes_apostrophes_in_words
from interp_core.text.segmentation import UNSPACED, is_wordlike, word_boundaries
from interp_core.text.spelling import index_spellings, word_pattern

GAP = "..."
"""Within a form, it stands for other words: "take ... for granted", "hob ... auf"."""
_UNSPACED = regex.compile(f"[{UNSPACED}]")
_LETTER = rf"[[\p{{L}}\p{{N}}\p{{M}}]--[{UNSPACED}ʼ]]"
# "can't" holds no "can", and C++ and C# no "C".
_NO_END = rf"{_LETTER}|'t\b|[+#]++(?!{_LETTER})"
_SPACE = r"[\s‐-]+"
_FEW_WORDS = rf"(?:\s+[{_LETTER}'-]+){{1,3}}?\s+"
# A particle that has parted from its verb ends the clause. Elsewhere it is a preposition.
_REST_OF_CLAUSE = r"[^.,;:!?]{0,200}?\s"
_END_OF_CLAUSE = r"\s*(?:[^\w\s]|$)|\s(?:und|oder|en|of)\s"


class Matcher:
    """Matches any of `forms` as whole words, however `lang` may spell them."""

    def __init__(self, forms: Iterable[str], lang: str | None = None) -> None:
        tidied = {" ".join(plain(form).split()) for form in forms if is_wordlike(form)}
        self.forms = sorted(tidied, key=lambda form: (-len(form), form))
        self.lang = lang
        self._needs_segmenter = any(map(_UNSPACED.search, self.forms))

    @cached_property
    def _pattern(self) -> regex.Pattern[str]:
        return _compiled(tuple(self.forms), self.lang)

    @property
    def index_query(self) -> str:
        """A full-text query that finds every sentence with a match, and a few more."""
        spellings = {each for form in self.forms for each in index_spellings(form)}
        phrases = (each.replace('"', '""').replace(f" {GAP} ", '" AND "') for each in spellings)
        return " OR ".join(f'("{phrase}")' for phrase in sorted(phrases))

    def is_form(self, text: str) -> bool:
        """Whether the whole of `text` is one of the forms."""
        return bool(self._pattern.fullmatch(plain(text).strip()))

    def find(self, text: str, *, whole_words: bool = False) -> list[Span]:
        """Find the matches in a text.

        Without spaces, 京都 also lies inside 東京都. `whole_words` asks ICU to rule that out.
        """
        tidied = tidy(text)
        spans = [match.span() for match in self._pattern.finditer(tidied.text)]
        for address in address_spans(tidied.text) if spans else ():
            spans = [span for span in spans if not _is_part_of(span, address)]
        if spans and whole_words and self._needs_segmenter:
            edges = word_boundaries(tidied.text)
            spans = [span for span in spans if edges.issuperset(span)]
        return [tidied.original_span(*span) for span in spans]


def _is_part_of(span: Span, whole: Span) -> bool:
    return span != whole and whole[0] <= span[0] and span[1] <= whole[1]


@lru_cache(maxsize=256)
def _compiled(forms: tuple[str, ...], lang: str | None) -> regex.Pattern[str]:
    inner = rf"[{_LETTER}&&\p{{L}}]" if writes_apostrophes_in_words(lang) else r"\p{Cyrillic}"
    before = rf"(?<!{_LETTER}|{inner}['ʼ])"
    after = rf"(?!{_NO_END}|['ʼ]{inner})"
    # Forms that have the same edges share one test of them, which makes a long list quick.
    by_edges: dict[tuple[str, str], list[str]] = {}
    for form in forms:
        start = "" if _UNSPACED.match(form[0]) else before
        end = "" if _UNSPACED.match(form[-1]) else after
        by_edges.setdefault((start, end), []).append(_form_pattern(form, lang))
    groups = (f"{start}(?:{'|'.join(own)}){end}" for (start, end), own in by_edges.items())
    return regex.compile("|".join(groups) or "(?!)", regex.VERSION1)


def _form_pattern(form: str, lang: str | None) -> str:
    parts = [
        _SPACE.join(word_pattern(word, lang) for word in part.split())
        for part in form.split(f" {GAP} ")
    ]
    if len(parts) == 2 and joins_particles(lang) and " " not in form.rpartition(f"{GAP} ")[2]:
        verb, particle = parts
        return f"{verb}(?={_REST_OF_CLAUSE}{particle}(?:{_END_OF_CLAUSE}))"
    return _FEW_WORDS.join(parts)
