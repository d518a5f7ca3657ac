"""From a fresh clone of a revision and an empty home folder, through `make run`, to a picture."""

import os
import signal
import subprocess
import tempfile
import time
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from benchmarks.timing import arguments
from tests.support.app_server import answers, launch_chromium
from tests.support.commands import free_port, wait_until


def watch(command, port, environment, folder=None):
    url, start = f"http://127.0.0.1:{port}", time.monotonic()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    app = subprocess.Popen(command, cwd=folder, env=environment, start_new_session=True, **quiet)
    try:
        wait_until(lambda: answers(url), 1800)
        print(f"the app is up after {time.monotonic() - start:.0f} s", flush=True)
        with sync_playwright() as playwright:
            page = launch_chromium(playwright).new_page()
            page.goto(url)
            expect(page.locator(".sa-plot .point").first).to_be_visible(timeout=1_800_000)
            print(f"first picture after {time.monotonic() - start:.0f} s")
    finally:
        os.killpg(app.pid, signal.SIGKILL)
        app.wait()


def main():
    revision = arguments(__doc__, revision="HEAD").revision
    with tempfile.TemporaryDirectory() as name:
        clone, port = Path(name, "clone"), free_port()
        subprocess.run(["git", "clone", "-q", ".", clone], check=True)
        subprocess.run(["git", "-C", clone, "checkout", "-q", revision], check=True)
        empty = {key: f"{name}/{key}" for key in ("SENSE_ATLAS_HOME", "HF_HOME", "PIP_CACHE_DIR")}
        watch(["make", "run", f"ARGS=--port {port} --no-browser"], port, os.environ | empty, clone)


if __name__ == "__main__":
    main()
