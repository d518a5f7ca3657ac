from collections import Counter

import numpy as np
import pytest

from interp_core.corpora import library
from interp_core.corpora.uses import Search, Tally
from interp_core.foundations.passages import Passage
from interp_core.foundations.use import Use
from interp_core.foundations.workspace import Workspace
from interp_core.mathematics.shares import share_with_interval
from interp_core.text.matching import Matcher
from tests.support.maps import corpus_of
from tests.support.texts import bank_sentences


def test_sampling_is_even_repeatable_and_free_of_copies():
    sentences = [text for text, _ in bank_sentences()]
    corpus = corpus_of(
        Passage(text, source="small" if number < 10 else "large", fields={"half": str(number % 2)})
        for number, text in enumerate(sentences + [text.upper() for text in sentences[10:]])
    )
    drawn = Search(corpus, Matcher(["bank"])).sample(20)
    assert Counter(use.source for use in drawn) == {"small": 10, "large": 10}
    assert drawn == Search(corpus, Matcher(["BANK"])).sample(30)[:20]
    assert len(Search(corpus, Matcher(["bank"])).sample(999)) == 60
    assert {
        c.fields["half"] for c in Search(corpus, Matcher(["bank"]), "half", ["1"]).sample(99)
    } == {"1"}


@pytest.mark.parametrize(
    ("word", "texts"),
    [
        ("京都", ["私は京都に住んでいます。", "東京都は広いです。"]),
        ("图书馆", ["我在图书馆看书。", "我在看书。"]),
        ("ปลา", ["แมวกินปลาในครัว", "แมวนอนในครัว"]),
        ("schön", ["Das ist scho\u0308n.", "Er ist schon da."]),
        ("किताब", ["यह किताब नई है।", "यह कताब नहीं है।"]),
    ],
)
def test_words_are_found_in_any_script(word, texts):
    assert [c.text for c in Search(corpus_of(texts), Matcher([word])).sample(9)] == texts[:1]


@pytest.mark.parametrize(
    "query", ['"', 'a" OR "bank', "ban*", "NOT bank", "text:bank", "'; DROP TABLE sentences"]
)
def test_a_query_is_only_ever_words(query):
    corpus = corpus_of(["The bank is shut."])
    assert Search(corpus, Matcher([query])).sample(9) == []
    assert Search(corpus, Matcher(["bank"])).sample(9)


def test_shares_are_corrected_for_even_drawing_and_count_copies():
    passages = [Passage(f"Bank no {n}.", source="large") for n in range(900)]
    passages += [Passage(f"A bank of {n % 10}.", source="small") for n in range(100)]
    search = Search(library.add_corpus("a", passages, Workspace.local()), Matcher(["bank"]))
    sample = search.sample(40)
    tally = Tally.of(sample, [search])
    is_small = np.array([use.source == "small" for use in sample])
    share, _, _ = share_with_interval(is_small, np.array(tally.copies), np.array(tally.chances))
    assert (tally.total, is_small.sum(), share) == (1000, 10, pytest.approx(0.1))
    assert tally.per_million == pytest.approx(1e6 * 1000 / 3100, abs=0.01)


def test_a_uses_id_never_changes():
    assert Use("The bank is steep.", 4, 8, record=7, corpus="any").id == "09a04f3cf304"
