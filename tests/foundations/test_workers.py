import pickle
from pathlib import Path, PureWindowsPath

from interp_core.foundations.workers import packed


def test_a_task_from_windows_loads_on_any_system():
    content = packed({"folder": PureWindowsPath(r"C:\models\a")})
    assert b"Windows" not in content
    assert pickle.loads(content) == {"folder": Path("C:/models/a")}
