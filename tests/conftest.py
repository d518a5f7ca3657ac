import threading

import pytest
from hypothesis import settings

from interp_core.foundations import paths
from tests.support import tiny_models
from tests.support.commands import closed_servers
from tests.support.file_server import FileServer

settings.register_profile("quick", derandomize=True, max_examples=80, deadline=None, database=None)
settings.load_profile("quick")

USERS_HOME = paths.home()


@pytest.fixture(scope="session")
def downloads():
    """Models and public data, fetched once into the user's own home folder and kept there."""
    from interp_core.frontends.cli import main

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SENSE_ATLAS_HOME", str(USERS_HOME))
        assert main(["setup"]) == 0
    return USERS_HOME


@pytest.fixture(scope="session")
def make_real_home(downloads, tmp_path_factory):
    """A new home folder that borrows the downloads, so no test touches what the user saved."""

    def make():
        folder = tmp_path_factory.mktemp("home")
        for name in ("models", "data"):
            (downloads / name).mkdir(exist_ok=True)
            (folder / name).symlink_to(downloads / name, target_is_directory=True)
        return folder

    return make


@pytest.fixture(autouse=True)
def home(request, tmp_path, monkeypatch):
    is_real = request.node.get_closest_marker("real")
    folder = request.getfixturevalue("make_real_home")() if is_real else tmp_path / "home"
    monkeypatch.setenv("SENSE_ATLAS_HOME", str(folder))
    if not is_real:  # so that no quick test slips into a long download
        for name, address in closed_servers().items():
            monkeypatch.setenv(name, address)
    return folder


@pytest.fixture(scope="session")
def tiny(tmp_path_factory):
    """Folders of tiny random models, by kind of tokenizer."""
    return tiny_models.build_all(tmp_path_factory.mktemp("tiny"))


@pytest.fixture
def file_server():
    with FileServer() as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.shutdown()
