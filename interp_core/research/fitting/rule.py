"""Fit the rule for finding senses, on words that the model's branch has never seen."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_expit
from sklearn.metrics import adjusted_rand_score

from interp_core.foundations.arrays import Array
from interp_core.foundations.progress import Progress, Report
from interp_core.mathematics.agreement import b_cubed, is_one_group
from interp_core.mathematics.tree import grow_tree, likeness_of, rank_forks
from interp_core.research.datasets.tagged import TaggedUse
from interp_core.senses.coverage import cover_measures
from interp_core.senses.finding import divide, smallest_sense
from interp_core.senses.model import SenseModel
from interp_core.senses.rule import ANY_LANGUAGE, UNFITTED, WITH_WORDNET, Rule, measures_of
from interp_core.text.resources import ENGLISH, has_wordnet

_SHIFTS = np.linspace(-1, 2, 13)  # of the cut's bias, from what the logistic fit gives it
_DECAY = 1e-5
_RAND_WEIGHT = 0.3  # beside B-cubed, which alone would rather leave most words whole
_EXAMPLES = 3  # of each sense, as a dictionary has
_LEFT_OUT = 3  # of a word's commonest senses are each left out of its entry in turn


@dataclass(frozen=True, eq=False)
class TaggedWord:
    """The views of one word's uses, and the number of each use's true sense."""

    views: Mapping[str, Array]
    senses: Array
    definitions: Mapping[int, Array] = field(default_factory=dict)
    """The row of each sense's definition, if it has one."""
    lang: str = ENGLISH


def _logistic(features: Array, truth: Array, weights: Array, lowest: float | None) -> Array:
    """Fit weights, the last of which is the bias. `lowest` bounds the others."""
    weights = weights / weights.sum()
    truth = truth.astype(float)

    def loss(guess: Array) -> tuple[float, Array]:
        logits = features @ guess
        losses = -truth * log_expit(logits) - (1 - truth) * log_expit(-logits)
        slope = features.T @ (weights * (expit(logits) - truth))
        return float(weights @ losses + _DECAY * guess @ guess / 2), slope + _DECAY * guess

    bounds = [(lowest, None)] * (features.shape[1] - 1) + [(None, None)]
    return np.asarray(minimize(loss, np.zeros(features.shape[1]), jac=True, bounds=bounds).x)


def fit_views(words: Sequence[TaggedWord]) -> dict[str, float]:
    """Learn how much each view says of whether two uses are one sense."""
    names = [name for name in words[0].views if all(name in word.views for word in words)]
    features = []
    truth = []
    weights = []
    for word in words:
        pairs = np.triu_indices(len(word.senses), 1)
        is_same = word.senses[pairs[0]] == word.senses[pairs[1]]
        cosines = [(word.views[name] @ word.views[name].T)[pairs] for name in names]
        features.append(np.column_stack([*cosines, np.ones(len(is_same))]))
        truth.append(is_same)
        weights.append(np.full(len(is_same), 1 / len(is_same)))
    found = _logistic(np.vstack(features), np.hstack(truth), np.hstack(weights), lowest=0)[:-1]
    shares = (found + 1e-9) / (found + 1e-9).sum()
    return {name: round(float(share), 4) for name, share in zip(names, shares, strict=True)}


def _fit_cosines(cases: Sequence[tuple[Array, Array]]) -> dict[str, float]:
    """Learn the chance that a cosine stands for one sense. Each set of cosines weighs the same."""
    cosines, truth = (np.hstack(each) for each in zip(*cases, strict=True))
    weights = np.hstack([np.full(len(each), 1 / len(each)) for each, _ in cases])
    found = _logistic(np.column_stack([cosines, np.ones(len(truth))]), truth, weights, lowest=0)
    return dict(zip(("cosine", "bias"), found.round(3).tolist(), strict=True))


def fit_pair(words: Sequence[TaggedWord]) -> dict[str, float]:
    """Learn the chance that two uses share a sense."""
    cases = []
    for word in words:
        first, second = np.triu_indices(len(word.senses), 1)
        cosines = (word.views["meaning"] @ word.views["meaning"].T)[first, second]
        cases.append((cosines, word.senses[first] == word.senses[second]))
    return _fit_cosines(cases)


def fit_definition(words: Sequence[TaggedWord]) -> Mapping[str, float]:
    """Learn the chance that a definition is true of a use, where it may as well be as not."""
    cases = []
    for word in (word for word in words if len(word.definitions) > 1):
        cosines = word.views["meaning"] @ np.array(list(word.definitions.values())).T
        truth = word.senses[:, None] == list(word.definitions)
        cases += [(cosines[part], truth[part]) for part in (truth, ~truth)]
    return _fit_cosines(cases) if cases else UNFITTED.definition


def _cuts(word: TaggedWord, rule: Rule) -> Iterator[tuple[dict[str, float], float]]:
    """For each fork of a word's tree, its measures, and what a cut there gains in B-cubed."""
    likeness = likeness_of(rule.rows(word.views))
    tree = grow_tree(likeness, smallest_sense(len(likeness)))
    for _, fork in rank_forks(tree, lambda _: 0):
        both = np.concatenate([fork.left, fork.right])
        gold = word.senses[both]
        gain = b_cubed(gold, np.isin(both, fork.left)) - b_cubed(gold, np.zeros(len(both)))
        yield measures_of(likeness, fork.left, fork.right), gain * len(both) / len(likeness)


