"""How far senses can be trusted, from a user's blind judgements of a random sample of the uses."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from interp_core.corpora.uses import Tally
from interp_core.foundations.use import Use
from interp_core.mathematics.correction import Estimate, agreement_of, corrected_shares, kappa_of
from interp_core.senses.division import Division

FEWEST_CHECKED = 10  # with fewer, the intervals span nearly everything
MOST_CHECKED = 300
NO_SENSE = "none of these"


@dataclass(frozen=True, kw_only=True)
class Check:
    """What a user's answers say. The last of `labels` is `NO_SENSE`."""

    labels: list[str]
    rows: Sequence[int]
    """The uses that were judged."""
    predicted: list[int]
    answers: list[int]
    agreement: Estimate
    kappa: Estimate | None
    """None where the user and the model both chose one sense throughout."""
    shares: list[float]
    corrected: list[Estimate]

    def share_rows(self) -> list[dict[str, object]]:
        """A row for each sense, with its share before and after the correction."""
        overall = {"uses checked": len(self.rows), "agreement": self.agreement.value}
        if self.kappa:
            kappa = self.kappa
            overall |= {"kappa": kappa.value, "kappa low": kappa.low, "kappa high": kappa.high}
        rows = []
        for label, share, fixed in zip(self.labels, self.shares, self.corrected, strict=True):
            own = {"corrected share": fixed.value, "low": fixed.low, "high": fixed.high}
            rows.append({"sense": label, "share": round(share, 4), **own, **overall})
        return rows

    def use_rows(self, uses: Sequence[Use]) -> list[dict[str, object]]:
        """A row for each judged use, with both answers."""
        return [
            uses[row].to_row({"predicted": self.labels[guess], "judged": self.labels[answer]})
            for row, guess, answer in zip(self.rows, self.predicted, self.answers, strict=True)
        ]


def sample_to_check(division: Division, tally: Tally) -> list[int]:
    """Put the undecided rows in a random order. A use that stands for more comes sooner."""
    waits = np.random.default_rng(0).exponential(size=len(tally.weights)) / tally.weights
    decided = set(division.decided)
    order = [row for row in np.argsort(waits).tolist() if row not in decided]
    return order[:MOST_CHECKED]


def check_answers(
    division: Division, tally: Tally, order: Sequence[int], answers: Sequence[int]
) -> Check:
    """Set the answers about the first rows of `order` against the senses that they have."""
    n_labels = len(division.senses) + 1
    labels = np.array(division.assignment) % n_labels  # so that `ASIDE` is the last
    rows = order[: len(answers)]
    judged = np.array(answers) % n_labels
    table = np.zeros((n_labels, n_labels))
    np.add.at(table, (labels[rows], judged), 1)

    weights = np.array(tally.weights, float)
    is_decided = np.isin(np.arange(len(labels)), division.decided)
    # The user has seen only the very uses that they decided, and not those that these stand for.
    known = np.bincount(labels, is_decided, n_labels) / weights.sum()
    shares = np.bincount(labels, weights, n_labels) / weights.sum()
    worth = weights.sum() ** 2 / np.square(weights).sum()
    return Check(
        labels=[*(sense.label for sense in division.senses), NO_SENSE],
        rows=rows,
        predicted=labels[rows].tolist(),
        answers=judged.tolist(),
        agreement=agreement_of(table),
        kappa=kappa_of(table),
        shares=shares.tolist(),
        corrected=corrected_shares(table, np.maximum(shares - known, 0), known, worth),
    )
