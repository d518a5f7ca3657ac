import hashlib
import json

import pytest

import interp_core
from tests.support.commands import imported_by, json_output, output, refusal, run
from tests.support.texts import bank_corpus, bank_sentences, write_jsonl


def test_only_a_sample_gives_a_share_an_interval(mapping):
    assert "% to " not in output("map", "bank", *mapping)
    assert "% to " in output("map", "bank", *mapping, "--limit", 20)


def test_map_follows_the_contract_for_a_model_with_nothing_fitted(mapping):
    result = json.loads(output("map", "bank", *mapping, "--limit", 50, "--format", "json"))
    assert (result["word"], result["layers"], len(result["points"])) == ("bank", [0, 1, 2, 3], 50)
    for point in result["points"]:
        assert point["text"] == bank_sentences()[point["record"]][0]
        assert point["text"][point["start"] : point["end"]] == "bank"
        assert [len(xy) for xy in point["xy"]] == [2] * 4
    for cluster in result["clusters"]:
        assert cluster["label"]
        assert cluster["size"] == sum(
            point["cluster"] == cluster["id"] for point in result["points"]
        )


@pytest.mark.slow
def test_a_cached_map_is_the_same_and_needs_no_model(mapping, home):
    command = ("map", "bank", *mapping, "--format", "json")
    fresh = output(*command, "--no-cache")
    assert not list(home.glob("cache/results/*"))
    assert output(*command) == output(*command) == fresh
    assert not imported_by(*command) & {"torch", "umap", "sklearn", "scipy"}


def test_phrases_two_words_and_given_targets(mapping, tmp_path):
    points = json.loads(output("map", "bank of, loan", *mapping, "--format", "json"))["points"]
    assert {p["text"][p["start"] : p["end"]] for p in points} == {"bank of", "loan"}
    records = [
        {"text": f"A bank. {word} bank.", "targets": [{"start": 12, "end": 16}]}
        for word in ("The", "One", "Our")
    ]
    path = write_jsonl(tmp_path / "targets.jsonl", records)
    points = json.loads(output("map", "bank", "--corpus", path, *mapping[2:], "--format", "json"))[
        "points"
    ]
    assert sorted((p["record"], p["start"]) for p in points) == [(0, 12), (1, 12), (2, 12)]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["map", " "], "Type a word"),
        (["map", "bnak"], "Did you mean bank"),
        (["map", "farmer asked"], "only 1 use"),
        (["map", "bank", "--limit", "0"], "--limit"),
        (["map", "bank", "--limit", "99999"], "10,000"),
        (["map", "bank", "--corpus", "missing"], "no corpus or file"),
        (["map", "bank", "--model", "."], "holds no model"),
        (["map", "bank", "--format", "xml"], "'xml' is not one of"),
    ],
)
def test_mistakes_exit_with_one_message(mapping, words, cause):
    outcome = run(*words[:2], *mapping, *words[2:])
    assert cause in refusal(outcome)
    assert not outcome.stdout


def test_precompute_fills_the_cache_and_skips_what_it_cannot_map(mapping, tmp_path):
    (words := tmp_path / "words.txt").write_text("bank\n\nzebra\n")
    first, second = output("precompute", words, *mapping).splitlines()
    assert (first, second[:13]) == ("bank\t60 contexts", "zebra\tskipped")
    assert "bank\talready cached" in output("precompute", words, *mapping)
    assert output("map", "bank", *mapping) == output("map", "bank", *mapping, "--no-cache")


def test_files_of_one_name_can_be_compared(tiny, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for year in ("1990", "2020"):
        (tmp_path / year).mkdir()
        bank_corpus(tmp_path / year)
    corpora = ("--corpus", "1990/bank.jsonl", "--corpus", "2020/bank.jsonl")
    result = json.loads(output("map", "bank", *corpora, "--model", tiny["bpe"], "--format", "json"))
    assert sorted(p["corpus"] for p in result["points"]) == [corpora[1]] * 60 + [corpora[3]] * 60


def test_map_takes_the_encoding_that_a_message_asks_for(tiny, tmp_path):
    (path := tmp_path / "a.txt").write_bytes("A café bank.\nMy bank.\nOur bank.".encode("cp850"))
    command = ("map", "bank", "--corpus", path, "--model", tiny["bpe"], "--format", "json")
    assert "--encoding" in refusal(run(*command, "--encoding", "utf-8"))
    assert "café" in output(*command, "--encoding", "cp850")


def test_a_map_says_how_it_was_made(mapping):
    usual = json_output("map", "bank", *mapping)["provenance"]
    exact = json_output("map", "bank", *mapping, "--exact", "--seed", 3)["provenance"]
    assert (usual["model"], usual["version"]) == ("tiny-bpe", interp_core.__version__)
    assert (exact["runtime"], exact["options"]["exact"], exact["seed"]) == ("float32", True, 3)
    text = "".join(f"{sentence}\n" for sentence, _ in bank_sentences())
    assert usual["corpora"][0]["checksum"] == hashlib.sha256(text.encode()).hexdigest()
    assert json.loads(output("map", "bank", *mapping, "--entry", "json"))["provenance"]["model"]
    assert "60 sentences" in run("map", "bank", *mapping, "--methods").stderr


def test_another_seed_draws_other_uses(mapping):
    def ids(seed):
        points = json_output("map", "bank", *mapping, "--limit", 10, "--seed", seed)["points"]
        return {point["id"] for point in points}

    assert ids(1) == ids(1) != ids(0)


def test_leaving_out_one_of_two_words_maps_the_other(mapping):
    assert json_output("map", "bank, loan", *mapping, "--without", "bank")["forms"] == {"loan": 6}