def _entries(word: TaggedWord) -> Iterator[tuple[list[Array], int | None, float]]:
    """Make up entries: each sense's examples, the sense that is lacking, and a weight."""
    commonest = np.argsort(-np.bincount(word.senses), kind="stable").tolist()
    examples = {sense: np.flatnonzero(word.senses == sense)[:_EXAMPLES] for sense in commonest}
    yield list(examples.values()), None, _LEFT_OUT
    for lacking in commonest[:_LEFT_OUT] if len(commonest) > 1 else ():
        yield [rows for sense, rows in examples.items() if sense != lacking], lacking, 1


def fit_cover(words: Sequence[TaggedWord], rule: Rule) -> dict[str, float]:
    """Learn to tell the uses of a sense that an entry lacks."""
    features = []
    truth = []
    weights = []
    for word in words:
        rows = rule.rows(word.views)
        for examples, lacking, weight in _entries(word):
            others = np.setdiff1d(np.arange(len(rows)), np.hstack(examples))
            if not len(others):
                continue
            measures = cover_measures(rows[others], [rows[each] for each in examples])
            features.append(np.column_stack(list(measures.values())))
            truth.append(word.senses[others] == lacking)
            weights.append(np.full(len(others), weight))
    found = _logistic(np.vstack(features), np.hstack(truth), np.hstack(weights), lowest=None)
    return dict(zip(measures, found.round(3).tolist(), strict=True))


def score_rule(words: Sequence[TaggedWord], rule: Rule) -> dict[str, float]:
    """Score a rule's senses against the true ones. Adjusted Rand is of the words with several."""
    found = [divide(rule.rows(word.views), rule, [0])[0] for word in words]
    pairs = [(word.senses, labels) for word, labels in zip(words, found, strict=True)]
    rands = [adjusted_rand_score(gold, labels) for gold, labels in pairs if not is_one_group(gold)]
    return {
        "b_cubed": round(float(np.mean([b_cubed(gold, labels) for gold, labels in pairs])), 4),
        "adjusted_rand": round(float(np.mean(rands or [0])), 4),
    }


def fit_rule(words: Sequence[TaggedWord]) -> Rule:
    """Learn the likeness of two uses, then where a cut gains more than it loses."""
    if not words:  # a trial may hold none out
        return UNFITTED
    rule = replace(UNFITTED, views=fit_views(words), pair=fit_pair(words))
    rule = replace(rule, cover=fit_cover(words, rule), definition=fit_definition(words))
    cuts = [cut for word in words for cut in _cuts(word, rule)]
    if not cuts:
        return rule
    names = list(cuts[0][0])
    features = np.array([list(measures.values()) for measures, _ in cuts])
    gains = np.array([gain for _, gain in cuts])
    found = _logistic(features, gains > 0, np.abs(gains) + 1e-9, lowest=None)

    def shifted(shift: float) -> Rule:
        weights = np.append(found[:-1], found[-1] + shift).round(3).tolist()
        return replace(rule, cut=dict(zip(names, weights, strict=True)))

    def merit(candidate: Rule) -> float:
        scores = score_rule(words, candidate)
        return scores["b_cubed"] + _RAND_WEIGHT * scores["adjusted_rand"]

    return max(map(shifted, _SHIFTS), key=merit)


def read_tagged_word(model: SenseModel, tagged: Sequence[TaggedUse]) -> TaggedWord:
    """Read one word's uses, and the definitions of their senses."""
    uses = [use.as_use() for use in tagged]
    if not has_wordnet(tagged[0].lang):  # no weight rests on its glosses, which take time to read
        model = replace(model, labels=replace(model.labels, dictionary=None))
    evidence = model.analyse(model.reader.encode(uses), tagged[0].lang).evidence
    names, senses = np.unique([use.sense for use in tagged], return_inverse=True)
    definitions = {use.sense: use.defined().as_use() for use in tagged if use.definition}
    rows = {}
    if definitions:
        read = model.reader.comparable(model.reader.encode(list(definitions.values())), uses)
        rows = dict(zip(map(names.tolist().index, definitions), read, strict=True))
    return TaggedWord(evidence.views(), senses, rows, tagged[0].lang)


def without_wordnet(word: TaggedWord) -> TaggedWord:
    """Keep the views that any language has."""
    views = {name: word.views[name] for name in ("meaning", "substitutes") if name in word.views}
    return replace(word, views=views)


def fit_rules(
    model: SenseModel, held_out: Sequence[Sequence[TaggedUse]], report: Report
) -> dict[str, object]:
    """Fit both variants of a model's rule, and give what its asset records of them."""
    words = []
    for done, tagged in enumerate(held_out):
        report(Progress("Reading the held-out words", done, len(held_out), "words"))
        words.append(read_tagged_word(model, tagged))
    report(Progress("Fitting the rule"))
    without_own = [word for word in words if not has_wordnet(word.lang)]
    by_variant = {
        WITH_WORDNET: [word for word in words if has_wordnet(word.lang)],
        ANY_LANGUAGE: list(map(without_wordnet, without_own or words)),
    }
    rules = {variant: fit_rule(own) for variant, own in by_variant.items()}
    return {
        "rules": {variant: asdict(rule) for variant, rule in rules.items()},
        "fitted_scores": {
            name: score_rule(by_variant[name], rule) for name, rule in rules.items() if held_out
        },
    }
