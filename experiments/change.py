"""The two constants of the change score, against people's ranking. See benchmarks/change.py."""

import json
from pathlib import Path

import numpy as np
from scipy.stats import spearmanr

from benchmarks.gold import gold_words
from benchmarks.timing import arguments
from experiments.analyses import analysis_of
from experiments.sweeps import sweep
from interp_core.mathematics import change
from interp_core.senses.finding import assign


def measured(gold):
    analysis = analysis_of(gold)
    periods = np.unique([record["period"] for record in gold.records], return_inverse=True)[1]
    return analysis.rows_for_change, periods, *assign(analysis, [1])


def main():
    options = arguments(__doc__, folder=None, ranking=None)
    people = json.loads(Path(options.ranking).read_text("utf-8"))
    words = {gold.name: measured(gold) for gold in gold_words(options.folder)}

    def score():
        scores = [change.measure_change(*each).score for each in words.values()]
        return f"Spearman {spearmanr(scores, [people[name] for name in words])[0]:.2f}"

    sweep(change, score, GATE=(0.003, 0.03), SHARES_WEIGHT=(0, 0.25, 1))


if __name__ == "__main__":
    main()
