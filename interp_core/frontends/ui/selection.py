"""A selection of uses, as the address holds it: by the first part of each one's id."""

from collections.abc import Iterable, Sequence

from interp_core.foundations import paths
from interp_core.foundations.cache import DiskCache
from interp_core.foundations.storage import digest
from interp_core.foundations.use import Use

_LENGTH = 8
_MOST_IN_ADDRESS = 300
_IN_CACHE = "kept-"
_CACHE_BYTES = 50 * 10**6


def _long_selections() -> DiskCache:
    """Apart from the maps, which may be given no room, and can be made again."""
    return DiskCache(paths.cache_dir("selections"), _CACHE_BYTES)


def selection_of(uses: Iterable[Use]) -> str:
    """Put uses into a few letters.

    One that is too long for an address is kept in the cache, and the address names it.
    """
    ids = "".join(dict.fromkeys(use.id[:_LENGTH] for use in uses))
    if len(ids) <= _LENGTH * _MOST_IN_ADDRESS:
        return ids
    name = _IN_CACHE + digest(ids)
    _long_selections().put(digest("selection", name), {}, ids)
    return name


def selected_rows(selection: str, uses: Sequence[Use]) -> list[int]:
    """Undo `selection_of`, among some uses."""
    if selection.startswith(_IN_CACHE):
        cached = _long_selections().get(digest("selection", selection))
        selection = cached[1] if cached else ""
    ids = {selection[start : start + _LENGTH] for start in range(0, len(selection), _LENGTH)}
    return [row for row, use in enumerate(uses if ids else ()) if use.id[:_LENGTH] in ids]
