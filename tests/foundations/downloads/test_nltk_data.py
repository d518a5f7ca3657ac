import io
import json
import tarfile
import zipfile

import pytest

from interp_core.foundations.downloads import nltk_data


@pytest.fixture
def sources(file_server, tmp_path, monkeypatch):
    """NLTK's index and a conda channel, each with a data set that says where it came from."""
    monkeypatch.setattr(nltk_data, "_user_folders", lambda: [tmp_path / "corpora"])
    monkeypatch.setenv("SENSE_ATLAS_NLTK_INDEX", f"{file_server.url}/index.xml")
    monkeypatch.setenv("SENSE_ATLAS_CONDA_CHANNEL", f"{file_server.url}/channel")
    with zipfile.ZipFile(zipped := io.BytesIO(), "w") as archive:
        archive.writestr("abc/origin", "nltk")
        archive.writestr("../../escaped", "")
    with tarfile.open(fileobj=(tarred := io.BytesIO()), mode="w:bz2") as archive:
        for name in ("abc/origin", "webtext/origin"):
            (member := tarfile.TarInfo(f"lib/nltk_data/corpora/{name}")).size = 5
            archive.addfile(member, io.BytesIO(b"conda"))
    record = {
        "name": "nltk_data",
        "version": "2022.05.27",
        "build": "0",
        "build_number": 0,
        "depends": [],
    }
    index = f'<d><package id="abc" url="{file_server.url}/abc.zip"/></d>'
    file_server.files |= {
        "/index.xml": index.encode(),
        "/abc.zip": zipped.getvalue(),
        "/channel/linux-64/repodata.json": json.dumps(
            {"packages": {"nltk_data-2022.05.27-0.tar.bz2": record}}
        ).encode(),
        "/channel/linux-64/nltk_data-2022.05.27-0.tar.bz2": tarred.getvalue(),
    }
    return file_server


@pytest.mark.parametrize("origin", ["user", "nltk", "conda"])
def test_data_comes_from_the_first_source_that_has_it(sources, home, tmp_path, origin):
    if origin == "user":
        (tmp_path / "corpora").mkdir()
        with zipfile.ZipFile(tmp_path / "corpora" / "abc.zip", "w") as archive:
            archive.writestr("abc/origin", "user")
    if origin == "conda":
        del sources.files["/index.xml"]
    assert (nltk_data.fetch_data_sets(["abc"])["abc"] / "origin").read_text() == origin
    assert [path.name for path in (home / "data" / "nltk").iterdir()] == ["abc"]
    assert not list(tmp_path.rglob("escaped"))


@pytest.mark.parametrize("origin", ["nltk", "conda"])
def test_a_first_part_is_fetched_apart_from_the_whole(sources, tmp_path, origin):
    if origin == "conda":
        del sources.files["/index.xml"]
    assert (nltk_data.fetch_quickly("abc", tmp_path / "part") / "origin").read_text() == origin
    assert nltk_data.find_data_set("abc") is None
