"""`sense-atlas vocabulary starter` beside one map at a time, which is timed on some of its words.

Nothing is cached. A run on a tenth of the words shows whether memory grows.
"""

import json
import os
import subprocess
import sys

from benchmarks.timing import arguments, timed
from interp_core import word_map


def command(*words):
    """Give what a new process prints, its seconds, and its peak memory in MB."""

    def wait():
        full = [sys.executable, "-m", "interp_core", *map(str, words), "--format", "json"]
        uncached = os.environ | {"SENSE_ATLAS_CACHE_MB": "0"}
        child = subprocess.Popen(
            full, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=uncached
        )
        return json.load(child.stdout), os.wait4(child.pid, 0)[2].ru_maxrss // 1024

    (printed, megabytes), seconds = timed(wait)
    return printed, seconds, megabytes


def main():
    options = arguments(__doc__, top=300, limit=100, mapped=10)
    for top in (max(1, options.top // 10), options.top):
        ranked, seconds, megabytes = command(
            "vocabulary", "starter", "--top", top, "--limit", options.limit
        )
        print(f"{top} words: {seconds / top:.2f} s a word, {megabytes} MB")
    each = seconds / options.top
    by_frequency = sorted(ranked, key=lambda word: word["total"])
    step = options.top // options.mapped
    words = [word["word"] for word in by_frequency[step // 2 :: step]]
    flags = ("--limit", options.limit, "--inflections", "--no-cache")
    apart = sum(command("map", word, *flags)[1] for word in words) / len(words)
    print(f"a command for each map: {apart:.2f} s a word, {apart / each:.1f} times as long")
    word_map("bank", limit=60, use_cache=False)  # loads the model
    same = {"limit": options.limit, "inflections": True, "use_cache": False}
    together = sum(timed(word_map, word, **same)[1] for word in words) / len(words)
    print(f"maps in one process: {together:.2f} s a word, {together / each:.1f} times as long")


if __name__ == "__main__":
    main()
