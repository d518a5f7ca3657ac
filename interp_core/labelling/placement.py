"""Where a fit is saved, so that it displaces nothing fuller and nothing of another model."""

import shutil
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from interp_core.foundations import paths
from interp_core.foundations.assets import Asset, find_assets
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.model_id import ModelId
from interp_core.foundations.workspace import file_stem
from interp_core.labelling.axes import BUILT_IN


def folder_for(root: Path, model: ModelId) -> Path:
    """The folder under `root` for a model's assets.

    Two models may share a name, as a/final and b/final do.
    """
    owners = {asset.path.parent: asset.model for asset in find_assets(root)}
    plain = root / paths.slug(model.name)
    free = plain.with_name(f"{plain.name}-{model.fingerprint[:8]}") if plain in owners else plain
    return next((folder for folder, owner in owners.items() if owner.matches(model)), free)


def check_name(name: str, root: Path, *, overwrite: bool = False) -> str:
    """The file name for axes that a user names, if the name is free."""
    if name.casefold() in BUILT_IN:
        raise SenseAtlasError(f"'{name}' is the name of built-in axes. Choose another.")
    if not overwrite and any(root.glob(f"*/{file_stem(name)}.json")):
        raise SenseAtlasError(
            f"There are already axes called '{name}'. Choose another name, or ask to "
            "replace them (--overwrite)."
        )
    return f"{file_stem(name)}.json"


def is_fuller(old: Mapping[str, Any], new: Mapping[str, Any]) -> bool:
    """Whether an asset or a result had more training or test data, or the standard settings."""

    def extent(info: Mapping[str, Any]) -> tuple[int, int, bool]:
        trained = info.get("training_data", {}).get("sentences", 0)
        return trained, sum(info.get("words", {}).values()), not info.get("variant")

    return any(was > now for was, now in zip(extent(old), extent(new), strict=True))


def overrides() -> list[Path]:
    """The user's files that take the place of shipped ones."""
    shipped = list(find_assets(paths.assets_dir()))
    results = paths.home().glob("evidence/*.json")

    def overrides_one(own: Asset) -> bool:
        return any(own.name == other.name and own.model.matches(other.model) for other in shipped)

    assets = [asset.path for asset in find_assets(paths.home() / "bases") if overrides_one(asset)]
    return assets + [p for p in results if (paths.assets_dir() / "evidence" / p.name).exists()]


def set_overrides_aside() -> Path:
    """Move the user's files that replace shipped ones to a folder that nothing reads."""
    aside = paths.home() / "set-aside" / time.strftime("%Y-%m-%d-%H%M%S")
    for path in overrides():
        folder = aside / path.parent.name
        folder.mkdir(parents=True, exist_ok=True)
        for file in (path, *path.parent.glob(f"{path.stem}.*.safetensors")):
            shutil.move(file, folder)
    return aside
