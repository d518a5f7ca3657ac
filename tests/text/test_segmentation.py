import unicodedata
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from icu4py.breakers import SentenceBreaker

from interp_core.text.detokenise import detokenise
from interp_core.text.languages import detect_language, parse_language
from interp_core.text.matching import Matcher
from interp_core.text.normalisation import plain
from interp_core.text.segmentation import (
    LONGEST_SENTENCE,
    is_wordlike,
    sentence_spans,
    word_spans,
)
from tests.support.texts import awkward_text


def pieces(text, spans):
    return [text[start:end] for start, end in spans]


@pytest.mark.parametrize("split", [word_spans, sentence_spans])
@given(awkward_text, st.sampled_from(["en", "fr", "ja"]))
def test_spans_are_ordered_disjoint_and_lose_no_letter(split, text, lang):
    spans = split(text, lang)
    assert all(0 <= start < end <= len(text) for start, end in spans)
    assert all(left[1] <= right[0] for left, right in pairwise(spans))
    covered = {index for span in spans for index in range(*span)}
    assert all(index in covered for index, char in enumerate(text) if is_wordlike(plain(char)))


@given(st.text("aeé ñ.が한", max_size=30))
def test_composed_and_decomposed_text_have_the_same_words(text):
    forms = [unicodedata.normalize(form, text) for form in ("NFC", "NFD")]
    first, second = ([plain(word) for word in pieces(form, word_spans(form))] for form in forms)
    assert first == second


@pytest.mark.parametrize(
    ("text", "lang", "words"),
    [
        ("😀 Anna's cat", "en", ["😀", "Anna", "'s", "cat"]),
        ("L’eau coule.", "fr", ["L’", "eau", "coule", "."]),
        ("猫が魚を食べる", "ja", ["猫", "が", "魚", "を", "食べる"]),
        ("แมวกินปลา", "th", ["แมว", "กิน", "ปลา"]),
    ],
)
def test_words(text, lang, words):
    assert pieces(text, word_spans(text, lang)) == words


@given(st.text(st.characters(codec="ascii", exclude_characters=".!?\r\n"), min_size=1))
def test_icu_ends_no_ascii_sentence_without_a_stop_so_it_need_not_be_asked(text):
    assert len(list(SentenceBreaker(f"A{text} B{text}.", "en"))) == 1


def test_sentences_survive_titles_initials_and_wrapping():
    sentences = ["Mr. Gray met Dr. J. Stone.", "They talked\nall night.", "Then 😀 they left."]
    assert pieces(" ".join(sentences), sentence_spans(" ".join(sentences))) == sentences


@pytest.mark.parametrize("unit", ["word ", "語"])
def test_text_with_no_full_stop_is_cut(unit):
    spans = sentence_spans(unit * 3000)
    assert max(end - start for start, end in spans) <= LONGEST_SENTENCE
    assert "".join(pieces(unit * 3000, spans)).count(unit.strip()) == 3000


@pytest.mark.parametrize(
    ("form", "text", "found"),
    [
        ("hot", "Hot shot, hotel, red-hot", ["Hot", "hot"]),
        ("hot dog", "a hot-dog, a hot  dog, hot dogs", ["hot-dog", "hot  dog"]),
        ("café", "le cafe\u0301, le cafe", ["cafe\u0301"]),
        ("c++", "c and c++", ["c++"]),
        ("手", "手を洗い、手紙を書く", ["手"]),
    ],
)
def test_matching(form, text, found):
    assert pieces(text, Matcher([form]).find(text, whole_words=True)) == found


@pytest.mark.parametrize(
    ("text", "lang"),
    [
        ("hot dog", "en"),
        ("Tom ist nett.", "de"),
        ("猫がいる", "ja"),
        ("Mañana llueve en el norte.", "es"),
        ("?!", "en"),
    ],
)
def test_language_detection(text, lang):
    assert detect_language(text) == lang


def test_language_tags():
    assert [parse_language(tag) for tag in ("DE", "pt_BR", "jpn")] == ["de", "pt", "ja"]


def test_detokenising_keeps_each_tokens_place():
    text, spans = detokenise(["``", "It", "is", "n't", "$", "5", "''", ",", "I", "said", "."])
    assert text == '"It isn\'t $5", I said.'
    assert pieces(text, spans)[3:6] == ["n't", "$", "5"]
