"""How well each of WordNet's glosses fits a word in its context."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from interp_core.foundations.arrays import Array
from interp_core.foundations.assets import Asset
from interp_core.mathematics.linear import unit
from interp_core.mathematics.two_towers import Tower
from interp_core.wordnet.dictionary import WordNetSense


@dataclass(frozen=True, eq=False)
class GlossSpace:
    """A direction for each synset's gloss, and a tower that puts a use among them."""

    layers: tuple[int, ...]
    tower: Tower
    synsets: Array
    """In order. Only a trial fit lacks any."""
    glosses: Array
    """(synsets, components), int8: only the direction matters."""

    def directions(self, senses: Sequence[WordNetSense]) -> Array:
        """The (senses, components) unit vectors of their glosses; zero for an unknown one."""
        wanted = np.array([sense.synset for sense in senses], np.int32)
        rows = np.searchsorted(self.synsets, wanted).clip(max=len(self.synsets) - 1)
        is_known = self.synsets[rows] == wanted
        return np.asarray(unit(self.glosses[rows].astype("f4")) * is_known[:, None])

    def arrays(self) -> dict[str, Array]:
        """All that is stored of it."""
        halves = {name: array.astype("f2") for name, array in vars(self.tower).items()}
        return halves | {"synsets": self.synsets, "glosses": self.glosses}


@lru_cache(maxsize=4)
def load_gloss_space(asset: Asset) -> GlossSpace:
    """Read the gloss space from its asset."""
    arrays = asset.arrays()
    synsets = arrays.pop("synsets")
    glosses = arrays.pop("glosses")
    tower = Tower(**{name: array.astype("f4") for name, array in arrays.items()})
    return GlossSpace(tuple(asset.info["pooling"]["mean_of_layers"]), tower, synsets, glosses)
