"""What a shorter window, fewer tokens in the upper layers and fewer epochs cost a map."""

from dataclasses import replace

import numpy as np
from sklearn.manifold import trustworthiness

from benchmarks.timing import arguments, timed
from experiments.sweeps import sweep
from interp_core.encoders import int8
from interp_core.frontends.resolve import map_request
from interp_core.mathematics import projection
from interp_core.mathematics.linear import unit
from interp_core.mathematics.neighbours import nearest
from interp_core.senses.encoding import meanings
from interp_core.tasks.wordmap import builder


def main():
    options = arguments(__doc__, corpus=None, word="class", limit=200)
    request = map_request(options.word, [options.corpus], None, limit=options.limit)
    contexts = request.draw_uses()
    whole = replace(request, exact=True, model=replace(request.model, runtime="float32"))
    exact = builder.encode_uses(whole, contexts)
    builder.encode_uses(request, contexts[:2])

    def seen(vectors):
        rows = meanings(vectors) - meanings(vectors).mean(0)
        labels = builder.evidence_of(request, contexts, vectors).labelling.scores.argmax(1)
        return unit(meanings(vectors)), labels, nearest(rows, rows, 10, same=True)[0]

    truth = seen(exact)

    def encoding():
        vectors, seconds = timed(builder.encode_uses, request, contexts)
        rows, labels, neighbours = seen(vectors)
        shared = np.mean([len({*a} & {*b}) / 10 for a, b in zip(neighbours, truth[2], strict=True)])
        cosine, agreement = (rows * truth[0]).sum(1).mean(), np.mean(labels == truth[1])
        return (
            f"{seconds:.1f} s, cosine {cosine:.3f}, labels {agreement:.1%}, neighbours {shared:.0%}"
        )

    def layout():
        xy, seconds = timed(projection.project_layers, exact, projection.Projection())
        rows = exact - exact.mean(0)
        trust = np.mean(
            [trustworthiness(rows[:, n], xy[:, n], metric="cosine") for n in (1, 6, 12)]
        )
        return f"{seconds:.1f} s, trustworthiness {trust:.3f}"

    sweep(builder, encoding, TRIM_TO=(24, 32, 48))
    sweep(int8, encoding, LAST_SHARE=(0.1, 0.3), FULL_DEPTH=(0, 0.15), FEWEST=(6, 10))
    sweep(projection, layout, WARM=((40, 0.2), (120, 0.2)))


if __name__ == "__main__":
    main()
