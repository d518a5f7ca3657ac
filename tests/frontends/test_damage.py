"""Every stored format, damaged or killed in the middle of a save, at seeded random points."""

import contextlib
import json
import random
import re
import sqlite3
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.support import saving
from tests.support.commands import output, refusal, run, run_apart
from tests.support.texts import bank_corpus, bank_examples, write_jsonl

ODD_VALUES = (None, -1, "text", [], [[]], {}, {"a": 1})
REMEDIES = "damaged|Upgrade|There (is|are) no|fitted for|Choose|Export them again"
pytestmark = pytest.mark.slow
LABELS = ("--basis", "banks", "--no-lexicon")
USES = {
    "corpora/banks*.sqlite": [("corpus", "list"), ("map", "bank", "--corpus", "banks", "MODEL")],
    "bases/*/*.json": [("axes", "list"), ("annotate", "TEXT", *LABELS)],
    "bases/*/*.safetensors": [("annotate", "TEXT", *LABELS)],
    "corrections.json": [("corrections", "list"), ("annotate", "TEXT", *LABELS)],
    "drafts.json": [("drafts", "list")],
    "senses/*.json": [
        ("senses", "list"),
        ("map", "bank", "--corpus", "TEXT", "MODEL", "--senses", "examples", "--entry", "tei"),
    ],
    "labelled/*.sqlite": [("labelled", "list"), ("profile", "banks", *LABELS)],
    "evidence/*.json": [],
}


def with_a_damaged_field(text, chance):
    place = content = json.loads(text)
    while True:
        key = chance.choice(list(place) if isinstance(place, dict) else range(len(place)))
        if not (place[key] and isinstance(place[key], dict | list) and chance.random() < 0.7):
            break
        place = place[key]
    if chance.random() < 0.4:
        del place[key]
    else:
        place[key] = chance.choice(ODD_VALUES)
    return json.dumps(content)


def damage(path, turn, chance):
    content = path.read_bytes()
    at = chance.randrange(len(content))
    if turn < 3 or path.suffix == ".safetensors":
        scrambled = content[:at] + chance.randbytes(300) + content[at + 300 :]
        path.write_bytes([b"", content[:at], scrambled][turn % 3])
    elif path.suffix == ".json":
        path.write_text(with_a_damaged_field(content, chance))
    else:
        with contextlib.closing(sqlite3.connect(path)) as database, database:
            (info,) = database.execute("SELECT json FROM info").fetchone()
            database.execute("UPDATE info SET json = ?", [with_a_damaged_field(info, chance)])


@pytest.mark.parametrize("pattern", USES)
def test_damage_gets_a_message_and_harms_nothing_else(pattern, own_axes, home, tiny, tmp_path):
    given = {"TEXT": bank_corpus(tmp_path), "MODEL": f"--model={tiny['bpe']}"}
    output("corpus", "add", "banks", given["TEXT"])
    output("senses", "import", bank_examples(tmp_path), "--word", "bank")
    output("profile", "banks", *LABELS)
    for kind in ("correction", "draft", "evaluation"):
        saving.save(kind, 1)
    unrelated = ("map", "bank", "--no-saved", "--corpus", given["TEXT"], given["MODEL"])
    (path,), before, chance = home.glob(pattern), output(*unrelated), random.Random(pattern)
    whole = path.read_bytes()
    undamaged = {words: output(*(given.get(w, w) for w in words)) for words in USES[pattern]}
    for turn in range(10):
        damage(path, turn, chance)
        for words in USES[pattern]:
            # This process has the whole arrays in memory, so only a new one meets their damage.
            runner = run_apart if path.suffix == ".safetensors" and turn < 3 else run
            outcome = runner(*(given.get(word, word) for word in words))
            if outcome.returncode:
                assert re.search(REMEDIES, refusal(outcome))
            elif turn < 2:  # an empty or a cut file cannot pass for a whole one
                assert outcome.stdout != undamaged[words]
        found = run("doctor").stdout
        assert turn > 1 or "damaged" in found
        assert output(*unrelated) == before
        path.write_bytes(whole)


def test_an_empty_resume_note_spares_the_output(own_axes, tmp_path):
    (path := tmp_path / "out.jsonl").write_text("kept")
    path.with_name(".out.jsonl.resume").touch()
    assert "whole note" in refusal(
        run("annotate", bank_corpus(tmp_path), *LABELS, "--output", path)
    )
    assert path.read_text() == "kept"


@pytest.mark.parametrize("kind", saving.KINDS)
def test_a_kill_loses_nothing_confirmed_and_leaves_what_doctor_clears(
    kind, own_axes, home, tmp_path
):
    lines = (f"Bank {number}." for number in range(20_000 if kind == "labelled" else 1))
    output("corpus", "add", "long", write_jsonl(tmp_path / "long.jsonl", lines), "--lang", "en")
    chance, done = random.Random(kind), 0
    for _ in range(2):
        words = [sys.executable, "-m", saving.__name__, kind, str(done)]
        with subprocess.Popen(
            words, cwd=Path(__file__).parents[2], stdout=subprocess.PIPE
        ) as saver:
            confirmed = saver.stdout.readline() + saver.stdout.readline()
            time.sleep(chance.uniform(0, 0.1))
            saver.kill()
            confirmed += saver.stdout.read()
        done = saving.count(kind)
        assert done >= int(confirmed.split()[-1])
    output("doctor", "--clear-leftovers")
    assert not [path for path in home.rglob(".*") if path.is_file()]
    assert "PROBLEM" not in run("doctor").stdout.replace("PROBLEM Disk", "")
