import json

import numpy as np
import pandas
import pytest

import interp_core
from interp_core.encoders.encoder import Encoder
from interp_core.foundations.use import Use
from interp_core.tasks.compare.results import ComparedSense, Comparison, WordChange
from interp_core.text.levelling import in_one_spelling
from tests.support.commands import output, refusal, run
from tests.support.texts import bank_sentences, changing_corpus


@pytest.fixture
def comparing(tiny, tmp_path):
    output("corpus", "add", "years", changing_corpus(tmp_path))
    return ("compare", "bank", "loan", "--corpus", "years", "--model", tiny["bpe"])


def test_the_contract_and_a_second_run_encodes_nothing(comparing, monkeypatch):
    bank, loan = json.loads(first := output(*comparing, "--by", "year", "--format", "json"))
    assert bank["groups"] == ["1850", "1990"]
    assert bank["low"] <= bank["change"] <= bank["high"]
    assert np.sum([sense["counts"] for sense in bank["senses"]], 0).tolist() == [30, 30]
    assert (loan["change"], loan["note"][:23]) == (None, "Too few uses: 0 in 1850")
    assert bank["provenance"]["model"] == "tiny-bpe"
    monkeypatch.delattr(Encoder, "encode_with_branch")
    assert output(*comparing, "--by", "year", "--format", "json") == first


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ([], "only one group"),
        (["--by", "genre"], "year"),
        (["--by", "year", "--only", "1850"], "only one group"),
        (["--by", "year", "--periods", "soon"], "does not give periods"),
    ],
)
def test_mistakes_are_named(comparing, flags, cause):
    assert cause in refusal(run(*comparing, *flags))


@pytest.mark.parametrize(
    "restyle",
    [str.upper, lambda text: text.replace(".", " ."), lambda text: text.replace("bank", "banke")],
    ids=["capitals", "tokenisation", "spelling"],
)
def test_style_alone_is_no_change(tiny, restyle):
    texts = [text for text, _ in bank_sentences()]
    table = pandas.DataFrame({"text": [*texts, *map(restyle, texts)], "side": [1] * 60 + [2] * 60})
    found = interp_core.compare("bank, banke", corpus=table, by="side", model=tiny["bpe"])
    assert found.to_frame()[["change", "changed"]].to_numpy().tolist() == [[0, False]]


@pytest.mark.parametrize(
    ("names", "only", "findings"),
    [
        (("1850", "1990"), (), {"lost river", "gained money"}),
        (("old", "new"), ("old", "new"), {"lost river", "gained money"}),
        (("old", "new"), (), {"river: more in old than in new", "money: more in new than in old"}),
    ],
)
def test_the_users_senses_are_compared_and_time_has_a_direction(tiny, names, only, findings):
    table = pandas.DataFrame(bank_sentences(), columns=["text", "sense"])
    dated = table.assign(when=table["sense"].map({"river": names[0], "money": names[1]}))
    (bank,) = interp_core.compare(
        "bank", corpus=dated, by="when", only=only, senses=table, model=tiny["bpe"]
    ).words
    assert {sense.finding for sense in bank.senses} == findings
    assert (bank.changed, bank.shift) == (True, 1)
    assert "the user's" in bank.whose_senses


def test_p_values_are_adjusted_for_the_number_of_words():
    def word(p):
        measured = {"change": 0.5, "unadjusted_p": p, "unadjusted_contexts_p": 1.0}
        return WordChange(word=str(p), groups=("a", "b"), uses=(9, 9), **measured)

    words = Comparison.of(map(word, [0.01, 0.04, 0.9]), None).words
    assert [each.p for each in words] == pytest.approx([0.03, 0.06, 0.9])
    assert [each.changed for each in words] == [True, False, False]


@pytest.mark.real
def test_a_word_that_keeps_its_sense_among_new_topics_has_not_changed(tmp_path):
    found = interp_core.compare(["bank", "breakfast"], corpus=changing_corpus(tmp_path), by="year")
    assert [(word.word, word.changed) for word in found.words] == [
        ("bank", True),
        ("breakfast", False),
    ]


def test_the_methods_say_whose_senses_were_used_and_count_only_tested_words(tiny):
    table = pandas.DataFrame(bank_sentences(), columns=["text", "sense"])
    found = interp_core.compare(
        ["bank", "zebra"], corpus=table, by="sense", senses=table, model=tiny["bpe"]
    )
    assert "The senses of 'bank' are the user's" in found.methods()
    assert "The model found" not in found.methods()
    assert "correction for 1 word). Not tested, for too few uses: 1 word." in found.methods()


def test_an_old_spelling_is_read_as_the_nearest_usual_form():
    uses = [Use(f"Die {form} ruhen.", 4, 4 + len(form)) for form in ("Thüren", "Thür", "Türen")]
    respelled = in_one_spelling(uses, ["Tür", "Thür"], {"Tür", "Türen"}, "de")
    assert [use.word for use in respelled] == ["Türen", "Tür", "Türen"]


def test_no_p_value_is_given_where_no_senses_were_separated():
    measured = {"change": 0.1, "unadjusted_contexts_p": 1.0}
    (word,) = Comparison.of([WordChange(word="a", groups=(), uses=(), **measured)], None).words
    assert (word.p, word.changed, word.verdict) == (None, False, "senses not separated")


def test_no_sense_is_gained_in_a_word_that_has_not_changed():
    gained = ComparedSense("keys", (0, 7), more_in="b", less_in="a", trend="gained")
    measured = {"change": 0.1, "unadjusted_p": 0.6, "senses": (gained,)}
    (word,) = Comparison.of([WordChange(word="a", groups=(), uses=(), **measured)], None).words
    assert (word.verdict, word.senses[0].finding) == ("no clear change", None)
