"""What to map, and how to draw it."""

from dataclasses import asdict, dataclass, field, replace
from typing import Literal

from interp_core.corpora.provenance import Provenance
from interp_core.corpora.query import Query
from interp_core.mathematics.projection import Projection
from interp_core.senses.request import SenseRequest

Space = Literal["layers", "probe", "branch"]
"""What is pictured: the model's layers; their shadows in the probe's subspace; or the layers, and
after them the sense branch's own space."""


@dataclass(frozen=True)
class MapRequest:
    """The uses to draw, the model that reads them, and the way to picture them."""

    query: Query
    senses: SenseRequest
    space: Space = "layers"
    projection: Projection = field(default_factory=Projection)

    @property
    def vectors_key(self) -> str:
        """A key for all that decides the uses and their vectors."""
        return self.query.cache_key(self.senses.vectors_key)

    @property
    def key(self) -> str:
        """A key for all that decides the map."""
        return self.query.cache_key("map-7", self.senses.key, self.space, self.projection)

    def provenance(self) -> Provenance:
        """The record of how the map is made."""
        pictured = {"space": self.space, **asdict(self.projection)}
        return self.senses.provenance(self.query.corpora, self.query.drawing, pictured)

    def on_worker(self) -> "MapRequest":
        """The same request, with the model of the machine that this runs on."""
        return replace(self, senses=self.senses.on_worker())
