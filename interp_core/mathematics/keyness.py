"""How much more often something occurs in one text than in another."""

import math


def log_likelihood(count: int, size: int, other_count: int, other_size: int) -> float:
    """Rayson and Garside (2000). Above 15.13, chance would give it once in 10,000 times."""
    rate = (count + other_count) / (size + other_size)
    cells = ((count, size), (other_count, other_size))
    return max(0.0, 2 * sum(seen * math.log(seen / (rate * n)) for seen, n in cells if seen))


def log_ratio(count: int, size: int, other_count: int, other_size: int) -> float:
    """Hardie (2014): each step of 1 is a doubling.

    A count of zero is taken as its text's share of one occurrence in both texts: a half, if they
    are of one size. A plain half would make the smaller text seem to have more of what it lacks.
    """
    lowest = 1 / (size + other_size)
    return math.log2((count / size or lowest) / (other_count / other_size or lowest))
