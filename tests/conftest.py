import os
import threading
from dataclasses import replace
from unittest import mock

import pytest
from hypothesis import settings

from interp_core.foundations import paths
from interp_core.foundations.choices import change_choices
from interp_core.foundations.workspace import Workspace
from interp_core.tasks.wordmap.builder import build_map
from tests.support import tiny_models
from tests.support.commands import closed_servers, output
from tests.support.file_server import FileServer
from tests.support.maps import corpus_of_banks, request_for
from tests.support.texts import bank_corpus, bank_examples

settings.register_profile("quick", derandomize=True, max_examples=80, deadline=None, database=None)
settings.load_profile("quick")

USERS_HOME = paths.home()


def pytest_collection_modifyitems(items):
    """The quick tests come first, since the data for the others may still be on its way.

    Of the browser's, those that start their own servers come first, so that none ends alone.
    """
    for item in items:
        if item.get_closest_marker("real"):
            item.add_marker(pytest.mark.slow)

    def place(item):
        kinds = [bool(item.get_closest_marker(kind)) for kind in ("browser", "real", "slow")]
        return *kinds, "app" in item.fixturenames

    items.sort(key=place)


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
    """A new home folder that borrows the downloads, so no test touches what the user saved.

    What takes seconds to prepare from a model alone is shared by all of a run's homes.
    """
    of_the_run = tmp_path_factory.getbasetemp()
    prepared = (
        of_the_run.parent if "PYTEST_XDIST_WORKER" in os.environ else of_the_run
    ) / "prepared"

    def make():
        folder = tmp_path_factory.mktemp("home")
        for name in ("models", "data"):
            (downloads / name).mkdir(exist_ok=True)
            (folder / name).symlink_to(downloads / name, target_is_directory=True)
        # The large model is slow, so the few tests that need it name it.
        change_choices(Workspace(folder), lambda choices: replace(choices, care="quick"))
        (folder / "cache").mkdir()
        for name in ("int8", "vocabularies"):
            (prepared / name).mkdir(parents=True, exist_ok=True)
            (folder / "cache" / name).symlink_to(prepared / name, target_is_directory=True)
        return folder

    return make


@pytest.fixture(autouse=True)
def own_environment():
    """What a script sets in this process must not reach later tests, or their servers."""
    with mock.patch.dict(os.environ):
        yield


@pytest.fixture(autouse=True)
def home(request, tmp_path, own_environment, monkeypatch):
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


@pytest.fixture
def mapping(tiny, tmp_path):
    """The flags that map the corpus "banks" with a tiny model."""
    output("corpus", "add", "banks", bank_corpus(tmp_path))
    return ("--corpus", "banks", "--model", tiny["bpe"])


@pytest.fixture
def own_axes(tiny, tmp_path):
    """The flags that label with the axes "banks", fitted for a tiny model."""
    output("fit", "--examples", bank_examples(tmp_path), "--name", "banks", "--model", tiny["bpe"])
    return ("--basis", "banks", "--no-lexicon", "--model", tiny["bpe"])


@pytest.fixture
def bank_map(tiny):
    """Thirty uses of "bank", read by a tiny model."""
    return build_map(request_for("bank", corpus_of_banks(), tiny["bpe"], limit=30))
