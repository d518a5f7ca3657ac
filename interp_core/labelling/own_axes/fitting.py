"""Fit axes to a user's own categories."""

import tempfile
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.model_selection import StratifiedGroupKFold

from interp_core.encoders.models import Model
from interp_core.encoders.vector_store import EncodingPlan
from interp_core.foundations import limits
from interp_core.foundations.arrays import Array
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.passages import Passage, targets_of
from interp_core.foundations.progress import Progress, Report, silent
from interp_core.foundations.workspace import Workspace
from interp_core.labelling.axes import Axes, upper_layers
from interp_core.labelling.classifier import fit_classifier, shares, sharpened
from interp_core.labelling.own_axes.saved import save_own_axes
from interp_core.labelling.placement import check_name
from interp_core.mathematics.logistic import fit_sharpness
from interp_core.text.near_copies import near_copies

FEWEST_EXAMPLES = 5
_FOLDS = 5
_LEAST_SHARED = 0.5  # of their words; the two sentences of a minimal pair share more
_SHOWN_EXAMPLES = 3000


def check_examples(examples: Sequence[Passage]) -> list[Passage]:
    """The examples without repeats, if there are enough of them."""
    distinct = list({(p.text, p.targets): p for p in examples}.values())
    counts = Counter(target.labels[0] for target in targets_of(distinct))
    if len(counts) < 2:
        raise SenseAtlasError("Axes need at least two different labels. Add examples of another.")
    limits.check_limit("different labels", len(counts), limits.MAX_LABELS, "Merge some of them.")
    scarce = [f"'{label}' has {n}" for label, n in sorted(counts.items()) if n < FEWEST_EXAMPLES]
    if scarce:
        raise SenseAtlasError(
            f"Each label needs at least {FEWEST_EXAMPLES} different examples, but "
            f"{', '.join(scarce[:10])}. Add more, or merge or remove the label."
        )
    if len({passage.text for passage in distinct}) < _FOLDS:
        raise SenseAtlasError(
            f"The examples must come from at least {_FOLDS} different sentences, so that some "
            "can be held out to test the axes. Add more sentences."
        )
    return distinct


def _kept_together(examples: Sequence[Passage]) -> Array:
    """Group the examples for the folds. Axes that were fitted on its twin get an example wrong.

    Where one frame runs through most of the examples, only true copies can be kept together.
    """
    frames = [each.text[: each.place[1]] + each.text[each.place[2] :] for each in examples]
    texts = [each.text for each in examples]
    by_text = np.unique(texts, return_inverse=True)[1]
    first_of_text = np.unique(by_text, return_index=True)[1][by_text]
    groups = near_copies(frames, _LEAST_SHARED)[first_of_text]
    return groups if np.bincount(groups).max() <= len(groups) / 2 else by_text


def _fit(examples: Sequence[Passage], plan: EncodingPlan, report: Report = silent) -> Axes:
    """Fit axes, and measure them by cross-validation, in which near copies stay together."""
    gold = np.array([target.labels[0] for target in targets_of(examples)])
    names, classes = np.unique(gold, return_inverse=True)
    store = plan.encode("the examples", examples, report)
    layers = upper_layers(store.n_layers)
    vectors = store.pooled(layers)
    decay = 0.03 / len(classes)
    logits = np.zeros((len(classes), len(names)))
    groups = _kept_together(examples)
    n_folds = min(_FOLDS, len(set(groups.tolist())))
    folds = StratifiedGroupKFold(n_folds, shuffle=True, random_state=0)
    for done, (train, test) in enumerate(folds.split(vectors, classes, groups)):
        report(Progress("Cross-validating", done, n_folds, "folds"))
        fold = fit_classifier(vectors[train], classes[train], len(names), decay)
        logits[test] = fold.transform(vectors[test])
    right = logits.argmax(1) == classes
    counts = np.bincount(classes)
    info: dict[str, Any] = {
        "training_data": {"examples": len(classes)},
        "cross_validation": {
            "folds": n_folds,
            "accuracy": float(right.mean()),
            "commonest_label_accuracy": float(counts.max() / len(classes)),
            "by_label": {
                str(name): {"examples": int(counts[i]), "recall": float(right[classes == i].mean())}
                for i, name in enumerate(names)
            },
        },
    }
    # A handful of examples that are all right would otherwise claim certainty.
    factor = min(fit_sharpness(logits, classes), 2.0)
    axes = sharpened(fit_classifier(vectors, classes, len(names), decay), factor)
    shown = np.random.default_rng(0).permutation(len(examples))[:_SHOWN_EXAMPLES]
    info["held_out_examples"] = [
        [examples[row].text, *examples[row].spans[0], str(names[classes[row]]), coordinates]
        for row, coordinates in zip(shown, (logits[shown] * factor).round(3).tolist(), strict=True)
    ]
    labels = tuple(map(str, names))
    priors = shares(classes, len(names))
    return Axes("", plan.model.id, labels, layers, axes, priors, info=info | plan.model.whereabouts)


def fit_own_axes(
    examples: Sequence[Passage],
    models: Iterable[Model],
    report: Report = silent,
) -> list[Axes]:
    """Fit axes for each model. No vectors are kept, or attempts would fill a server's disk."""
    examples = check_examples(examples)
    with tempfile.TemporaryDirectory() as folder:
        return [_fit(examples, EncodingPlan(m, Path(folder)), report) for m in models]


def score_table(fitted: Sequence[Axes]) -> list[dict[str, object]]:
    """Cross-validated accuracy overall and for each label, beside always guessing the commonest."""
    scores = {axes.model.name: axes.info["cross_validation"] for axes in fitted}
    first = next(iter(scores.values()))
    total = sum(item["examples"] for item in first["by_label"].values())

    def row(label: str, examples: int, accuracies: Iterable[float]) -> dict[str, object]:
        cells = {model: f"{value:.0%}" for model, value in zip(scores, accuracies, strict=True)}
        return {"Label": label, "Examples": examples, **cells}

    rows = [row("all labels", total, (score["accuracy"] for score in scores.values()))]
    for label, item in first["by_label"].items():
        recalls = (score["by_label"][label]["recall"] for score in scores.values())
        rows.append(row(label, item["examples"], recalls))
    baseline = [first["commonest_label_accuracy"]] * len(scores)
    return [*rows, row("always guessing the commonest", total, baseline)]


def fit_and_save(
    name: str,
    examples: Sequence[Passage],
    models: Iterable[Model],
    workspace: Workspace,
    *,
    overwrite: bool,
    report: Report = silent,
) -> list[Axes]:
    """Fit axes and keep them. A name that is taken is refused before the slow part."""
    check_name(name, workspace.bases, overwrite=overwrite)
    fitted = fit_own_axes(examples, models, report)
    save_own_axes(fitted, name, workspace, overwrite=overwrite)
    return fitted
