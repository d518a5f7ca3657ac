"""Articles from the `wikimedia/wikipedia` data set on the Hugging Face hub, by HTTP range.

Row groups are drawn at random from each shard in turn, so any first part is a fair sample.
"""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from http import HTTPStatus
from itertools import count
from typing import Any

import numpy as np
import requests

from interp_core.foundations.downloads import hub
from interp_core.foundations.downloads.resumable import (
    Remote,
    explain,
    failure,
    get,
    waiting_if_asked,
)
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.passages import Passage
from interp_core.foundations.progress import Report, silent

DEFAULT_WORDS = 5_000_000
GROWN_WORDS = 60_000_000
_REPO = "wikimedia/wikipedia"
_SHARD = re.compile(r"(?P<date>\d{8})\.(?P<edition>[\w-]+)/train-\d+-of-\d+\.parquet")
_ARTICLES_AT_ONCE = 100
_ATTEMPTS = 3


@dataclass(frozen=True)
class Bookmark:
    """The next article to read, in one revision of the data set."""

    revision: str
    shards: list[str]
    turn: int = 0
    row: int = 0


class _RangeFile(io.RawIOBase):
    def __init__(self, remote: Remote, report: Report) -> None:
        self._remote = remote
        self._report = report
        self._position = 0

    def seekable(self) -> bool:
        return True

    def readable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._position = offset + (0, self._position, self._remote.size)[whence]
        return self._position

    def _fetch(self, end: int) -> bytes:
        wanted = {"Range": f"bytes={self._position}-{end - 1}", "Accept-Encoding": "identity"}
        with get(self._remote.url, {**self._remote.headers, **wanted}) as reply:
            reply.raise_for_status()
            if reply.status_code != HTTPStatus.PARTIAL_CONTENT:
                raise failure("Wikipedia", "the server does not send parts of files")
            return reply.content

    def readinto(self, buffer: Any) -> int:
        """Fill the buffer with one ranged request."""
        end = min(self._position + len(buffer), self._remote.size)
        reason = "it was cut short"
        for _ in range(_ATTEMPTS if end > self._position else 0):
            try:
                block = waiting_if_asked("Wikipedia", lambda: self._fetch(end), self._report)
            except requests.RequestException as error:
                reason = explain(error)
                continue
            if len(block) == end - self._position:
                buffer[: len(block)] = block
                self._position = end
                return len(block)
        if end > self._position:
            raise failure("Wikipedia", reason)
        return 0


def first_bookmark(edition: str, report: Report = silent) -> Bookmark:
    """Where an import of the newest dump of one Wikipedia starts."""
    revision, names = hub.list_files(_REPO, "dataset", report)
    shards = [m for m in map(_SHARD.fullmatch, sorted(names)) if m and m["edition"] == edition]
    if not shards:
        raise SenseAtlasError(
            f"There is no Wikipedia with the code '{edition}'. Use the start of its address: "
            "de for de.wikipedia.org."
        )
    newest = [shard[0] for shard in shards if shard["date"] == shards[-1]["date"]]
    return Bookmark(revision, np.random.default_rng(0).permutation(newest).tolist())


def read_articles(
    start: Bookmark, report: Report = silent
) -> Iterator[tuple[list[Passage], Bookmark]]:
    """A few articles at a time, each lot with the bookmark that follows it."""
    import pyarrow
    from pyarrow import parquet

    @cache
    def shard(name: str) -> Any:
        remote = hub.remote_file(_REPO, start.revision, name, "dataset")
        return parquet.ParquetFile(_RangeFile(remote, report), pre_buffer=False)

    exhausted = set[str]()
    try:
        for turn in count(start.turn):
            lap, place = divmod(turn, len(start.shards))
            name = start.shards[place]
            file = shard(name)
            if lap >= file.num_row_groups:
                exhausted.add(name)
                if len(exhausted) == len(start.shards):
                    return
                continue
            group = int(np.random.default_rng(place).permutation(file.num_row_groups)[lap])
            table = file.read_row_group(group, ["title", "url", "text"], use_threads=False)
            first_row = start.row if turn == start.turn else 0
            for row in range(first_row, len(table), _ARTICLES_AT_ONCE):
                rows = table.slice(row, _ARTICLES_AT_ONCE).to_pylist()
                articles = [
                    Passage(r.pop("text") or "", source="Wikipedia", fields=r) for r in rows
                ]
                yield articles, replace(start, turn=turn, row=row + _ARTICLES_AT_ONCE)
    except pyarrow.ArrowException as error:
        raise failure("Wikipedia", "a file of it is not the Parquet that was expected") from error
