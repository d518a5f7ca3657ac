"""Write, then rename: a reader sees a whole file or none, whenever a writer dies."""

import contextlib
import hashlib
import json
import os
import re
import stat
import time
import uuid
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import numpy as np
import safetensors.numpy
from filelock import FileLock, Timeout

from interp_core.foundations.arrays import Array
from interp_core.foundations.errors import DamagedFileError, SenseAtlasError

_PARTIAL = ".partial"
_LOCK = ".lock"
_RENAME_PAUSES = (0.05, 0.1, 0.2, 0.4, 0.8, 1.6)
ID_LENGTH = 12  # hexadecimal digits: no two of one user's things will ever share them

# Characters that some readers take for the end of a line, and those that UTF-8 cannot hold.
_ESCAPED_IN_JSON = re.compile("[\x85\u2028\u2029\ud800-\udfff]")
Record = TypeVar("Record")


def digest(*parts: object) -> str:
    """A short stable key for anything that JSON can hold."""
    text = json.dumps(parts, sort_keys=True, default=str)
    return hashlib.sha256(text.encode()).hexdigest()[:24]


def new_id() -> str:
    """An identity for something that a user saves."""
    return uuid.uuid4().hex[:ID_LENGTH]


def file_sha256(path: Path) -> str:
    """The checksum of a file's content."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def path_digest(path: Path) -> str:
    """A key for the names and contents of a file, or of the files in a folder."""
    path = Path(os.path.abspath(path))  # noqa: PTH100  (a link keeps its own name)
    files = sorted(filter(Path.is_file, path.rglob("*"))) if path.is_dir() else [path]
    return digest([(file.relative_to(path.parent), file_sha256(file)) for file in files])


def locked(path: Path) -> FileLock:
    """A lock on `path` between threads and processes. The system frees it if its holder dies."""
    path.parent.mkdir(parents=True, exist_ok=True)
    return FileLock(path.with_name(f".{path.name}{_LOCK}"))


@contextlib.contextmanager
def held_or_refused(path: Path, seconds: float, refusal: str) -> Iterator[None]:
    """Hold the lock on `path`, or give up with this message if another holds it for long."""
    try:
        held = locked(path).acquire(seconds)
    except Timeout as error:
        raise SenseAtlasError(refusal) from error
    with held:
        yield


def rename(source: Path, path: Path) -> Path:
    """Put `source` in the place of `path`.

    On Windows a rename fails for as long as a virus scanner or the like has either file open.
    """
    for pause in _RENAME_PAUSES:
        with contextlib.suppress(PermissionError):
            return source.replace(path)
        time.sleep(pause)
    return source.replace(path)


@contextlib.contextmanager
def scratch_file(folder: Path) -> Iterator[Path]:
    """Yield a path that is deleted afterwards or, if this process is killed, by the next one."""
    folder.mkdir(parents=True, exist_ok=True)
    clear_leftovers(folder.glob(f".*{_PARTIAL}"))
    scratch = folder / f".{uuid.uuid4().hex}{_PARTIAL}"
    lock = locked(scratch)  # tells others that the scratch file is not abandoned
    try:
        with lock:
            yield scratch
    finally:
        scratch.unlink(missing_ok=True)
        Path(lock.lock_file).unlink(missing_ok=True)


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path that becomes `path` if the block succeeds."""
    with scratch_file(path.parent) as scratch:
        if path.exists():  # a private file stays private, even while it is written
            scratch.touch()
            scratch.chmod(path.stat().st_mode | stat.S_IWUSR)
        yield scratch
        with scratch.open("rb+") as file:
            os.fsync(file.fileno())
        rename(scratch, path)


def _lock_of(leftover: Path) -> FileLock:
    return FileLock(leftover) if leftover.suffix == _LOCK else locked(leftover)


def _is_abandoned(leftover: Path, *, clear: bool) -> bool:
    lock = _lock_of(leftover)
    with contextlib.suppress(Timeout, OSError):
        with lock.acquire(blocking=False):
            if clear:
                leftover.unlink(missing_ok=True)
        if clear:
            Path(lock.lock_file).unlink(missing_ok=True)
        return True
    return False


def find_leftovers(folder: Path) -> list[Path]:
    """Half-written files whose writer died, and locks that nobody holds."""
    found = (path for path in folder.rglob(".*") if path.suffix in (_PARTIAL, _LOCK))
    return [path for path in sorted(found) if _is_abandoned(path, clear=False)]


def clear_leftovers(found: Iterable[Path]) -> None:
    """Delete the half-written files and locks that nobody holds."""
    for leftover in found:
        _is_abandoned(leftover, clear=True)


def write_bytes(path: Path, content: bytes) -> None:
    """Replace a file whole, or not at all."""
    with replacing(path) as scratch:
        scratch.write_bytes(content)


def write_json(path: Path, content: Mapping[str, Any]) -> None:
    """Replace a JSON file whole, or not at all."""
    write_bytes(path, (json.dumps(content, indent=1) + "\n").encode())


def json_line(record: Any) -> str:
    """One line of JSON Lines that any reader takes for one line."""
    line = json.dumps(record, ensure_ascii=False)
    return _ESCAPED_IN_JSON.sub(lambda match: f"\\u{ord(match[0]):04x}", line) + "\n"


def _damaged(name: str, cause: str = "") -> DamagedFileError:
    detail = f" ({cause})" if cause else ""
    return DamagedFileError(
        f"{name} is damaged or is not a Sense Atlas file{detail}. Restore it from a backup, or "
        "move it away and make it again."
    )


def parse_json(stored: bytes | str, name: str, newest_version: int) -> dict[str, Any]:
    """A stored JSON object, refusing formats from a later release."""
    try:
        content: dict[str, Any] = json.loads(stored)
        version = int(content["format_version"])
    except (ValueError, KeyError, TypeError, OverflowError, RecursionError) as error:
        raise _damaged(name) from error
    check_version(name, version, newest_version)
    return content


def read_json(path: Path, newest_version: int) -> dict[str, Any]:
    """Read a stored JSON object, refusing formats from a later release."""
    return parse_json(path.read_bytes(), path.name, newest_version)


def as_record(content: object, kind: type[Record], name: str) -> Record:
    """Turn stored JSON into a typed record.

    Every field is checked, so that damage shows here and not deep in a later computation.
    """
    try:
        return msgspec.convert(content, kind)
    except msgspec.ValidationError as error:
        raise _damaged(name, str(error).replace("`", "")) from error


def check_version(name: str, version: int, newest_version: int) -> None:
    """Refuse a format from a later release."""
    if version > newest_version:
        raise SenseAtlasError(
            f"{name} has format version {version}, and this release reads up to "
            f"{newest_version}. Upgrade Sense Atlas to open it."
        )


def pack_arrays(arrays: Mapping[str, Array]) -> bytes:
    """The bytes of a safetensors file."""
    return safetensors.numpy.save({k: np.ascontiguousarray(v) for k, v in arrays.items()})


def folder_size(folder: Path) -> int:
    """The bytes in all the files under a folder."""
    total = 0
    for path in folder.rglob("*"):
        with contextlib.suppress(OSError):  # another process may be tidying up
            total += path.stat().st_size if path.is_file() else 0
    return total
