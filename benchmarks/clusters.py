"""Default senses against gold ones, through `sense-atlas map`, beside one sense for every word."""

import argparse
from pathlib import Path
from statistics import mean

import numpy as np
from sklearn.metrics import adjusted_rand_score

from benchmarks.gold import gold_words, run, save_evidence
from interp_core.mathematics.agreement import b_cubed

ONE_SENSE = 0.95  # of the uses, in the commonest


def is_one_sense(labels):
    return np.unique(labels, return_counts=True)[1].max() / len(labels) >= ONE_SENSE


def figures_of(pairs):
    """Score (gold, found) labels. Adjusted Rand is of the words that have several senses."""
    rands = [adjusted_rand_score(gold, found) for gold, found in pairs if not is_one_sense(gold)]
    whole = [bool(is_one_sense(found)) for gold, found in pairs if is_one_sense(gold)]
    return {
        "words": {"all": len(pairs)},
        "b_cubed": round(mean(b_cubed(gold, found) for gold, found in pairs), 3),
        "one_sense_b_cubed": round(mean(b_cubed(gold, [0] * len(gold)) for gold, _ in pairs), 3),
        "adjusted_rand": round(mean(rands), 3),
        "kept_whole": [sum(whole), len(whole)],
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--evidence", type=Path, help="Save the figures in this folder.")
    parser.add_argument("--tuned-on", action="store_true", help="The words helped choose settings.")
    options, flags = parser.parse_known_args()  # the rest, such as --model, go to `map`
    for folder in options.folders:
        pairs = []
        for gold in gold_words(folder):
            found = run("map", gold.word, "--corpus", gold.corpus(), "--no-cache", *flags)
            true = [gold.senses[point["record"]] for point in found["points"]]
            pairs.append((true, [point["cluster"] for point in found["points"]]))
            titles = "; ".join(cluster["label"] for cluster in found["clusters"])
            print(f"  {gold.name}: {b_cubed(*pairs[-1]):.2f}  {titles}", flush=True)
        figures = figures_of(pairs)
        print(f"{folder.name}: {figures}", flush=True)
        if options.evidence:
            lang = found["provenance"]["corpora"][0]["lang"]
            figures |= {"lang": lang, "is_tuned_on": options.tuned_on}
            save_evidence(options.evidence, "senses", folder.name, found["model"], figures)


if __name__ == "__main__":
    main()
