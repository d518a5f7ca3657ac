"""All that the senses of any uses depend on, besides the uses themselves."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace

from interp_core.corpora.corpus import Corpus
from interp_core.corpora.provenance import Provenance
from interp_core.corpora.query import Drawing
from interp_core.encoders.models import Model
from interp_core.foundations.assets import Asset
from interp_core.foundations.storage import digest
from interp_core.labelling.catalogue import asset_on_worker, sources_on_worker
from interp_core.labelling.labeller import LabelSources

RULE = "rule"
"""The kind of the asset that says how uses are compared and divided."""


@dataclass(frozen=True)
class SenseRequest:
    """A model with what was fitted for it. Small enough to travel to a worker."""

    model: Model
    labels: LabelSources
    rule: Asset | None
    """How uses are compared and divided. None is the rule that needs nothing fitted."""
    exact: bool = False
    """Read whole sentences, rather than the words around each use."""

    @property
    def branch(self) -> Asset | None:
        """The model's sense branch, if it has one."""
        return self.labels.branch

    def without_branch(self) -> "SenseRequest":
        """The same request for the untouched model. The branch's rule goes with the branch."""
        return replace(self, labels=replace(self.labels, branch=None), rule=None)

    @property
    def vectors_key(self) -> str:
        """A key for all that decides a use's vectors."""
        return digest("vectors-5", self.model.key, self.exact, self.branch and self.branch.checksum)

    @property
    def key(self) -> str:
        """A key for all that decides the senses and their cards."""
        return digest("senses-12", self.vectors_key, self.labels.key, self.rule and self.rule.info)

    def provenance(
        self, corpora: Sequence[Corpus], drawing: Drawing, more: Mapping[str, object]
    ) -> Provenance:
        """The record of a run that drew uses in this way, with `more` options of its own."""
        labels = self.labels
        assets = (self.branch, self.rule, labels.axes, labels.centroids, labels.glosses)
        options = asdict(drawing) | {"exact": self.exact, "dictionary": bool(labels.dictionary)}
        seed = options.pop("seed")
        return Provenance.of(
            self.model, assets, corpora=corpora, options=options | dict(more), seed=seed
        )

    def on_worker(self) -> "SenseRequest":
        """The same request, with the files of the machine that this runs on."""
        return SenseRequest(
            self.model.on_worker(),
            sources_on_worker(self.labels),
            asset_on_worker(self.rule),
            self.exact,
        )
