"""A whole English map, beside the same map by another checkout, such as the last release's."""

import subprocess
import sys
from pathlib import Path

from benchmarks.timing import arguments, timed


def seconds_of_map(checkout, word, limit):
    command = [sys.executable, "-m", "interp_core", "map", word, f"--limit={limit}", "--no-cache"]
    return timed(subprocess.check_output, command, cwd=checkout, stderr=subprocess.DEVNULL)[1]


def main():
    options = arguments(__doc__, checkout=None, word="bank", limit=1000, rounds=3)
    checkouts = (Path(__file__).parents[1], options.checkout)
    times = [
        [seconds_of_map(checkout, options.word, options.limit) for checkout in checkouts]
        for _ in range(options.rounds)
    ]
    ours, theirs = map(min, zip(*times, strict=True))
    print(f"{ours:.1f} s against {theirs:.1f} s: {ours / theirs:.2f} of the time")


if __name__ == "__main__":
    main()
