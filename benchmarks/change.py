"""The ranking and the verdicts of `sense-atlas compare`, against people's scores.

FOLDER's records have a `period`. RANKING is a JSON object with each file's graded change. The
baseline is the change in how often each neighbouring word occurs, which needs no model.
"""

import json
from pathlib import Path

from scipy.stats import spearmanr
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics.pairwise import cosine_distances

from benchmarks.gold import gold_words, run, save_evidence, written
from benchmarks.timing import arguments

STABLE_UP_TO = 0.16  # in people's scores
MOST_CHANGED = 6  # words


def neighbours_change(records):
    periods = sorted({record["period"] for record in records})
    texts = [" ".join(r["text"] for r in records if r["period"] == period) for period in periods]
    return cosine_distances(TfidfVectorizer(stop_words="english").fit_transform(texts))[0, 1]


def with_lemmas(gold):
    for record in gold.records:
        yield record | {"targets": [record["targets"][0] | {"lemma": gold.word}]}


def main():
    options = arguments(__doc__, folder=None, ranking=None, evidence="")
    scores = json.loads(Path(options.ranking).read_text("utf-8"))
    words = sorted(gold_words(options.folder), key=lambda gold: scores[gold.name])
    corpus = written("periods.jsonl", (record for gold in words for record in with_lemmas(gold)))
    compared = run("compare", *(gold.word for gold in words), "--corpus", corpus, "--by", "period")
    by_word = {result["word"]: result for result in compared}
    found = [by_word[gold.word] for gold in words]
    people = [scores[gold.name] for gold in words]
    for score, result in zip(people, found, strict=True):
        print(f"  {score:.2f}", *(result[f] for f in ("word", "change", "shift", "p", "changed")))
    stable = [
        r["changed"]
        for r, score in zip(found, people, strict=True)
        if round(score, 2) <= STABLE_UP_TO
    ]
    baseline = [neighbours_change(gold.records) for gold in words]
    record = found[0]["provenance"]
    figures = {
        "words": {"all": len(words)},
        "lang": record["corpora"][0]["lang"],
        "is_tuned_on": True,
        "spearman": round(spearmanr(people, [result["change"] for result in found])[0], 2),
        "baseline_spearman": round(spearmanr(people, baseline)[0], 2),
        "stable_called_changed": [sum(stable), len(stable)],
        "most_changed_found": [sum(r["changed"] for r in found[-MOST_CHANGED:]), MOST_CHANGED],
    }
    print(figures)
    if options.evidence:
        name = Path(options.folder).name
        save_evidence(Path(options.evidence), "change", name, record["model"], figures)


if __name__ == "__main__":
    main()
