"""Start the real app, and a real browser to visit it."""

import contextlib
import os
import shutil
import subprocess
import sys
import urllib.request

from interp_core.corpora.library import add_corpus
from interp_core.corpora.readers.documents import read_passages
from interp_core.foundations.workspace import Workspace
from tests.support.commands import COMMAND, free_port, wait_until
from tests.support.texts import bank_corpus, changing_corpus

PUBLIC_HOST = "atlas.test"  # Streamlit trusts any loopback name, so a proxy needs another
QUIET_FLAGS = [
    f"--host-resolver-rules=MAP {PUBLIC_HOST} 127.0.0.1",
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
]


def answers(url):
    try:
        return urllib.request.urlopen(f"{url}/_stcore/health", timeout=2).status == 200
    except OSError:
        return False


@contextlib.contextmanager
def running_app(home, *flags, env=None, command=COMMAND, cwd=None, port=None):
    """Yields the server's process, with its address as `url`."""
    port = port or free_port()
    environment = os.environ | {"SENSE_ATLAS_HOME": str(home)} | (env or {})
    words = [*command, "app", "--port", str(port), "--no-browser", *flags]
    process = subprocess.Popen(words, env=environment, cwd=cwd, stdout=subprocess.DEVNULL)
    process.url, process.home = f"http://127.0.0.1:{port}", home
    try:
        wait_until(lambda: answers(process.url))
        yield process
    finally:
        process.kill()
        process.wait()


def add_corpora(home, folder):
    for name, path in (("banks", bank_corpus(folder)), ("years", changing_corpus(folder))):
        add_corpus(name, read_passages(path), Workspace(home))


def launch_chromium(playwright):
    """Tries SENSE_ATLAS_CHROMIUM, the PATH, then Playwright's own, installed if need be."""
    names = (
        "chromium-headless-shell",
        "chromium",
        "chromium-browser",
        "google-chrome",
        "chrome",
        "msedge",
    )
    path = os.environ.get("SENSE_ATLAS_CHROMIUM") or next(
        filter(None, map(shutil.which, names)), None
    )
    if not path and not shutil.which(playwright.chromium.executable_path):
        install = [sys.executable, "-m", "playwright", "install", "chromium"]
        subprocess.run(install, capture_output=True, timeout=300, check=True)
    return playwright.chromium.launch(executable_path=path, args=QUIET_FLAGS)
