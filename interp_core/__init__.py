"""Sense Atlas: what a language model thinks a word means.

The names in `__all__` are the whole public API. Submodules are internal and may change.
"""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

from interp_core.foundations.version import VERSION

if TYPE_CHECKING:
    from interp_core.foundations.errors import SenseAtlasError
    from interp_core.frontends.api import (
        add_corpus,
        annotate,
        compare,
        fit_axes,
        map_figure,
        side_by_side,
        word_map,
    )
    from interp_core.frontends.corpus_api import (
        check_dictionary,
        count_senses,
        draft_dictionary,
        profile,
        vocabulary,
    )
    from interp_core.frontends.published import PublishedMap as WordMap
    from interp_core.frontends.published_model import PublishedModel as SenseModel
    from interp_core.labelling.annotation import Annotation, Word
    from interp_core.tasks.compare.results import Comparison

# Both libraries send usage statistics, unless they are told not to before they are imported.
# For a program that imported them first, they are told again where they are used.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")

__version__ = VERSION
__all__ = [
    "Annotation",
    "Comparison",
    "SenseAtlasError",
    "SenseModel",
    "Word",
    "WordMap",
    "add_corpus",
    "annotate",
    "check_dictionary",
    "compare",
    "count_senses",
    "draft_dictionary",
    "fit_axes",
    "map_figure",
    "profile",
    "side_by_side",
    "vocabulary",
    "word_map",
]

# Each is imported when it is first asked for, so that the command line starts quickly.
_HOMES = {
    "Annotation": "labelling.annotation:Annotation",
    "Comparison": "tasks.compare.results:Comparison",
    "SenseAtlasError": "foundations.errors:SenseAtlasError",
    "SenseModel": "frontends.published_model:PublishedModel",
    "Word": "labelling.annotation:Word",
    "WordMap": "frontends.published:PublishedMap",
} | {
    name: f"frontends.corpus_api:{name}"
    for name in ("check_dictionary", "count_senses", "draft_dictionary", "profile", "vocabulary")
}


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module, own_name = _HOMES.get(name, f"frontends.api:{name}").split(":")
    return getattr(import_module(f"{__name__}.{module}"), own_name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
