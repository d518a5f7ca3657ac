"""What was stored opens whole. Never change a released folder: a new format gets a new one."""

import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from interp_core.corpora.groups import Group
from interp_core.corpora.library import open_corpus, remove_corpus
from interp_core.corpora.query import Drawing, Query
from interp_core.corpora.readers.options import ReadOptions
from interp_core.corpora.uses import Search
from interp_core.foundations import paths
from interp_core.foundations.assets import open_asset
from interp_core.foundations.choices import Choices, load_choices
from interp_core.foundations.database import writing
from interp_core.foundations.drafts import Draft, load_drafts
from interp_core.foundations.model_id import ModelId
from interp_core.foundations.storage import folder_size
from interp_core.foundations.use import Use
from interp_core.foundations.workspace import Workspace
from interp_core.frontends.transfer import import_work
from interp_core.labelling.axes import load_axes
from interp_core.labelling.catalogue import Catalogue
from interp_core.labelling.corrections import Correction, load_corrections
from interp_core.research.evaluation.results import open_result
from interp_core.research.evaluation.tables import tables_of
from interp_core.senses.inventory import ListedSense
from interp_core.senses.references.library import reference_of
from interp_core.senses.saved.answers import Answer, load_answers
from interp_core.senses.saved.library import SenseLibrary
from interp_core.senses.saved.records import SavedUse
from interp_core.tasks.dictionary.decisions import DictionaryLibrary
from interp_core.tasks.profile.reading import Reading
from interp_core.tasks.profile.store import list_labelled
from interp_core.text.matching import Matcher
from tests.support.commands import output

STORED = Workspace(Path(__file__).with_name("formats") / "1")
LATER = Workspace(STORED.root.with_name("2"))
THIRD = Workspace(STORED.root.with_name("3"))
FOURTH = Workspace(STORED.root.with_name("4"))
IDS = ("09a04f3cf304", "8ace14a9c79b")  # saved senses hold ids, so these must never change


def test_a_corpus():
    uses = Search(open_corpus("Rivers", STORED), Matcher(["bank"])).sample(9)
    assert sorted(uses, key=lambda use: use.record) == [
        Use("The bank is steep.", 4, 8, 0, "a.csv", "Rivers", None, {"year": "1990"}),
        Use("A bank lends.", 2, 6, 1, "a.csv", "Rivers", "bank%1:14:00::", {}),
    ]


def test_a_corpus_of_version_2():
    corpus = open_corpus("Mice", LATER)
    assert (corpus.format_version, corpus.growth["bookmark"]["turn"]) == (2, 1)
    assert list(Search(corpus, Matcher(["Maus"], "de")).every_use()) == [
        Use("Zwei Mäuse.", 5, 10, 0, "a.csv", "Mice", "Tier", {"year": "1990"}),
        Use("Die Maus klickt.", 4, 8, 1, "a.csv", "Mice", None, {}),
    ]


def test_a_corpus_of_version_1_gains_todays_spellings_and_stays_as_it_was(tmp_path):
    (tmp_path / "corpora").mkdir()
    path = Path(shutil.copy(next(STORED.root.glob("corpora/*")), tmp_path / "corpora"))
    with writing(path, "UPDATE sentences SET text = 'DIE STRASSE.' WHERE id = 0"):
        pass
    before, corpus = path.read_bytes(), open_corpus("Rivers", Workspace(tmp_path))
    assert [use.word for use in Search(corpus, Matcher(["Straße"])).sample(9)] == ["STRASSE"]
    assert path.read_bytes() == before
    remove_corpus("Rivers", Workspace(tmp_path))
    assert not corpus.newer_index.exists()


def test_a_corpus_of_version_2_gains_words_that_touch_a_new_sign(tmp_path):
    (tmp_path / "corpora").mkdir()
    path = Path(shutil.copy(next(LATER.root.glob("corpora/*")), tmp_path / "corpora"))
    with writing(path, "UPDATE sentences SET text = 'Heiß🥵' WHERE id = 1"):
        pass
    uses = Search(open_corpus("Mice", Workspace(tmp_path)), Matcher(["heiß"], "de")).sample(9)
    assert [use.word for use in uses] == ["Heiß"]


def test_a_corpus_of_version_3():
    corpus = open_corpus("Weather", THIRD)
    assert corpus.format_version == 3
    assert list(Search(corpus, Matcher(["hot"])).every_use()) == [
        Use("So hot🥵 today.", 3, 6, 0, "a.csv", "Weather", None, {"year": "2024"})
    ]


def test_a_corpus_of_version_4_and_a_reference_dictionary():
    corpus = open_corpus("Tagged", FOURTH)
    (use,) = Query("contar", (corpus,), None, Drawing(inflections=True)).every_use()
    assert (corpus.format_version, use.text, use.pos) == (4, "Ella cuenta", "verb")
    assert use.relations == ()  # it has a parse, and a pronoun is no collocate
    assert [each.definition for each in reference_of(FOURTH, "es").senses_of("kontar", "es")] == [
        "narrar"
    ]


