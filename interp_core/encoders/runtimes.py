"""Choose a model's runtime without loading it, and keep a few encoders loaded."""

import shutil
import threading
from dataclasses import replace
from importlib import import_module
from typing import TYPE_CHECKING, Any

from cachetools import LRUCache, cached

from interp_core.encoders.bert_layers import why_unreadable
from interp_core.encoders.encoder import Encoder
from interp_core.encoders.models import Model
from interp_core.foundations.assets import Asset
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.progress import Progress, Report, silent

if TYPE_CHECKING:
    from interp_core.encoders.branch import Branch

AUTO = "auto"
RUNTIMES = (AUTO, "int8", "float32")
_MOST_LOADED = 4  # both default models, in both runtimes
_loading = threading.Lock()  # transformers patches torch while it loads


def choose_runtime(model: Model, asked: str = AUTO) -> tuple[Model, str]:
    """Give the model as it is to run, and the reason.

    Apple's GPU is passed over, since it starts slowly.
    """
    obstacle = why_unreadable(model.folder)
    if asked not in RUNTIMES:
        raise _refusal(model, asked, f"the runtimes are {', '.join(RUNTIMES)}")
    if asked == "int8" and obstacle:
        raise _refusal(model, asked, obstacle)
    if asked != AUTO:
        return replace(model, runtime="int8" if asked == "int8" else "float32"), "it was asked for"
    # Asking torch takes seconds, so it is asked only where there is an NVIDIA driver.
    if shutil.which("nvidia-smi") and runtime_module("float32").best_device() == "cuda":
        obstacle = "torch can use the NVIDIA GPU"
    if obstacle:
        return model, obstacle
    return replace(model, runtime="int8"), "ONNX Runtime is the quickest without an NVIDIA GPU"


def _refusal(model: Model, asked: str, reason: str) -> SenseAtlasError:
    return SenseAtlasError(f"{model.id.name} cannot run as '{asked}': {reason}. Choose auto.")


def fastest(model: Model, asked: str = AUTO) -> Model:
    """Give the model as it runs fastest here, unless a runtime was asked for."""
    return choose_runtime(model, asked)[0]


def runtime_module(runtime: str) -> Any:
    """Import a runtime, with a remedy if its library cannot start."""
    try:
        return import_module(f"interp_core.encoders.{runtime}")
    except (ImportError, OSError) as error:
        raise SenseAtlasError(
            f"The {runtime} runtime cannot start ({error}). On Windows, install Microsoft's "
            "Visual C++ Redistributable. docs/running.md lists the systems that have no wheels."
        ) from error


@cached(LRUCache(_MOST_LOADED), lambda model: model.key, condition=threading.Condition())
def _runtime(model: Model) -> Any:
    module = runtime_module(model.runtime)
    if model.runtime == "int8":
        return module.Int8Runtime(model)
    with _loading:
        return module.Float32Runtime(model)


def load_encoder(model: Model, report: Report = silent) -> Encoder:
    """Load a model, or find it loaded. Using one never waits for another to load."""
    if model.key not in (_runtime.cache or ()):
        report(Progress(f"Loading {model.id.name}"))
    return Encoder(_runtime(model))


def open_branch(model: Model, asset: Asset | None) -> "Branch | None":
    """Load a model's sense branch, if it has one."""
    if asset is None:
        return None
    from interp_core.encoders.branch import load_branch  # it brings ONNX Runtime

    return load_branch(model, asset)
