"""Each sense's share of all of a word's uses, estimated from those that were drawn."""

from dataclasses import dataclass

import numpy as np

from interp_core.corpora.uses import Tally
from interp_core.foundations.wording import percent
from interp_core.mathematics.shares import share_with_interval
from interp_core.senses.division import Division
from interp_core.senses.inventory import ASIDE


@dataclass(frozen=True)
class Share:
    """A share with its 95% interval. A count of every use is no estimate, and has none."""

    share: float
    low: float
    high: float

    def interval(self, decimals: int = 0) -> tuple[str, str] | None:
        """The two ends in percent; None if they would read the same."""
        low = percent(self.low, decimals)
        high = percent(self.high, decimals)
        return None if low == high else (low, high)


def shares_of(division: Division, tally: Tally) -> list[Share]:
    """Estimate each sense's share. Uses that are set aside count in none."""
    copies = np.array(tally.copies) * np.not_equal(division.assignment, ASIDE)
    shares = []
    for sense in division.senses:
        is_member = np.equal(division.assignment, sense.id)
        found = share_with_interval(is_member, copies, np.array(tally.chances))
        shares.append(Share(*np.round(found, 4).tolist()))
    return shares