def test_a_basis():
    basis = load_axes(Catalogue(STORED).axes("sides", ModelId("a copy", "other", "f")))
    assert (basis.labels, basis.layers) == (("left", "right"), (1,))
    assert basis.transform(np.array([[3.0, 4.0]]))[0] == pytest.approx([0.6, 0.8])


def test_corrections():
    assert load_corrections(STORED) == [Correction("The bank is steep.", 4, 8, "river")]


def test_corrections_of_version_2():
    found = load_corrections(LATER)
    assert found == [Correction("The bank is steep.", 4, 8, None, "sides")]


def test_drafts():
    assert load_drafts(LATER) == {"first": Draft("Newer.", ("Older.",))}


def test_saved_senses():
    saved = SenseLibrary(LATER).open("bank")
    assert saved.senses == (
        ListedSense("shore", "Land by water.", id=3, named_by="user", defined_by="user"),
    )
    assert saved.uses[0] == SavedUse("The bank is steep.", 4, 8, 3, "a.csv", "user", True, 0)
    assert [(each.use.id, each.sense) for each in saved.uses] == [(IDS[0], 3), (IDS[1], -1)]


def test_corrections_of_version_3_and_drafts_and_senses_of_version_2():
    correction = Correction("The bank is steep.", 4, 8, "left", "0123456789ab")
    assert load_corrections(THIRD) == [correction]
    assert load_drafts(THIRD) == {"first": Draft("Newer.", ("Older.",), (correction.id,))}
    saved = SenseLibrary(THIRD).open("bank")
    assert saved == replace(SenseLibrary(LATER).open("bank"), id="ba9876543210")


def test_a_dictionary_with_its_decisions():
    (checked,) = DictionaryLibrary(THIRD).all()
    assert [(each.kind, each.is_accepted) for each in checked.decisions] == [
        ("uncovered", True),
        ("unseen", False),
    ]
    assert checked.mended() == checked.dictionary.content + b"bank,d,D bank.\n"


def test_exported_work():
    with (THIRD.root / "work.zip").open("rb") as file:
        import_work(file, ReadOptions(name="work.zip"), Workspace.local())
    assert load_corrections(Workspace.local()) == load_corrections(THIRD)
    assert SenseLibrary(Workspace.local()).all() == SenseLibrary(THIRD).all()
    assert load_drafts(Workspace.local())["first"].text == "Newer."


@pytest.mark.parametrize("is_exported", [False, True])
def test_the_fourth_folder_and_its_export(is_exported):
    work = Workspace.local() if is_exported else FOURTH
    if is_exported:
        with (FOURTH.root / "work.zip").open("rb") as file:
            import_work(file, ReadOptions(name="work.zip"), work)
    assert load_choices(work) == Choices("careful", {"en:bank": "ba9876543210"})
    assert load_answers(work, "bank", "en").answers == (Answer(IDS[0], IDS[:1], IDS[1:]),)

    saved, earlier = (SenseLibrary(each).open("bank") for each in (work, THIRD))
    assert saved == replace(earlier, senses=(replace(earlier.senses[0], defined_by="WordNet 3.0"),))
    (checked,) = DictionaryLibrary(work).all()
    assert checked.mended().split()[1:] == b"bank,a,A bank. bank,c,C bank. bank,d,D bank.".split()
    draft = load_drafts(work)["first"]
    assert (draft.text, draft.records) == ("Newer.", ({"text": "Newer.", "id": 7},))
    assert draft.replaced_by("Older.", ()).followed == ("abc",)


def test_axes_of_version_1_keep_their_corrections_through_a_rename(home):
    shutil.copytree(STORED.bases, home / "bases")
    shutil.copy(LATER.root / "corrections.json", home)
    output("axes", "rename", "sides", "ways")
    (ways,) = Catalogue(Workspace.local()).all_named("ways")
    assert len(load_corrections(Workspace.local(), ways)) == 1


def test_a_labelled_corpus():
    (labelled,), corpus = list_labelled(LATER), open_corpus("Rivers", STORED)
    reading = Reading(labelled, corpus, [Group("all", corpus)])
    assert (labelled.title, reading.words("right")) == ("1990", [("all", "bank", 1)])
    assert reading.points()[1].tolist() == [[0.5, 2]]


def test_an_evaluation_result():
    (path,) = LATER.root.glob("evidence/*")
    assert {row["Test set"] for row in tables_of(open_result(path))["Accuracy"]} == {
        "de",
        "es",
        "ja",
    }


def test_shipped_assets_are_whole_say_how_they_were_made_and_fit_the_budget():
    found = list(paths.assets_dir().glob("*bert*/*.json"))
    assert len(found) == 30
    for asset in map(open_asset, found):
        assert asset.arrays() or asset.info["rules"]
        assert asset.info["command"].startswith(f"sense-atlas fit --model {asset.model.name}")
    assert folder_size(paths.assets_dir()) < 120e6
