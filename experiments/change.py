"""The two constants of the change score, against people's ranking. See benchmarks/change.py."""

import json
from pathlib import Path

import numpy as np
from scipy.stats import spearmanr

from benchmarks.clusters import without_answers, word_of
from benchmarks.timing import arguments
from interp_core.corpora.groups import groups_of
from interp_core.frontends.resolve import map_request
from interp_core.mathematics.change import GATE, SHARES_WEIGHT, measure_change
from interp_core.senses.finding import DETAILS, find_senses
from interp_core.tasks.compare.request import DEFAULT_USES, CompareRequest


def uses_of(path):
    word = word_of(path)
    template = map_request(word, [str(without_answers(path)[0])], None, limit=DEFAULT_USES)
    drawn = CompareRequest(template, groups_of(template.corpora, "period")).draw(word)
    evidence = evidence_for(template, [use for _, use in drawn])
    senses = find_senses(evidence).by_detail[DETAILS.index(0)]
    return evidence.views["substitutes"], np.array([group for group, _ in drawn]), senses


def main():
    options = arguments(__doc__, folder=None, ranking=None)
    people = json.loads(Path(options.ranking).read_text("utf-8"))
    words = {path.stem: uses_of(path) for path in sorted(Path(options.folder).glob("*.jsonl"))}
    settings = [(gate, SHARES_WEIGHT) for gate in (GATE, 0.003, 0.03)]
    for gate, weight in settings + [(GATE, weight) for weight in (0, 0.25, 1)]:
        scores = [measure_change(*uses, gate, weight).score for uses in words.values()]
        agreement = spearmanr(scores, [people[word] for word in words])[0]
        print(f"GATE = {gate}, SHARES_WEIGHT = {weight}: Spearman {agreement:.2f}")


if __name__ == "__main__":
    main()
