"""The third step: the evidence and the rule give the rows in which uses are compared."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from interp_core.foundations.arrays import Array
from interp_core.foundations.use import Use
from interp_core.labelling.axes import pool
from interp_core.mathematics.clustering import small_groups
from interp_core.mathematics.linear import unit
from interp_core.senses.division import OTHER_USES
from interp_core.senses.encoding import MEANING_LAYERS, Encoded
from interp_core.senses.evidence import Evidence, gather_evidence
from interp_core.senses.request import SenseRequest
from interp_core.senses.rule import ANY_LANGUAGE, Rule, load_rule, variant_for, views_of


@dataclass(frozen=True, eq=False)
class Analysis:
    """A word's uses, ready to be divided by the model or by the user."""

    request: SenseRequest
    encoded: Encoded
    evidence: Evidence
    rule: Rule
    rows: Array
    """(uses, width): a dot product is the likeness of two uses."""

    @property
    def uses(self) -> tuple[Use, ...]:
        """In the order of the rows."""
        return self.encoded.uses

    @cached_property
    def ids(self) -> list[str]:
        """What each use is known by in saved senses."""
        return [use.id for use in self.uses]

    @property
    def rows_for_change(self) -> Array:
        """Unit rows without the dictionary, which knows no sense that is newer than itself."""
        return self.evidence.meanings

    @cached_property
    def rows_for_examples(self) -> Array:
        """Unit rows with the bare model's layers too: a user may divide what no dictionary does."""
        layers = pool(self.encoded.vectors, MEANING_LAYERS)
        views = views_of(self.evidence, ANY_LANGUAGE).values()
        return unit(np.hstack([*views, unit(layers - layers.mean(0))]))

    @cached_property
    def pattern_names(self) -> list[str]:
        """For each use, the collocate that names the small group of uses most like it."""
        groups = small_groups(self.rows_for_examples) if len(self.uses) > 1 else np.zeros(1, int)
        names = [
            self.evidence.collocates.pattern_name(np.flatnonzero(groups == group).tolist())
            for group in range(groups.max() + 1)
        ]
        return [names[group] or OTHER_USES for group in groups]


def analyse(request: SenseRequest, encoded: Encoded, lang: str) -> Analysis:
    """Gather the evidence on some uses, and weigh it by the model's rule."""
    evidence = gather_evidence(request, encoded, lang)
    variant = variant_for(evidence)
    rule = load_rule(request.rule, variant).for_language(lang)
    return Analysis(request, encoded, evidence, rule, rule.rows(views_of(evidence, variant)))
