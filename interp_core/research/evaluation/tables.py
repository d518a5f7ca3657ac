"""Results as rows of a table, for the terminal and for the Evidence page alike."""

from itertools import product
from typing import Any

from interp_core.foundations.supersenses import full_name
from interp_core.labelling.axes import CALIBRATED
from interp_core.research.evaluation import published

Result = dict[str, Any]
Table = list[dict[str, Any]]
ALONE = "coordinates alone"
OWN_LEMMAS = "dictionary, own lemmas"
GIVEN = "dictionary, given lemma and part of speech"
GIVEN_POS = "dictionary, given part of speech"
RAW = "dictionary, raw text"
FIRST_SENSE = "WordNet's first sense"


def main_set(result: Result) -> str:
    """Name the test set that stands for a whole result."""
    return "ALL-dev" if "ALL-dev" in result["words"] else str(next(iter(result["words"])))


def row_of(result: Result, axes: str, mode: str) -> dict[str, Any] | None:
    """Find the accuracy of some axes in one way of labelling."""
    return next(
        (row for row in result["rows"] if (row["basis"], row["mode"]) == (axes, mode)), None
    )


def reliability_table(result: Result) -> Table:
    """How often each label is right when it is given, and found where it belongs."""

    def share(right: int, count: int) -> str:
        return f"{right / count:.0%} ({right:,} of {count:,})" if count else "–"

    counted = (row_of(result, CALIBRATED, RAW) or {}).get("by_label", {})
    return [
        {
            "Label": full_name(label),
            "Right when it is given": share(right, given),
            "Found where it belongs": share(right, true),
        }
        for label, (right, given, true) in sorted(counted.items(), key=lambda item: -item[1][2])
    ]


def accuracy_table(result: Result) -> Table:
    """The accuracy of each set of axes, in each way of labelling."""
    is_raganato = main_set(result) == "ALL-dev"
    test_sets = ["ALL-dev"] if is_raganato else result["words"]
    table = []
    for name, row in product(test_sets, result["rows"]):
        line = {
            "Test set": name,
            "Basis": row["basis"],
            "Using": row["mode"],
            "Top-1": row["top1"][name],
            "Strict": row.get("strict", {}).get(name),
            "Top-3": row.get("top3", {}).get(name),
            "Calibration error": row.get("calibration_error", {}).get(name),
        }
        if is_raganato:
            line["WordNet key F1 (ALL)"] = row.get("sense_f1", {}).get("ALL")
        table.append(line)
    return table


def methods_table(result: Result) -> Table:
    """One model's row of Table 2, beside the paper's."""
    quoted = (
        published.TABLE_2.get(result["model"]["name"]) if result["data"] == "raganato" else None
    )
    return [
        {"Method": title, **result["table2"][method], "Paper (ALL-dev)": quoted and quoted[index]}
        for index, (method, title) in enumerate(published.METHODS.items())
    ]


def models_table(results: list[Result]) -> Table:
    """Table 2 in the paper's own shape, with the models that were not run."""
    measured = {result["model"]["name"]: result["table2"] for result in results}
    rows = []
    for model in dict.fromkeys([*published.TABLE_2, *measured]):
        row = {"Model": model}
        for index, (method, title) in enumerate(published.METHODS.items()):
            ours = f"{measured[model][method]['ALL-dev']:.2f}" if model in measured else "–"
            theirs = (
                f" ({published.TABLE_2[model][index]:.2f})" if model in published.TABLE_2 else ""
            )
            row[title] = ours + theirs
        rows.append(
            row | {"Why not run": "" if model in measured else published.why_not_run(model)}
        )
    return rows


def ablation_table(result: Result) -> Table:
    """What the paper's bases score with each step left out."""
    name = main_set(result)
    whole = {kind: result["table2"][kind][name] for kind in result["ablations"]}
    return [{"Variant": "all steps", **whole}] + [
        {
            "Variant": variant,
            **{kind: rows[variant][name] for kind, rows in result["ablations"].items()},
        }
        for variant in result["ablations"]["dense"]
    ]


