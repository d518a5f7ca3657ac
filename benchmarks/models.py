"""How long a first picture and a whole map take with each model, beside the first that is named.

Each model has a process of its own, for its peak memory. Loading it is not counted.
"""

import resource
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from benchmarks.timing import arguments, timed
from interp_core import word_map
from interp_core.encoders.models import SUGGESTED_MODELS
from interp_core.frontends.cli.memory import tune_memory

FIRST_PICTURE = 60  # uses


def measure(model, word, limit):
    tune_memory()
    word_map("hot", limit=min(limit, 10), model=model, use_cache=False)
    limits = (min(FIRST_PICTURE, limit), limit)
    first, whole = (timed(word_map, word, limit=n, model=model, use_cache=False)[1] for n in limits)
    return first, whole, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


def main():
    from benchmarks.models import measure  # a new process cannot find it in __main__

    options = arguments(__doc__, models=" ".join(SUGGESTED_MODELS), word="bank", limit=200)
    baseline = None
    for model in options.models.split():
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            first, whole, peak = process.submit(
                measure, model, options.word, options.limit
            ).result()
        baseline = baseline or (first, whole)
        print(f"{model}: first picture {first / baseline[0]:.1f} times as long,", end=" ")
        print(f"whole map {whole / baseline[1]:.1f} times; {peak:.1f} GB", flush=True)


if __name__ == "__main__":
    main()
