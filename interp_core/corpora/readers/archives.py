"""Walk folders and archives. Nothing is unpacked to disk, so no archive can write anywhere."""

import bz2
import contextlib
import errno
import gzip
import io
import lzma
import os
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import IO, Any, Protocol, TypeAlias

from natsort import natsorted

from interp_core.corpora.readers.formats import FORMATS
from interp_core.corpora.readers.options import ReadOptions
from interp_core.foundations import limits
from interp_core.foundations.errors import SenseAtlasError, TooLargeError

_BUFFER = 1 << 20
_DEEPEST_NESTING = 3
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    NotImplementedError,
    OSError,
    ValueError,
    lzma.LZMAError,
)


class Guard(Protocol):
    """Stands around the reading of one file."""

    def __call__(self, name: str, *, alone: bool) -> contextlib.AbstractContextManager[None]:
        """`alone` says that it is the only file."""


@dataclass(frozen=True)
class Walk:
    """How to go through a source."""

    guard: Guard
    is_wanted: Callable[[str], bool] = bool
    """By its name, whether a file among others is opened."""


Readable: TypeAlias = Path | IO[bytes] | Sequence[tuple[Path | IO[bytes], ReadOptions]]
"""A file, a folder or a stream; or several files that belong together, as in one upload."""


class Budget:
    """How much one file may come to: in bytes unpacked, and in characters of text."""

    def __init__(self, name: str, packed: int, most: int) -> None:
        self._name = name
        self._spent = {"bytes": 0, "characters": 0}
        by_ratio = max(limits.PACKING_RATIO_APPLIES_FROM, packed * limits.MAX_PACKING_RATIO)
        self._limit = min(most, by_ratio)

    def check(self, amount: int) -> None:
        """Refuse an amount that is over the budget."""
        if amount > self._limit:
            raise TooLargeError(
                f"{self._name} unpacks to more than {self._limit / 1e6:,.0f} MB, the limit for a "
                "file of its size. If it really holds that much text, unpack or split it."
            )

    def spend(self, amount: int, unit: str = "bytes") -> None:
        """Count an amount, and refuse it if the budget is then passed."""
        self._spent[unit] += amount
        self.check(self._spent[unit])


@dataclass(frozen=True)
class Member:
    """One file, perhaps inside an archive, open for reading."""

    name: str
    stream: IO[bytes]
    head: bytes
    """The first megabyte or so, which `stream` will still deliver."""
    alone: bool
    """Named by the user, rather than found among others."""
    options: ReadOptions
    budget: Budget
    can_seek: bool = False
    holds: frozenset[str] = frozenset()
    """For a document that is a zip, the names of its files."""
    beside: tuple[str, ...] = ()
    """The names of all the files in its folder or archive."""

    @property
    def suffix(self) -> str:
        """The ending of its name, in small letters."""
        return PurePosixPath(self.name).suffix.lower()

    def whole(self) -> IO[bytes]:
        """Give a stream that can seek, for formats that cannot be read front to back."""
        if self.can_seek:
            self.stream.seek(0)
            return self.stream
        content = self.stream.read(limits.MAX_IN_MEMORY_BYTES + 1)
        remedy = f"Unpack {self.name} and import it by itself."
        limits.check_limit("bytes or more", len(content), limits.MAX_IN_MEMORY_BYTES, remedy)
        return io.BytesIO(content)


class _Metered(io.RawIOBase):
    def __init__(self, source: Any, budget: Budget | None) -> None:
        self._source = source
        self._budget = budget

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        block = self._source.read(len(buffer))
        if self._budget:
            self._budget.spend(len(block))
        buffer[: len(block)] = block
        return len(block)


@contextlib.contextmanager
def naming_damage(name: str) -> Iterator[None]:
    """Turn a library's complaint about a file into a message that names the file."""
    try:
        yield
    except _DAMAGE as error:
        if getattr(error, "errno", None) not in (None, errno.EINVAL):  # the system's own error
            raise
        raise SenseAtlasError(
            f"{name} is damaged or cut short ({error}). Download or save it again."
        ) from error


def _is_hidden(name: str) -> bool:
    parts = name.replace("\\", "/").split("/")
    return any(p not in (".", "..") and p.startswith((".", "__MACOSX", "~$")) for p in parts)


