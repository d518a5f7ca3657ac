"""Saved work is used everywhere, unless it is declined, and can be moved to another computer."""

import json

import pytest

import interp_core
from interp_core.foundations.drafts import save_draft
from interp_core.foundations.workspace import Workspace
from interp_core.labelling.axes import identity_of
from interp_core.labelling.catalogue import Catalogue
from interp_core.labelling.corrections import Correction, save_correction
from tests.support.commands import json_output, listed, output, run
from tests.support.texts import bank_examples, bank_sentences, write_jsonl

SENTENCE = bank_sentences()[0][0]


@pytest.fixture
def work(mapping, own_axes, tmp_path):
    output("senses", "import", bank_examples(tmp_path), "--word", "bank", "--name", "sides")
    (axes,) = Catalogue(Workspace.local()).all_named("banks")
    save_correction(Workspace.local(), Correction(SENTENCE, 4, 10, "mine", identity_of(axes)))
    save_draft(Workspace.local(), "first", "Typed.")
    output("profile", "banks", *own_axes)


def test_saved_senses_are_used_and_named_or_else_declined_aloud(work, mapping, tiny):
    assert "sides" in json_output("map", "bank", *mapping)["whose_senses"]
    entry = json.loads(output("map", "bank", *mapping, "--entry", "json"))
    assert [sense["name"] for sense in entry["senses"]] == ["money", "river"]
    assert "sides" in json_output("compare", "bank", *mapping, "--by", "sense")[0]["whose_senses"]
    assert "sides" in interp_core.word_map("bank", corpus="banks", model=tiny["bpe"]).methods()
    declined = run("map", "bank", *mapping, "--no-saved", "--format", "json")
    assert json.loads(declined.stdout)["whose_senses"] == "the model's"
    assert "'sides' were not used" in declined.stderr


def test_corrections_are_used_or_else_declined_aloud(work, own_axes, tmp_path):
    path = write_jsonl(tmp_path / "one.jsonl", [SENTENCE])
    assert '"mine"' in output("annotate", path, *own_axes)
    assert interp_core.annotate(SENTENCE, basis="banks", lexicon=False).words[1].label == "mine"
    for command in (("annotate", path), ("profile", "banks")):
        declined = run(*command, *own_axes, "--no-saved")
        assert "mine" not in declined.stdout
        assert "Not used: 1 saved correction" in declined.stderr


def export(path, *command):
    path.write_bytes(output(*command).encode(errors="surrogateescape"))
    return path


def test_all_work_moves_to_another_computer_and_a_second_import_adds_nothing(
    work, tmp_path, monkeypatch
):
    kinds = ("senses", "axes", "corrections", "drafts", "corpus", "labelled")
    before = list(map(listed, kinds))
    archive = export(tmp_path / "work.zip", "work", "export")
    monkeypatch.setenv("SENSE_ATLAS_HOME", str(tmp_path / "elsewhere"))
    for _ in range(2):
        output("work", "import", archive)
        assert list(map(listed, kinds)) == before


@pytest.mark.parametrize("how", [("export",), ("list", "--format", "csv")])
def test_axes_and_their_corrections_find_each_other_again(work, tmp_path, monkeypatch, how):
    before = listed("corrections")
    axes = export(tmp_path / "axes.zip", "axes", "export", "banks")
    corrected = export(
        tmp_path / f"corrections.{'csv' if 'csv' in how else 'json'}", "corrections", *how
    )
    monkeypatch.setenv("SENSE_ATLAS_HOME", str(tmp_path / "elsewhere"))
    output("corrections", "import", corrected)
    output("axes", "import", axes)
    assert listed("corrections") == before
