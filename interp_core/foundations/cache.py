"""A folder of results within a size limit. A damaged entry counts as a missing one."""

import contextlib
import json
import os
import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.numpy
from safetensors import SafetensorError

from interp_core.foundations import paths
from interp_core.foundations.arrays import Array
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.storage import digest, pack_arrays, write_bytes

_DEFAULT_MB = 2000
_CHECKSUM_BYTES = 4
_OWNER = "+"
_SLACK = 0.02  # of the limit
_unchecked: dict[Path, int] = {}
"""The bytes that this process has written to each folder since it last trimmed that."""
_CORE = ("mathematics", "text", "encoders", "wordnet", "corpora", "labelling", "senses", "tasks")


@dataclass(frozen=True)
class DiskCache:
    """Arrays and a JSON description for each key, in a folder of bounded size."""

    folder: Path
    max_bytes: int

    def get(self, key: str) -> tuple[dict[str, Array], Any] | None:
        """Give the arrays and the description under a key, if they are there and whole."""
        path = self.folder / f"{key}.entry"
        try:
            content = path.read_bytes()
            body = content[_CHECKSUM_BYTES:]
            if content[:_CHECKSUM_BYTES] != _checksum(body):
                return None
            arrays = dict(safetensors.numpy.load(body))
            os.utime(path)  # the least recently used entries go first
        except (OSError, SafetensorError):
            return None
        return arrays, json.loads(arrays.pop("json").tobytes())

    def put(self, key: str, arrays: Mapping[str, Array], description: Any = None) -> None:
        """Keep a result.

        A result that cannot be saved is still a result, so a full disk is no error here.
        """
        encoded = np.frombuffer(json.dumps(description).encode(), np.uint8)
        body = pack_arrays({**arrays, "json": encoded})
        with contextlib.suppress(OSError):
            write_bytes(self.folder / f"{key}.entry", _checksum(body) + body)
            # Trimming looks at every entry, so it waits until enough has been written.
            _unchecked[self.folder] = _unchecked.get(self.folder, self.max_bytes) + len(body)
            if _unchecked[self.folder] > _SLACK * self.max_bytes:
                _unchecked[self.folder] = 0
                self._trim()

    def remove(self, key: str) -> None:
        """Delete one entry."""
        (self.folder / f"{key}.entry").unlink(missing_ok=True)

    def forget(self, owner: str) -> None:
        """Delete what was made from a corpus, and what a release that marked no owners made."""
        for path in self.folder.glob("*.entry"):
            if _mark(owner) in path.name or _OWNER not in path.name:
                path.unlink(missing_ok=True)

    def _trim(self) -> None:
        entries = [(path.stat(), path) for path in self.folder.glob("*.entry")]
        total = 0
        for status, path in sorted(entries, key=lambda entry: -entry[0].st_mtime_ns):
            total += status.st_size
            if total > (1 - _SLACK) * self.max_bytes:
                path.unlink(missing_ok=True)


@cache
def code_of(*folders: str) -> str:
    """A key for the source of some of the core's folders, so that changed code misses the cache."""
    package = Path(__file__).parents[1]
    files = sorted(file for folder in folders for file in (package / folder).rglob("*.py"))
    return digest([file.read_text("utf-8") for file in files])


def _mark(owner: str) -> str:
    return _OWNER + digest(owner)[:6]


def owned_key(owners: Iterable[str], *parts: object) -> str:
    """The key of an entry that holds the text of these corpora, and must go when one goes."""
    return digest(code_of(*_CORE), *parts) + "".join(map(_mark, dict.fromkeys(owners)))


def _checksum(body: bytes) -> bytes:
    return zlib.crc32(body).to_bytes(_CHECKSUM_BYTES)


def result_cache() -> DiskCache:
    """The cache of maps, comparisons and other results."""
    megabytes = os.environ.get("SENSE_ATLAS_CACHE_MB", str(_DEFAULT_MB))
    if not megabytes.isdecimal():
        raise SenseAtlasError(
            f"SENSE_ATLAS_CACHE_MB is '{megabytes}'. Set it to a whole number, such as 2000."
        )
    return DiskCache(paths.cache_dir("results"), int(megabytes) * 10**6)
