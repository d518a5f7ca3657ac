import pytest

from interp_core.foundations.use import Use
from interp_core.senses.collocates import Collocates

LITTLE_WORDS = frozenset(["the", "they", "of", "and", "i", "a"])


def use_of(text, word):
    start = text.index(word)
    return Use(text, start, start + len(word))


@pytest.mark.parametrize(
    ("sentence", "name"),
    [
        ("They joined the middle class.", "middle class"),
        ("They met the class of beginners.", "class of beginners"),
        ("They left the evening class I taught.", "evening class"),
    ],
)
def test_a_sense_is_named_by_the_phrase_that_only_it_has(sentence, name):
    others = ["They joined a class, and met, sold, left and taught."] * 20
    features = Collocates.of(
        [use_of(text, "class") for text in [sentence] * 5 + others], "en", LITTLE_WORDS
    )
    assert features.distinctive(range(5))[0] == name


@pytest.mark.parametrize(
    ("hits", "size", "is_shown"), [(1, 4, False), (2, 4, True), (2, 30, False), (3, 30, True)]
)
def test_a_collocate_must_recur(hits, size, is_shown):
    texts = ["The evening class."] * hits + ["The class."] * (size - hits)
    features = Collocates.of([use_of(text, "class") for text in texts], "en", LITTLE_WORDS)
    assert features.distinctive(range(size)) == ["evening class"] * is_shown


def test_outside_english_a_phrase_may_have_a_little_word_inside():
    texts = ["Dio una rueda de prensa.", "Ayer hubo rueda de prensa.", "La rueda de prensa acabó."]
    features = Collocates.of([use_of(text, "prensa") for text in texts], "es", {"de", "la", "una"})
    assert features.distinctive(range(3)) == ["rueda de prensa"]
