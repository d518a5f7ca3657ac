"""How far senses can be trusted, from a user's blind judgements of a random sample of the uses."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from interp_core.corpora.uses import Tally
from interp_core.foundations.arrays import Array
from interp_core.foundations.use import Use
from interp_core.mathematics.correction import Estimate, agreement_of, corrected_shares, kappa_of
from interp_core.senses.division import Division
from interp_core.senses.inventory import ASIDE, MODEL
from interp_core.senses.saved.answers import Answer

FEWEST_CHECKED = 10  # with fewer, the intervals span nearly everything
MOST_CHECKED = 300
NO_SENSE = "none of these"
_KNOWN_BY = 40  # of a sense's uses
_HEIRS_SHARE = 0.3  # of them, in each of two senses, shows that it was split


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


def _known_by(division: Division, uses: Sequence[Use], sense: int) -> tuple[str, ...]:
    rows = division.rows_of(sense)[:_KNOWN_BY] if sense != ASIDE else []
    return tuple(uses[row].id for row in rows)


def answer_on(division: Division, uses: Sequence[Use], row: int, sense: int) -> Answer:
    """Record that the user gave a row one of the senses, or `ASIDE`."""
    predicted = _known_by(division, uses, division.assignment[row])
    return Answer(uses[row].id, _known_by(division, uses, sense), predicted)


def _heir(ids: Sequence[str], sense_of: Mapping[str, int]) -> int | None:
    """Find the sense that some uses have now. None if they are not here, or have been split."""
    if not ids:
        return ASIDE
    senses = Counter(sense_of[id] for id in ids if sense_of.get(id, ASIDE) != ASIDE)
    heirs = [sense for sense, count in senses.items() if count > _HEIRS_SHARE * senses.total()]
    return heirs[0] if len(heirs) == 1 else None


def judged_rows(
    division: Division, uses: Sequence[Use], answers: Sequence[Answer]
) -> dict[int, tuple[int, int]]:
    """Give the predicted and the judged sense of each row whose answer still has a meaning."""
    sense_of = {use.id: sense for use, sense in zip(uses, division.assignment, strict=True)}
    by_use = {answer.use: answer for answer in answers}
    judged = {}
    for row, use in enumerate(uses):
        if answer := by_use.get(use.id):
            # To mend a use after judging it does not make the model right about it.
            is_predicted = division.decided_by[row] == MODEL
            predicted = sense_of[use.id] if is_predicted else _heir(answer.predicted, sense_of)
            given = _heir(answer.judged, sense_of)
            if predicted is not None and given is not None:
                judged[row] = (predicted, given)
    return judged


def sample_to_check(division: Division, uses: Sequence[Use], tally: Tally) -> list[int]:
    """Put the undecided rows in a random order. A use that stands for more comes sooner."""
    evenly_spread = np.array([(int(use.id, 16) + 1) / 16 ** len(use.id) for use in uses])
    waits = -np.log(evenly_spread) / tally.weights
    order = [row for row in np.argsort(waits).tolist() if division.decided_by[row] == MODEL]
    return order[:MOST_CHECKED]


def table_of(judged: Mapping[int, tuple[int, int]], n_senses: int) -> Array:
    """Count the (predicted, judged) pairs. `ASIDE` is the last of each."""
    table = np.zeros((n_senses + 1, n_senses + 1))
    np.add.at(table, tuple(np.array(list(judged.values())).T), 1)
    return table


def check_answers(division: Division, tally: Tally, judged: Mapping[int, tuple[int, int]]) -> Check:
    """Set the answers about some rows against the senses that were predicted for them."""
    n_labels = len(division.senses) + 1
    labels = np.array(division.assignment) % n_labels  # so that `ASIDE` is the last
    predicted, answers = np.array(list(judged.values())).T % n_labels
    table = table_of(judged, len(division.senses))

    weights = np.array(tally.weights, float)
    is_decided = np.isin(np.arange(len(labels)), division.decided)
    # The user has seen only the very uses that they decided, and not those that these stand for.
    known = np.bincount(labels, is_decided, n_labels) / weights.sum()
    shares = np.bincount(labels, weights, n_labels) / weights.sum()
    worth = weights.sum() ** 2 / np.square(weights).sum()
    return Check(
        labels=[*(sense.label for sense in division.senses), NO_SENSE],
        rows=list(judged),
        predicted=predicted.tolist(),
        answers=answers.tolist(),
        agreement=agreement_of(table),
        kappa=kappa_of(table),
        shares=shares.tolist(),
        corrected=corrected_shares(table, np.maximum(shares - known, 0), known, worth),
    )
