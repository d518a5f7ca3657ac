"""Find the sentences that are nearly the same, such as a formula that a newspaper repeats."""

from collections.abc import Sequence

import numpy as np
import regex

from interp_core.foundations.arrays import Array
from interp_core.text.segmentation import UNSPACED

_WORD = regex.compile(rf"[{UNSPACED}]{{1,2}}|[\p{{L}}\p{{M}}]+")  # numbers make no difference
_BLOCK = 2000  # sentences that are set against all at once


def near_copies(texts: Sequence[str], least_shared: float) -> Array:
    """Give each text the place of the first of its near copies, which may be itself.

    Two texts are near copies if `least_shared` of all their words are in both.
    """
    from scipy.sparse import csr_array, vstack
    from scipy.sparse.csgraph import connected_components

    numbers: dict[str, int] = {}
    words = [set(_WORD.findall(text.casefold())) or {text} for text in texts]
    columns = [numbers.setdefault(word, len(numbers)) for own in words for word in own]
    sizes = np.array([len(own) for own in words])
    has_word = csr_array((np.ones(len(columns), "f4"), columns, np.append(0, sizes.cumsum())))
    links = []
    for start in range(0, len(texts), _BLOCK):
        shared = (has_word[start : start + _BLOCK] @ has_word.T).tocoo()
        either = sizes[start + shared.row] + sizes[shared.col] - shared.data
        shared.data = shared.data >= least_shared * either
        shared.eliminate_zeros()
        links.append(shared)
    _, groups = connected_components(vstack(links), directed=False)
    _, firsts = np.unique(groups, return_index=True)
    return np.asarray(firsts[groups])
