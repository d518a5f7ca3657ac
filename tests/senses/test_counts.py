"""Counts by sense are those of the table of every use."""

from collections import Counter

import pytest

import interp_core
from tests.support.commands import json_output, output, refusal, run
from tests.support.pages import rows_of
from tests.support.texts import bank_examples, bank_sentences, changing_corpus, write_jsonl


@pytest.fixture
def years(tiny, tmp_path):
    """The flags for a corpus with repeats, of which only a part is drawn."""
    texts = [text for text, _ in bank_sentences()]
    records = [
        {"text": text, "year": 1900 + 50 * (n % 3)} for n, text in enumerate(texts + texts[:7])
    ]
    output("corpus", "add", "years", write_jsonl(tmp_path / "a.jsonl", records))
    return ("--corpus", "years", "--model", tiny["bpe"], "--limit", 25)


@pytest.mark.parametrize("is_given", [False, True])
def test_counts_equal_a_table_made_from_every_use(is_given, years, tmp_path):
    flags = (*years, "--senses", bank_examples(tmp_path)) if is_given else (*years, "--detail", 1)
    uses = rows_of(output("map", "bank", *flags, "--every-use").encode())
    counts = json_output("count", "bank", *flags, "--by", "year")
    assert len(uses) == 67
    counted = {(row["sense"], row["group"]): row["count"] for row in counts if row["count"]}
    assert counted == Counter((use["sense"], use["year"]) for use in uses)
    assert len({sense for sense, _ in counted}) > 1


def test_shares_and_rates_lie_in_their_intervals(years):
    for row in json_output("count", "bank", *years, "--by", "year", "--detail", 1):
        assert row["low"] <= row["share"] <= row["high"]
        assert row["share"] == pytest.approx(row["count"] / row["total"], abs=1e-4)
        assert row["per_million"] == pytest.approx(1e6 * row["count"] / row["words"], abs=0.01)
        assert row["per_million_low"] <= row["per_million"] <= row["per_million_high"]


def test_a_condition_narrows_the_words_as_well_as_the_uses(years):
    (whole, *_) = json_output("count", "bank", *years)
    (later, *_) = json_output("count", "bank", *years, "--where", "year>1900")
    (first, *_) = json_output("count", "bank", *years, "--by", "year")
    assert (whole["total"], whole["words"]) == (
        first["total"] + later["total"],
        first["words"] + later["words"],
    )


def test_an_unknown_column_is_refused(years):
    assert "year" in refusal(run("count", "bank", *years, "--by", "decade"))


@pytest.mark.real
def test_uses_that_were_not_drawn_get_their_senses(tmp_path):
    counts = interp_core.count_senses("bank", corpus=changing_corpus(tmp_path), by="year", limit=20)
    table = counts.to_frame().pivot_table(index="sense", columns="group", values="count")
    assert sorted(table.to_numpy().tolist()) == [[0, 30], [30, 0]]
    assert "Every use was given one" in counts.methods()
