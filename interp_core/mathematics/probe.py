"""The semantic probe of Coenen et al. (2019): a linear map that pulls senses apart."""

from collections import defaultdict

import numpy as np
import torch
from torch.nn.functional import cosine_similarity

from interp_core.foundations.arrays import Array

_BATCH = 384


def random_probe(width: int, n_components: int) -> Array:
    """A random (width, n_components) map: the control, and where training starts."""
    normal = np.random.default_rng(0).standard_normal((width, n_components))
    return np.asarray(normal / np.sqrt(width), np.float32)


def sample_triples(words: Array, senses: Array, count: int) -> Array:
    """(count, 3) rows: a use, another of the same sense, and another sense of the same word."""
    uses: dict[int, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for row, (word, sense) in enumerate(zip(words.tolist(), senses.tolist(), strict=True)):
        if sense >= 0:
            uses[word][sense].append(row)
    groups = [
        (rows, [other for other in by_sense.values() if other is not rows])
        for by_sense in uses.values()
        for rows in by_sense.values()
        if len(by_sense) > 1 and len(rows) > 1
    ]
    # The square root keeps a few very common verbs from being the whole lesson.
    weights = np.sqrt([len(rows) for rows, _ in groups])
    random = np.random.default_rng(0)
    picks = random.choice(len(groups), count, p=weights / weights.sum())
    triples = []
    for pick, (a, b, c, d) in zip(
        picks, random.integers(1 << 30, size=(count, 4)).tolist(), strict=True
    ):
        rows, others = groups[pick]
        other = others[c % len(others)]
        partner = a % len(rows) + 1 + b % (len(rows) - 1)
        triples.append((rows[a % len(rows)], rows[partner % len(rows)], other[d % len(other)]))
    return np.array(triples)


def fit_probe(vectors: Array, triples: Array, start: Array, margin: float = 0.1) -> Array:
    """Minimise different-sense cosine minus same-sense cosine, from the matrix `start`.

    Each cosine is clamped at `margin` beyond its starting mean. Unclamped, the probe keeps
    pushing the pairs that are easy already and throws the rest of the space away.
    """
    data = torch.from_numpy(vectors)
    probe = torch.tensor(start, requires_grad=True)

    def cosines(batch: Array) -> tuple[torch.Tensor, torch.Tensor]:
        anchor, same, different = data[torch.from_numpy(batch.T)] @ probe
        return cosine_similarity(anchor, same), cosine_similarity(anchor, different)

    with torch.no_grad():
        same_start, different_start = (float(term.mean()) for term in cosines(triples[:4096]))
    batches = np.array_split(triples, max(1, len(triples) // _BATCH))
    optimiser = torch.optim.Adam([probe], lr=0.05 * float(start.std()))
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0.01, len(batches))
    for batch in batches:
        same, different = cosines(batch)
        loss = different.clamp(min=different_start - margin) - same.clamp(max=same_start + margin)
        optimiser.zero_grad()
        torch.autograd.backward(loss.mean())
        optimiser.step()
        schedule.step()
    return np.asarray(probe.detach().numpy())