def agreement_table(result: Result) -> Table:
    """One model's row of Table 3, beside the paper's."""
    quoted = published.TABLE_3.get(result["model"]["name"])
    p_value = result["bootstrap_p"]
    row = {
        "Model": result["model"]["name"],
        "Spearman": f"{result['spearman']['mean']:.2f} ± {result['spearman']['std']:.2f}",
        "Paper": quoted and f"{quoted[0]:.2f} ± {quoted[1]:.2f}",
        "Bootstrap p": f"{p_value:.3f}" if p_value >= 0.001 else "< 0.001",
    }
    return [row]


def grid_table(result: Result) -> Table:
    """Table 1, beside the paper's."""
    return [
        {
            "k": c["k"],
            "λ": c["lambda"],
            "Top-1": c["top1"],
            "Paper (BERT)": published.TABLE_1[c["k"], c["lambda"]],
        }
        for c in result["cells"]
    ]


_TITLES = {
    "definitions": {
        "accuracy": "Right",
        "nearest": "By the nearest definition",
        "commonest": "By the commonest sense",
        "chance": "By chance",
    },
    "examples": {
        "accuracy": "Right",
        "nearest": "By the nearest example",
        "commonest": "By the commonest sense",
    },
    "glosses": {
        "cards": "Cards",
        "glossed": "With a gloss",
        "judged": "Judged",
        "true": "True",
        "first_sense_true": "With the first sense",
        "false_if_lacking": "False, where the sense is lacking",
    },
    "dictionary": {
        "check_auc": "Check, AUC",
        "baseline_check_auc": "By the number of senses",
        "vocabulary_spearman": "Vocabulary, Spearman",
        "baseline_vocabulary_spearman": "By frequency",
    },
}


def _test_set(result: Result) -> dict[str, Any]:
    return {
        "Test set": result["data"],
        "Language": result["lang"],
        "Words": result["words"]["all"],
        "Model": result["model"]["name"],
        "Chose settings": "yes" if result["is_tuned_on"] else "no",
        "Uses not scored": result.get("unscored"),
    }


def senses_table(result: Result) -> Table:
    """How a test set's senses were found, beside one sense for every word."""
    whole, single = result["kept_whole"]
    scores = {
        "B-cubed": result["b_cubed"],
        "With one sense a word": result["one_sense_b_cubed"],
        "Adjusted Rand": result["adjusted_rand"],
        "Kept whole": f"{whole} of {single}" if single else None,
        "Stability": result.get("stability"),
    }
    return [_test_set(result) | scores]


def change_table(result: Result) -> Table:
    """How a test set's words were ranked and judged, beside a count of their neighbours."""
    scores = {
        "Spearman": result["spearman"],
        "Baseline": result["baseline_spearman"],
        "Stable words called changed": "{} of {}".format(*result["stable_called_changed"]),
        "Most changed words found": "{} of {}".format(*result["most_changed_found"]),
    }
    return [_test_set(result) | scores]


def tables_of(result: Result) -> dict[str, Table]:
    """All the tables of a result, by title."""
    match result["study"]:
        case "accuracy":
            by_label = {"Each label, from raw text": reliability_table(result)}
            return {"Accuracy": accuracy_table(result)} | {k: v for k, v in by_label.items() if v}
        case "ficsor":
            return {
                "Table 2": methods_table(result),
                "Each step left out": ablation_table(result),
                "Table 3": agreement_table(result),
            }
        case "senses":
            return {"Senses": senses_table(result)}
        case "change":
            return {"Change": change_table(result)}
        case "definitions" | "examples" | "glosses" | "dictionary" as study:
            scores = {title: result.get(name) for name, title in _TITLES[study].items()}
            return {study.title(): [_test_set(result) | scores]}
        case "grid":
            return {"Table 1": grid_table(result)}
        case _:
            return {
                "F1 by layer": result["by_layer"],
                "F1 by probe size": result["by_size"],
                "Last layer, part of speech not used": [{"plain": result["any_pos"]}],
            }
