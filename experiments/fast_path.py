"""What a shorter window, fewer tokens in the upper layers and fewer epochs cost a map."""

from dataclasses import replace

import numpy as np
from sklearn.manifold import trustworthiness

from benchmarks.timing import arguments, timed
from experiments.sweeps import sweep
from interp_core.corpora.library import fetch_starter
from interp_core.corpora.query import Drawing
from interp_core.encoders import encoder, int8
from interp_core.frontends.resolve import map_request, sense_request
from interp_core.mathematics import projection
from interp_core.mathematics.neighbours import nearest
from interp_core.senses import encoding
from interp_core.senses.evidence import gather_evidence

NEIGHBOURS = 10


def seen(senses, encoded):
    """Each use's meaning, supersense and nearest neighbours."""
    evidence = gather_evidence(senses, encoded, "en")
    rows = evidence.meanings - evidence.meanings.mean(0)
    neighbours = nearest(rows, rows, NEIGHBOURS, same=True)[0]
    return evidence.meanings, np.array(evidence.supersenses), neighbours


def main():
    options = arguments(__doc__, word="class", limit=200)
    corpora = (fetch_starter(),)
    senses = sense_request(corpora, None)
    uses = map_request(
        options.word, corpora, senses, Drawing(limit=options.limit)
    ).query.draw_uses()
    whole = replace(senses, exact=True, model=replace(senses.model, runtime="float32"))
    exact = encoding.encode_uses(whole, uses)
    true_rows, true_labels, true_neighbours = seen(whole, exact)
    encoding.encode_uses(senses, uses[:2])

    def reading():
        encoded, seconds = timed(encoding.encode_uses, senses, uses)
        rows, labels, neighbours = seen(senses, encoded)
        shared = [len({*a} & {*b}) for a, b in zip(neighbours, true_neighbours, strict=True)]
        return (
            f"{seconds:.1f} s, cosine {(rows * true_rows).sum(1).mean():.3f}, labels "
            f"{np.mean(labels == true_labels):.1%}, neighbours {np.mean(shared) / NEIGHBOURS:.0%}"
        )

    def layout():
        xy, seconds = timed(projection.project_layers, exact.vectors, projection.Projection())
        rows = exact.vectors - exact.vectors.mean(0)
        trust = [trustworthiness(rows[:, n], xy[:, n], metric="cosine") for n in (1, 6, 12)]
        return f"{seconds:.1f} s, trustworthiness {np.mean(trust):.3f}"

    sweep(encoder, reading, TRIM_TO=(24, 32, 48))
    sweep(int8, reading, LAST_SHARE=(0.1, 0.3), FULL_DEPTH=(0, 0.15), FEWEST=(6, 10))
    sweep(projection, layout, WARM=((40, 0.2), (120, 0.2)))


if __name__ == "__main__":
    main()
