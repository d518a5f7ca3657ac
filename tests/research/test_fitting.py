import json
from pathlib import Path
from xml.sax.saxutils import escape

import pytest

from interp_core.foundations.assets import open_asset
from interp_core.frontends.resolve import annotation_request
from interp_core.research.evaluation.results import load_results
from tests.support.commands import json_output, output, refusal, run
from tests.support.texts import bank_corpus, bank_sentences

pytestmark = pytest.mark.real
KEYS = {"money": "bank%1:14:00::", "river": "bank%1:17:01::"}


@pytest.fixture
def raganato(tmp_path):
    sentences, keys = [], []
    for number, (text, sense) in enumerate(bank_sentences()):
        name = f"{'semeval2007' if number % 3 == 0 else 'senseval2'}.d0.s{number}"
        instance = f'<instance id="{name}.t0" lemma="bank" pos="NOUN">bank</instance>'
        tokens = (instance if t == "bank" else f"<wf>{escape(t)}</wf>" for t in text[:-1].split())
        sentences.append(f'<sentence id="{name}">{"".join(tokens)}</sentence>')
        keys.append(f"{name}.t0 {KEYS[sense]}\n")
    (folder := tmp_path / "sets").mkdir()
    (folder / "ALL.data.xml").write_text(f"<corpus><text>{''.join(sentences)}</text></corpus>")
    (folder / "ALL.gold.key.txt").write_text("".join(keys))
    return folder


def test_fit_then_every_study(tiny, raganato, tmp_path):
    options = ("--model", tiny["wordpiece"], "--documents", 4, "--k", 60)
    assert len(output("fit", *options).splitlines()) == 8
    mapped = json_output("map", "bank", "--corpus", bank_corpus(tmp_path), *options[:2])
    assert {"branch", "rule"} <= mapped["provenance"]["assets"].keys()
    studies = ("--study", "accuracy", "--study", "ficsor", "--study", "coenen")
    accuracy, ficsor, coenen = map(
        json.loads,
        output("evaluate", raganato, *options, *studies, "--format", "json").splitlines(),
    )
    assert accuracy["words"] == {"semeval2007": 20, "senseval2": 40, "ALL-dev": 40, "ALL": 60}
    rows = {(row["basis"], row["mode"]): row["top1"] for row in accuracy["rows"]}
    assert rows["WordNet's first sense", "dictionary, given lemma and part of speech"]["ALL"] == 50
    assert ficsor["table2"]["dense"] == rows["hellinger-dense", "coordinates alone"]
    assert ficsor["table2"]["sparse"] == rows["hellinger-sparse", "coordinates alone"]
    assert (
        [row["layer"] for row in coenen["by_layer"]],
        [row["m"] for row in coenen["by_size"]],
    ) == ([0, 1, 2, 3], [16, 32])
    assert sum(result["model"]["name"] == "tiny-wordpiece" for result in load_results()) == 3
    assert str(tmp_path) not in accuracy["command"]


def test_a_trial_or_a_variant_goes_beside_a_fuller_fit(tiny, tmp_path):
    fit = ("fit", "--model", tiny["bpe"], "--basis", "hellinger-dense", "--documents")
    fuller = Path(output(*fit, 3).strip())
    before = fuller.read_bytes()
    for lesser in ([2], [3, "--skip", "sign"]):
        outcome = run(*fit, *lesser)
        assert open_asset(Path(outcome.stdout.strip())).name == "hellinger-dense-trial"
        assert "--overwrite" in outcome.stderr
    assert fuller.read_bytes() == before
    assert output(*fit, 2, "--overwrite").strip() == str(fuller)
    named = (*fit, 2, "--name", "x", "--output", tmp_path / "out")
    output(*named)
    assert "--overwrite" in refusal(run(*named))


def test_even_a_fuller_fit_replaces_nothing_unasked(tiny):
    fit = ("fit", "--model", tiny["bpe"], "--basis", "hellinger-dense", "--documents")
    first = Path(output(*fit, 2).strip())
    before = first.read_bytes()
    assert Path(output(*fit, 3).strip()) != first
    assert first.read_bytes() == before


def test_a_part_is_replaced_only_with_those_that_were_tuned_to_it():
    outcome = run(
        "fit", "--model", "bert-base-uncased", "--basis", "glosses", "--overwrite", "--documents", 2
    )
    assert "Add --basis branch --basis rule" in refusal(outcome)


def test_a_trial_replaces_a_shipped_asset_only_if_asked_and_doctor_undoes_that(home):
    model = "bert-base-uncased"
    fit = ("fit", "--model", model, "--fast", "--basis", "content", "--basis", "hellinger-dense")
    shipped = annotation_request(model, "hellinger-dense")
    assert "Raise --documents" in run(*fit, "--documents", 2).stderr
    output(*fit, "--documents", 4)
    assert annotation_request(model, "hellinger-dense") == shipped
    assert "In place of" not in run("doctor").stdout
    output(*fit, "--documents", 4, "--overwrite")
    assert annotation_request(model, "hellinger-dense") != shipped
    assert run("doctor").stdout.count("In place of a shipped file") == 2
    output("doctor", "--restore-shipped")
    assert annotation_request(model, "hellinger-dense") == shipped
    assert len(list(home.glob("set-aside/*/*/*"))) == 4


def test_a_changed_learning_rate_trains_again(tiny, monkeypatch):
    fit = ("fit", "--model", tiny["bpe"], "--basis", "branch", "--documents", 2, "--overwrite")

    def checksum():
        return open_asset(Path(output(*fit).strip())).checksum

    first = checksum()
    assert checksum() == first
    monkeypatch.setattr("interp_core.research.fitting.branch_training._RATE", 1e-2)
    assert checksum() != first
