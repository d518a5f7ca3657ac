"""A word is found as its language writes it, through the index as well as in the text."""

import pytest

from interp_core.corpora import library
from interp_core.corpora.uses import Search
from interp_core.foundations.passages import Passage
from interp_core.foundations.workspace import Workspace
from interp_core.text.matching import Matcher
from interp_core.text.segmentation import sentence_spans
from interp_core.wordnet.forms import forms_of


def found(lang, forms, words):
    passages = [Passage(f"({word}) .") for word in words.split()]
    search = Search(
        library.add_corpus("a", passages, Workspace.local(), lang=lang), Matcher(forms, lang)
    )
    return " ".join(use.word for use in search.every_use())


@pytest.mark.parametrize(
    ("lang", "typed", "same", "others"),
    [
        ("tr", "sıra", "sıra SIRA Sıra", "sira SİRA"),
        ("tr", "İnce", "ince İnce İNCE", "INCE"),
        ("de", "Buße", "Buße BUSSE BUẞE", "Busse"),
        ("de", "Busse", "Busse BUSSE", "Buße"),
        ("el", "νόμος", "νόμος ΝΟΜΟΣ Νόμος", "νομός"),
        ("el", "ΝΟΜΟΣ", "νόμος νομός", ""),
        ("fr", "état", "état État ETAT", "etat"),
        ("ru", "мука", "мука му́ка мука́", "муха"),
        ("ru", "мёд", "мёд мед МЁД", "мой"),
        ("ru", "мой", "мой", "мои"),
        ("ar", "قلب", "قلب قَلْبٌ قـلب", "قلبي"),
        ("ar", "أرض", "أرض ارض", "إرض"),
        ("he", "בַּיִת", "בית בַּיִת", "ביתי"),
        ("uk", "п’ять", "п'ять п’ять пʼять", "пять"),
        ("uk", "ять", "ять", "п'ять пʼять"),
        ("fa", "کیف", "کیف كيف", "کف"),
        ("ro", "țară", "țară ţară ŢARĂ", "tara"),
        ("en", "x-ray", "x-ray x‐ray X‑ray", "xray"),
        ("en", "F", "F f", "F# F++"),
        ("en", "C++", "C++", "C C#"),
    ],
)
def test_spellings(lang, typed, same, others):
    assert found(lang, [typed], f"{same} {others}") == same


@pytest.mark.parametrize(
    ("lang", "typed", "forms", "others"),
    [
        ("ko", "눈", "눈 눈이 눈을 눈에서는 눈들도 눈으로", "눈물 눈가 눈사람이"),
        ("ko", "말", "말은 말로 말과", "말씀 말으로"),
        ("ar", "مدرسة", "مدرسة المدرسة وللمدرسة مدرستها", "مدرس"),
        ("he", "מלך", "מלך המלך ולמלך מלכים", "מלכה ממלכה"),
    ],
)
def test_attached_particles_and_articles(lang, typed, forms, others):
    assert found(lang, forms_of(typed, lang, None), f"{forms} {others}") == forms


@pytest.mark.parametrize(
    ("lang", "sentences"),
    [
        (
            "en",
            [
                "Sgt. Maj. Roe met Rev. Ash in St. Ives.",
                "See Ch. IV and Fig. 2 there.",
                "He said no.",
                "I left.",
            ],
        ),
        (
            "de",
            [
                "Am 9. November fiel sie.",
                "Es war ihr 40. Geburtstag.",
                "Er zählte bis 10.",
                "Dann kam er.",
            ],
        ),
    ],
)
def test_abbreviations_and_ordinals_end_no_sentence(lang, sentences):
    text = " ".join(sentences)
    assert [text[start:end] for start, end in sentence_spans(text, lang)] == sentences


@pytest.mark.parametrize(
    ("lang", "word", "text", "found"),
    [
        ("de", "schön", "ſchoͤn und schon", ["ſchoͤn"]),
        ("hi", "ज़रूर", "जरूर ज़रूर", ["जरूर", "ज़रूर"]),
        ("zh", "图书馆", "我 在 图书 馆 看 书", ["图书 馆"]),
        ("zh", "花", "她送了一束花。他花了钱。我吃花生。", ["花", "花"]),
    ],
)
def test_old_print_optional_dots_and_segmented_text(lang, word, text, found):
    spans = Matcher([word], lang).find(text, whole_words=True)
    assert [text[start:end] for start, end in spans] == found
