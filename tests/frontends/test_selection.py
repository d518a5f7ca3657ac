import pytest

from interp_core.foundations.cache import result_cache
from interp_core.foundations.use import Use
from interp_core.frontends.ui.selection import selected_rows, selection_of


@pytest.mark.parametrize("size", [0, 3, 500])
@pytest.mark.parametrize("megabytes", ["0", "2000"])
def test_a_selection_outlasts_the_cached_maps(size, megabytes, monkeypatch):
    monkeypatch.setenv("SENSE_ATLAS_CACHE_MB", megabytes)
    uses = [Use(f"bank number {number}", 0, 4) for number in range(600)]
    selection = selection_of(uses[:size])
    result_cache().forget("a corpus that was removed")
    assert selected_rows(selection, uses) == list(range(size))
