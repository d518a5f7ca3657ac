import time

import pytest

from interp_core.corpora import library
from interp_core.corpora.growing import pause
from interp_core.corpora.uses import Search
from interp_core.foundations.workspace import Workspace
from interp_core.text.matching import Matcher
from tests.support.commands import refusal, run_apart, spawn, wait_until
from tests.support.texts import german_sentences
from tests.support.wikipedia import serve_wikipedia


def numbers_in(corpus):
    uses = Search(corpus, Matcher(["Schloss"])).every_use()
    return [int(use.fields["title"][1:]) for use in uses]


@pytest.fixture
def wikipedia(file_server):
    texts = [f"{text} Es war {n}." for n, (text, _) in enumerate(german_sentences() * 150)]
    return serve_wikipedia(file_server, "de", texts, 3, 200)


@pytest.mark.slow
def test_wikipedia_is_sampled_from_all_its_shards_and_no_file_is_kept(wikipedia, home):
    command = ("corpus", "add", "wiki", "--wikipedia", "de", "--max-words", 6000)
    assert "MB to download" in run_apart(*command, env=wikipedia).stderr
    (corpus,) = library.list_corpora(Workspace.local())
    assert (corpus.lang, list(corpus.columns), corpus.growth) == (
        "de",
        ["source", "title", "url"],
        None,
    )
    assert 6000 <= corpus.n_words < 6020
    assert {number // 800 for number in numbers_in(corpus)} == {0, 1, 2}
    assert [path for path in home.rglob("*") if path.is_file() and path.stat().st_size] == [
        corpus.path
    ]
    assert "already" in refusal(run_apart(*command, env=wikipedia))
    assert "no Wikipedia with the code 'xx'" in refusal(
        run_apart("corpus", "add", "w", "--wikipedia", "xx", env=wikipedia)
    )


@pytest.mark.slow
def test_kills_and_a_pause_lose_and_repeat_nothing_and_a_snapshot_stays(wikipedia, file_server):
    file_server.before_sending = lambda: time.sleep(0.05)
    command, snapshots = ("corpus", "add", "wiki", "--wikipedia", "de"), []

    def grown():
        now = library.list_corpora(Workspace.local())
        return now if now != snapshots[-1:] else None

    for stop in ("kill", "kill", "pause"):
        process = spawn(*command, env=wikipedia)
        wait_until(grown)
        process.kill() if stop == "kill" else pause(grown()[0])
        process.wait()
        snapshots += grown()
        assert snapshots[-1].growth
    early = numbers_in(snapshots[0])
    assert run_apart(*command, env=wikipedia).returncode == 0
    assert sorted(numbers_in(grown()[0])) == list(range(2400))
    assert numbers_in(snapshots[0]) == early
