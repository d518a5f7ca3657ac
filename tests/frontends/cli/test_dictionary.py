"""`vocabulary`, `dictionary draft` and `dictionary check`."""

import json

import pytest

from interp_core.senses.dictionaries.dictionary import Dictionary
from tests.support.commands import json_output, output, refusal, run
from tests.support.texts import bank_corpus, bank_dictionary


def test_a_stopped_vocabulary_goes_on_and_a_missing_word_gets_a_note(
    mapping, tmp_path, monkeypatch
):
    words = tmp_path / "words.txt"
    words.write_text("bank\nzebra\n")
    command = ("vocabulary", "banks", "--words", words, *mapping[2:])
    bank, zebra = json_output(*command)
    assert (bank["total"], sum(sense["share"] for sense in bank["senses"])) == (
        60,
        pytest.approx(1, 0.01),
    )
    assert (zebra["effective_senses"], zebra["note"][:14]) == (None, "'zebra' is not")
    monkeypatch.delattr("interp_core.senses.encoding.UseReader.encode")
    assert json_output(*command) == [bank, zebra]


def test_an_output_never_takes_the_place_of_an_input(mapping, tmp_path):
    path = bank_dictionary(tmp_path)
    assert "also read" in refusal(run("dictionary", "check", path, *mapping, "--output", path))
    assert "names no format" in refusal(run("dictionary", "draft", "banks", "--output", "d.pdf"))


@pytest.mark.real
def test_the_divided_word_ranks_first_and_its_entry_has_sketches(tmp_path):
    corpus = bank_corpus(tmp_path)
    first, *others = json_output("vocabulary", corpus, "--top", 4)
    assert (first["word"], first["effective_senses"]) == ("bank", pytest.approx(2, 0.05))
    assert {other["effective_senses"] for other in others} == {1}

    output("dictionary", "draft", corpus, "--top", 1, "--output", tmp_path / "draft.json")
    senses = json.loads((tmp_path / "draft.json").read_text())["senses"]
    assert [(sense["pos"], len(sense["examples"])) for sense in senses] == [("noun", 3)] * 2
    assert all(each["count"] == len(each["uses"]) for sense in senses for each in sense["sketch"])
    assert any(each["relation"] == "modifier" for sense in senses for each in sense["sketch"])


@pytest.mark.real
def test_a_check_finds_the_missing_and_the_unseen_sense_and_mends_both(tmp_path):
    mended = tmp_path / "mended.csv"
    corpus = ("--corpus", bank_corpus(tmp_path))
    accepting = ("--accept", "uncovered", "--accept", "unseen", "--output", mended)
    bank, farmer = json_output(
        "dictionary", "check", bank_dictionary(tmp_path), *corpus, *accepting
    )
    assert bank["uncovered"] == pytest.approx(0.5, abs=0.15)
    assert [(each["kind"], each["uses"]) for each in bank["findings"]] == [
        ("uncovered", 30),
        ("unseen", 0),
    ]
    assert (farmer["findings"], farmer["uncovered"] < 0.2) == ([], True)

    assert len(Dictionary("mended.csv", mended.read_bytes()).entries["bank"]) == 3
    assert "was not seen in 60 uses, which are all" in mended.read_text()
    again = json_output("dictionary", "check", mended, *corpus)
    assert [each["kind"] for entry in again for each in entry["findings"]] == ["unseen"]

    def unseen(*flags):
        (bank, _) = json_output("dictionary", "check", bank_dictionary(tmp_path), *corpus, *flags)
        return [each["message"] for each in bank["findings"] if each["kind"] == "unseen"]

    assert unseen("--limit", 40) == ["“tilt” was not seen in 40 uses, so under 8% of them all."]
    assert unseen("--pos", "noun") == []


@pytest.mark.real
def test_uses_are_sorted_into_definitions_alone_and_into_wordnets_senses(tmp_path):
    path = tmp_path / "defined.csv"
    path.write_text(
        "headword,sense,definition\nbank,money,a firm that keeps and lends money\n"
        "bank,river,the sloping land at the edge of a river\n"
    )
    command = ("map", "bank", "--corpus", bank_corpus(tmp_path), "--senses")
    found = json_output(*command, path)["clusters"]
    assert {sense["label"]: sense["size"] for sense in found} == {"money": 30, "river": 30}
    largest = sorted(json_output(*command, "wordnet")["clusters"], key=lambda sense: -sense["size"])
    assert sorted(sense["definition"][:12] for sense in largest[:2]) == [
        "a financial ",
        "sloping land",
    ]


@pytest.mark.parametrize("command", ["draft", "check", "annotate", "work", "axes"])
def test_no_output_replaces_a_file_unasked_or_opens_it_up(command, mapping, own_axes, tmp_path):
    (words := tmp_path / "words.txt").write_text("bank")
    *words, ending = {
        "draft": ("dictionary", "draft", "banks", "--words", words, *mapping[2:], "md"),
        "check": ("dictionary", "check", bank_dictionary(tmp_path), *mapping, "csv"),
        "annotate": ("annotate", words, *own_axes, "jsonl"),
        "work": ("work", "export", "zip"),
        "axes": ("axes", "export", "banks", "zip"),
    }[command]
    (path := tmp_path / f"mine.{ending}").write_text("By hand.")
    path.chmod(0o600)
    mode = path.stat().st_mode
    assert "--overwrite" in refusal(run(*words, "--output", path))
    assert path.read_text() == "By hand."
    output(*words, "--output", path, "--overwrite")
    assert b"By hand." not in path.read_bytes()
    assert path.stat().st_mode == mode


def test_a_mended_table_is_not_called_a_workbook(mapping, tmp_path):
    checking = ("dictionary", "check", bank_dictionary(tmp_path), *mapping, "--output")
    assert "End o.xlsx with .csv" in refusal(run(*checking, tmp_path / "o.xlsx"))
