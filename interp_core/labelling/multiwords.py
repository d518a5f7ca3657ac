"""Join English words that WordNet lists as one: "hot dog", "take place", "well-known"."""

from collections.abc import Sequence, Set

from interp_core.foundations.passages import Span
from interp_core.text.normalisation import plain
from interp_core.text.segmentation import is_wordlike
from interp_core.wordnet.dictionary import WordNet, WordNetSense
from interp_core.wordnet.function_words import function_words

_MOST_TOKENS = 5
_PARTICLES = frozenset({"up", "out", "off", "down"})


def is_meant_together(sense: WordNetSense, phrase: str, little_words: Set[str]) -> bool:
    """Whether words that WordNet lists together are meant so.

    Phrases of little words ("in this", "have a") count only if they are known to be used. So do
    words apart that WordNet lists with a hyphen or as one: "one person".
    """
    words = sense.lemma.replace("-", "_").split("_")
    edges = {words[0], words[-1]} - (_PARTICLES if sense.pos == "verb" else set())
    is_solid = " " not in phrase or ("_" in sense.lemma and not edges & little_words)
    return is_solid or sense.count > 0


def find_multiwords(
    text: str, spans: Sequence[Span], wordnet: WordNet, literal: Set[str] = frozenset()
) -> list[tuple[int, int, list[WordNetSense]]]:
    """The first and last token of each multiword, longest first from the left, and its senses.

    `literal` lists the lemmas whose words mostly just happen to stand together.
    """
    little_words = function_words("en", wordnet)
    found = []
    first = 0
    while first < len(spans) - 1:
        word = plain(text[slice(*spans[first])]).lower()
        lasts = range(min(first + _MOST_TOKENS, len(spans)) - 1, first, -1)
        for last in lasts if is_wordlike(word) and wordnet.starts_multiword(word) else ():
            phrase = plain(text[spans[first][0] : spans[last][1]])
            if not (phrase[-1].isalnum() and set(phrase).isdisjoint(',;:"()!?')):
                continue
            listed = (s for s in wordnet.senses_of_form(phrase) if s.lemma not in literal)
            senses = [sense for sense in listed if is_meant_together(sense, phrase, little_words)]
            if senses:
                found.append((first, last, senses))
                first = last
                break
        first += 1
    return found
