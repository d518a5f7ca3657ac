from interp_core.text.matching import Matcher
from interp_core.text.segmentation import sentence_spans, word_spans
from interp_core.text.spelling import index_form

TEXT = "See https://example.org/tide?Id=1 or tide@example.org. The tide &amp; the caf&eacute;."


def test_an_address_is_one_word_in_one_sentence_and_holds_no_use():
    assert [TEXT[start:end][:3] for start, end in sentence_spans(TEXT)] == ["See", "The"]
    assert Matcher(["tide"]).find(TEXT) == [(59, 63)]
    words = [TEXT[start:end] for start, end in word_spans(TEXT, "en")]
    assert words[1:4] == ["https://example.org/tide?Id=1", "or", "tide@example.org"]


def test_an_escape_is_the_character_that_it_stands_for():
    words = [TEXT[start:end] for start, end in word_spans(TEXT, "en")]
    assert words[-4:] == ["&amp;", "the", "caf&eacute;", "."]


def test_the_index_parts_a_word_from_any_sign():
    assert index_form("hot🥵 ₽hot").split() == ["hot", "hot"]
