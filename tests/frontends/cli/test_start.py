import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.commands import free_port, imported_by, spawn, wait_until


def test_help_imports_nothing_heavy():
    assert not imported_by("--help") & {"torch", "transformers", "streamlit", "sklearn"}


@pytest.mark.slow
def test_no_library_can_meet_another_that_a_thread_has_half_imported():
    script = "import sys, app; print(*sys.modules); import interp_core.encoders.float32; "
    script += "print(*sys.modules)"
    root = Path(__file__).parents[3]
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=root, text=True)
    at_start, later = map(str.split, printed.splitlines())
    assert "pandas" in at_start
    assert "torch" not in at_start
    assert later.index("scipy.stats") < later.index("torch._C")


@pytest.mark.skipif(os.name == "nt", reason="the stand-in browser is a shell script")
@pytest.mark.slow
def test_the_app_opens_a_browser_once_it_is_up(tmp_path):
    (browser := tmp_path / "browser").write_text(f'#!/bin/sh\necho "$1" > {tmp_path}/opened\n')
    browser.chmod(0o755)
    process = spawn("app", "--port", port := free_port(), env={"BROWSER": str(browser)})
    try:
        wait_until(lambda: (tmp_path / "opened").exists() and (tmp_path / "opened").read_text())
        assert (tmp_path / "opened").read_text().strip() == f"http://127.0.0.1:{port}"
    finally:
        process.kill()
        process.wait()
