import subprocess
import sys

import pytest

from tests.support.commands import refusal, run_apart
from tests.support.texts import bank_corpus


@pytest.mark.slow
def test_a_runtime_can_be_forced_and_the_default_needs_no_torch(tiny, tmp_path, home):
    (broken := tmp_path / "broken").mkdir()
    (broken / "torch.py").write_text("raise OSError('DLL load failed')")
    command = ("map", "bank", "--corpus", bank_corpus(tmp_path), "--model", tiny["bpe"])
    env = {"PYTHONPATH": str(broken), "PATH": ""}
    assert run_apart(*command, env=env).returncode == 0
    assert "Visual C++" in refusal(run_apart(*command, "--runtime", "float32", env=env))
    prepared = list(home.glob("cache/int8/*.onnx"))
    assert prepared
    for graph in prepared:
        graph.write_bytes(b"damaged")
    assert run_apart(*command, "--no-cache", env=env).returncode == 0


def test_no_library_keeps_or_sends_usage_statistics(tmp_path, monkeypatch):
    for name in ("ORT_DISABLE_TELEMETRY", "HF_HUB_DISABLE_TELEMETRY", "XDG_CACHE_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))
    program = (
        "import interp_core.encoders.int8, huggingface_hub.constants as hub; "
        "assert hub.HF_HUB_DISABLE_TELEMETRY"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
    assert not list(tmp_path.iterdir())  # ONNX Runtime would write a device id here
