import time

import numpy as np

from interp_core.foundations.cache import DiskCache


def test_the_cache_keeps_to_its_size_and_drops_the_least_used(tmp_path):
    cache = DiskCache(tmp_path, 25_000)
    for key in "abac":
        cache.get(key) or cache.put(key, {"x": np.zeros(10_000, np.uint8)})
        time.sleep(0.02)  # file times are coarse
    assert [key for key in "abc" if cache.get(key)] == ["a", "c"]
