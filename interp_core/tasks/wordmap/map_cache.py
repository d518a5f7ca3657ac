"""Word maps in the cache. Reading one needs neither torch nor a model."""

from dataclasses import dataclass, fields

import msgspec
import numpy as np

from interp_core.corpora.uses import Tally
from interp_core.foundations.cache import result_cache
from interp_core.foundations.use import Use
from interp_core.senses.division import Division
from interp_core.senses.encoding import Encoded
from interp_core.tasks.wordmap.request import MapRequest
from interp_core.tasks.wordmap.word_map import WordMap


@dataclass(frozen=True)
class _Stored:
    """All of a map but its arrays, its uses and its request."""

    divisions: tuple[Division, ...]
    supersenses: tuple[str | None, ...]
    wordnet_keys: tuple[str | None, ...]
    separation: tuple[float, ...]
    phrases: dict[str, list[int]]
    tally: Tally


def load_vectors(request: MapRequest) -> Encoded | None:
    """The request's uses with their vectors, if any map of them was made."""
    cached = result_cache().get(request.vectors_key)
    if cached is None:
        return None
    arrays, uses = cached
    return Encoded.from_arrays(msgspec.convert(uses, list[Use]), arrays)


def load_map(request: MapRequest) -> WordMap | None:
    """The finished map, if it is in the cache."""
    cached = result_cache().get(request.key)
    drawn = load_vectors(request) if cached else None
    if cached is None or drawn is None:
        return None
    arrays, stored = cached
    encoded = drawn if len(arrays["rows"]) == len(drawn.uses) else drawn.take(arrays["rows"])
    return WordMap(request, drawn, encoded, arrays["xy"], **vars(msgspec.convert(stored, _Stored)))


def save_map(word_map: WordMap, *, with_vectors: bool) -> None:
    """Keep a finished map. Its vectors lie apart, so that another projection costs no encoding."""
    request = word_map.request
    if with_vectors:
        uses = msgspec.to_builtins(word_map.drawn.uses)
        result_cache().put(request.vectors_key, word_map.drawn.arrays(), uses)
    stored = {field.name: getattr(word_map, field.name) for field in fields(_Stored)}
    kept = {use.id for use in word_map.uses}
    rows = np.flatnonzero([use.id in kept for use in word_map.drawn.uses])
    result_cache().put(request.key, {"xy": word_map.xy, "rows": rows}, msgspec.to_builtins(stored))
