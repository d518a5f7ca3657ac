"""Learn on SemCor when two groups of uses are one sense, and choose where merging stops.

The weights see only SemCor. The other settings are chosen on FOLDERS, as `benchmarks.clusters`
reads them, and the three that matter most are reported by cross-validation over words.
"""

import argparse
from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path
from unittest import mock

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks.clusters import score, summary, without_answers, word_of
from experiments.sweeps import sweep
from interp_core.encoders.models import ENGLISH_MODEL, MULTILINGUAL_MODEL
from interp_core.encoders.vector_store import EncodingPlan
from interp_core.foundations.use import Use
from interp_core.frontends.figures import evidence as evidence_module
from interp_core.frontends.resolve import map_request
from interp_core.labelling.labeller import LabelSources
from interp_core.mathematics import clustering
from interp_core.mathematics.linear import unit
from interp_core.research.fitting.training import Training
from interp_core.senses import finding
from interp_core.senses.evidence import Evidence
from interp_core.tasks.wordmap.builder import build_map

DOCUMENTS = {ENGLISH_MODEL: 186, MULTILINGUAL_MODEL: 80}  # the first 186 are fully tagged
FEWEST, MOST = 50, 120  # uses of a lemma in SemCor
# WordNet divides more finely than a dictionary, so two senses of one supersense are partly one.
SHARED_BY_SUPERSENSE = 0.6
THRESHOLDS = np.arange(0.45, 0.66, 0.025).round(3)
FOLDS = 5


@dataclass
class Word:
    gold: np.ndarray
    fitted: dict
    """The views with the model's probe."""
    unfitted: dict
    hints: tuple
    """With the fitted assets, and without."""

    @classmethod
    def of(cls, evidence, gold, background):
        with mock.patch.object(Evidence, "background", lambda _: background):
            bare = replace(evidence, sources=LabelSources(None, None, None, None))
            vars(bare)["substitutes"] = evidence.substitutes
            return cls(
                np.array(gold),
                evidence.views,
                bare.views,
                (evidence.hints, bare.hints),
            )

    def groups_and_measures(self, rule):
        views = self.fitted if "probe" in rule else self.unfitted
        views = {name: v for name, v in views.items() if name != "substitutes" or name in rule}
        groups = clustering.small_groups(side_by_side(views))
        return groups, finding.measures_of(views, groups, self.hints["probe" not in rule])


def semcor_words(model, documents):
    request = map_request("word", ["starter"], model)
    training = Training(EncodingPlan(request.model), documents)
    uses = [(p, t) for p in training.passages for t in p.targets]
    rows_of = defaultdict(list)
    for row, (_, target) in enumerate(uses):
        if target.senses and not target.name_kind and "_" not in target.lemma:
            rows_of[target.lemma].append(row)
    random = np.random.default_rng(0)
    drawn = [random.permutation(rows)[:MOST] for rows in rows_of.values() if len(rows) >= FEWEST]
    others = random.permutation(np.flatnonzero(training.is_fully_tagged))[:800]
    wanted = np.isin(np.arange(len(uses)), np.concatenate([*drawn, others]))
    layers = range(training.store.n_layers)
    vectors = np.stack([training.vectors((n,), wanted).astype("f2") for n in layers], 1)
    place = wanted.cumsum() - 1
    words, background = [], vectors[place[others]]
    for rows in drawn:
        contexts = [Use(uses[r][0].text, uses[r][1].start, uses[r][1].end) for r in rows]
        evidence = Evidence(contexts, vectors[place[rows]], "en", request.model, request.labels)
        words.append(Word.of(evidence, [uses[r][1].senses[0] for r in rows], background))
    return words, background


def tuning_words(model, folder, background):
    for path in sorted(folder.glob("*.jsonl")):
        copy, senses = without_answers(path)
        request = map_request(word_of(path), [str(copy)], model)
        found = build_map(request)
        evidence = Evidence(found.contexts, found.vectors, "en", request.model, request.labels)
        yield Word.of(evidence, [senses[c.record] for c in found.contexts], background)


