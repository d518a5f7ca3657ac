"""Progress on stderr, and tables on stdout."""

import shlex
import shutil
import sys
import time
from argparse import Namespace
from collections.abc import Mapping, Sequence
from pathlib import Path

from interp_core.foundations.records import Progress


class ProgressLine:
    """Redraws one line on a terminal; in a log, writes a line now and then."""

    def __init__(self) -> None:
        self._is_terminal = sys.stderr.isatty()
        self._pause = 0.1 if self._is_terminal else 5.0
        self._next = time.monotonic() + 0.5  # quick commands stay silent

    def __call__(self, progress: Progress) -> None:
        is_announcement = not (progress.done or progress.total)
        if time.monotonic() >= self._next or (is_announcement and self._is_terminal):
            self._next = time.monotonic() + self._pause
            self._write(str(progress))

    def _write(self, line: str) -> None:
        width = shutil.get_terminal_size().columns - 1
        sys.stderr.write(f"{line[:width]:{width}}\r" if self._is_terminal else f"{line}\n")
        sys.stderr.flush()

    def __enter__(self) -> "ProgressLine":
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()

    def clear(self) -> None:
        if self._is_terminal:
            self._write("")


def print_table(rows: Sequence[Mapping[str, object]], report: ProgressLine) -> None:
    report.clear()
    headings = list(dict.fromkeys(heading for row in rows for heading in row))
    cells = [["-" if row.get(h) is None else str(row[h]) for h in headings] for row in rows]
    widths = [max(map(len, column)) for column in zip(headings, *cells, strict=True)]
    for line in [headings, *cells]:
        print("  ".join(map(str.ljust, line, widths)).rstrip())


def command_line(arguments: Namespace) -> str:
    """The command as typed, for the record. Absolute paths keep only their last part."""
    words = [Path(word).name if Path(word).is_absolute() else word for word in arguments.words]
    return shlex.join(["sense-atlas", *words])
