import json

import pandas
import pytest

import interp_core
from tests.support.commands import output, refusal, run
from tests.support.pages import rows_of
from tests.support.texts import bank_sentences, write_csv, write_jsonl

EXAMPLES = bank_sentences()[::7]


def test_examples_in_any_form_give_the_same_senses(mapping, tiny, tmp_path):
    table = write_csv(tmp_path / "a.csv", [("Sentence", "SENSE"), *EXAMPLES], delimiter=";")
    records = (
        {"text": t, "targets": [{"start": (at := t.index("bank")), "end": at + 4, "sense": s}]}
        for t, s in EXAMPLES
    )
    first, second = (
        rows_of(output("map", "bank", *mapping, "--senses", path, "--every-use").encode())
        for path in (table, write_jsonl(tmp_path / "a.jsonl", records))
    )
    assert first == second
    decided = {(row["sentence"], row["sense"]) for row in first if row["decided by"] == "user"}
    assert (len(first), decided) == (60, set(EXAMPLES))
    texts, senses = (
        [t for t, _ in bank_sentences()],
        pandas.DataFrame(EXAMPLES, None, ["text", "sense"]),
    )
    found = interp_core.word_map("bank", corpus=texts, model=tiny["bpe"], senses=senses)
    assert found.to_frame().sort_values("record")["sense"].tolist() == [r["sense"] for r in first]
    assert (found.vectors_at(2).shape, "river" in found._repr_html_()) == ((60, 32), True)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (("A shore.", "river"), "'bank' is not in its sentence"),
        (("", "tilt"), "gives 'tilt' no example"),
        ((EXAMPLES[0][0], "river"), "both 'money' and 'river'"),
    ],
)
def test_a_bad_example_is_named(mapping, tmp_path, row, cause):
    path = write_csv(tmp_path / "a.csv", [("sentence", "sense"), *EXAMPLES, row])
    assert cause in refusal(run("map", "bank", *mapping, "--senses", path))


def test_an_exported_table_of_guesses_comes_back_as_guesses(mapping, tmp_path):
    path = tmp_path / "all.csv"
    path.write_bytes(output("map", "bank", *mapping, "--every-use").encode())
    output("senses", "import", path, "--word", "bank")
    senses = json.loads(output("map", "bank", *mapping, "--entry", "json"))["senses"]
    assert {(sense["named_by"], sense["decided"]) for sense in senses} == {("model", 0)}


def test_an_example_decides_its_use_however_the_corpus_cut_it(tiny, tmp_path):
    examples = [
        ("It rained. The farmer asked the bank for a loan.", "odd", "Strange."),
        ("Tom &amp; I sat on the bank.", "odd", ""),
        *((text, "usual", "") for text, _ in bank_sentences()[1::4]),
    ]
    corpus = write_jsonl(tmp_path / "a.jsonl", [text for text, _, _ in examples])
    table = write_csv(tmp_path / "a.csv", [("sentence", "sense", "Definition"), *examples])
    flags = ("--corpus", corpus, "--model", tiny["bpe"], "--senses", table, "--every-use")
    rows = rows_of(output("map", "bank", *flags).encode())
    assert {row["decided by"] for row in rows} == {"user"}
    assert [(row["sense"], row["definition"]) for row in rows[:2]] == [("odd", "Strange.")] * 2
