"""Non-negative sparse coding: minimise ½‖x − a·D‖² + λ‖a‖₁ with a ≥ 0.

The solver is exact, and its cost follows the few active atoms. scikit-learn's sweeps all
3,000 atoms for each word, and SPAMS has no wheels for some systems.
"""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property

import numba
import numpy as np
from scipy import sparse

from interp_core.foundations.arrays import Array
from interp_core.foundations.progress import Progress, Report, silent
from interp_core.foundations.workers import THREADS
from interp_core.mathematics.linear import Rows, unit

_CHUNK = 2048
_MOST_ACTIVE = 256
_TOLERANCE = 1e-5
_ROUNDS = 12
_ROUND_ROWS = 20_000
_compiled = numba.njit(cache=True, nogil=True, fastmath=True)


@_compiled
def _steepest(gram: Array, gain: Array, code: Array, active: Array, slopes: Array) -> int:
    """Fill in how much each atom would lower the loss, and give the best."""
    slopes[:] = gain
    for atom in active:
        weight = code[atom]
        overlaps = gram[atom]
        for other in range(len(slopes)):
            slopes[other] -= weight * overlaps[other]
    return int(np.argmax(slopes))


@_compiled
def _factor(gram: Array, active: Array, lower: Array, known: int) -> None:
    """Extend the Cholesky factor of the active atoms' Gram matrix, from row `known` on."""
    for i in range(known, len(active)):
        for j in range(i + 1):
            rest = np.float64(gram[active[i], active[j]])
            for k in range(j):
                rest -= lower[i, k] * lower[j, k]
            lower[i, j] = rest / lower[j, j] if j < i else max(rest, 1e-9) ** 0.5


@_compiled
def _unconstrained(gain: Array, active: Array, lower: Array, trial: Array) -> None:
    """Fill `trial` with the active atoms' best weights, of any sign."""
    for i in range(len(active)):
        rest = np.float64(gain[active[i]])
        for k in range(i):
            rest -= lower[i, k] * trial[k]
        trial[i] = rest / lower[i, i]
    for i in range(len(active) - 1, -1, -1):
        for k in range(i + 1, len(active)):
            trial[i] -= lower[k, i] * trial[k]
        trial[i] /= lower[i, i]


@_compiled
def _step_towards(trial: Array, active: Array, code: Array) -> int:
    """Move the code until a weight reaches zero. Give that one's place, or -1 if none does."""
    step = 1.0
    blocker = -1
    for i in range(len(active)):
        now = code[active[i]]
        if trial[i] <= 0 and now <= step * (now - trial[i]):
            step = now / (now - trial[i] + 1e-30)
            blocker = i
    for i in range(len(active)):
        code[active[i]] += step * (trial[i] - code[active[i]])
    return blocker


@_compiled
def _solve(gram: Array, gains: Array, codes: Array) -> None:
    """Lawson and Hanson's active-set method. `gains` is x·Dᵀ − λ; `codes` starts at zero."""
    active = np.empty(_MOST_ACTIVE, np.int64)
    lower = np.empty((_MOST_ACTIVE, _MOST_ACTIVE))
    trial = np.empty(_MOST_ACTIVE)
    slopes = np.empty(len(gram), np.float32)
    for row in range(len(gains)):
        code = codes[row]
        size = factored = 0
        for _ in range(3 * _MOST_ACTIVE):
            best = _steepest(gram, gains[row], code, active[:size], slopes)
            if slopes[best] < _TOLERANCE or code[best] > 0 or size == _MOST_ACTIVE:
                break
            active[size] = best
            size += 1
            while size:
                _factor(gram, active[:size], lower, factored)
                factored = size
                _unconstrained(gains[row], active[:size], lower, trial)
                blocker = _step_towards(trial, active[:size], code)
                if blocker < 0:
                    break
                code[active[blocker]] = 0
                size -= 1
                factored = blocker
                for i in range(blocker, size):
                    active[i] = active[i + 1]


@dataclass(frozen=True)
class SparseCoder:
    """A dictionary of atoms, and the penalty that keeps their weights few."""

    centre: Array
    """(width,)"""
    atoms: Array
    """(atoms, width), each of unit length."""
    penalty: float

    @cached_property
    def _gram(self) -> Array:
        return np.asarray(self.atoms @ self.atoms.T)

    def transform(self, vectors: Array, report: Report = silent) -> Rows:
        """CSR (rows, atoms): the codes of `unit(vectors - centre)`."""
        parts = []
        with ThreadPoolExecutor(THREADS) as pool:
            for start in range(0, max(len(vectors), 1), _CHUNK):
                report(Progress("Sparse coding", start, len(vectors), "words"))
                rows = unit(vectors[start : start + _CHUNK] - self.centre).astype(np.float32)
                gains = rows @ self.atoms.T - np.float32(self.penalty)
                codes = np.zeros_like(gains)
                shares = (np.array_split(array, THREADS) for array in (gains, codes))
                list(pool.map(_solve, [self._gram] * THREADS, *shares))
                used = np.nonzero(codes > 0)
                parts.append(sparse.csr_array((codes[used], used), shape=codes.shape))
        return sparse.vstack(parts, format="csr")


def fit_coder(
    vectors: Array, n_components: int, penalty: float, report: Report = silent
) -> SparseCoder:
    """Learn the dictionary by turns: code a random batch, then refit each atom to its users."""
    random = np.random.default_rng(0)
    centre = vectors.mean(0, dtype=np.float64).astype(np.float32)

    def draw(count: int) -> Array:
        return np.asarray(vectors[random.choice(len(vectors), count, replace=count > len(vectors))])

    atoms = unit(draw(n_components) - centre)
    evidence = np.zeros(n_components)
    for done in range(_ROUNDS):
        report(Progress("Learning the dictionary", done, _ROUNDS, "rounds"))
        batch = draw(min(len(vectors), _ROUND_ROWS, max(len(vectors) // 4, n_components, 2000)))
        codes = SparseCoder(centre, atoms, penalty).transform(batch).tocsc()
        residuals = unit(batch - centre) - codes @ atoms
        evidence *= 0.5  # earlier batches steady an atom, but were coded with worse ones
        for atom in range(n_components):
            column = slice(codes.indptr[atom], codes.indptr[atom + 1])
            users = codes.indices[column]
            weights = codes.data[column]
            evidence[atom] += weights @ weights
            if len(users):
                moved = unit(atoms[atom] + weights @ residuals[users] / np.float32(evidence[atom]))
                residuals[users] -= np.outer(weights, moved - atoms[atom])
                atoms[atom] = moved
            elif evidence[atom] == 0:
                atoms[atom] = unit(draw(1)[0] - centre)
    # Atoms are stored as float16, so later steps are fitted on exactly what is stored.
    return SparseCoder(centre, atoms.astype(np.float16).astype(np.float32), penalty)
