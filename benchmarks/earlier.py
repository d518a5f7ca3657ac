"""A whole English map, beside the same map by another checkout, such as the last release's."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.timing import arguments, timed
from interp_core.foundations import paths

OURS = Path(__file__).resolve().parents[1]


def new_home(folder, checkout):
    """Each checkout gets its own cache, or each would delete the other's 8-bit graphs.

    Another checkout also builds its own indexes, since it may be unable to read ours.
    """
    data = "data" if Path(checkout).resolve() == OURS else "data/nltk"
    for name in ("models", data):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).symlink_to(paths.home() / name, target_is_directory=True)
    return folder


def seconds_of_map(checkout, home, word, limit):
    command = [sys.executable, "-m", "interp_core", "map", word, f"--limit={limit}", "--no-cache"]
    place = {"cwd": checkout, "env": os.environ | {"SENSE_ATLAS_HOME": str(home)}}
    return timed(subprocess.check_output, command, stderr=subprocess.DEVNULL, **place)[1]


def main():
    options = arguments(__doc__, checkout=None, word="bank", limit=1000, rounds=3)
    checkouts = {"ours": OURS, "theirs": options.checkout}
    times = {name: [] for name in checkouts}
    with tempfile.TemporaryDirectory() as folder:
        homes = {name: new_home(Path(folder, name), checkouts[name]) for name in checkouts}
        for _ in range(options.rounds):  # the first also builds indexes, so the best counts
            for name, checkout in checkouts.items():
                seconds = seconds_of_map(checkout, homes[name], options.word, options.limit)
                times[name].append(seconds)
    ours, theirs = map(min, times.values())
    print(f"{ours:.1f} s against {theirs:.1f} s: {ours / theirs:.2f} of the time")


if __name__ == "__main__":
    main()
