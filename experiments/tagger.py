"""Fit the English tagger on MASC, score it on held-out documents, and write it to assets/."""

import json
import random
from collections import Counter, defaultdict
from itertools import chain, islice

from nltk.tag.perceptron import PerceptronTagger

from benchmarks.timing import arguments
from interp_core.foundations.downloads.nltk_data import fetch_data_sets
from interp_core.text.tagger import FORMAT_VERSION, weights_path

EPOCHS = 4
HELD_OUT_EVERY = 20  # documents
SMALLEST_WEIGHT = 0.9  # smaller ones make up most of the file, and change few tags


def documents():
    """Give each document as sentences of (token, tag) pairs."""
    folder = fetch_data_sets(["masc_tagged"])["masc_tagged"]
    for path in sorted(folder.glob("*/*.txt")):
        lines = path.read_text("utf-8", "replace").replace("’", "'").splitlines()
        pairs = ([token.rpartition("_")[::2] for token in line.split()] for line in lines)
        yield [sentence for sentence in pairs if sentence and all(map(all, sentence))]


def pruned(weights):
    """Drop the weights that are too small to matter."""
    kept = {}
    for feature, by_tag in weights.items():
        large = {tag: round(w, 1) for tag, w in by_tag.items() if abs(w) >= SMALLEST_WEIGHT}
        if large:
            kept[feature] = large
    return kept


def commonest_tag_accuracy(training, held_out):
    """Score the baseline, which gives each word its commonest tag."""
    counts = defaultdict(Counter)
    for word, tag in chain(*training):
        counts[word][tag] += 1
    commonest = {word: tags.most_common(1)[0][0] for word, tags in counts.items()}
    hits = [commonest.get(word, "NN") == tag for word, tag in chain(*held_out)]
    return sum(hits) / len(hits)


def main():
    """Fit, score and write."""
    options = arguments(__doc__, documents=0, output=weights_path())
    training = []
    held_out = []
    for number, sentences in enumerate(islice(documents(), options.documents or None)):
        (training if number % HELD_OUT_EVERY else held_out).extend(sentences)
    random.seed(0)
    tagger = PerceptronTagger(load=False)
    tagger.train(training, nr_iter=EPOCHS)
    tagger.model.weights = pruned(tagger.model.weights)
    record = {
        "format_version": FORMAT_VERSION,
        "command": "python -m experiments.tagger",
        "training_data": "MASC 3.0",
        "accuracy": round(tagger.accuracy(held_out), 4),
        "commonest_tag_accuracy": round(commonest_tag_accuracy(training, held_out), 4),
    }
    print(record)
    fitted = {"unambiguous": tagger.tagdict, "weights": tagger.model.weights}
    content = record | {"tags": sorted(tagger.classes)} | fitted
    options.output.write_text(json.dumps(content, separators=(",", ":")), "utf-8")


if __name__ == "__main__":
    main()
