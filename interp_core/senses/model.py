"""The one way from uses to senses. Every task gets its senses here, and from nothing below."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace

import numpy as np

from interp_core.corpora.corpus import Corpus
from interp_core.corpora.provenance import Provenance
from interp_core.corpora.query import Drawing, Query
from interp_core.encoders.models import Model
from interp_core.foundations.arrays import Array
from interp_core.foundations.assets import Asset
from interp_core.foundations.cache import code_of
from interp_core.foundations.chat import ChatModel
from interp_core.foundations.progress import Report, silent
from interp_core.foundations.storage import ID_LENGTH, digest
from interp_core.foundations.use import Use
from interp_core.labelling.catalogue import asset_on_worker, sources_on_worker
from interp_core.labelling.labeller import LabelSources
from interp_core.mathematics.linear import sigmoid
from interp_core.senses import assigning, cards, finding
from interp_core.senses.analysis import Analysis
from interp_core.senses.dictionaries.built_in import WordNetInventory
from interp_core.senses.division import Division
from interp_core.senses.encoding import Encoded, UseReader
from interp_core.senses.evidence import gather_evidence, with_glossary
from interp_core.senses.inventory import Inventory, Reference
from interp_core.senses.listing import Listing
from interp_core.senses.rule import ANY_LANGUAGE, WITH_WORDNET, load_rule
from interp_core.senses.sifting import sifted
from interp_core.text.resources import has_wordnet


@dataclass(frozen=True)
class SenseModel:
    """An encoder with all that was fitted for it. It reads no workspace, and can travel."""

    model: Model
    labels: LabelSources
    rule: Asset | None
    """How uses are compared and divided. None is the rule that needs nothing fitted."""
    exact: bool = False
    """Read whole sentences, rather than the words around each use."""
    dictionary: Reference | None = None
    """The reference dictionary, in WordNet's place."""
    chat_model: ChatModel | None = None
    """It words some cards once they are found, so it is no part of the fingerprint."""

    @property
    def reader(self) -> UseReader:
        """What turns uses into vectors."""
        return UseReader(self.model, self.labels.branch, self.exact)

    @property
    def reference(self) -> Inventory | None:
        """The inventory that glosses the cards. A model with nothing fitted gets none unasked."""
        files = self.labels.dictionary
        is_fitted = self.labels.centroids or self.labels.branch
        return self.dictionary or (WordNetInventory(files) if files and is_fitted else None)

    @property
    def fingerprint(self) -> str:
        """One hash of all its weights and settings, those in the code included."""
        code = code_of("mathematics", "encoders", "labelling", "senses")
        fitted = (self.labels.key, self.rule and self.rule.checksum)
        return digest(self.reader.key, fitted, self.dictionary and self.dictionary.key, code)

    def without_branch(self) -> "SenseModel":
        """The untouched model. The branch's rule goes with the branch."""
        return replace(self, labels=replace(self.labels, branch=None), rule=None)

    def on_worker(self) -> "SenseModel":
        """The same model, with the files of the machine that this runs on."""
        labels = sources_on_worker(self.labels)
        rule = asset_on_worker(self.rule)
        return replace(self, model=self.model.on_worker(), labels=labels, rule=rule)

    def query(self, typed: str, corpora: tuple[Corpus, ...], drawing: Drawing) -> Query:
        """Ask for a word's uses, with the forms that the dictionaries know."""
        query = Query(typed, corpora, self.labels.dictionary, drawing)
        if self.dictionary is None:
            return query
        variants = self.dictionary.variants_of(query.words[0], query.lang)
        return replace(query, variants=tuple(variants))

    def provenance(
        self, corpora: Sequence[Corpus], drawing: Drawing, more: Mapping[str, object]
    ) -> Provenance:
        """The record of a run that drew uses in this way, with `more` options of its own."""
        labels = self.labels
        assets = (labels.branch, self.rule, labels.axes, labels.centroids, labels.glosses)
        options = asdict(drawing) | {"exact": self.exact, "dictionary": bool(labels.dictionary)}
        if self.dictionary:
            options["reference dictionary"] = f"{self.dictionary.name} ({self.dictionary.key})"
        if self.chat_model:
            options["definitions drafted by"] = self.chat_model.name
        seed = options.pop("seed")
        record = Provenance.of(
            self.model, assets, corpora=corpora, options=options | dict(more), seed=seed
        )
        return replace(record, fingerprint=self.fingerprint[:ID_LENGTH])

    def embed(self, uses: Sequence[Use], report: Report = silent) -> Array:
        """Give a unit row for each use, in order."""
        return self.reader.embed(uses, uses, report)

    def same_sense(
        self, left: Sequence[Use], right: Sequence[Use], report: Report = silent
    ) -> Array:
        """Give, for each pair of uses of one word, the chance that the two share a sense."""
        first, second = np.split(self.embed([*left, *right], report), 2)
        cosines = (first * second).sum(1)
        return sigmoid(load_rule(self.rule, ANY_LANGUAGE).pair_logits(cosines))

    def analyse(self, encoded: Encoded, lang: str) -> Analysis:
        """Gather the evidence on some uses, and weigh it by the rule."""
        has_own_wordnet = has_wordnet(lang) and isinstance(self.reference, WordNetInventory)
        rule = load_rule(self.rule, WITH_WORDNET if has_own_wordnet else ANY_LANGUAGE)
        evidence = gather_evidence(encoded, lang, self.reader, self.labels)
        if self.reference:
            evidence = with_glossary(evidence, self.reference, self.reader, rule)
        return Analysis(self.fingerprint, encoded, evidence, rule, rule.rows(evidence.views()))

    def sift(self, encoded: Encoded, query: Query) -> Encoded:
        """Keep those of a query's uses that are its word."""
        return sifted(encoded, query, self.labels)

    def read(
        self, uses: Sequence[Use] | Encoded, query: Query, report: Report = silent
    ) -> Analysis:
        """Analyse those of a query's uses that are its word. They may be encoded already."""
        encoded = uses if isinstance(uses, Encoded) else self.reader.encode(uses, report)
        own = self.sift(encoded, query)
        return self.analyse(own, query.language_of(own.uses))

    def induce(self, analysis: Analysis, details: Sequence[int] = (0,)) -> list[Division]:
        """Find a word's senses at each level of detail, and write their cards."""
        return finding.find_senses(analysis, details, with_firmness=True)

    def cut(self, analysis: Analysis, detail: int) -> Array:
        """Give each use's sense at a level of detail, without the cards."""
        return finding.cut(analysis, [detail])[0]

    def nearly_found(self, analysis: Analysis) -> list[Array]:
        """Give each use's sense in the finer divisions that other evidence may yet bear out."""
        return finding.nearly_found(analysis)

    def describe(self, analysis: Analysis, assignment: Array) -> Division:
        """Write the cards of any division."""
        return cards.describe(analysis, assignment)

    def assign(self, analysis: Analysis, listing: Listing) -> Division:
        """Sort a word's uses into given senses. Those that fit none make possible new ones."""

        def together(more: Sequence[Use]) -> Analysis:
            encoded = Encoded.joined([analysis.encoded, self.reader.encode_again(more)])
            return self.analyse(encoded, analysis.evidence.lang)

        return assigning.assign(analysis, listing, together)

    def divide(
        self,
        analysis: Analysis,
        listing: Listing | None,
        detail: int = 0,
        *,
        with_firmness: bool = True,
    ) -> Division:
        """Give the senses that a task shows: the given ones, or else the model's own."""
        if listing:
            return self.assign(analysis, listing)
        return finding.find_senses(analysis, [detail], with_firmness=with_firmness)[0]
