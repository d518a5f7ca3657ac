"""The axes that a user has saved: one name, and a file for each model."""

import contextlib
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from interp_core.foundations.assets import Asset, find_assets, remove_asset
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.storage import locked, new_id
from interp_core.foundations.workspace import Workspace, file_stem, same_name
from interp_core.labelling.axes import AXES, Axes, identity_of, load_axes
from interp_core.labelling.placement import check_name, folder_for

_OF_THE_FILE = ("name", "arrays", "sha256")


def save_own_axes(
    fitted: Sequence[Axes], name: str, workspace: Workspace, *, overwrite: bool = False
) -> None:
    """Keep the axes of each model under one name. A new fit of a name keeps its identity."""
    with locked(workspace.bases):
        file = check_name(name, workspace.bases, overwrite=overwrite)
        files = {file, *(path.name for path in workspace.bases.glob("*/*.json"))}
        workspace.check_count("axes", len(files))
        workspace.check_room()
        earlier = [asset for asset in find_assets(workspace.bases) if asset.path.name == file]
        id = identity_of(earlier[0]) if earlier else fitted[0].info.get("id", new_id())
        for axes in fitted:
            named = replace(axes, name=name, info={**axes.info, "id": id})
            named.save(folder_for(workspace.bases, axes.model) / file)


def as_fitted(asset: Asset) -> Axes:
    """Load axes with their identity and without their file's own fields, to save them again."""
    kept = {key: value for key, value in asset.info.items() if key not in _OF_THE_FILE}
    return replace(load_axes(asset), info=kept | {"id": identity_of(asset)})


def own_axes_by_name(workspace: Workspace) -> dict[str, list[Asset]]:
    """The user's axes, with an asset for each model under each name."""
    found: dict[str, list[Asset]] = {}
    for asset in find_assets(workspace.bases):
        if asset.kind == AXES:
            found.setdefault(asset.name, []).append(asset)
    return found


def summarise_axes(assets: Sequence[Asset]) -> dict[str, object]:
    """The row of one name's axes in a list."""
    return {
        "name": assets[0].name,
        "labels": ", ".join(assets[0].info["labels"]),
        "models": ", ".join(asset.model.name for asset in assets),
    }


def _named(workspace: Workspace, name: str) -> list[Asset]:
    own = own_axes_by_name(workspace)
    return list(chain(*(own[known] for known in own if same_name(known, name))))


def own_axes_named(workspace: Workspace, name: str) -> list[Asset]:
    """The asset for each model of the user's axes with this name."""
    assets = _named(workspace, name)
    if not assets:
        raise _missing(name)
    return assets


def _missing(name: str) -> SenseAtlasError:
    return SenseAtlasError(f"You have no axes called '{name}'. List them to see their names.")


def remove_own_axes(
    workspace: Workspace, name: str, *, shown: Sequence[Asset] | None = None
) -> None:
    """Delete axes. `shown` is what the user was looking at: a newer fit of that name is spared."""
    assets = _named(workspace, name)
    if shown is not None and list(shown) != assets:
        raise SenseAtlasError(f"That '{name}' had been removed already, so nothing was deleted.")
    files = {asset.path for asset in assets}
    with contextlib.suppress(SenseAtlasError):  # damaged ones are known by their file's name alone
        files.update(workspace.bases.glob(f"*/{file_stem(name)}.json"))
    if not files:
        raise _missing(name)
    for path in files:
        remove_asset(path)


def rename_own_axes(workspace: Workspace, name: str, new: str) -> None:
    """Give axes another name. Their corrections and labelled corpora stay theirs."""
    assets = own_axes_named(workspace, name)
    is_same_file = file_stem(new) == assets[0].path.stem
    if not is_same_file and any(workspace.bases.glob(f"*/{file_stem(new)}.json")):
        raise SenseAtlasError(f"You already have axes called '{new}'. Choose another name.")
    file = check_name(new, workspace.bases, overwrite=True)
    for asset in assets:
        replace(as_fitted(asset), name=new).save(asset.path.with_name(file))
        if not is_same_file:
            remove_asset(asset.path)
