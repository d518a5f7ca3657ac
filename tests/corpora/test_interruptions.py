import json
import subprocess
import sys

import pytest

from interp_core.corpora import library
from interp_core.foundations.workspace import Workspace
from interp_core.labelling.corrections import (
    load_corrections,
)
from tests.support.commands import (
    COMMAND,
    output,
    refusal,
    run_apart,
    spawn,
    wait_until,
)
from tests.support.texts import bank_corpus

CORRECTING = """
import sys
from interp_core.labelling.corrections import Correction, save_correction
from interp_core.foundations.workspace import Workspace
for number in range(int(sys.argv[2])):
    save_correction(Workspace.local(), Correction(f"{sys.argv[1]} {number}", 0, 1, "label"))
    print(number, flush=True)
"""


def corpus_names():
    return [corpus.name for corpus in library.list_corpora(Workspace.local())]


@pytest.fixture
def large_file(tmp_path):
    output("corpus", "add", "old", bank_corpus(tmp_path))
    path = tmp_path / "large.txt"
    path.write_text("".join(f"Sentence number {n} is about a bank.\n" for n in range(100_000)))
    return path


@pytest.mark.slow
def test_a_killed_import_leaves_no_half_corpus(home, large_file):
    process = spawn("corpus", "add", "new", large_file)
    wait_until(lambda: any(path.stat().st_size > 10**5 for path in home.glob("corpora/.*.partial")))
    process.kill()
    process.wait()
    assert corpus_names() == ["old"]
    output("corpus", "add", "new", large_file, "--max-words", 99)
    assert corpus_names() == ["new", "old"]


def test_a_write_that_the_system_refuses_part_way(home, large_file):
    resource = pytest.importorskip("resource", reason="file size limits need a POSIX system")
    outcome = run_apart(
        "corpus",
        "add",
        "new",
        large_file,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (10**6, 10**6)),
    )
    assert "disk is full" in refusal(outcome)
    assert corpus_names() == ["old"]
    assert not list(home.glob("corpora/.*.partial"))


@pytest.mark.slow
def test_a_full_disk(home, large_file):
    private = ["unshare", "--map-root-user", "--mount", "sh", "-c"]
    mount = 'mount -t tmpfs -o size=1m tmpfs "$SENSE_ATLAS_HOME"'
    if sys.platform != "linux" or subprocess.run([*private, mount], capture_output=True).returncode:
        pytest.skip("a small private disk needs Linux with user namespaces")
    add = '"$@" corpus add'
    script = (
        f'{mount} && {add} old bank.jsonl >&2; {add} new large.txt; "$@" corpus list --format json'
    )
    done = subprocess.run(
        [*private, script, "sh", *COMMAND], cwd=large_file.parent, capture_output=True, text=True
    )
    assert "disk is full" in done.stderr
    assert [row["name"] for row in json.loads(done.stdout)] == ["old"]


@pytest.mark.slow
def test_two_processes_share_a_home(tmp_path):
    command = [sys.executable, "-c", CORRECTING]
    writers = [subprocess.Popen([*command, name, "40"], stdout=subprocess.DEVNULL) for name in "ab"]
    importers = [
        spawn("corpus", "add", "same", bank_corpus(tmp_path) if n == 0 else tmp_path / "bank.jsonl")
        for n in range(2)
    ]
    assert sorted(process.wait() for process in writers + importers) == [0, 0, 0, 2]
    assert len(load_corrections(Workspace.local())) == 80
    assert corpus_names() == ["same"]
