import time

from interp_core.foundations.downloads.resumable import Remote, download


def test_a_busy_server_is_waited_for(file_server, tmp_path, monkeypatch):
    slept = []
    monkeypatch.setattr(time, "sleep", slept.append)
    file_server.files["/a"] = b"whole"
    file_server.answers["/a"] = [(503, {"Retry-After": "2"})] * 2
    assert download(Remote("a", f"{file_server.url}/a"), tmp_path / "a").read_bytes() == b"whole"
    assert sum(slept) == 4


def test_a_download_that_is_cut_often_but_advances_arrives(file_server, tmp_path):
    file_server.files["/a"] = content = bytes(range(256)) * 4000
    file_server.most_at_once = 140_000
    remote = Remote("a", f"{file_server.url}/a", len(content))
    assert download(remote, tmp_path / "a").read_bytes() == content
    assert len(file_server.requests) > 6
