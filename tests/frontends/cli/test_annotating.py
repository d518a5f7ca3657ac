import json

import pytest

from tests.support.commands import output, refusal, run, run_apart
from tests.support.texts import bank_corpus, write_jsonl


def test_annotate_gives_one_record_for_each_and_exactly_the_targets(own_axes, tmp_path):
    targets = [{"start": 6, "end": 10}, {"start": 0, "end": 1}, {"start": 6, "end": 10}]
    records = [
        {"text": "😀 the bank", "targets": targets},
        {"text": ""},
        {"text": "a\u2028b!", "lang": "de"},
        {"text": "x", "targets": []},
    ]
    lines = output("annotate", write_jsonl(tmp_path / "a.jsonl", records), *own_axes).splitlines()
    results = [json.loads(line) for line in lines]
    assert [result["text"] for result in results] == [record["text"] for record in records]
    assert [(w["text"], w["label"] in ("money", "river")) for w in results[0]["words"]] == [
        ("bank", True),
        ("😀", True),
        ("bank", True),
    ]
    assert [(w["text"], w["label"] is None) for w in results[2]["words"]] == [
        ("a", False),
        ("b", False),
        ("!", True),
    ]
    assert results[1]["words"] == results[3]["words"] == []


@pytest.mark.slow
def test_annotate_reads_standard_input_as_utf8_whatever_the_locale(own_axes):
    done = run_apart(
        "annotate", "-", *own_axes, input="Grüße 猫\n", env={"PYTHONIOENCODING": "cp1252"}
    )
    assert [word["text"] for word in json.loads(done.stdout)["words"]] == ["Grüße", "猫"]


def test_a_basis_is_refused_for_another_model(own_axes, tiny, tmp_path):
    path = bank_corpus(tmp_path)
    message = refusal(run("annotate", path, *own_axes, "--model", tiny["unigram"]))
    assert "fitted for tiny-bpe" in message
    assert "tiny-unigram" in message
    assert "xlm-roberta-base" in refusal(run("annotate", path, "--model", tiny["bpe"]))


def test_a_basis_finds_its_models_folder_again(own_axes, tmp_path, home):
    command = ("annotate", bank_corpus(tmp_path), *own_axes[:3])
    assert output(*command) == output(*command, *own_axes[3:])
    (path,) = home.glob("bases/*/*.json")
    path.write_text(path.read_text().replace("model_folder", "unknown to the first release"))
    assert "path of that folder (--model)" in refusal(run(*command))
