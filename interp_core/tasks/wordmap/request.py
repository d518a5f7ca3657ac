"""What to map, and how to draw it."""

from dataclasses import asdict, dataclass, field
from typing import Literal

from interp_core.corpora.provenance import Provenance
from interp_core.corpora.query import Query
from interp_core.mathematics.projection import Projection
from interp_core.senses.model import SenseModel

Space = Literal["layers", "probe", "branch"]
"""What is pictured: the model's layers; their shadows in the probe's subspace; or the layers, and
after them the sense branch's own space."""


@dataclass(frozen=True)
class MapRequest:
    """The uses to draw, the model that reads them, and the way to picture them."""

    query: Query
    senses: SenseModel
    space: Space = "layers"
    projection: Projection = field(default_factory=Projection)

    @property
    def vectors_key(self) -> str:
        """A key for all that decides the uses and their vectors."""
        return self.query.cache_key(self.senses.reader.key)

    @property
    def key(self) -> str:
        """A key for all that decides the map."""
        return self.query.cache_key("map", self.senses.fingerprint, self.space, self.projection)

    def provenance(self) -> Provenance:
        """The record of how the map is made."""
        pictured = {"space": self.space, **asdict(self.projection)}
        return self.senses.provenance(self.query.corpora, self.query.drawing, pictured)
