"""Saved work is used everywhere, unless it is declined, and can be moved to another computer."""

import errno
import json
import zipfile

import pytest

import interp_core
from interp_core.foundations.assets import save_asset
from interp_core.foundations.drafts import save_draft
from interp_core.foundations.workspace import Workspace
from interp_core.labelling.axes import identity_of
from interp_core.labelling.catalogue import Catalogue
from interp_core.labelling.corrections import Correction, save_correction
from interp_core.research.evaluation.results import load_results, save_result
from interp_core.senses.dictionaries.dictionary import Dictionary
from interp_core.senses.saved.answers import Answer, Answers, add_answers, all_answers
from interp_core.tasks.dictionary.decisions import DictionaryLibrary
from tests.support.commands import json_output, listed, output, refusal, run
from tests.support.texts import bank_dictionary, bank_examples, bank_sentences, write_jsonl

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
    work, mapping, own_axes, tiny, tmp_path, monkeypatch
):
    here = Workspace.local()
    output("fit", "--examples", bank_examples(tmp_path), "--name", "twin", "--model", tiny["bpe"])
    output("model", "quick")
    add_answers(here, Answers("bank", "en", (Answer("a", ("b",), ()),)))
    DictionaryLibrary(here).add(Dictionary("d.csv", bank_dictionary(tmp_path).read_bytes()))
    save_result(load_results()[0] | {"data": "mine"}, None)
    (axes,) = Catalogue(here).all_named("banks")
    rules = {"rules": {"any": {"cut": {"bias": 1}}}, "branch": None}
    save_asset(axes.path.with_name("rule.json"), "rule", axes.model, {}, rules)

    def state():
        kinds = ("senses", "axes", "corrections", "drafts", "corpus", "labelled", "dictionary")
        results = (json_output("map", "bank", *mapping), json_output("profile", "banks", *own_axes))
        others = (output("model"), all_answers(Workspace.local()), load_results())
        return [*map(listed, kinds), *results, *others]

    before = state()
    assert "rule" in before[7]["provenance"]["assets"]
    archive = export(tmp_path / "work.zip", "work", "export")
    monkeypatch.setenv("SENSE_ATLAS_HOME", str(tmp_path / "elsewhere"))
    for _ in range(2):
        output("work", "import", archive)
        assert state() == before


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


def test_an_export_that_ran_out_of_disk_is_refused_whole(work, tmp_path, monkeypatch):
    def fill_the_disk(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr("interp_core.frontends.transfer.copy_database", fill_the_disk)
        printed = run("work", "export").stdout.encode(errors="surrogateescape")
        assert "disk is full" in refusal(run("work", "export", "--output", tmp_path / "none.zip"))
    assert not (tmp_path / "none.zip").exists()
    (short := tmp_path / "short.zip").write_bytes(printed)
    assert zipfile.is_zipfile(short)
    (tmp_path / "empty.zip").touch()
    monkeypatch.setenv("SENSE_ATLAS_HOME", str(tmp_path / "elsewhere"))
    assert "lacks corpora/" in refusal(run("work", "import", short))
    assert "is empty" in refusal(run("work", "import", tmp_path / "empty.zip"))
    assert listed("senses") == []


def test_profile_has_the_new_names_of_renamed_labels(work, own_axes, tiny, tmp_path):
    renamed = tmp_path / "renamed.csv"
    renamed.write_text(bank_examples(tmp_path).read_text().replace(",river", ",shore"))
    output("fit", "--examples", renamed, "--name", "banks", "--model", tiny["bpe"], "--overwrite")
    labels = {row["label"] for row in json_output("profile", "banks", *own_axes, "--no-saved")}
    assert "river" not in labels
    assert "shore" in labels


def test_profile_claims_only_the_corrections_that_it_counted(work, own_axes, tmp_path):
    (row, *_) = json_output("profile", "banks", *own_axes)
    assert (row["labels_by"], row["provenance"]["options"]["corrections"]) == (
        "the model, with your corrections",
        1,
    )
    (row, *_) = json_output(
        "profile", write_jsonl(tmp_path / "o.jsonl", ["Other words."]), *own_axes
    )
    assert (row["labels_by"], row["provenance"]["options"]["corrections"]) == ("the model", 0)


@pytest.mark.real
def test_a_confirmed_label_keeps_its_lemma(tmp_path):
    texts = ["The horses ran.", "A horse slept."]
    save_correction(Workspace.local(), Correction(texts[0], 4, 10, "noun.animal"))
    rows = json_output(
        "profile", write_jsonl(tmp_path / "h.jsonl", texts), "--label", "noun.animal"
    )
    assert [(row["word"], row["count"]) for row in rows] == [("horse", 2)]
