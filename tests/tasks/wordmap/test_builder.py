import json
from collections import Counter

import pytest

from interp_core.frontends.published import PublishedMap
from interp_core.tasks.wordmap.builder import build_map
from tests.support.commands import output
from tests.support.maps import corpus_of, request_for
from tests.support.texts import bank_sentences, write_csv, write_jsonl


@pytest.fixture
def mapped(tiny):
    def run(word, path):
        return json.loads(
            output("map", word, "--corpus", path, "--model", tiny["bpe"], "--format", "json")
        )

    return run


def test_previews_grow_and_do_not_change_the_result(tiny):
    lines = [f"{text[:-1]} {when}." for text, _ in bank_sentences() for when in ("today", "again")]
    request = request_for("bank", corpus_of(lines), tiny["bpe"])
    previews = []
    watched = build_map(request, preview=previews.append, use_cache=False)
    assert previews[0].uses == watched.uses[: len(previews[0].uses)] != watched.uses
    unwatched = build_map(request, use_cache=False)
    assert PublishedMap(watched).to_dict() == PublishedMap(unwatched).to_dict()


def test_each_use_is_a_point_and_copies_are_drawn_once(mapped, tmp_path):
    lines = [
        "Cold tea on a cold day.",
        "It was cold in 1990.",
        "It was cold in 1991.",
        "IT WAS COLD IN 1991.",
    ]
    result = mapped("cold", write_jsonl(tmp_path / "a.jsonl", lines))
    assert (result["total"], len({point["id"] for point in result["points"]})) == (5, 4)
    assert sorted(point["copies"] for point in result["points"]) == [1, 1, 1, 2]
    sizes = Counter((point["cluster"], point["pattern"]) for point in result["points"])
    assert sizes == {
        (c["id"], p["id"]): p["size"] for c in result["clusters"] for p in c["patterns"]
    }


@pytest.mark.parametrize("kind", ["targets", "columns", "dwug"])
def test_given_offsets_are_the_uses(mapped, tmp_path, kind):
    rows = [("A mouse saw a mouse.", 14, 19), ("Two mice ran.", 4, 8), ("A dormouse slept.", 5, 10)]
    if kind == "targets":
        records = [
            {"text": t, "targets": [{"start": a, "end": b, "lemma": "mouse"}]} for t, a, b in rows
        ]
        path = write_jsonl(tmp_path / "a.jsonl", [*records, {"text": "A mouse.", "targets": []}])
    elif kind == "columns":
        path = write_csv(
            tmp_path / "a.csv", [("Text", "Start", "End", "Lemma"), *((*r, "mouse") for r in rows)]
        )
    else:
        body = (("mouse_nn", t, f"{a}:{b}") for t, a, b in rows)
        path = write_csv(
            tmp_path / "uses.csv",
            [("lemma", "context", "indexes_target_token"), *body],
            delimiter="\t",
        )
    points = mapped("mouse", path)["points"]
    assert sorted((p["text"], p["start"], p["end"]) for p in points) == sorted(rows)


def test_columns_of_years_called_start_and_end_are_no_offsets(mapped, tmp_path):
    rows = [("text", "start", "end"), *((f"War no {n}.", 1900 + n, 1910) for n in range(3))]
    assert mapped("war", write_csv(tmp_path / "a.csv", rows))["total"] == 3
