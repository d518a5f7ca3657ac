"""Run the command line, in this process or in a new one."""

import contextlib
import io
import json
import os
import socket
import subprocess
import sys
import time
from dataclasses import dataclass

from interp_core.frontends.cli import main

COMMAND = [sys.executable, "-m", "interp_core"]


@dataclass
class Outcome:
    returncode: int
    stdout: str
    stderr: str


def run(*words):
    out, err = io.TextIOWrapper(io.BytesIO(), "utf-8"), io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        try:
            status = main(list(map(str, words)))
        except SystemExit as stop:
            status = stop.code
    out.flush()
    return Outcome(status, out.buffer.getvalue().decode(errors="surrogateescape"), err.getvalue())


def output(*words):
    outcome = run(*words)
    assert outcome.returncode == 0, outcome.stderr
    return outcome.stdout


def json_output(*words):
    return json.loads(output(*words, "--format", "json"))


def listed(kind):
    return json_output(kind, "list")


def refusal(outcome):
    """The one message of a command that turned the user down."""
    assert outcome.returncode == 2, outcome.stderr
    assert "Traceback" not in outcome.stderr
    return outcome.stderr.splitlines()[-1]


def spawn(*words, env=None, **options):
    return subprocess.Popen([*COMMAND, *map(str, words)], env=os.environ | (env or {}), **options)


def run_apart(*words, env=None, **options):
    command, env = [*COMMAND, *map(str, words)], os.environ | (env or {})
    return subprocess.run(
        command, env=env, capture_output=True, encoding="utf-8", timeout=600, **options
    )


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def closed_servers():
    """An environment in which every data server is a closed port on this machine."""
    servers = ("NLTK_INDEX", "CONDA_CHANNEL", "RAGANATO_URL", "WIKTIONARY_URL")
    names = (f"SENSE_ATLAS_{server}" for server in servers)
    return dict.fromkeys(names, f"http://127.0.0.1:{free_port()}")


def offline(folder):
    """No hub either, and nothing that was downloaded earlier."""
    empty = {"HF_HUB_CACHE": str(folder / "hub"), "HOME": str(folder), "NLTK_DATA": ""}
    return closed_servers() | empty | {"HF_ENDPOINT": f"http://127.0.0.1:{free_port()}"}


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)


def imported_by(*words):
    script = "import sys, atexit; atexit.register(lambda: print(*sys.modules))\n"
    script += "import interp_core.__main__"
    done = subprocess.run(
        [sys.executable, "-c", script, *map(str, words)], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return set(done.stdout.split())
