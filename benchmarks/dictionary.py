"""`dictionary check` and `vocabulary` against gold senses.

The dictionary has three examples of each sense. Every other entry that has several senses lacks
its second commonest. The baselines need no model: an entry with fewer senses, and a commoner word.
"""

import csv
from collections import Counter

from scipy.stats import entropy, spearmanr
from sklearn.metrics import roc_auc_score

from benchmarks.change import with_lemmas
from benchmarks.few_examples import draw_examples
from benchmarks.gold import SCRATCH, gold_words, run, written
from benchmarks.timing import arguments

EXAMPLES = 3


def rows_of(gold, left_out):
    for number in sorted(draw_examples(gold.senses, EXAMPLES, seed=0)):
        record = gold.records[number]
        target = record["targets"][0]
        if gold.senses[number] != left_out:
            yield gold.word, gold.senses[number], record["text"], target["start"], target["end"]


def measure_check(words, corpus):
    divided = [gold for gold in words if len(set(gold.senses)) > 1]
    lacking = {gold.word: Counter(gold.senses).most_common(2)[1][0] for gold in divided[::2]}
    path = SCRATCH / "dictionary.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file)
        table.writerow(["headword", "sense", "example", "start", "end"])
        for gold in words:
            table.writerows(rows_of(gold, lacking.get(gold.word)))
    entries = {each["word"]: each for each in run("dictionary", "check", path, "--corpus", corpus)}
    for title, chosen in (("all entries", words), ("words with several senses", divided)):
        is_lacking = [gold.word in lacking for gold in chosen]
        ours = roc_auc_score(is_lacking, [entries[gold.word]["uncovered"] for gold in chosen])
        fewer = [(gold.word in lacking) - len(set(gold.senses)) for gold in chosen]
        baseline = roc_auc_score(is_lacking, fewer)
        print(f"check, {title}: area under the curve {ours:.2f}; baseline {baseline:.2f}")


def measure_vocabulary(words, corpus):
    listed = SCRATCH / "words.txt"
    listed.write_text("\n".join(gold.word for gold in words), "utf-8")
    found = {each["word"]: each for each in run("vocabulary", corpus, "--words", listed)}
    entropies = [entropy(list(Counter(gold.senses).values())) for gold in words]
    ours = spearmanr(entropies, [found[gold.word]["effective_senses"] for gold in words])[0]
    baseline = spearmanr(entropies, [found[gold.word]["total"] for gold in words])[0]
    print(f"effective senses: Spearman {ours:.2f}; baseline {baseline:.2f}")


def main():
    words = list(gold_words(arguments(__doc__, folder=None).folder))
    corpus = written("all.jsonl", (record for gold in words for record in with_lemmas(gold)))
    measure_check(words, corpus)
    measure_vocabulary(words, corpus)


if __name__ == "__main__":
    main()
