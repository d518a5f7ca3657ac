"""`evaluate` on words with tagged senses."""

import json
import zipfile

import pytest

from interp_core.research.datasets.gold import read_gold
from interp_core.research.evaluation.results import SENSE_STUDIES, load_results
from tests.support.commands import json_output, output, refusal, run
from tests.support.texts import bank_sentences, write_jsonl


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "set").mkdir()
    for word, is_changed in (("bank", True), ("shelf", False)):
        records = [{"text": "No target here.", "period": "1"}]
        for number, (text, sense) in enumerate(bank_sentences()):
            start = text.index("bank")
            target = {"start": start, "end": start + len(word), "sense": sense}
            period = sense == "money" if is_changed else number % 4 < 2
            text = text.replace("bank", word)
            records.append({"text": text, "period": str(int(period)), "targets": [target]})
        write_jsonl(folder / f"{word}_nn.jsonl", records)
    (tmp_path / "set-change.json").write_text('{"bank_nn": 0.9, "shelf_nn": 0.0}')
    (tmp_path / "d.csv").write_text(
        "headword,sense,definition\nbank,money,a firm that keeps and lends money\n"
        "bank,river,the sloping land at the edge of a river\n"
    )
    return folder


def test_every_study_runs_says_what_it_left_out_and_is_saved(folder, tiny):
    studies = [word for study in SENSE_STUDIES for word in ("--study", study)]
    flags = ("--model", tiny["bpe"], "--dictionary", folder.parent / "d.csv", "--format", "json")
    lines = output("evaluate", folder, *studies, *flags).splitlines()
    results = {result["study"]: result for result in map(json.loads, lines)}
    assert list(results) == list(SENSE_STUDIES)
    assert {result["uses"] for result in results.values()} == {122}
    assert (results["senses"]["unscored"], results["definitions"]["unscored"]) == (2, 62)
    assert results["senses"]["one_sense_b_cubed"] == 0.667
    assert (results["definitions"]["commonest"], results["definitions"]["chance"]) == (0.5, 0.5)
    of_set = [result for result in load_results() if result["data"].split(" with ")[0] == "set"]
    assert len(of_set) == len(SENSE_STUDIES)


@pytest.mark.real
def test_plain_senses_get_full_marks(folder):
    (folder / "shelf_nn.jsonl").unlink()
    found = json_output("evaluate", folder, "--study", "senses")
    assert (found["b_cubed"], found["adjusted_rand"], found["is_tuned_on"]) == (1, 1, False)


def test_what_a_study_lacks_is_named(folder, tiny):
    evaluating = ("evaluate", "--model", tiny["bpe"], "--study")
    assert "--dictionary" in refusal(run(*evaluating, "definitions", folder))
    assert "Name a folder" in refusal(run(*evaluating, "senses"))
    (folder.parent / "set-change.json").unlink()
    assert "set-change.json" in refusal(run(*evaluating, "change", folder))


def test_noads_archive_gives_the_test_words_of_masc(tmp_path):
    def document(lemma):
        tagged = f'<word text="{lemma}" lemma="{lemma}" sense="/a/m_en_us1.1"/>'
        return f'<doc><word text="A" break_level="NO_BREAK"/>{tagged}</doc>'

    with zipfile.ZipFile(tmp_path / "noad.zip", "w") as archive:
        archive.writestr("x/manual_map.txt", "/a/m_en_us1.1\tbed%1:06:00::")
        archive.writestr("x/masc/a.xml", document("bed"))
        archive.writestr("x/masc/b.xml", document("quay"))
        archive.writestr("x/semcor/a.xml", document("cat"))
    (word,) = read_gold(tmp_path / "noad.zip").words
    assert (word.lemma, word.uses[0].word, word.senses) == ("bed", "bed", ["1.1"])
