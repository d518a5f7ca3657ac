"""Where things live on disk."""

import os
import re
from pathlib import Path

import platformdirs


def typed_path(text: str | os.PathLike[str]) -> Path:
    """A path as a user typed it, with `~` expanded."""
    return Path(os.path.expanduser(text))  # noqa: PTH111  (Path's own fails on ~nosuch.txt)


def home() -> Path:
    """The folder for all that is downloaded, indexed, cached or saved."""
    chosen = os.environ.get("SENSE_ATLAS_HOME")
    if chosen:
        return typed_path(chosen).absolute()
    return platformdirs.user_data_path("sense-atlas", appauthor=False)


def cache_dir(kind: str = "") -> Path:
    """A folder of the cache. Anything there can be deleted, and is made again when needed."""
    return home() / "cache" / kind


def data_dir() -> Path:
    """Public data sets and the indexes made from them."""
    return home() / "data"


def models_dir() -> Path:
    """The folder of downloaded models."""
    return home() / "models"


def app_dir() -> Path:
    """The folder with app.py, pages/ and assets/: inside a wheel, or the checkout's root."""
    package = Path(__file__).resolve().parents[1]
    bundled = package / "_app"
    return bundled if bundled.is_dir() else package.parent


def assets_dir() -> Path:
    """The folder of the shipped assets."""
    return app_dir() / "assets"


def slug(name: str) -> str:
    """A single path component that is safe on every system."""
    return re.sub(r"[^\w.-]+", "--", name).strip(".-")[-80:] or "unnamed"
