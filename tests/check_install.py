"""Install into a new environment outside the checkout, and use every part from there.

python -m tests.check_install    builds a wheel, and lends it this environment's other packages
python -m tests.check_install .  installs from anything that pip takes, with all that it needs
"""

import json
import os
import subprocess
import sys
import sysconfig
import tempfile
import venv
import zipfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from interp_core.foundations import paths
from tests.support.app_server import launch_chromium, running_app

ROOT = Path(__file__).parents[1]
# A deep link is the server's first request.
PAGES = {
    "axes": ".js-plotly-plot .point",
    "?limit=40": ".sa-plot .point",
    "annotate": ".sa-labelled",
    "compare": "text=Which words",
    "profile": "text=Label it",
    "corpora": "text=Map a word",
    "saved": "text=Your work is saved",
    "own_axes": "text=A table of sentence",
    "evidence": "text=Made by",
}


def install(folder, source):
    venv.create(folder / "venv", with_pip=source is not None)
    where = sysconfig.get_paths("venv", vars={"base": folder / "venv", "platbase": folder / "venv"})
    python = Path(where["scripts"], "python")
    if source is None:
        subprocess.run([sys.executable, "-m", "build", "--wheel", "-o", folder, ROOT], check=True)
        (wheel,) = folder.glob("*.whl")
        assert any(name.endswith("/NOTICE") for name in zipfile.ZipFile(wheel).namelist())
        pip = [sys.executable, "-m", "pip", "--python", python]
        subprocess.run([*pip, "install", "-q", "--no-deps", wheel], check=True)
        # A folder that is named in this way lends its packages, but not its link to the checkout.
        Path(where["purelib"], "lent.pth").write_text(sysconfig.get_path("purelib"))
    else:
        pip = [python, "-m", "pip"]
        subprocess.run([*pip, "install", "-q", "-c", ROOT / "constraints.txt", source], check=True)
    return Path(where["scripts"], "sense-atlas")


def check(program, folder):
    def run(*words, text=None):
        return subprocess.check_output([program, *words], input=text, cwd=folder, encoding="utf-8")

    run("setup")
    assert len(json.loads(run("map", "bank", "--limit", "40", "--format", "json"))["points"]) == 40
    assert (
        json.loads(run("annotate", "-", text="We ate bread."))["words"][2]["label"] == "noun.food"
    )
    with (
        running_app(paths.home(), command=[program], cwd=folder) as app,
        sync_playwright() as driver,
    ):
        page = launch_chromium(driver).new_page()
        for path, selector in PAGES.items():
            page.goto(f"{app.url}/{path}")
            expect(page.locator(selector).first).to_be_visible(timeout=180_000)
            expect(page.get_by_role("button", name="Your work")).to_be_visible()
            expect(page.locator("html")).to_have_css("font-size", "15px")  # the theme


if __name__ == "__main__":
    for variable in ("PYTHONPATH", "PYTHONDONTWRITEBYTECODE"):
        os.environ.pop(variable, None)
    with tempfile.TemporaryDirectory() as name:
        check(install(Path(name), sys.argv[1] if sys.argv[1:] else None), Path(name))
    print("The installed program works.")
