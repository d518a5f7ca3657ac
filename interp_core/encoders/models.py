"""Find a model's files, fetching them if need be."""

import contextlib
import hashlib
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import Literal

from interp_core.foundations import paths
from interp_core.foundations.errors import DamagedFileError, SenseAtlasError
from interp_core.foundations.model_id import ModelId
from interp_core.foundations.paths import typed_path
from interp_core.foundations.progress import Progress, Report, silent
from interp_core.foundations.storage import digest, file_sha256, read_json, write_json

ENGLISH_MODEL = "bert-base-uncased"
MULTILINGUAL_MODEL = "xlm-roberta-base"
CAREFUL_MODEL = "xlm-roberta-large"
DEFAULT_MODELS = (ENGLISH_MODEL, MULTILINGUAL_MODEL)
"""The quick ones, which the first start fetches."""

SUGGESTED_MODELS = {
    ENGLISH_MODEL: (440, "English"),
    MULTILINGUAL_MODEL: (1120, "100 languages"),
    CAREFUL_MODEL: (2250, "100 languages"),
    "sentence-transformers/all-MiniLM-L6-v2": (90, "English"),
    "roberta-base": (500, "English"),
    "answerdotai/ModernBERT-base": (600, "English"),
    "bert-base-multilingual-cased": (710, "104 languages"),
    "bert-large-uncased": (1340, "English"),
}
"""Each one's download in MB, and its languages."""

_OWNERS = {
    "bert-base-uncased": "google-bert",
    "bert-base-cased": "google-bert",
    "bert-base-multilingual-cased": "google-bert",
    "bert-large-cased": "google-bert",
    "bert-large-uncased": "google-bert",
    "distilbert-base-cased": "distilbert",
    "distilbert-base-uncased": "distilbert",
    "roberta-large": "FacebookAI",
    "xlm-roberta-large": "FacebookAI",
    "roberta-base": "FacebookAI",
    "xlm-roberta-base": "FacebookAI",
}
_MANIFEST = "sense-atlas.json"
_WEIGHTS = ("model*.safetensors", "pytorch_model*.bin")
_SETTINGS = (".json", ".txt", ".model")


@dataclass(frozen=True)
class Model:
    """A model on this machine, and how it is to be run."""

    id: ModelId
    folder: Path
    tokenizer: str
    """A checksum of the tokenizer's files and the configuration."""
    runtime: Literal["float32", "int8"] = "float32"

    @property
    def key(self) -> str:
        """A key for all that decides a vector."""
        return digest(self.id.fingerprint, self.tokenizer, self.runtime)

    @property
    def source(self) -> str:
        """What finds this model again: its name on the hub, or its folder."""
        return self.id.name if self.id.is_from_hub else str(self.folder)

    @property
    def whereabouts(self) -> dict[str, str]:
        """What an asset records of this model, so that its folder can be found again."""
        return {} if self.id.is_from_hub else {"model_folder": self.source}

    def on_worker(self) -> "Model":
        """The same model on another machine of a cluster, where it may lie elsewhere."""
        found = fetch_model(self.source)
        if not found.id.matches(self.id):
            raise SenseAtlasError(
                f"A worker has other weights for {self.source}. Give it the same."
            )
        return replace(self, folder=found.folder)


def _repo(name: str) -> str:
    return f"{_OWNERS[name]}/{name}" if name in _OWNERS else name


def _short_name(name: str) -> str:
    """The one spelling of a model that the hub knows under two."""
    return next((short for short in _OWNERS if _repo(short) == name), name)


@lru_cache(maxsize=64)
def _checksum(path: Path, _modified: int, _size: int) -> str:
    return file_sha256(path)


def _describe(name: str, revision: str | None, folder: Path) -> Model | None:
    weights = next(filter(None, (sorted(folder.glob(pattern)) for pattern in _WEIGHTS)), [])
    if not weights or not (folder / "config.json").exists():
        return None
    # Samples from all over the weights tell models apart without reading a gigabyte.
    sample = hashlib.sha256()
    for path in weights:
        size = path.stat().st_size
        with path.open("rb") as file:
            for offset in range(0, size, size // 128 + 1):
                file.seek(offset)
                sample.update(file.read(4096))
    fingerprint = sample.hexdigest()[:24]
    files = (p for p in folder.iterdir() if p.suffix in _SETTINGS and p.name != _MANIFEST)
    tokenizer = digest(
        {p.name: _checksum(p, p.stat().st_mtime_ns, p.stat().st_size) for p in files}
    )
    return Model(ModelId(name, revision or fingerprint, fingerprint), folder, tokenizer)


def _downloaded(folder: Path) -> Model | None:
    try:
        manifest = read_json(folder / _MANIFEST, 1)
    except (FileNotFoundError, DamagedFileError):
        return None
    for name, size in manifest["sizes"].items():
        if not (folder / name).exists() or (folder / name).stat().st_size != size:
            (folder / name).unlink(missing_ok=True)  # cut short, so it is fetched again
            return None
    return _describe(manifest["name"], manifest["revision"], folder)


def _in_hub_cache(name: str) -> Model | None:
    from huggingface_hub import try_to_load_from_cache

    with contextlib.suppress(ValueError):  # not a name that the hub could have
        for repo in (_repo(name), name):
            if isinstance(path := try_to_load_from_cache(repo, "tokenizer.json"), str):
                return _describe(name, Path(path).parent.name, Path(path).parent)
    return None


def find_model(name: str) -> Model | None:
    """The model, if it is a folder or is on this machine already. Never uses the network."""
    folder = typed_path(name)
    if name and folder.is_dir():
        if found := _describe(folder.resolve().name, None, folder.resolve()):
            return found
        raise SenseAtlasError(
            f"The folder {name} holds no model. It needs config.json, the weights and the "
            "tokenizer's files, as written by `save_pretrained`."
        )
    name = _short_name(name)
    return _downloaded(paths.models_dir() / paths.slug(name)) or _in_hub_cache(name)


def installed_models() -> list[str]:
    """The names of the models that were downloaded."""
    found = (_downloaded(path.parent) for path in paths.models_dir().glob(f"*/{_MANIFEST}"))
    return sorted(model.id.name for model in found if model)


def fetch_model(name: str, report: Report = silent) -> Model:
    """Find a model by its name or folder, downloading it if need be."""
    if found := find_model(name):
        return found
    if Path(name).is_absolute():
        raise SenseAtlasError(f"There is no folder at {name}. Give the model's folder (--model).")
    from interp_core.foundations.downloads import hub
    from interp_core.foundations.downloads.resumable import download

    name = _short_name(name)
    report(Progress(f"Looking up {name}"))
    revision, names = hub.list_files(_repo(name), report=report)
    files = [PurePosixPath(file) for file in names if file == paths.slug(file)]
    weights = next(filter(None, ([f for f in files if f.match(p)] for p in _WEIGHTS)), [])
    if not weights or "config.json" not in names:
        raise SenseAtlasError(
            f"{name} has no weights that transformers can load. Choose another model, "
            f"such as {ENGLISH_MODEL}."
        )
    folder = paths.models_dir() / paths.slug(name)
    sizes = {}
    for file in [file for file in files if file.suffix in _SETTINGS] + weights:
        remote = hub.remote_file(_repo(name), revision, file.name)
        sizes[file.name] = download(remote, folder / file, report).stat().st_size
    manifest = {"format_version": 1, "name": name, "revision": revision, "sizes": sizes}
    write_json(folder / _MANIFEST, manifest)
    return fetch_model(name)