def pairs(word, rule):
    """For each two clusters met while merging: the measures, their gold overlap, and a weight."""
    kinds = (word.gold, [key.partition("%")[2][:4] for key in word.gold])
    shares = (1 - SHARED_BY_SUPERSENSE, SHARED_BY_SUPERSENSE)
    gold = np.hstack(
        [clustering.members_of(np.array(k)).T * s**0.5 for k, s in zip(kinds, shares, strict=True)]
    )
    groups, measure = word.groups_and_measures(rule)
    plain = [name for name in rule if name in word.fitted]
    levels = clustering.merge_levels(
        np.arange(groups.max() + 1), lambda c: sum(map(measure(c).get, plain))
    )[:-1]
    for level in levels:
        members = clustering.members_of(level.clusters[groups])
        found, upper = measure(level.clusters), np.triu_indices(len(members), 1)
        overlap = unit(members @ gold) @ unit(members @ gold).T
        weights = np.sqrt(np.outer(members.sum(1), members.sum(1)))[upper]
        measures = np.stack([found[name][upper] for name in rule if name != "bias"], 1)
        yield measures, overlap[upper].clip(0, 1), weights / weights.sum() / len(levels)


def learn(words, rule):
    found = (pair for word in words for pair in pairs(word, rule))
    rows, same, weights = map(np.concatenate, zip(*found, strict=True))
    both = np.concatenate([weights * same, weights * (1 - same)])
    fit = LogisticRegression(C=1000, max_iter=2000).fit(
        np.vstack([rows, rows]), np.repeat([1, 0], len(rows)), both
    )
    return dict(zip(rule, np.append(fit.coef_, fit.intercept_).round(2).tolist(), strict=True))


def merged(sets, rule):
    def one(word):
        groups, measure = word.groups_and_measures(rule)
        return word.gold, groups, finding.levels_by(rule, measure, groups)

    return {name: list(map(one, words)) for name, words in sets.items()}


def scores(trees, threshold):
    return {
        name: np.array(
            [
                score(gold, finding.senses_at(levels, groups, threshold))
                for gold, groups, levels in each
            ],
            float,
        )
        for name, each in trees.items()
    }


def line(found):
    return "; ".join(f"{name} {summary(each)}" for name, each in found.items())


def choose_settings(sets, rule, grid):
    tried = {}
    for forms, even in grid:
        with mock.patch.multiple(finding, FOR_OTHER_FORMS=forms, AGAINST_EVEN_HALVES=even):
            trees = merged(sets, rule)
        for threshold in THRESHOLDS.tolist():
            tried[threshold, forms, even] = scores(trees, threshold)

    def best(left_out):
        def merit(setting):
            kept = (s[np.arange(len(s)) % FOLDS != left_out] for s in tried[setting].values())
            return sum(2 * s[:, 0].mean() + np.nanmean(s[:, 1]) for s in kept)

        return max(tried, key=merit)

    chosen = [best(fold) for fold in range(FOLDS)]
    held_out = {n: [tried[chosen[i % FOLDS]][n][i] for i in range(len(t))] for n, t in sets.items()}
    print(f"best threshold, forms and halves {best(None)}: {line(tried[best(None)])}")
    print(f"cross-validated, at {chosen}: {line(held_out)}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    options = parser.parse_args()
    semcor, sets = {}, {}
    for model, documents in DOCUMENTS.items():
        semcor[model], background = semcor_words(model, documents)
        sets[model] = {f.name: list(tuning_words(model, f, background)) for f in options.folders}
    report(semcor, sets)


def report(semcor, sets):
    listed = [n for w in semcor[ENGLISH_MODEL] if (n := w.hints[0].listed_senses) is not None]
    print(f"USUAL_DICTIONARY: {np.mean(listed):.2f}")
    for name, rule in finding.RULES.items():
        models = [name] if name in semcor else list(semcor)
        print(name, learned := learn([w for model in models for w in semcor[model]], rule))
        for model in models:
            trees = merged(sets[model], learned)
            for threshold in sorted({0.5, 0.55, 0.65, finding.SAME_SENSE_FROM[name]}):
                print(f"  {model} at {threshold}:", line(scores(trees, threshold)), flush=True)
    english, rule = sets[ENGLISH_MODEL], finding.RULES[ENGLISH_MODEL]
    choose_settings(english, rule, product((0, 0.4, 0.8), (0, 0.6, 1.2)))

    def again():
        return line(scores(merged(english, rule), finding.SAME_SENSE_FROM[ENGLISH_MODEL]))

    sweep(finding, again, SMALLEST_SHARE=(0.02, 0.05), CLEARLY_APART_BELOW=(0, 0.5))
    sweep(finding, again, AGAINST_OTHER_POS=(0, 2), AGAINST_OTHER_SUPERSENSES=(0, 1))
    sweep(clustering, again, MOST_GROUPS=(16, 32), ROWS_A_GROUP=(3, 6))
    sweep(evidence_module, again, LAYERS_WEIGHT=(1, 2.5))


if __name__ == "__main__":
    main()
