import json

import pytest

from interp_core.wordnet.dictionary import fetch_wordnet
from interp_core.wordnet.forms import forms_of
from tests.support.commands import run

pytestmark = pytest.mark.real


@pytest.mark.parametrize(
    ("word", "true", "false"),
    [
        ("sing", "singing", "singed"),
        ("see", "sees", "seed"),
        ("dye", "dyed", "dying"),
        ("off", "off", "offer"),
        ("hang", "hanged", "hanger"),
    ],
)
def test_no_false_forms(word, true, false):
    forms = forms_of(word, "en", fetch_wordnet())
    assert true in forms and false not in forms


def test_forms_are_counted_can_be_dropped_and_are_missed_aloud():
    assert "--inflections would find far more" in run("map", "sing", "--limit", 9).stderr
    words = ("map", "sing", "--limit", 9, "--inflections", "--format", "json")
    whole, less = (json.loads(run(*words, *more).stdout) for more in ((), ("--without", "Sung")))
    assert sum(whole["forms"].values()) == whole["total"] == less["total"] + whole["forms"]["sung"]


@pytest.mark.parametrize(
    ("word", "lang", "true", "false"),
    [
        ("podcast", "en", "podcasts", "podcastes"),
        ("bird of prey", "en", "birds of prey", "birds of preys"),
        ("give up", "en", "gave it up", "gave apples up"),
        ("porta", "it", "porte", "porto"),
        ("portare", "it", "portandola", "portone"),
        ("ver", "es", "viéndolo", "vela"),
        ("Hafenkran", "de", "Hafenkrans", "Krans"),
        ("rote Karte", "de", "roten Karten", "Karten"),
        ("altes haus", "de", "alten Häusern", "alten hausen"),
        ("große liebe", "de", "großer Liebe", "große liebst"),
    ],
)
def test_new_words_phrases_compounds_and_clitics(word, lang, true, false):
    forms = forms_of(word, lang, fetch_wordnet())
    assert true in forms and false not in forms


def test_the_model_tells_a_form_from_another_word_of_its_spelling(tmp_path):
    own = ["A leaf fell.", "Each leaf is green.", "Dead leaves covered the garden path."]
    (tmp_path / "a.txt").write_text("\n".join([*own, "The ferry leaves at noon on Sundays."]))
    words = ("map", "leaf", "--inflections", "--corpus", tmp_path / "a.txt")
    found = json.loads(run(*words, "--format", "json").stdout)
    assert sorted(point["text"] for point in found["points"]) == sorted(own)
    assert (found["total"], found["forms"]) == (3, {"leaf": 2, "leaves": 1})
    assert "ferry" not in run(*words, "--every-use").stdout
