from pathlib import Path, PureWindowsPath

from interp_core.foundations.database import open_read_only, read_only_address, writing
from interp_core.foundations.storage import write_bytes


def test_a_rename_that_fails_for_a_moment_is_tried_again(tmp_path, monkeypatch):
    failures, replace = [PermissionError()] * 2, Path.replace

    def busy(source, target):
        if failures:
            raise failures.pop()
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", busy)
    write_bytes(tmp_path / "a", b"kept")
    assert (tmp_path / "a").read_bytes() == b"kept"


def test_databases_open_from_any_kind_of_path(tmp_path):
    share, drive = PureWindowsPath(r"\\server\share\a b.db"), PureWindowsPath(r"C:\a.db")
    assert read_only_address(share) == "file:////server/share/a%20b.db?mode=ro"
    assert read_only_address(drive) == "file:///C:/a.db?mode=ro"
    with writing(path := tmp_path / "ü #1 100%.db", "CREATE TABLE t AS SELECT 7"):
        pass
    assert open_read_only(path).execute("SELECT * FROM t").fetchall() == [(7,)]
