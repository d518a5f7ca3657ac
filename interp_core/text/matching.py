"""Find a word or phrase in text, and phrase the same search for the full-text index."""

from collections.abc import Iterable

import regex

from interp_core.foundations.passages import Span
from interp_core.text.addresses import address_spans
from interp_core.text.normalisation import plain, tidy
from interp_core.text.segmentation import UNSPACED, is_wordlike, word_boundaries
from interp_core.text.spelling import index_form, word_pattern

_UNSPACED = regex.compile(f"[{UNSPACED}]")
_LETTER = rf"[[\p{{L}}\p{{N}}\p{{M}}]--[{UNSPACED}ʼ]]"
# In Ukrainian and Belarusian an apostrophe is a letter of the word.
_BEFORE = rf"(?<!{_LETTER}|\p{{Cyrillic}}['ʼ])"
# "can't" holds no "can", and C++ and C# no "C".
_AFTER = rf"(?!{_LETTER}|'t\b|['ʼ]\p{{Cyrillic}}|[+#]++(?!{_LETTER}))"


class Matcher:
    """Matches any of `forms` as whole words, however `lang` may spell them."""

    def __init__(self, forms: Iterable[str], lang: str | None = None) -> None:
        tidied = {" ".join(plain(form).split()) for form in forms if is_wordlike(form)}
        self.forms = sorted(tidied, key=lambda form: (-len(form), form))
        self.lang = lang
        patterns = "|".join(_pattern(form, lang) for form in self.forms) or "(?!)"
        self._pattern = regex.compile(patterns, regex.VERSION1)
        self._needs_segmenter = any(map(_UNSPACED.search, self.forms))

    @property
    def index_query(self) -> str:
        """A full-text query that finds every sentence with a match, and a few more."""
        spellings = {*self.forms, *(form.replace("\u200c", " ") for form in self.forms)}
        quoted = {index_form(form).replace('"', '""') for form in spellings}
        return " OR ".join(f'"{form}"' for form in sorted(quoted))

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


def _pattern(form: str, lang: str | None) -> str:
    before = "" if _UNSPACED.match(form[0]) else _BEFORE
    after = "" if _UNSPACED.match(form[-1]) else _AFTER
    return before + r"[\s‐-]+".join(word_pattern(word, lang) for word in form.split()) + after
