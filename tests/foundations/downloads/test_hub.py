import os
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from interp_core.encoders.models import find_model
from tests.support.commands import (
    offline,
    refusal,
    run_apart,
)
from tests.support.file_server import REVISION, FileServer
from tests.support.texts import bank_corpus


@pytest.fixture
def map_with(file_server, tiny, tmp_path):
    file_server.add_repo("a/new", {p.name: p.read_bytes() for p in Path(tiny["bpe"]).iterdir()})
    command, env = (
        ("map", "bank", "--corpus", bank_corpus(tmp_path)),
        {"HF_ENDPOINT": file_server.url},
    )
    return lambda model: run_apart(*command, "--model", model, env=env)


@pytest.mark.slow
def test_a_model_is_fetched_mended_and_then_works_offline(file_server, home, tiny, tmp_path):
    file_server.add_repo(
        "some/model", {p.name: p.read_bytes() for p in Path(tiny["bpe"]).iterdir()}
    )
    fetch = [
        sys.executable,
        "-c",
        "from interp_core.encoders.models import *; fetch_model('some/model')",
    ]
    weights = home / "models" / "some--model" / "model.safetensors"
    for _ in range(2):
        subprocess.run(fetch, env=os.environ | {"HF_ENDPOINT": file_server.url}, check=True)
        whole = weights.read_bytes()
        assert whole == Path(tiny["bpe"], "model.safetensors").read_bytes()
        weights.write_bytes(whole[:999])
    weights.write_bytes(whole)
    command = ("map", "bank", "--corpus", bank_corpus(tmp_path), "--model")
    assert run_apart(*command, "some/model", env=offline(tmp_path)).returncode == 0
    assert "no model named" in refusal(
        run_apart(*command, "some/typo", env={"HF_ENDPOINT": file_server.url})
    )


@pytest.mark.parametrize("words", [["map", "hot"], ["annotate", "-"], ["setup"]])
def test_no_network(tmp_path, words):
    message = refusal(run_apart(*words, env=offline(tmp_path), input="Some text."))
    assert "Could not download" in message
    assert "try again" in message


@pytest.mark.slow
def test_a_renamed_model_is_followed_and_a_429_is_waited_out(file_server, map_with):
    for path in list(file_server.files):
        file_server.answers[path.replace("a/new", "a/old")] = [(307, {"Location": path})] * 9
    limited = (429, {"RateLimit": '"resolvers";r=0;t=1'})
    file_server.answers["/api/models/a/new"] = [limited]
    file_server.answers[f"/a/new/resolve/{REVISION}/config.json"] = [limited]
    assert map_with("a/old").returncode == 0


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ((401, {}), "no model named 'a/new' on the Hugging Face hub, or it is private"),
        ((429, {"Retry-After": "900"}), "wait of 900 seconds"),
    ],
)
def test_a_refusal_names_its_cause(file_server, map_with, answer, cause):
    file_server.answers["/api/models/a/new"] = [answer]
    assert cause in refusal(map_with("a/new"))


@pytest.fixture
def fetch(file_server, tiny):
    """Fetch a model in a new process, whose files the hub redirects to a second server."""
    files = {path.name: path.read_bytes() for path in Path(tiny["bpe"]).iterdir()}
    program = "from interp_core.encoders.models import *; fetch_model('a/new')"
    with FileServer() as elsewhere:
        threading.Thread(target=elsewhere.serve_forever, args=(0.02,), daemon=True).start()
        for server in (file_server, elsewhere):
            server.add_repo("a/new", files)
        file_server.other_host = elsewhere.url

        def run(**env):
            env = os.environ | {"HF_ENDPOINT": file_server.url, "HF_TOKEN": "hf_old"} | env
            subprocess.run([sys.executable, "-c", program], env=env, check=True)
            assert find_model("a/new")

        run.elsewhere = elsewhere
        yield run
        elsewhere.shutdown()


def test_the_token_goes_to_the_hub_alone(file_server, fetch):
    fetch()
    assert set(file_server.tokens) == {"Bearer hf_old"}
    assert set(fetch.elsewhere.tokens) == {None}


def test_a_stale_token_does_not_bar_a_public_model(file_server, fetch):
    file_server.refuses_tokens = True
    fetch()


def test_the_token_is_not_sent_if_the_user_said_so(file_server, fetch):
    fetch(HF_HUB_DISABLE_IMPLICIT_TOKEN="1")
    assert set(file_server.tokens) == {None}
