"""`map --senses` from five examples of each sense, beside giving every use the commonest sense."""

import random
from collections import Counter
from statistics import mean

from benchmarks.gold import gold_words, run, written
from benchmarks.timing import arguments


def draw_examples(senses, count, seed):
    """The numbers of the records that are given as examples."""
    order = random.Random(seed).sample(range(len(senses)), len(senses))
    return {n for sense in set(senses) for n in [n for n in order if senses[n] == sense][:count]}


def answered(gold, number):
    record = gold.records[number]
    return record | {"targets": [record["targets"][0] | {"sense": gold.senses[number]}]}


def score(gold, count, seed):
    """The accuracy on the other uses, that of the commonest sense, and the share called new."""
    given = draw_examples(gold.senses, count, seed)
    examples = written("examples.jsonl", (answered(gold, number) for number in sorted(given)))
    result = run("map", gold.word, "--corpus", gold.corpus(), "--senses", examples)
    labels = {cluster["id"]: cluster["label"] for cluster in result["clusters"]}
    rest = [point for point in result["points"] if point["record"] not in given]
    pairs = [(gold.senses[point["record"]], labels[point["cluster"]]) for point in rest]
    commonest = max(Counter(true for true, _ in pairs).values()) / len(pairs)
    called_new = mean(found not in gold.senses for _, found in pairs)
    return mean(true == found for true, found in pairs), commonest, called_new


def main():
    options = arguments(__doc__, folder=None, examples=5, draws=3)
    scores = []
    for gold in gold_words(options.folder):
        own = [score(gold, options.examples, seed) for seed in range(options.draws)]
        print(f"  {gold.name}:", [round(accuracy, 3) for accuracy, *_ in own], flush=True)
        scores += own
    ours, commonest, new = map(mean, zip(*scores, strict=True))
    print(f"accuracy {ours:.3f}; the commonest sense {commonest:.3f}; called a new sense {new:.3f}")


if __name__ == "__main__":
    main()
