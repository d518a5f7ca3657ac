"""A bounded queue of background jobs that users share, watch and abandon."""

import logging
import threading
import time
from collections.abc import Callable
from typing import Any

from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.progress import Progress

_TURN_SECONDS = 10  # of work without pictures, before others get their turn
_STEADY_SECONDS = 3  # before a task's pace says anything


class _CancelledError(BaseException):
    """Not an Exception, so that no handler inside the work can swallow it."""


class Job:
    """Work in a thread of its own.

    It calls `report` often, which is where it can be paused or stopped.
    """

    def __init__(self, queue: "JobQueue", key: str, *, previews: bool) -> None:
        self.key = key
        self._previews = previews
        self.seconds_run = self.resumed_at = 0.0
        self.was_stopped = False
        self.progress = Progress("Starting")
        self.result: Any = None
        """The final result, or before that the latest one published."""
        self.error: Exception | None = None
        self.version = 0
        self._began = (0.0, 0)
        self.finished = threading.Event()
        self._queue = queue

    def report(self, progress: Progress) -> None:
        """Note how far the work has got, and wait if another job's turn has come."""
        if progress.task != self.progress.task or not self._began[1]:
            self._began = time.monotonic(), progress.done
        self.progress = progress
        self._queue.wait_for_turn(self)

    @property
    def seconds_left(self) -> float | None:
        """The time left of the task in hand, at the pace that it has kept since its first step."""
        seconds = time.monotonic() - self._began[0]
        done = self.progress.done - self._began[1]
        if done <= 0 or seconds < _STEADY_SECONDS or not self.progress.total:
            return None
        return seconds / done * (self.progress.total - self.progress.done)

    def publish(self, partial_result: Any) -> None:
        """Show the watchers a result that is not final."""
        self.result = partial_result
        self.version += 1

    @property
    def turns(self) -> int:
        """How much it has had.

        A map has had a turn with each picture, and other work gives way to all first pictures.
        """
        return self.version if self._previews else 1 + int(self.seconds_run / _TURN_SECONDS)

    @property
    def jobs_ahead(self) -> int:
        """How many jobs will run before this one."""
        return self._queue.jobs_ahead(self)


class JobQueue:
    """The job that has had least goes first, and equals go in order of arrival.

    So in a class everyone sees a first picture, then a fuller one, before any map is finished.
    """

    def __init__(self, capacity: int, slots: int = 1) -> None:
        self._capacity = capacity
        self._slots = slots
        self._changed = threading.Condition()
        self._jobs: dict[str, Job] = {}
        self._watchers: dict[str, Job] = {}
        self._is_present: dict[str, Callable[[], bool]] = {}
        self._running: set[Job] = set()

    def submit(
        self,
        key: str,
        work: Callable[[Job], Any],
        watcher: str,
        *,
        previews: bool = False,
        is_present: Callable[[], bool] = lambda: True,
    ) -> Job:
        """Join the job with this key, or start it. A job that loses its last watcher stops."""
        with self._changed:
            if self._watchers.get(watcher) is not self._jobs.get(key):
                self.leave(watcher)
            if key not in self._jobs:
                if len(self._jobs) >= self._capacity:
                    raise SenseAtlasError(
                        f"The server is busy: {len(self._jobs)} jobs are waiting, which is its "
                        "limit. Try again in a minute."
                    )
                self._jobs[key] = job = Job(self, key, previews=previews)
                threading.Thread(target=self._run, args=(job, work), daemon=True).start()
            self._watchers[watcher] = self._jobs[key]
            self._is_present[watcher] = is_present
            return self._jobs[key]

    def leave(self, watcher: str) -> None:
        """Stop watching. A job that nobody watches stops."""
        with self._changed:
            job = self._watchers.pop(watcher, None)
            self._is_present.pop(watcher, None)
            if job and job not in self._watchers.values():
                del self._jobs[job.key]
                self._changed.notify_all()

    def _in_order(self) -> list[Job]:
        return sorted(self._jobs.values(), key=lambda job: job.turns)

    def jobs_ahead(self, job: Job) -> int:
        """How many jobs will run before one."""
        with self._changed:
            order = self._in_order()
            return max(0, order.index(job) + 1 - self._slots) if job in order else 0

    def wait_until_idle(self) -> None:
        """Return once no job is left."""
        with self._changed:
            self._changed.wait_for(lambda: not self._jobs)

    def wait_for_turn(self, job: Job) -> None:
        """Hold a job's thread until it may run, or stop it if it has been abandoned."""
        with self._changed:
            for watcher in [w for w, is_present in self._is_present.items() if not is_present()]:
                self.leave(watcher)
            if job in self._running:
                job.seconds_run += time.monotonic() - job.resumed_at
            self._running.discard(job)
            if self._in_order()[:1] != [job]:  # waking a class's threads at each report is slow
                self._changed.notify_all()
            while self._jobs.get(job.key) is job:
                if job in self._in_order()[: self._slots] and len(self._running) < self._slots:
                    self._running.add(job)
                    job.resumed_at = time.monotonic()
                    return
                self._changed.wait()
            raise _CancelledError

    def _run(self, job: Job, work: Callable[[Job], Any]) -> None:
        try:
            self.wait_for_turn(job)
            job.result = work(job)
        except _CancelledError:
            job.was_stopped = True
            job.error = SenseAtlasError("This job was stopped. Start it again if you need it.")
        except Exception as error:
            if not isinstance(error, SenseAtlasError):
                logging.getLogger(__name__).exception("A background job failed")
            job.error = error
        with self._changed:
            if self._jobs.get(job.key) is job:
                del self._jobs[job.key]
            for watcher in [name for name, watched in self._watchers.items() if watched is job]:
                del self._watchers[watcher], self._is_present[watcher]
            self._running.discard(job)
            job.finished.set()
            job.version += 1
            self._changed.notify_all()
