import contextlib
import subprocess
import sys

import pytest

from interp_core.encoders.models import fetch_model
from interp_core.encoders.vector_store import EncodingPlan
from interp_core.foundations.passages import Passage, Target
from interp_core.foundations.workers import on_cluster
from tests.support.commands import free_port, output, refusal, run, spawn, wait_until
from tests.support.texts import bank_corpus, bank_examples, bank_sentences, write_jsonl


@pytest.fixture
def job(tiny, tmp_path):
    output("fit", "--examples", bank_examples(tmp_path), "--name", "banks", "--model", tiny["bpe"])
    records = (
        {"text": f"{text} Day {n}.", "lang": "en"}
        for n in range(50)
        for text, _ in bank_sentences()
    )
    path = write_jsonl(tmp_path / "in.jsonl", records)
    return ("annotate", path, "--basis", "banks", "--no-lexicon", "--model", tiny["bpe"])


def has_begun(path):
    return path.exists() and path.stat().st_size > 400_000  # a few chunks


@pytest.fixture
def cluster(tmp_path):
    from distributed import Client

    port = free_port()
    address, dask = f"tcp://127.0.0.1:{port}", [sys.executable, "-m", "dask"]
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    commands = [
        ["scheduler", "--port", str(port)],
        *[["worker", address, "--nthreads", "1", "--no-nanny"]] * 2,
    ]
    with contextlib.ExitStack() as stack:
        processes = []
        for command in commands:
            processes.append(
                stack.enter_context(
                    subprocess.Popen(
                        [*dask, *command, *local], cwd=tmp_path, stderr=subprocess.DEVNULL
                    )
                )
            )
            stack.callback(processes[-1].kill)
        client = stack.enter_context(Client(address, timeout=120, set_as_default=False))
        client.wait_for_workers(2, timeout=120)
        yield address, processes[1:]


@pytest.mark.slow
def test_a_killed_run_resumes_and_spares_other_files(job, tmp_path):
    path = tmp_path / "out.jsonl"
    process = spawn(*job, "--output", path)
    wait_until(lambda: has_begun(path))
    process.kill()
    assert process.wait() != 0
    # A mark shows that finished records are kept; the last line is torn.
    path.write_bytes(path.read_bytes().replace(b"farmer", b"FARMER", 1) + b'{"text": "Th')
    assert "other output" in refusal(run(*job, "--lang", "de", "--output", path))
    output(*job, "--output", path)
    assert path.read_text() == output(*job).replace("farmer", "FARMER", 1)
    assert "other output" in refusal(run(*job, "--output", path))


@pytest.mark.slow
def test_a_run_does_not_resume_with_a_refitted_basis(job, tiny, tmp_path):
    path = tmp_path / "out.jsonl"
    process = spawn(*job, "--output", path)
    wait_until(lambda: has_begun(path))
    process.kill()
    process.wait()
    before = path.read_bytes()
    examples = bank_examples(tmp_path)
    examples.write_text(examples.read_text().replace(",money", ",finance"))
    output("fit", "--examples", examples, "--name", "banks", "--model", tiny["bpe"], "--overwrite")
    assert "fit of the axes" in refusal(run(*job, "--output", path))
    assert path.read_bytes() == before


@pytest.mark.slow
def test_a_cluster_that_loses_a_worker_gives_the_same_output(job, cluster, tiny, tmp_path):
    address, workers = cluster
    path = tmp_path / "out.jsonl"
    process = spawn(*job, "--output", path, "--scheduler", address)
    wait_until(lambda: has_begun(path))
    assert process.poll() is None
    workers[0].kill()
    assert process.wait(300) == 0
    assert path.read_text() == output(*job)

    passages = [Passage(text, (Target(0, 3),)) for text, _ in bank_sentences()]
    with on_cluster(address):
        remote = EncodingPlan(fetch_model(tiny["bpe"])).encode("test", passages).pooled([3])
    (words := tmp_path / "words.txt").write_text("bank\n")
    output("corpus", "add", "days", job[1])
    mapping = ("--corpus", "days", "--model", tiny["bpe"], "--limit", 40)
    assert output("precompute", words, *mapping, "--scheduler", address) == "bank\t40 contexts\n"
    assert output("map", "bank", *mapping) == output("map", "bank", *mapping, "--no-cache")
    output("doctor", "--clear-cache")
    assert EncodingPlan(fetch_model(tiny["bpe"])).encode("test", passages).pooled(
        [3]
    ) == pytest.approx(remote, abs=2e-3)


def test_the_output_is_not_read_as_input(own_axes, tmp_path):
    folder = tmp_path / "texts"
    folder.mkdir()
    bank_corpus(folder)
    outcome = run("annotate", folder, *own_axes, "--output", folder / "out.jsonl")
    assert "read as input" in refusal(outcome)
    assert not (folder / "out.jsonl").exists()
