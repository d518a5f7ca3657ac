"""Every benchmark and experiment runs, on an input too small for its figures to mean anything."""

import bz2
import os
import runpy
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from benchmarks import first_start
from tests.support.commands import COMMAND, free_port
from tests.support.texts import TAGGED, as_conllu, bank_sentences, write_jsonl

pytestmark = pytest.mark.real

# Each script's arguments, and something that it prints last.
RUNS = {
    "benchmarks.annotate": ("--rounds 1", "German"),
    "benchmarks.classroom": ("--users 1 --limit 100", "No user saw an error"),
    "benchmarks.corpus_import": ("{articles}", "contexts of 'hot'"),
    "benchmarks.dictionaries": ("--entries 2", "mend xml"),
    "benchmarks.earlier": ("{root} --limit 5 --rounds 1", "of the time"),
    "benchmarks.every_use": ("--uses 5", "MB"),
    "benchmarks.forms": ("{treebank} --lang es --verbs 1 --model {model}", "lists: "),
    "benchmarks.labelling": ("--sentences 1", "labels that agree"),
    "benchmarks.models": ("--models {model} --limit 5", "GB"),
    "benchmarks.readers": ("--sentences 2", "one cell.csv"),
    "benchmarks.vocabulary": ("--top 2 --limit 3 --mapped 1", "maps in one process"),
    "benchmarks.wikipedia": ("{articles}", "an estimate"),
    "experiments.rules": ("{noad} --words 1 --documents 1", "without"),
    "experiments.senses": ("{noad} --models {model}", "shipped"),
    "experiments.tagger": ("--documents 2 --output {folder}/tagger.json", "accuracy"),
}


def noad_archive(path):
    """The lemma is one that is held out."""
    words = []
    for text, sense in bank_sentences():
        for word in text.split():
            tag = f'lemma="quay" sense="/a/m_en_us1.{len(sense)}"' if word == "bank" else ""
            words.append(f'<word text="{word}" {tag} break_level="SPACE_BREAK"/>')
        words.append(f'<word text="{len(words)}" break_level="SENTENCE_BREAK"/>')
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("x/manual_map.txt", "/a/m_en_us1.5\tbank%1:14:00::")
        archive.writestr("x/masc/a.xml", f"<doc>{''.join(words)}</doc>")
    return path


def articles(folder):
    folder.mkdir()
    texts = (f'<doc id="{n}" title="A">\nA\n\nHot water number {n}.\n</doc>\n' for n in range(60))
    (folder / "wiki_00.bz2").write_bytes(bz2.compress("".join(texts).encode()))
    return folder


def test_no_script_is_left_out():
    root = Path(__file__).parents[1]
    paths = [*root.glob("benchmarks/[a-z]*.py"), *root.glob("experiments/[a-z]*.py")]
    others = {f"benchmarks.{name}" for name in ("first_start", "word_map", "recipe", "timing")}
    assert {f"{path.parent.name}.{path.stem}" for path in paths} == {*RUNS, *others}


@pytest.mark.parametrize("script", RUNS)
def test_a_script_runs(script, tiny, tmp_path, monkeypatch, capfd):
    arguments, last = RUNS[script]
    inputs = {
        "articles": articles(tmp_path / "articles"),
        "folder": tmp_path,
        "root": Path(__file__).parents[1],
        "treebank": tmp_path / "a.conllu",
        "model": tiny["bpe"],
        "noad": noad_archive(tmp_path / "noad.zip"),
    }
    inputs["treebank"].write_text(as_conllu(TAGGED), "utf-8")
    words = [word.format(**inputs) for word in arguments.split()]
    monkeypatch.setattr(sys, "argv", [script, *words])
    runpy.run_module(script, run_name="__main__")
    assert last in capfd.readouterr().out


def test_a_map_is_timed_beside_the_recipe(tmp_path):
    corpus = write_jsonl(tmp_path / "a.jsonl", [text for text, _ in bank_sentences()[::12]])
    command = [sys.executable, "-m", "benchmarks.word_map", corpus, "--word", "bank"]
    uncompiled = os.environ | {"NUMBA_DISABLE_JIT": "1"}  # compiling umap-learn takes a minute
    assert b"supersenses that agree" in subprocess.check_output(command, env=uncompiled)


def test_the_first_start_is_watched_until_a_picture(capfd):
    port = free_port()
    first_start.watch([*COMMAND, "app", "--port", str(port), "--no-browser"], port, os.environ)
    assert "first picture after" in capfd.readouterr().out
