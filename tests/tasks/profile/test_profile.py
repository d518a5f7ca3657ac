import json
import math
from collections import Counter
from dataclasses import replace

import pytest

from interp_core.corpora.library import add_corpus, remove_corpus
from interp_core.foundations.passages import Passage
from interp_core.foundations.workspace import Workspace
from interp_core.frontends.resolve import annotation_request
from interp_core.labelling.corrections import Correction, save_correction
from interp_core.tasks.profile.keys import Profile
from interp_core.tasks.profile.labelling import LabelRequest, label_corpus
from interp_core.tasks.profile.sides import sides_of
from interp_core.tasks.profile.store import Part, list_labelled
from tests.support.commands import json_output, listed, output, refusal, run, run_apart
from tests.support.maps import corpus_of, corpus_of_banks
from tests.support.pages import rows_of
from tests.support.texts import bank_corpus, bank_sentences, write_csv


def test_a_profile_counts_what_annotate_labels_and_a_correction_changes_it(own_axes, tmp_path):
    path, exact = bank_corpus(tmp_path), ("--runtime", "float32", "--format", "json")
    words = rows_of(output("annotate", path, *own_axes, "--format", "csv").encode())
    rows = json.loads(output("profile", path, "--by", "sense", *own_axes, *exact))
    counts = Counter((word["sense"], word["label"]) for word in words)
    assert {(row["group"], row["label"]): row["count"] for row in rows} == counts
    first, rest = rows[0], next(r for r in rows[1:] if r["label"] == rows[0]["label"])
    rates = [row["count"] / row["total"] for row in (first, rest)]
    assert first["log_ratio"] == pytest.approx(math.log2(rates[0] / rates[1]), abs=1e-3)
    save_correction(Workspace.local(), Correction(bank_sentences()[0][0], 4, 10, "mine"))
    (use,) = json.loads(
        output("profile", path, *own_axes, *exact, "--label", "mine", "--word", "farmer")
    )
    assert (use["word"], use["score"]) == ("farmer", None)
    assert "Choose from" in refusal(run("profile", path, *own_axes, "--label", "noun.food"))


def test_a_stopped_labelling_resumes_to_the_same_profile_and_goes_with_its_corpus(
    own_axes, tmp_path
):
    passages = [Passage(f"{text[:-1]} {n}.") for n in range(3) for text, _ in bank_sentences()]
    corpus = add_corpus("days", passages, here := Workspace.local())
    request = LabelRequest(
        corpus, Part(), annotation_request(None, "banks", dictionary=False), here
    )

    def stop(progress):
        if progress.done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        label_corpus(request, stop)
    heard, apart = [], replace(request, workspace=Workspace(tmp_path / "apart"))
    unfinished = Profile.of(sides_of([request]), [])
    assert unfinished.as_exported(unfinished.words("river"))[0]["unfinished"]
    label_corpus(request, heard.append)
    label_corpus(apart)
    resumed = Profile.of(sides_of([request]), [])
    assert heard[0].done == 64
    assert resumed.labels() == Profile.of(sides_of([apart]), []).labels()
    assert sum(resumed.readings[0].along(4).values()) == pytest.approx([1] * 4)
    remove_corpus("days", here)
    assert not list_labelled(here)


def totals(*words):
    return {row["group"]: row["total"] for row in json_output("profile", *words)}


@pytest.fixture
def genres(tmp_path):
    names = ["news", "News", "fiction"]
    rows = [(text, names[number % 3]) for number, (text, _) in enumerate(bank_sentences())]
    output("corpus", "add", "all", write_csv(tmp_path / "a.csv", [("text", "genre"), *rows]))


def test_a_part_joins_spellings_as_groups_do_and_reuses_the_wholes_labels(own_axes, genres):
    by_genre = totals("all", "--by", "genre", *own_axes)
    part = totals("all", "--part", "genre=news", *own_axes)
    assert sorted(part.values()) == sorted(by_genre.values())
    assert len(listed("labelled")) == 1


def test_a_part_with_the_name_of_the_other_corpus_stays_apart(own_axes, genres):
    corpus_of_banks("fiction")
    assert len(totals("all", "--part", "genre=fiction", "--against", "fiction", *own_axes)) == 2


def test_renamed_axes_keep_their_labelled_corpus(own_axes, genres):
    output("profile", "all", *own_axes)
    output("axes", "rename", "banks", "shores")
    output("profile", "all", "--basis", "shores", "--no-lexicon")
    assert [row["basis"] for row in listed("labelled")] == ["shores"]


@pytest.mark.slow
def test_a_corpus_cannot_be_removed_while_it_is_being_labelled(own_axes):
    corpus = corpus_of(f"Bank {number}." for number in range(200))
    labels = annotation_request(None, "banks", dictionary=False)
    refusals = []

    def remove(progress):
        if progress.done and not refusals:
            refusals.append(refusal(run_apart("corpus", "remove", "test")))

    assert label_corpus(LabelRequest(corpus, Part(), labels, Workspace.local()), remove).is_whole
    assert "label" in refusals[0]
