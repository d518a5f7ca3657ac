"""The dictionary's weights on development data; layers and weight decay on held-out SemCor.

DATA is a development set, such as SemEval-2007 or Italian examples: never a test set.
"""

from pathlib import Path
from unittest import mock

from benchmarks.timing import arguments
from experiments.sweeps import sweep
from interp_core.encoders.models import ENGLISH_MODEL, fetch_model
from interp_core.encoders.runtimes import fastest
from interp_core.encoders.vector_store import EncodingPlan
from interp_core.foundations.progress import silent
from interp_core.frontends.resolve import sources_for_each_axes
from interp_core.labelling import candidates
from interp_core.labelling.axes import CALIBRATED, last_layers
from interp_core.research.evaluation.accuracy import measure_accuracy
from interp_core.research.evaluation.benchmark import Benchmark
from interp_core.research.evaluation.tables import OWN_LEMMAS
from interp_core.research.fitting import axes
from interp_core.research.fitting.training import Training


def dictionary_weights(model, data):
    benchmark, sources = (
        Benchmark(data, EncodingPlan(model)),
        sources_for_each_axes(model, [CALIBRATED], silent),
    )

    def score():
        candidates.look_up.cache_clear()  # an entry holds its escape weight
        rows = measure_accuracy(benchmark, sources)["rows"]
        row = next(row for row in rows if row["mode"] == OWN_LEMMAS)
        return f"labels {row['top1']}, senses {row.get('sense_f1')}"

    is_english = benchmark.passages[0].lang == "en"
    escapes = ("ENGLISH", "NAME", "NEW_VERB") if is_english else ("CURATED", "WIKTIONARY")
    sweep(candidates, score, **{f"_ESCAPE_{name}": (0.01, 0.1, 0.3) for name in escapes})
    sweep(candidates, score, _PRIOR_POWER=(0, 0.3), COSINE_WEIGHT=(6, 12))
    sweep(candidates, score, _SHARE_WEIGHT=(0.4, 0.8), _LABEL_WEIGHT=(0, 0.4))


def fits(model, documents):
    training = Training(EncodingPlan(fastest(model)), documents)

    def accuracy():
        return axes.fit_calibrated(training).info["held_out_accuracy"]

    def content_f1():
        return axes.fit_content_head(training).info["held_out_f1"]

    sweep(axes, accuracy, _DECAY=(1e-6, 1e-5))
    sweep(axes, content_f1, _CONTENT_DECAY=(3e-6, 3e-5))
    with mock.patch.object(axes, "upper_layers", last_layers):
        print(f"the last four layers: {accuracy()}")


def main():
    options = arguments(__doc__, data=None, model=ENGLISH_MODEL, documents=0)
    model = fetch_model(options.model)
    dictionary_weights(model, Path(options.data))
    fits(model, options.documents)


if __name__ == "__main__":
    main()
