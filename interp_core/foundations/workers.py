"""Run a function over a stream of tasks, here or on a Dask cluster, with the results in order."""

import io
import os
import pickle
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import islice
from pathlib import Path, PurePath
from typing import Any, Protocol, Self, TypeVar

from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.progress import Report, silent

Task = TypeVar("Task")
Result = TypeVar("Result")

THREADS = min(8, os.cpu_count() or 1)
"""For work that leaves Python's lock free. More would only wait for the memory."""
_CONNECT_SECONDS = 15
_scheduler: ContextVar[str | None] = ContextVar("scheduler", default=None)


class Portable(Protocol):
    """A request that names files, which may lie elsewhere on another machine."""

    def on_worker(self) -> Self:
        """The same request, with the files of the machine that this runs on."""


Request = TypeVar("Request", bound=Portable)


class _AnySystem(pickle.Pickler):
    """Sends a path as text: a Windows path cannot be loaded on Linux, nor the reverse."""

    def reducer_override(self, value: object) -> Any:
        return (Path, (value.as_posix(),)) if isinstance(value, PurePath) else NotImplemented


def packed(value: object) -> bytes:
    """Pickle something for a machine that may run another system."""
    content = io.BytesIO()
    _AnySystem(content).dump(value)
    return content.getvalue()


def _on_worker(job: bytes) -> bytes:
    work, request, task = pickle.loads(job)
    return packed(work(request.on_worker(), task, silent))


@contextmanager
def on_cluster(scheduler: str | None) -> Iterator[None]:
    """Send all the tasks that are mapped meanwhile to the Dask cluster at this address."""
    token = _scheduler.set(scheduler)
    try:
        yield
    finally:
        _scheduler.reset(token)


def one_ahead(tasks: Iterator[Task]) -> Iterator[Task]:
    """Make each task in a thread, while the one before it is being done."""
    with ThreadPoolExecutor(1) as beside:
        coming = beside.submit(list, islice(tasks, 1))
        while made := coming.result():
            coming = beside.submit(list, islice(tasks, 1))
            yield from made


def in_threads(
    work: Callable[[Task], Result], tasks: Iterable[Task], threads: int
) -> Iterator[tuple[Task, Result]]:
    """Give each task with its result, in order. Only a few are begun before they are asked for."""
    with ThreadPoolExecutor(threads) as pool:
        pending: deque[tuple[Task, Future[Result]]] = deque()
        for task in tasks:
            pending.append((task, pool.submit(work, task)))
            if len(pending) == 2 * threads:
                oldest, future = pending.popleft()
                yield oldest, future.result()
        for task, future in pending:
            yield task, future.result()


def map_tasks(
    work: Callable[[Request, Task, Report], Result],
    request: Request,
    tasks: Iterable[Task],
    report: Report = silent,
) -> Generator[Result, None, None]:
    """Give `work(request, task, report)` for each task. Work on a cluster reports nothing.

    Only a few tasks are in flight at once, so memory does not grow with the input.
    """
    scheduler = _scheduler.get()
    if scheduler is None:
        yield from (work(request, task, report) for task in tasks)
        return
    with _connect(scheduler) as client:
        from distributed import KilledWorker

        in_flight = 2 * max(2, len(client.nthreads()))
        pending: deque[Any] = deque()
        try:
            for task in tasks:
                pending.append(client.submit(_on_worker, packed((work, request, task)), pure=False))
                if len(pending) >= in_flight:
                    yield pickle.loads(pending.popleft().result())
            while pending:
                yield pickle.loads(pending.popleft().result())
        except KilledWorker as error:
            raise SenseAtlasError(
                "Several Dask workers died on one task, most likely for lack of memory. Give "
                "each worker 3 GB or more and run the command again: it resumes."
            ) from error


def _connect(scheduler: str) -> Any:
    try:
        from distributed import Client  # the `dask` extra
    except ImportError as error:
        raise SenseAtlasError(
            '--scheduler needs Dask. Install it with `pip install ".[dask]"` in the project folder.'
        ) from error
    try:
        client = Client(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise SenseAtlasError(
            f"No Dask scheduler answers at {scheduler}. Start one with `dask scheduler` and "
            "give its address, such as tcp://127.0.0.1:8786."
        ) from error
    try:
        client.wait_for_workers(1, timeout=4 * _CONNECT_SECONDS)
    except TimeoutError as error:
        client.close()
        raise SenseAtlasError(
            f"The scheduler at {scheduler} has no workers. Start some with "
            f"`dask worker {scheduler}`."
        ) from error
    return client