def _files(
    source: Readable, options: ReadOptions
) -> dict[str, tuple[Path | IO[bytes], ReadOptions]]:
    """By name, each file of a source with the way to read it."""
    if isinstance(source, Sequence):
        names: list[str] = []
        for _, own in source:
            names.append(own.name if own.name not in names else f"{len(names) + 1} {own.name}")
        return dict(zip(names, source, strict=True))
    if not isinstance(source, Path):
        return {options.name: (source, options)}
    if not source.exists():
        raise SenseAtlasError(f"There is no file or folder at {source}. Check the path.")
    if not source.is_dir():
        return {source.name: (source, options)}
    found = {file.relative_to(source).as_posix(): file for file in source.rglob("*")}
    shown = (name for name, file in found.items() if file.is_file() and not _is_hidden(name))
    return {name: (found[name], options) for name in shown}


def members(source: Readable, options: ReadOptions, walk: Walk) -> Iterator[Member]:
    """The files in `source`, in order of name. Read each before asking for the next."""
    files = _files(source, options)
    alone = len(files) == 1 and not (isinstance(source, Path) and source.is_dir())
    beside = tuple(files)
    for name in natsorted(files):
        if not (alone or walk.is_wanted(name)):
            continue
        file, own = files[name]
        with walk.guard(name, alone=alone), contextlib.ExitStack() as stack:
            if isinstance(file, Path):
                file = stack.enter_context(file.open("rb", buffering=_BUFFER))
            member = replace(_opened(file, name, own, alone=alone), beside=beside)
            yield from _unpack(member, walk, 0)


def _opened(stream: IO[bytes], name: str, options: ReadOptions, *, alone: bool) -> Member:
    most = options.most_unpacked
    if not stream.seekable():  # a pipe, which may run for ever
        pipe = io.BufferedReader(_Metered(stream, None), _BUFFER)
        return Member(name, pipe, pipe.peek(_BUFFER), alone, options, Budget(name, most, most))
    budget = Budget(name, stream.seek(0, os.SEEK_END), most)
    stream.seek(0)
    member = Member(name, stream, stream.read(_BUFFER), alone, options, budget, can_seek=True)
    stream.seek(0)
    return member


def _unpack(member: Member, walk: Walk, depth: int) -> Iterator[Member]:
    name = member.name[: -len(member.suffix)] if member.suffix in (".gz", ".bz2") else member.name
    if member.head.startswith(b"\x1f\x8b"):
        source: Any = gzip.GzipFile(None, "rb", 0, member.stream)
        yield from _inside(replace(member, name=name), source, walk, depth)
    elif member.head.startswith(b"BZh") and member.head[4:10] == b"1AY&SY":
        yield from _inside(replace(member, name=name), bz2.BZ2File(member.stream), walk, depth)
    elif member.head.startswith(b"PK\x03\x04"):
        yield from _unzip(member, walk, depth)
    else:
        yield member


def _inside(outer: Member, source: Any, walk: Walk, depth: int) -> Iterator[Member]:
    """Read a packed stream under `outer`'s name and budget."""
    limits.check_limit("archives in one another", depth + 1, _DEEPEST_NESTING, "Unpack some.")
    stream = io.BufferedReader(_Metered(source, outer.budget), _BUFFER)
    inner = replace(outer, stream=stream, head=stream.peek(_BUFFER), can_seek=False)
    return _unpack(inner, walk, depth + 1)


def _unzip(member: Member, walk: Walk, depth: int) -> Iterator[Member]:
    file = member.whole()
    with zipfile.ZipFile(file) as archive:
        entries = archive.infolist()
        names = frozenset(archive.namelist())
        size = sum(entry.file_size for entry in entries)
        limits.check_limit("files", len(entries), limits.MAX_ARCHIVE_MEMBERS, "Split it.")
        member.budget.check(size)
        if any(entry.flag_bits & 1 for entry in entries):
            raise SenseAtlasError(f"{member.name} has a password. Unpack it first.")
        is_known = any(each.is_zipped_as(names) for each in FORMATS)
        if is_known or names & {"[Content_Types].xml", "mimetype"}:
            remedy = f"Save {member.name} as text or CSV."
            limits.check_limit("bytes when unpacked", size, limits.MAX_IN_MEMORY_BYTES, remedy)
            yield replace(member, stream=file, can_seek=True, holds=names)
            return
        shown = [e for e in entries if not e.is_dir() and not _is_hidden(e.filename)]
        beside = tuple(entry.filename.removeprefix("./") for entry in shown)
        for name, entry in natsorted(zip(beside, shown, strict=True), key=lambda pair: pair[0]):
            if walk.is_wanted(name):
                listed = replace(member, name=name, alone=False, beside=beside)
                with walk.guard(name, alone=False):
                    yield from _inside(listed, archive.open(entry), walk, depth)
