"""Saved results of `sense-atlas evaluate`: the shipped ones and the user's."""

import contextlib
from pathlib import Path
from typing import Any

from interp_core.foundations import paths
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.storage import read_json, write_json

FORMAT_VERSION = 1
STUDIES = ("accuracy", "ficsor", "grid", "coenen")
Result = dict[str, Any]


def own_folder() -> Path:
    return paths.home() / "evidence"


def save_result(result: Result, folder: Path) -> Path:
    name = ".".join((result["study"], result["model"]["name"], result["data"]))
    path = folder / f"{paths.slug(name)}.json"
    write_json(path, result)
    return path


def load_results() -> list[Result]:
    """A user's run takes the place of a shipped one of the same study, model and data."""
    folders = (paths.assets_dir() / "evidence", own_folder())
    results = []
    for path in {p.name: p for folder in folders for p in sorted(folder.glob("*.json"))}.values():
        with contextlib.suppress(SenseAtlasError):
            results.append(read_json(path, FORMAT_VERSION))
    return results
