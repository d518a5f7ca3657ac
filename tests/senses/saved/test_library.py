import os
from dataclasses import replace

import pytest

from interp_core.corpora.query import Query
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.workspace import Workspace
from interp_core.senses.saved.library import SenseLibrary
from interp_core.senses.saved.records import SavedSenses
from tests.support.commands import json_output, listed, output, refusal, run
from tests.support.maps import corpus_of, edited_senses
from tests.support.texts import bank_examples


def test_undo_and_a_stale_tab_and_a_visitor(bank_map):
    saved = edited_senses(bank_map)
    (library := SenseLibrary(Workspace.local())).add(saved)
    library.update(saved, replace(saved, word="Bank"))
    with pytest.raises(SenseAtlasError, match="another tab"):
        library.update(saved, saved)
    library.undo(library.open("bank"))
    assert (library.all(), library.can_undo(saved)) == ([saved], False)
    assert not SenseLibrary(Workspace.of_visitor("someone")).all()


def test_commands_list_export_rename_remove_and_import(bank_map, tmp_path):
    saved = edited_senses(bank_map)
    SenseLibrary(Workspace.local()).add(saved)
    (path := tmp_path / "a.json").write_text(output("senses", "export", "bank"))
    output("senses", "rename", "bank", "किनारा")
    assert "किनारा" in output("senses", "list")
    output("senses", "remove", "किनारा")
    assert "no saved senses" in refusal(run("senses", "export", "किनारा"))
    output("senses", "import", path)
    assert SenseLibrary(Workspace.local()).all() == [saved]


def test_the_senses_in_use_change_only_by_choice(mapping, tmp_path, monkeypatch):
    def in_use():
        return [each["name"] for each in listed("senses") if each["in_use"]]

    importing = ("senses", "import", bank_examples(tmp_path), "--word", "bank", "--name")
    output(*importing, "first")
    output(*importing, "second")
    output("senses", "rename", "second", "newest")
    assert in_use() == ["first"]
    output("senses", "use", "newest")
    output("senses", "rename", "first", "a")
    assert in_use() == ["newest"]
    assert "'newest'" in json_output("map", "bank", *mapping)["whose_senses"]

    output("work", "export", "--output", tmp_path / "work.zip")
    monkeypatch.setenv("SENSE_ATLAS_HOME", str(tmp_path / "elsewhere"))
    output("work", "import", tmp_path / "work.zip")
    assert in_use() == ["newest"]


def test_of_sets_from_before_choices_were_stored_the_newest_stays_in_use(home):
    library = SenseLibrary(Workspace.local())
    library.folder.mkdir(parents=True)
    for age, name in enumerate(["newer", "older"]):
        path = library._path(name)
        path.write_bytes(SavedSenses(name, "bank", "en", id=name).to_bytes())
        os.utime(path, (1000 - age, 1000 - age))
    output("senses", "rename", "older", "renamed")
    assert [saved.name for saved in library.in_use().values()] == ["newer"]


@pytest.mark.parametrize(
    ("saved_for", "asked", "applies"),
    [
        (("gift", "en"), ("Gift", "de"), False),
        (("Masse", "de"), ("Maße", "de"), False),
        (("Masse", "de"), ("masse", "de"), True),
        (("ırak", "tr"), ("IRAK", "tr"), True),
    ],
)
def test_senses_belong_to_one_languages_lemma(saved_for, asked, applies):
    library = SenseLibrary(Workspace.local())
    library.add(SavedSenses("mine", *saved_for))
    word, lang = asked
    corpus = replace(corpus_of([f"{word} 1", f"{word} 2"]), lang=lang)
    assert bool(library.listings([Query(word, (corpus,), None)])) == applies
