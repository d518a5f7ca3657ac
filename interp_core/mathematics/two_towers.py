"""Train two small networks so that a use lands near its gloss and far from the rivals."""

from dataclasses import dataclass

import numpy as np

from interp_core.foundations.arrays import Array
from interp_core.foundations.progress import Progress, Report, silent
from interp_core.mathematics.linear import gelu, unit

COMPONENTS = 64  # bytes that are shipped for each synset
HIDDEN = 768
# These two did best on held-out documents.
EPOCHS = 5
DROPOUT = 0.15
_BATCH = 512  # large, since the other rows' glosses are rivals too
_RATE = 2e-3
_DECAY = 0.05
_SHARPNESS = 12.0  # turns a cosine into a logit
_STRANGERS_WEIGHT = 0.5


@dataclass(frozen=True)
class Tower:
    """Standardised rows through one hidden layer, with a straight path beside it, to unit rows."""

    centre: Array
    scale: Array
    hidden: Array
    shift: Array
    output: Array
    """(hidden + width, components)"""

    def transform(self, rows: Array) -> Array:
        """Map (rows, width) to (rows, components) of unit length."""
        rows = (rows - self.centre) / self.scale
        return unit(np.hstack([gelu(rows @ self.hidden + self.shift), rows]) @ self.output)


def fit_towers(
    uses: Array, glosses: Array, rivals: Array, offsets: Array, report: Report = silent
) -> tuple[Tower, Tower]:
    """Train a tower for uses and one for glosses.

    `rivals` is (uses, candidates): rows of `glosses`, the right one first, -1 for none.

    `offsets` are added to the candidates' logits, so the towers learn what counts cannot tell.
    The other uses' glosses are rivals too, which is what carries over to unseen senses.
    """
    import torch
    from torch import nn

    torch.manual_seed(0)
    moments = [(rows[::5].mean(0), rows[::5].std(0) + 1e-2) for rows in (uses, glosses)]
    inputs = [
        torch.from_numpy(((rows - mean) / spread).astype("f4", copy=False))
        for rows, (mean, spread) in zip((uses, glosses), moments, strict=True)
    ]
    sizes = zip(inputs, (HIDDEN, HIDDEN // 2), strict=True)
    layers = [
        (nn.Linear(x.shape[1], n), nn.Linear(n + x.shape[1], COMPONENTS, False)) for x, n in sizes
    ]

    def dropped(rows: torch.Tensor) -> torch.Tensor:
        return rows * (torch.rand(rows.shape) > DROPOUT) / (1 - DROPOUT)

    def through(side: int, rows: torch.Tensor) -> torch.Tensor:
        x = dropped(inputs[side][rows])
        hidden = dropped(nn.functional.gelu(layers[side][0](x), approximate="tanh"))
        return nn.functional.normalize(layers[side][1](torch.cat([hidden, x], 1)))

    weights = [p for tower in layers for layer in tower for p in layer.parameters()]
    optimiser = torch.optim.AdamW(weights, _RATE, weight_decay=_DECAY)
    batches = [b for _ in range(EPOCHS) for b in torch.randperm(len(uses)).split(_BATCH)]
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, _RATE, len(batches) + 20, pct_start=0.1
    )
    candidates = torch.from_numpy(rivals)
    known = torch.from_numpy(offsets.astype("f4"))
    for step, batch in enumerate(batches):
        report(Progress("Training the gloss map", step, len(batches), "steps"))
        used, places = candidates[batch].clamp(min=0).unique(return_inverse=True)
        logits = _SHARPNESS * through(0, batch) @ through(1, used).T
        own = (logits.gather(1, places) + known[batch]).masked_fill(candidates[batch] < 0, -1e4)
        loss = -own.log_softmax(1)[:, 0].mean()
        loss = loss + _STRANGERS_WEIGHT * nn.functional.cross_entropy(logits, places[:, 0])
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()

    def as_tower(side: int) -> Tower:
        hidden, output = layers[side]
        learned = (hidden.weight.T, hidden.bias, output.weight.T)
        return Tower(*moments[side], *(each.detach().numpy() for each in learned))

    return as_tower(0), as_tower(1)
