"""Saved results of `sense-atlas evaluate`: the shipped ones and the user's."""

import contextlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

import msgspec

from interp_core.foundations import paths
from interp_core.foundations.errors import DamagedFileError, SenseAtlasError
from interp_core.foundations.model_id import ModelId
from interp_core.foundations.storage import as_record, read_json, write_json
from interp_core.labelling.placement import is_fuller
from interp_core.research.evaluation.tables import Result, tables_of

FORMAT_VERSION = 1
STUDIES = ("accuracy", "ficsor", "grid", "coenen")
SENSE_STUDIES = ("senses", "definitions", "examples", "glosses", "change", "dictionary")


@dataclass(frozen=True)
class _Head:
    study: str
    model: ModelId
    data: str
    words: Annotated[dict[str, int], msgspec.Meta(min_length=1)]
    command: str
    training_data: dict[str, Any] = field(default_factory=dict)


def open_result(path: Path) -> Result:
    """Read a saved result.

    Each study has fields of its own, so a result is whole if its tables can be made.
    """
    result = read_json(path, FORMAT_VERSION)
    as_record(result, _Head, path.name)
    try:
        tables_of(result)
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise DamagedFileError(f"{path.name} is damaged. Delete it, and evaluate again.") from error
    return result


def _read_all(*folders: Path) -> dict[str, Result]:
    """By file name; a later folder's result takes the place of an earlier one's."""
    results = {}
    for path in (path for folder in folders for path in sorted(folder.glob("*.json"))):
        with contextlib.suppress(SenseAtlasError):
            results[path.name] = open_result(path)
    return results


def _usual_folders() -> list[Path]:
    return [paths.assets_dir() / "evidence", paths.home() / "evidence"]


def load_results() -> list[Result]:
    """Read the shipped results and the user's."""
    return list(_read_all(*_usual_folders()).values())


def save_result(result: Result, folder: Path | None, *, overwrite: bool = False) -> Path:
    """Save a result under a name made of its study, model and data.

    One that would displace a fuller result goes into `trials/`, which no page shows.
    """
    folders = [folder] if folder else _usual_folders()
    model = ModelId(**result["model"])
    title = model.name if model.is_from_hub else f"{model.name}-{model.fingerprint[:8]}"
    name = paths.slug(".".join((result["study"], title, result["data"]))) + ".json"
    is_lesser = not overwrite and is_fuller(_read_all(*folders).get(name, result), result)
    path = folders[-1] / ("trials" if is_lesser else "") / name
    write_json(path, result)
    return path
