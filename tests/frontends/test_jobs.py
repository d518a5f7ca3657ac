import threading
from dataclasses import replace
from functools import partial

import pytest

from interp_core.corpora.readers.examples import read_examples
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.progress import Progress
from interp_core.frontends.jobs import JobQueue
from interp_core.labelling.own_axes.fitting import fit_own_axes
from interp_core.mathematics.projection import Projection
from interp_core.tasks.wordmap.builder import build_map
from tests.support.commands import wait_until
from tests.support.maps import corpus_of, request_for
from tests.support.texts import bank_examples, bank_sentences


def until(gate, log=None, name=None):
    def work(job):
        job.publish("first picture")
        if log is not None:
            log.append(name)
        while not gate.wait(0.005):
            job.report(Progress("working"))
        return name

    return work


def test_two_users_share_a_job_which_stops_only_when_both_have_left():
    queue, gate = JobQueue(4), threading.Event()
    shared = queue.submit("hot", until(gate), "ann")
    assert queue.submit("hot", until(gate), "bob") is shared
    other = queue.submit("cold", until(gate, name="cold"), "ann")
    assert not shared.finished.wait(0.05)
    assert other.jobs_ahead == 1
    queue.leave("bob")
    assert shared.finished.wait(10)
    assert "stopped" in str(shared.error)
    gate.set()
    assert other.finished.wait(10)
    assert other.result == "cold"


def test_a_first_picture_goes_before_another_maps_filling_in():
    queue, gate, log = JobQueue(4), threading.Event(), []
    jobs = [queue.submit(name, until(gate, log, name), name, previews=True) for name in "abc"]
    wait_until(lambda: len(log) == 3, 10)
    assert not any(job.finished.is_set() for job in jobs)
    idle = threading.Thread(target=queue.wait_until_idle, daemon=True)
    idle.start()
    idle.join(0.05)
    assert idle.is_alive()
    gate.set()
    assert all(job.finished.wait(10) for job in jobs)
    idle.join(10)
    assert not idle.is_alive()
    assert [job.result for job in jobs] == list("abc")


def test_a_full_queue_refuses_and_a_failure_frees_its_place():
    queue, gate = JobQueue(2), threading.Event()
    queue.submit("a", until(gate), "a")
    failing = queue.submit("b", lambda job: 1 / 0, "b")
    with pytest.raises(SenseAtlasError, match="busy"):
        queue.submit("c", until(gate), "c")
    gate.set()
    assert failing.finished.wait(10)
    assert isinstance(failing.error, ZeroDivisionError)
    assert queue.submit("c", until(gate), "c").finished.wait(10)


def test_a_map_that_nobody_watches_stops():
    queue, is_open = JobQueue(4), threading.Event()
    is_open.set()
    job = queue.submit("a", until(threading.Event()), "ann", is_present=is_open.is_set)
    assert not job.finished.wait(0.05)
    is_open.clear()
    assert job.finished.wait(10)
    assert job.was_stopped


@pytest.mark.slow
def test_real_maps_grow_in_turns_and_cached_vectors_and_a_fit_give_way(tiny, tmp_path):
    lines = [f"{text[:-1]} on day {n}." for n in range(6) for text, _ in bank_sentences()]
    request = request_for("bank", corpus := corpus_of(lines), tiny["bpe"])
    build_map(request)
    requests = {
        "cached": replace(request, projection=Projection("pca")),
        "ann": request_for("bank", corpus, tiny["bpe"], limit=350),
        "bob": request_for("bank", corpus, tiny["bpe"], limit=340),
    }
    queue, log, all_queued = JobQueue(9), [], threading.Event()

    def mapping(name, job):
        def publish(word_map):
            log.append((name, len(word_map.uses)))
            job.publish(word_map)

        publish(build_map(requests[name], job.report, publish))

    def fitting(job):
        def report(progress):
            if progress.done:  # it is under way when the maps are asked for
                under_way.set()
                all_queued.wait()
            job.report(progress)

        examples = read_examples(bank_examples(tmp_path))
        fit_own_axes(examples, [request.senses.model], report)
        log.append(("fit", 0))

    under_way = threading.Event()
    jobs = [queue.submit("fit", fitting, "fit")]
    assert under_way.wait(60)
    jobs += [queue.submit(n, partial(mapping, n), n, previews=True) for n in requests]
    all_queued.set()
    assert all(job.finished.wait(120) and not job.error for job in jobs)
    assert log[:3] == [("cached", 60), ("ann", 60), ("bob", 60)]
    fresh = [entry for entry in log[3:] if entry[0] in ("ann", "bob")]
    assert fresh == [("ann", 180), ("bob", 180), ("ann", 350), ("bob", 340)]
