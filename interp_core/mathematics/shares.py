"""How sure a share is that was counted in a sample."""

import math

from interp_core.foundations.arrays import Array

_Z = 1.96  # standard deviations that hold 95%


def share_with_interval(
    is_member: Array, copies: Array, chances: Array
) -> tuple[float, float, float]:
    """A share of the whole, from a sample drawn with unequal `chances`, and its 95% interval.

    The interval is Wilson's, at the sample's effective size. It is 0 wide for the whole.
    """
    weights = copies / chances
    share = float(weights @ is_member / weights.sum())
    doubt = float(weights**2 @ (1 - chances) / weights.sum() ** 2)
    return share, *wilson_interval(share, 1 / doubt if doubt else math.inf)


def wilson_interval(share: float, size: float) -> tuple[float, float]:
    """Give the 95% interval of a share of so many random items."""
    spread = _Z**2 / size
    centre = (share + spread / 2) / (1 + spread)
    half = (spread * share * (1 - share) + spread**2 / 4) ** 0.5 / (1 + spread)
    return max(0.0, min(share, centre - half)), min(1.0, max(share, centre + half))
