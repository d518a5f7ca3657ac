"""Set a word's uses against the other words of their sentences, so that one rule fits all."""

from functools import lru_cache

from interp_core.foundations.arrays import Array
from interp_core.foundations.passages import Passage, Target
from interp_core.mathematics.linear import unit
from interp_core.senses.encoding import Encoded, meanings, meanings_of_words
from interp_core.senses.request import SenseRequest
from interp_core.text.segmentation import is_wordlike, word_spans

_SENTENCES = 20  # enough other words for a mean and a spread
_REACH = 120  # characters on either side of a use


def comparable_meanings(request: SenseRequest, encoded: Encoded, lang: str) -> Array:
    """Give (uses, width) unit rows, whose cosines mean the same for any word and language."""
    own = meanings(encoded).astype("f4")
    if request.branch and lang == "en" and request.labels.dictionary:
        return unit(own)  # as the branch was trained, and as the rule's English variant was fitted
    first = tuple((use.text, use.start, use.end) for use in encoded.uses[:_SENTENCES])
    others = _other_words(request, first, lang)
    if request.branch:
        # All words of a language lean one way, which makes any two of them look alike.
        return unit(unit(own) - unit(others).mean(0))
    return unit((own - others.mean(0)) / (others.std(0) + 1e-6))


@lru_cache(maxsize=4)
def _other_words(
    request: SenseRequest, places: tuple[tuple[str, int, int], ...], lang: str
) -> Array:
    passages = []
    for sentence, start, end in places:
        text = sentence[max(0, start - _REACH) : end + _REACH]
        spans = [span for span in word_spans(text, lang) if is_wordlike(text[slice(*span)])]
        others = [span for span in spans if text[slice(*span)] != sentence[start:end]]
        targets = tuple(Target(*span) for span in others or [(0, len(text))])
        passages.append(Passage(text, targets))
    return meanings_of_words(request, passages)
