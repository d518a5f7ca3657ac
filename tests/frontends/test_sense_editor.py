import json

import pytest

import interp_core
from tests.support.commands import listed
from tests.support.texts import bank_sentences


def test_python_edits_saves_and_exports_the_senses_of_a_list(tiny):
    texts = [text for text, _ in bank_sentences()]
    start = interp_core.word_map("bank", corpus=texts, model=tiny["bpe"])
    ids = [use.id for use in start.contexts]
    editor = start.edit().move(ids[:2], "mine").define("mine", "my own").star(ids[0])
    editor.set_aside(ids[2]).put_first("mine").rename(0, "first")
    assert not listed("senses")
    with pytest.raises(interp_core.SenseAtlasError, match="There is no sense 'mine'"):
        editor.split("mine")

    entry = json.loads(editor.save("sides").entry())
    first = entry["senses"][0]
    assert (first["name"], first["definition"], first["decided"]) == ("first", "my own", 2)
    assert (first["examples"][0]["text"], entry["set_aside"]) == (start.contexts[0].text, 1)

    again = interp_core.word_map("bank", corpus=texts, model=tiny["bpe"])
    again.edit().rename("first", "second").save()
    assert [saved["name"] for saved in listed("senses")] == ["sides"]
    assert start.to_dict()["whose_senses"] == "the model's"
