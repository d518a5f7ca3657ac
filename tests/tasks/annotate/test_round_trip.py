import csv
import io

import pytest

import interp_core
from interp_core.corpora.readers.examples import read_examples
from interp_core.foundations.passages import Passage
from interp_core.foundations.workspace import Workspace
from interp_core.labelling.corrections import (
    apply_corrections,
    correction_for,
    load_corrections,
    save_correction,
)
from interp_core.tasks.annotate import export

pytestmark = pytest.mark.real


def test_corrections_follow_their_sentence_into_every_export_and_back(tmp_path):
    first = interp_core.annotate("=1+1 is a bank.")
    save_correction(Workspace.local(), correction_for(first, first.words[-2], "my label", ""))
    edited = apply_corrections(
        interp_core.annotate("Hello there!\n=1+1 is a bank."), load_corrections(Workspace.local())
    )
    edited = (Passage(edited.text), edited)
    row = list(csv.DictReader(io.StringIO(export.as_csv([edited]).decode("utf-8-sig"))))[-1]
    assert (row["sentence"], row["label"], row["corrected"]) == (
        "'=1+1 is a bank.",
        "my label",
        "yes",
    )
    lines = export.as_conllu([edited]).decode().splitlines()
    assert all(line.count("\t") == 9 for line in lines if line[:1].isdigit())
    assert lines[-3].endswith("Corrected=Yes|SpaceAfter=No|Supersense=my%20label")
    for name, content in (
        ("a.csv", export.as_csv([edited])),
        ("a.jsonl", export.as_jsonl([edited])),
        ("a.conllu", export.as_conllu([edited])),
    ):
        (tmp_path / name).write_bytes(content)
        (example,) = read_examples(tmp_path / name)
        assert (example.text[slice(*example.spans[0])], example.targets[0].labels) == (
            "bank",
            ("my label",),
        )
