"""The two ridges that spread five examples of each sense. See benchmarks/few_examples.py."""

import numpy as np

from benchmarks.few_examples import draw_examples
from benchmarks.gold import gold_words
from benchmarks.timing import arguments
from experiments.analyses import analysis_of
from experiments.sweeps import sweep
from interp_core.mathematics import few_shot

EXAMPLES = 5
DRAWS = 5


def accuracy(rows, senses, seed):
    is_given = np.isin(range(len(senses)), list(draw_examples(senses, EXAMPLES, seed)))
    true = np.array(senses)
    found = few_shot.spread_labels(rows[is_given], true[is_given], rows[~is_given])
    return np.mean(found == true[~is_given])


def main():
    words = gold_words(arguments(__doc__, folder=None).folder)
    cases = [(analysis_of(gold).rows_for_examples, gold.senses) for gold in words]

    def score():
        return f"{np.mean([accuracy(*case, seed) for case in cases for seed in range(DRAWS)]):.3f}"

    sweep(few_shot, score, RIDGE=(0.3, 3), FIRST_RIDGE=(0.03, 1))


if __name__ == "__main__":
    main()
