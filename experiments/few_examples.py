"""The ridges that spread a few examples, and the likeness below which a cluster is a new sense.

FOLDER holds a WORD.jsonl for each word, whose targets have a `sense`. To see whether a new sense
is noticed, each sense's examples are withheld in turn.
"""

from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.clusters import without_answers, word_of
from benchmarks.few_examples import draw_examples
from benchmarks.timing import arguments
from experiments.sweeps import sweep
from interp_core.frontends.resolve import map_request
from interp_core.mathematics import few_shot
from interp_core.senses.saved import applying
from interp_core.senses.saved.records import SavedSense, SavedSenses, SavedUse
from interp_core.tasks.wordmap.builder import build_map

EXAMPLES, DRAWS = 5, 5


def cases(folder):
    """A map, each use's true sense, and a mask of the examples."""
    for path in sorted(folder.glob("*.jsonl")):
        corpus, senses = without_answers(path)
        request = map_request(word_of(path), [str(corpus)], None)
        ground = applying.Ground(request, build_map(request))
        names = [senses[context.record] for context in ground.found.contexts]
        for seed in range(DRAWS):
            is_given = np.isin(range(len(names)), list(draw_examples(names, EXAMPLES, seed)))
            yield ground, np.unique(names, return_inverse=True)[1], is_given


def applied(ground, true, is_given):
    contexts = ground.found.contexts
    uses = tuple(
        SavedUse(contexts[n].text, contexts[n].start, contexts[n].end, int(true[n]))
        for n in np.flatnonzero(is_given)
    )
    senses = tuple(SavedSense(id, str(id)) for id in range(true.max() + 1))
    return applying.senses_of(ground, SavedSenses("", "", senses, uses))


def noticed(ground, true, is_given):
    """The accuracy with every sense given, and the share of a withheld sense that is called new."""
    apply = partial(applied, ground, true)
    new = [np.mean(apply(is_given & (true != n))[true == n] > true.max()) for n in set(true)]
    return np.mean((apply(is_given) == true)[~is_given]), np.mean(new)


def main():
    found = list(cases(Path(arguments(__doc__, folder=None).folder)))

    def score():
        return "accuracy {:.3f}, noticed {:.2f}".format(*np.mean([noticed(*c) for c in found], 0))

    sweep(few_shot, score, RIDGE=(0.3, 3), FIRST_RIDGE=(0.03, 1))
    sweep(applying, score, NEW_BELOW=(0.3, 0.5))


if __name__ == "__main__":
    main()
