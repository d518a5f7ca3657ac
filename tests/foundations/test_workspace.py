import unicodedata

import pytest

from interp_core.corpora import library
from interp_core.foundations import limits
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.passages import Passage
from interp_core.foundations.workspace import Workspace
from interp_core.labelling.corrections import Correction, save_correction
from tests.support.commands import listed, output
from tests.support.texts import bank_corpus, bank_examples

SENTENCE = "The old crane stood in the field."


@pytest.mark.parametrize(
    "name", ["नदियाँ", "แม่น้ำ", "ஆறுகள்", unicodedata.normalize("NFD", "rivière")]
)
def test_names_work_in_any_script(name, tiny, tmp_path):
    composed = unicodedata.normalize("NFC", name)
    output("corpus", "add", name, bank_corpus(tmp_path))
    output("fit", "--examples", bank_examples(tmp_path), "--name", name, "--model", tiny["bpe"])
    output("axes", "rename", composed, "other")
    assert [row["name"] for row in listed("axes")] == ["other"]
    output("axes", "remove", "other")
    output("corpus", "remove", composed)
    assert listed("axes") == listed("corpus") == []


def test_limits_hold_for_each_visitor_and_for_all_together(monkeypatch):
    monkeypatch.setitem(limits.MAX_VISITOR_THINGS, "corrections", 1)
    monkeypatch.setattr(limits, "MAX_VISITORS", 2)
    first, second, third = map(Workspace.of_visitor, "abc")
    for visitor in (first, second, Workspace.local()):
        save_correction(visitor, Correction(SENTENCE, 0, 3, "a"))
    with pytest.raises(SenseAtlasError, match="2 corrections"):
        save_correction(first, Correction(SENTENCE, 4, 7, "a"))
    with pytest.raises(SenseAtlasError, match="3 visitors"):
        library.add_corpus("a", [Passage("New.")], third)
    monkeypatch.setattr(limits, "MAX_VISITORS_MB", 1)
    (first.root / "large").write_bytes(bytes(2 * 10**6))
    with pytest.raises(SenseAtlasError, match="all visitors"):
        library.add_corpus("a", [Passage("New.")], second)
