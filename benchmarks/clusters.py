"""Default clusters against gold senses, for a folder of WORD.jsonl files with labelled targets."""

from pathlib import Path

import numpy as np
from sklearn.metrics import adjusted_rand_score

import interp_core
from benchmarks.timing import arguments


def main():
    scores = []
    for path in sorted(Path(arguments(__doc__, folder=None).folder).glob("*.jsonl")):
        maps = [
            interp_core.word_map(path.stem, corpus=path, exact=e, use_cache=False)
            for e in (False, True)
        ]
        gold = [context.gold_sense for context in maps[0].contexts]
        scores.append([adjusted_rand_score(gold, m.clustering().assignment) for m in maps])
        found = len(maps[0].clustering().clusters)
        print(
            f"{path.stem:8} {len(set(gold))} senses, {found} clusters:",
            np.round(scores[-1], 3),
            flush=True,
        )
    print("mean adjusted Rand index: default {:.3f}, exact {:.3f}".format(*np.mean(scores, 0)))


if __name__ == "__main__":
    main()
