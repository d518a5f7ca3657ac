"""Fitted arrays on disk: a JSON file that describes them, and a safetensors file that it names.

The arrays are written first, under a name made from their hash. Replacing the JSON is then the
single step that switches from the old asset to the new.
"""

import contextlib
import hashlib
import json
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Annotated, Any

import msgspec
import safetensors.numpy

from interp_core.foundations.arrays import Array
from interp_core.foundations.errors import DamagedFileError, SenseAtlasError
from interp_core.foundations.model_id import ModelId
from interp_core.foundations.storage import (
    as_record,
    locked,
    pack_arrays,
    read_json,
    write_bytes,
    write_json,
)

FORMAT_VERSION = 1


@dataclass(frozen=True)
class _Head:
    kind: str
    model: ModelId
    sha256: str
    arrays: str
    name: str = ""
    model_folder: str = ""
    training_data: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class _Pooling:
    mean_of_layers: Annotated[list[int], msgspec.Meta(min_length=1)]


@dataclass(frozen=True)
class _AxesHead:
    labels: Annotated[list[str], msgspec.Meta(min_length=2)]
    pooling: _Pooling
    sharpness: float | None
    held_out_examples: list[tuple[str, int, int, str, list[float]]] = field(default_factory=list)


@dataclass(frozen=True)
class Asset:
    """A fitted thing on disk. Its arrays are read only when they are asked for."""

    path: Path
    info: Mapping[str, Any]

    def __hash__(self) -> int:
        return hash((self.path, self.checksum))

    @property
    def name(self) -> str:
        """What a user calls it."""
        return str(self.info.get("name", self.path.stem))

    @property
    def kind(self) -> str:
        """What it is for, such as "basis" or "branch"."""
        return str(self.info["kind"])

    @property
    def model(self) -> ModelId:
        """The weights that it was fitted for."""
        return as_record(self.info["model"], ModelId, self.path.name)

    @property
    def checksum(self) -> str:
        """The SHA-256 of its arrays; or, for a rule, of its weights, which lie in the JSON."""
        if "rules" in self.info:
            weights = json.dumps(self.info["rules"], sort_keys=True)
            return hashlib.sha256(weights.encode()).hexdigest()
        return str(self.info["sha256"])

    @property
    def arrays_path(self) -> Path:
        """The safetensors file beside it."""
        return self.path.with_name(Path(self.info["arrays"]).name)

    def arrays(self) -> dict[str, Array]:
        """Read the arrays, and check that they are whole."""
        content = self.arrays_path.read_bytes() if self.arrays_path.is_file() else b""
        if hashlib.sha256(content).hexdigest() != self.info["sha256"]:
            raise DamagedFileError(
                f"The arrays of '{self.name}' are missing or damaged. Fit it again with "
                "`sense-atlas fit`, or reinstall Sense Atlas if it came with the program."
            )
        return dict(safetensors.numpy.load(content))


def open_asset(path: Path) -> Asset:
    """Read an asset's description, and check its fields."""
    info = read_json(path, FORMAT_VERSION)
    if as_record(info, _Head, path.name).kind in ("basis", "content"):
        as_record(info, _AxesHead, path.name)
    return Asset(path, info)


def save_asset(
    path: Path, kind: str, model: ModelId, arrays: Mapping[str, Array], info: Mapping[str, Any]
) -> Asset:
    """Write an asset, in place of any at `path`."""
    content = pack_arrays(arrays)
    checksum = hashlib.sha256(content).hexdigest()
    arrays_path = path.with_name(f"{path.stem}.{checksum[:8]}.safetensors")
    head = {"format_version": FORMAT_VERSION, "kind": kind, "model": asdict(model)}
    with locked(path.parent):
        write_bytes(arrays_path, content)
        write_json(path, {**head, "arrays": arrays_path.name, "sha256": checksum, **info})
        for old in set(_arrays_beside(path)) - {arrays_path}:
            old.unlink()
    return open_asset(path)


def _arrays_beside(path: Path) -> Iterator[Path]:
    return path.parent.glob(f"{path.stem}.{'[0-9a-f]' * 8}.safetensors")


def remove_asset(path: Path) -> None:
    """Delete an asset with its arrays."""
    with locked(path.parent):
        for file in (path, *_arrays_beside(path)):
            file.unlink(missing_ok=True)


def unnamed_arrays(folder: Path) -> list[Path]:
    """Find the arrays that a writer left when it died between an asset's two files."""
    found = []
    for place in filter(Path.is_dir, folder.glob("*")):
        with locked(place):
            named = b"".join(path.read_bytes() for path in place.glob("*.json"))
            arrays = place.glob("*.safetensors")
            found += [path for path in arrays if json.dumps(path.name).encode() not in named]
    return found


def find_assets(*folders: Path) -> Iterator[Asset]:
    """Open the assets in folders that have one subfolder for each model.

    Unreadable files are `doctor`'s to report.
    """
    for folder in folders:
        for path in sorted(folder.glob("*/*.json")):
            with contextlib.suppress(SenseAtlasError, FileNotFoundError):
                yield open_asset(path)
