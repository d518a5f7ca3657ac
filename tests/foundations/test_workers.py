import pickle
from pathlib import Path, PureWindowsPath

from interp_core.foundations.workers import in_threads, packed


def test_a_task_from_windows_loads_on_any_system():
    content = packed({"folder": PureWindowsPath(r"C:\models\a")})
    assert b"Windows" not in content
    assert pickle.loads(content) == {"folder": Path("C:/models/a")}


def test_threads_keep_the_order_and_begin_only_a_few_tasks_ahead():
    begun = []

    def tasks():
        for number in range(20):
            begun.append(number)
            yield number

    results = in_threads(lambda number: -number, tasks(), threads=2)
    assert (next(results), len(begun)) == ((0, 0), 4)
    assert list(results) == [(number, -number) for number in range(1, 20)]
