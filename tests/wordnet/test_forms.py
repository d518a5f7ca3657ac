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
