"""SQLite files written safely, and opened for reading alone."""

import contextlib
import errno
import re
import sqlite3
from collections.abc import Iterator
from pathlib import Path, PurePath
from urllib.parse import quote

from interp_core.foundations.storage import Record, as_record, parse_json, replacing


@contextlib.contextmanager
def writing(path: Path, script: str) -> Iterator[sqlite3.Connection]:
    """Open a database, run a script, and commit if the block succeeds."""
    with contextlib.closing(sqlite3.connect(path)) as connection:
        try:
            connection.executescript(script)
            yield connection
            connection.commit()
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE):
                raise OSError(errno.ENOSPC, str(error)) from error
            raise


@contextlib.contextmanager
def building(path: Path, schema: str) -> Iterator[sqlite3.Connection]:
    """Make a new database. The file appears only if the block succeeds, so it needs no journal."""
    script = f"PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF; {schema}"
    with replacing(path) as scratch, writing(scratch, script) as connection:
        yield connection


def read_only_address(path: PurePath) -> str:
    """The URI that opens a database for reading.

    Not `as_uri`, which puts a network drive's server where SQLite refuses it.
    """
    rooted = re.sub("^(?!/)", "/", path.as_posix())
    return f"file://{quote(rooted, safe='/:')}?mode=ro"


def open_read_only(path: Path) -> sqlite3.Connection:
    """Open a database that any thread may read."""
    return sqlite3.connect(read_only_address(path.absolute()), uri=True, check_same_thread=False)


def open_existing(path: Path) -> sqlite3.Connection:
    """Open a database without making it.

    For a file with a journal: only a reader that may write can undo a killed writer's step.
    """
    return sqlite3.connect(read_only_address(path.absolute()).removesuffix("ro") + "rw", uri=True)


def read_info(
    database: sqlite3.Connection, path: Path, kind: type[Record], newest_version: int
) -> Record:
    """Read the one row of a stored database's `info` table, as a record that knows its `path`."""
    (stored,) = database.execute("SELECT json FROM info").fetchone() or [""]
    info = parse_json(stored, path.name, newest_version)
    return as_record(info | {"path": path}, kind, path.name)


def copy_database(source: Path, target: Path) -> None:
    """Copy a database as it stands at one moment, though another process be writing it."""
    with contextlib.closing(open_existing(source)) as original, writing(target, "") as copy:
        original.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")
