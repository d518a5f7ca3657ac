"""Choose axes and a model that it fits, and annotate with them."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import streamlit as st

from interp_core.encoders.models import MULTILINGUAL_MODEL
from interp_core.foundations import limits
from interp_core.foundations.assets import Asset
from interp_core.foundations.passages import Passage
from interp_core.foundations.storage import digest
from interp_core.frontends.ui import needs, waiting
from interp_core.frontends.ui.address import Address
from interp_core.frontends.ui.server import is_shared, workspace
from interp_core.labelling.annotation import Annotation
from interp_core.labelling.annotator import AnnotationRequest, Annotator, annotator_for
from interp_core.labelling.axes import AXES, BUILT_IN
from interp_core.labelling.catalogue import Catalogue
from interp_core.wordnet.dictionary import find_wordnet

_QUEUED_ABOVE_CHARACTERS = 2000


@dataclass(frozen=True)
class ChosenAxes:
    """Axes, and the name of a model that they fit."""

    model: str
    asset: Asset
    catalogue: Catalogue

    def with_axes(self, name: str) -> "ChosenAxes":
        """Other axes for the same model."""
        return replace(self, asset=self.catalogue.axes(name, self.asset.model))

    def request(self, *, dictionary: bool = True) -> AnnotationRequest:
        """Make the request to annotate with.

        Until the dictionary has arrived, annotation does without it.
        """
        model = needs.require_model(self.model)
        wordnet = find_wordnet() if dictionary else None
        labels = self.catalogue.sources(
            model.id, self.catalogue.axes(self.asset.name, model.id), wordnet
        )
        return AnnotationRequest(model, labels)

    def annotator(self, *, dictionary: bool = True) -> Annotator:
        """Load what `request` names."""
        return annotator_for(self.request(dictionary=dictionary))


def choose_axes(address: Address[Any]) -> ChosenAxes:
    """Show the lists of axes and of models. Only pairs that fit each other are offered."""
    catalogue = Catalogue(workspace())
    names = dict.fromkeys([*BUILT_IN, *(asset.name for asset in catalogue.of_kind(AXES))])
    name = address.select("Axes", "basis", list(names))
    fitted = list(reversed(catalogue.all_named(name)))
    usable = {}
    for model in needs.available_models():
        for asset in fitted:
            if asset.model.name in (model, Path(model).name):
                usable[model] = asset
    if not is_shared():
        usable |= {a.info["model_folder"]: a for a in fitted if "model_folder" in a.info}
    if not usable:
        address.notify("These axes were fitted for a model that is not installed. Choose others.")
        st.stop()
    model = address.select(
        "Model", "encoder", sorted(usable, key=lambda m: m != MULTILINGUAL_MODEL)
    )
    return ChosenAxes(model, usable[model], catalogue)


def annotate(slot: str, annotator: Annotator, passage: Passage) -> Annotation | None:
    """Annotate a passage. A short one is read at once; a long one queues, and is None meanwhile."""
    remedy = "Shorten the text; or add it on the Corpora page, and label it on the Profile page."
    limits.check_limit("characters or more", len(passage.text), limits.MAX_PAGE_CHARACTERS, remedy)
    key = digest("annotate", annotator.request.key, passage.text, passage.lang)
    if (
        waiting.current_job(slot, key)
        or annotator.unread_characters(passage) > _QUEUED_ABOVE_CHARACTERS
    ):
        job = waiting.job_for(slot, key, lambda own: annotator.annotate([passage], own.report)[0])
        result: Annotation | None = waiting.outcome(slot, job)
        return result
    waiting.forget(slot)
    with st.spinner("Loading the model…"):
        return annotator.annotate([passage])[0]
