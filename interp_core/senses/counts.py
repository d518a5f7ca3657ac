"""Count each of a word's senses in each group of a whole corpus."""

import heapq
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING

import numpy as np

from interp_core.corpora.groups import Grouping
from interp_core.corpora.provenance import Provenance
from interp_core.corpora.query import Query
from interp_core.corpora.uses import column_value
from interp_core.foundations.arrays import Array
from interp_core.foundations.frames import frame, table_html
from interp_core.foundations.progress import Report, silent
from interp_core.foundations.use import Use
from interp_core.foundations.wording import percent
from interp_core.mathematics.correction import Estimate, corrected_shares
from interp_core.mathematics.shares import wilson_interval
from interp_core.senses.analysis import Analysis
from interp_core.senses.checking import FEWEST_CHECKED, judged_rows, table_of
from interp_core.senses.division import Division
from interp_core.senses.every_use import every_use
from interp_core.senses.model import SenseModel
from interp_core.senses.saved.answers import Answer

if TYPE_CHECKING:
    import pandas

_QUOTED = 20  # sentences of each sense in each group


@dataclass(frozen=True)
class SenseCount:
    """One sense in one group."""

    sense: str
    group: str
    count: int
    """The uses that were given this sense."""
    total: int
    """All the word's uses in the group that were given any."""
    share: float | None
    low: float | None
    high: float | None
    """The share's 95% interval. All three are None for a group with no use."""
    per_million: float
    per_million_low: float
    per_million_high: float
    words: int
    """The group's size."""
    checked: int
    """How many of a user's answers have corrected the share and the rate."""

    @property
    def share_in_words(self) -> str | None:
        """The share with its interval."""
        if self.share is None:
            return None
        return f"{percent(self.share)} ({percent(self.low or 0)} to {percent(self.high or 0)})"


@dataclass(frozen=True)
class SenseCounts:
    """A word's senses, counted in each group."""

    word: str
    rows: tuple[SenseCount, ...]
    whose_senses: str
    provenance: Provenance = field(repr=False)
    quoted: dict[tuple[str, str], list[Use]] = field(repr=False)
    """For a sense and a group, some of its uses, at random."""

    def to_dicts(self) -> list[dict[str, object]]:
        """The rows, as the command writes them."""
        return [asdict(row) | {"whose_senses": self.whose_senses} for row in self.rows]

    def to_frame(self) -> "pandas.DataFrame":
        """A row for each sense in each group."""
        return frame(map(asdict, self.rows))

    def methods(self) -> str:
        """A methods paragraph to paste into a paper."""
        checked = self.rows[0].checked
        intervals = "Intervals are Wilson's, at 95%. They leave out the model's own errors."
        if checked:
            intervals = (
                f"Shares, rates and their 95% intervals are corrected by {checked:,} random uses "
                "that were judged blind, on the assumption that the model errs alike in all groups."
            )
        return (
            f"{self.provenance.paragraph()} The senses of '{self.word}' are {self.whose_senses}. "
            f"Every use was given one of them. {intervals}"
        )

    def _repr_html_(self) -> str:
        return table_html(f"The senses of {self.word}", self.to_frame())


def _shares(counts: Array, table: Array | None) -> Sequence[Estimate | None]:
    total = int(counts.sum())
    if not total:
        return [None] * len(counts)
    if table is None:
        return [Estimate(count / total, *wilson_interval(count / total, total)) for count in counts]
    predicted = np.append(counts, 0) / total  # the last is "none of these"
    return corrected_shares(table, predicted, np.zeros(len(predicted)), total)[:-1]


def _rate(share: Estimate | None, total: int, words: int, *, is_corrected: bool) -> Estimate:
    """Give a sense's uses for each million words. A correction adds its doubt to the count's."""
    words = max(words, total, 1)
    rate = share.value * total / words if share else 0
    low, high = wilson_interval(rate, words)
    if share and is_corrected:
        low = max(0, rate - math.hypot(rate - low, (share.value - share.low) * total / words))
        high = rate + math.hypot(high - rate, (share.high - share.value) * total / words)
    return Estimate(*(round(1e6 * float(each), 2) for each in (rate, low, high)))


def _rows(
    group: str, senses: Sequence[str], counts: Array, words: int, table: Array | None
) -> Iterator[SenseCount]:
    total = int(counts.sum())
    for sense, count, share in zip(senses, counts.tolist(), _shares(counts, table), strict=True):
        rate = _rate(share, total, words, is_corrected=table is not None)
        value = low = high = None
        if share:
            value, low, high = np.round([share.value, share.low, share.high], 4).tolist()
        yield SenseCount(
            sense=sense,
            group=group,
            count=count,
            total=total,
            share=value,
            low=low,
            high=high,
            per_million=rate.value,
            per_million_low=rate.low,
            per_million_high=rate.high,
            words=words,
            checked=0 if table is None else int(table.sum()),
        )


def count_by_sense(
    model: SenseModel,
    query: Query,
    grouping: Grouping,
    divided: tuple[Analysis, Division],
    answers: Iterable[Answer],
    report: Report = silent,
) -> SenseCounts:
    """Give every use a sense, as the drawn ones teach, and count. A user's answers correct that."""
    analysis, division = divided
    cards = division.every_sense
    counts = np.zeros((len(grouping.groups), len(cards)), int)
    kept: dict[tuple[str, str], list[tuple[str, int, Use]]] = defaultdict(list)
    for number, (use, card, _) in enumerate(every_use(model, query, analysis, division, report)):
        group = grouping.number_of(use.corpus, column_value(use, grouping.by))
        if card is None or group is None:
            continue
        counts[group, card.id] += 1
        # Ids are hashes, so the uses with the highest are a random few.
        own = kept[card.label, grouping.names[group]]
        (heapq.heappush if len(own) < _QUOTED else heapq.heappushpop)(own, (use.id, number, use))

    judged = judged_rows(division, analysis.uses, list(answers))
    table = table_of(judged, len(cards)) if len(judged) >= FEWEST_CHECKED else None
    labels = [card.label for card in cards]
    rows: list[SenseCount] = []
    for name, of_group, words in zip(grouping.names, counts, query.words_in(grouping), strict=True):
        rows += _rows(name, labels, of_group, words, table)
    more = {"by": grouping.by, "groups": grouping.names}
    provenance = model.provenance(query.corpora, query.drawing, more)
    quoted = {place: [use for *_, use in sorted(own)] for place, own in kept.items()}
    return SenseCounts(query.text, tuple(rows), division.whose, provenance, quoted)
