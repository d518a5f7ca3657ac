"""Progress on stderr, and tables on stdout."""

import logging
import os
import shlex
import sys
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

from interp_core.foundations.progress import Progress
from interp_core.foundations.spreadsheets import to_csv
from interp_core.foundations.storage import json_line
from interp_core.frontends.progress_bar import ProgressBar

_LOG_SECONDS = 5


def tell(message: object) -> None:
    """Write a message to stderr.

    The work matters more than its log, so it goes on when nobody reads that.
    """
    try:
        print(message, file=sys.stderr, flush=True)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())


class ProgressLine(ProgressBar):
    """A bar for the task in hand; in a log, a line now and then."""

    def __init__(self, words: Sequence[str]) -> None:
        super().__init__()
        shortened = (Path(word).name if Path(word).is_absolute() else word for word in words)
        self.command = shlex.join(["sense-atlas", *shortened])
        """The command as typed, for the record. Absolute paths keep only their last part."""
        self._logged = time.monotonic()

    def __call__(self, progress: Progress) -> None:
        """Show how far the task in hand has got."""
        if sys.stderr.isatty():
            super().__call__(progress)
        elif time.monotonic() > self._logged + _LOG_SECONDS:
            self._logged = time.monotonic()
            tell(progress)


class LogToStderr(logging.Handler):
    """While it is entered, what the core logs for the user is told on stderr."""

    def __init__(self, report: ProgressLine) -> None:
        super().__init__()
        self._report = report

    def __enter__(self) -> None:
        logging.getLogger("interp_core").addHandler(self)

    def __exit__(self, *_: object) -> None:
        logging.getLogger("interp_core").removeHandler(self)

    def emit(self, record: logging.LogRecord) -> None:
        """Tell one message, clear of the progress bar."""
        self._report.close()
        tell(self.format(record))


def print_table(rows: Sequence[Mapping[str, object]], report: ProgressLine) -> None:
    """Print rows as columns that are flush left."""
    import pandas

    report.close()
    cells = pandas.DataFrame(rows, dtype=object).fillna("-").astype(str)
    flush_left = cells.apply(lambda c: c.str.ljust(max(len(str(c.name)), c.str.len().max()) + 1))
    print(*map(str.rstrip, flush_left.to_string(index=False, justify="left").split("\n")), sep="\n")


def print_bytes(content: bytes) -> None:
    """Write bytes to stdout, after any text that is waiting."""
    sys.stdout.flush()
    sys.stdout.buffer.write(content)
    sys.stdout.buffer.flush()


def print_rows(
    rows: Sequence[Mapping[str, object]], format: str, report: ProgressLine, if_empty: str
) -> None:
    """Print rows as a table, JSON or CSV. `if_empty` is told in place of an empty table."""
    report.close()
    if format == "json":
        sys.stdout.write(json_line(rows))
    elif not rows:
        tell(if_empty)
    elif format == "csv":
        print_bytes(to_csv(rows))
    else:
        print_table(rows, report)
