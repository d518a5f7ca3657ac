import json

import pytest

from interp_core.research.evaluation.results import load_results, save_result
from tests.support.commands import output, refusal, run
from tests.support.texts import write_jsonl

pytestmark = pytest.mark.real


def test_the_default_basis_is_right_on_easy_labelled_json_lines(tmp_path):
    records = [
        {
            "lang": "de",
            "text": "Das Brot ist alt.",
            "targets": [{"start": 4, "end": 8, "pos": "NOUN", "supersenses": ["noun.food"]}],
        },
        {
            "lang": "de",
            "text": "Das Brot ist alt.",
            "targets": [{"start": 13, "end": 16, "pos": "ADJ", "supersenses": ["adj.all"]}],
        },
    ]
    path = write_jsonl(tmp_path / "de.jsonl", records)
    result = json.loads(output("evaluate", path, "--basis", "calibrated", "--format", "json"))
    assert (result["words"], result["rows"][-1]["top1"]) == ({"de": 1}, {"de": 100})
    assert "no labelled words" in refusal(
        run("evaluate", write_jsonl(tmp_path / "b.jsonl", ["Text."]))
    )


@pytest.mark.parametrize(
    "lesser", [{"training_data": {"sentences": 900}}, {"words": {"ALL": 9}}, {"variant": True}]
)
def test_a_lesser_result_stays_off_the_evidence_page(lesser):
    shipped = load_results()
    trial = next(result for result in shipped if result["study"] == "ficsor") | lesser
    assert save_result(trial, None).exists()
    assert load_results() == shipped
    save_result(trial, None, overwrite=True)
    assert trial in load_results()
    output("doctor", "--restore-shipped")
    assert load_results() == shipped
