"""Labelling every use of a word, beside the bare float32 encoder on the same sentences.

Nothing is cached. The senses are found first, which is not timed.
"""

import os
import tracemalloc
from itertools import islice

import torch
from transformers import AutoModel, AutoTokenizer

from benchmarks.timing import arguments, timed
from interp_core.corpora.query import Drawing
from interp_core.corpora.readers.options import ReadOptions
from interp_core.corpora.sources import opened_corpora
from interp_core.frontends.resolve import sense_model
from interp_core.senses.every_use import sort_uses

BATCH = 32
DRAWN = 100


def bare_encoder(folder, sentences):
    """Give its seconds. It reads each sentence once, in batches of like length."""
    tokenizer = AutoTokenizer.from_pretrained(folder)
    model = AutoModel.from_pretrained(folder).eval()
    ordered = sorted(set(sentences), key=len)

    def read():
        for start in range(0, len(ordered), BATCH):
            batch = ordered[start : start + BATCH]
            model(**tokenizer(batch, padding=True, truncation=True, return_tensors="pt"))

    with torch.inference_mode():
        return timed(read)[1]


def main():
    options = arguments(__doc__, word="time", uses=1000)
    os.environ["SENSE_ATLAS_CACHE_MB"] = "0"
    model = sense_model(["en"], None)
    with opened_corpora(["starter"], ReadOptions()) as corpora:
        query = model.query(options.word, corpora, Drawing(limit=min(DRAWN, options.uses)))
        analysis = model.read(query.draw_uses(), query)
        division = model.divide(analysis, None)

        def others(count):
            return islice(
                (use for use in query.every_use() if use.id not in analysis.row_of), count
            )

        def label(count):
            return sum(1 for _ in sort_uses(model, query, analysis, division, others(count)))

        count, ours = timed(label, options.uses)
        bare = bare_encoder(model.model.folder, [use.text for use in others(count)])
        print(f"{count:,} uses: {ours:.1f} s against {bare:.1f} s, {bare / ours:.1f} times as fast")
        for many in (count, 4 * count):
            tracemalloc.start()
            labelled = label(many)
            print(
                f"{labelled:,} uses: {tracemalloc.get_traced_memory()[1] / 1e6:.0f} MB of Python's"
            )
            tracemalloc.stop()


if __name__ == "__main__":
    main()
