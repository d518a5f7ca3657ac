"""Everything that `sense-atlas fit` makes for a model from sense-tagged corpora."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from interp_core.encoders.bert_layers import branch_depth
from interp_core.encoders.vector_store import EncodingPlan
from interp_core.foundations.arrays import Array
from interp_core.foundations.assets import Asset, find_assets, save_asset
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.passages import Passage
from interp_core.foundations.progress import Report, silent
from interp_core.labelling.axes import AXES, BUILT_IN, CALIBRATED, describe_pooling, load_axes
from interp_core.labelling.gloss_space import load_gloss_space
from interp_core.labelling.labeller import BRANCH, LabelSources
from interp_core.labelling.placement import check_name, folder_for
from interp_core.research.datasets.tagged import TaggedUse
from interp_core.research.fitting.axes import fit_calibrated, fit_content_head, fit_paper_basis
from interp_core.research.fitting.branch_data import BranchData, TaggedSources, count_by_source
from interp_core.research.fitting.centroids import fit_centroid_space
from interp_core.research.fitting.glosses import GLOSS_READER, fit_gloss_space
from interp_core.research.fitting.recipe import FITTED_ON, PARTS, RUNNING_TEXT, HellingerRecipe
from interp_core.research.fitting.rule import fit_rules
from interp_core.research.fitting.training import Training
from interp_core.senses.model import SenseModel
from interp_core.senses.rule import RULE
from interp_core.tasks.scatter.sample import labelled_sample, running_text, sample_key

_EPOCHS = 2  # of a branch that learns from all the uses


@dataclass(frozen=True, kw_only=True)
class FitRequest:
    """Which parts to fit, from what, and where to save them."""

    plan: EncodingPlan
    parts: Sequence[str]
    recipe: HellingerRecipe
    documents: int | None
    """Of SemCor, for a trial. None is all of them."""
    root: Path
    rivals: Sequence[Asset]
    """What a part saved in `root` under its usual name could take the place of."""
    fitted: Sequence[Asset]
    """All that the model has already. A branch and a rule are fitted on top of other parts."""
    name: str | None
    overwrite: bool
    command: str
    tagged: TaggedSources
    """What the branch and the rule learn from."""


def _check_none_is_left_behind(request: FitRequest) -> None:
    present = {asset.name for asset in request.rivals}
    replaced = set(request.parts)
    for part, foundations in FITTED_ON.items():
        if part in present and not replaced.isdisjoint(foundations):
            replaced.add(part)
    if left_behind := [part for part in PARTS if part in replaced - set(request.parts)]:
        raise SenseAtlasError(
            f"The model's {' and '.join(left_behind)} would no longer suit what you replace. "
            f"Add {' '.join(f'--basis {part}' for part in left_behind)}, or drop --overwrite."
        )


def fit_from_semcor(request: FitRequest, report: Report = silent) -> Iterator[Asset]:
    """Fit each part, and save it as soon as it is ready. Unless asked, it replaces nothing."""
    if request.name and (len(request.parts) > 1 or request.parts[0] not in BUILT_IN):
        raise SenseAtlasError("--name names one basis. Give --examples, or a single --basis.")
    if request.overwrite and not request.name:
        _check_none_is_left_behind(request)
    fit = _Fit(request, report)
    for part in PARTS:
        if part in request.parts and part != RUNNING_TEXT:
            yield fit.save(part)
    if not fit.training.is_whole:
        return
    has_new_axes = bool(fit.saved_as_usual & set(BUILT_IN)) or bool(request.name)
    if has_new_axes:
        examples = labelled_sample(fit.training.wordnet)
        yield fit.save_sample("sample", examples, "WordNet 3.0 examples, in no fit")
    may_replace = request.overwrite or all(old.name != RUNNING_TEXT for old in request.rivals)
    if has_new_axes or (RUNNING_TEXT in request.parts and may_replace):
        text = running_text(fit.training.folder)
        yield fit.save_sample(RUNNING_TEXT, text, "SemCor 3.0, held-out documents")


class _Fit:
    """One run, in which each part finds those that were fitted before it."""

    def __init__(self, request: FitRequest, report: Report) -> None:
        self._request = request
        self._report = report
        self._own_file = None
        if request.name:
            self._own_file = check_name(request.name, request.root, overwrite=request.overwrite)
        self.training = Training(request.plan, request.documents, report)
        self._folder = folder_for(request.root, self.training.model)
        self.saved_as_usual: set[str] = set()
        self._parts = {asset.name: asset for asset in reversed(request.fitted)}
        self._info: dict[str, Any] = {
            "command": request.command,
            "training_data": self.training.description,
            **request.plan.model.whereabouts,
            **request.recipe.mark,
        }

    def save(self, part: str) -> Asset:
        name = self._name_for(part)
        path = self._folder / (self._own_file or f"{name}.json")
        savers = {
            "senses": self._save_centroids,
            "glosses": self._save_glosses,
            BRANCH: self._save_branch,
            RULE: self._save_rule,
        }
        asset = savers[part](path) if part in savers else self._save_axes(part, name, path)
        if name == part:
            self._parts[part] = asset
            self.saved_as_usual.add(part)
        return asset

    def _name_for(self, part: str) -> str:
        request = self._request
        name = request.name or part
        rivals = [old for old in request.rivals if old.name == part == name]
        # A stopped run that is started again meets its own first parts.
        others = [old for old in rivals if not self._is_own(old)]
        if request.overwrite or not others:
            return name
        return f"{name}-variant" if self.training.is_whole else f"{name}-trial"

    def _is_own(self, asset: Asset) -> bool:
        return asset.path.parent == self._folder and asset.info["command"] == self._request.command

    def _save_axes(self, part: str, name: str, path: Path) -> Asset:
        if part == "content":
            axes = fit_content_head(self.training)
        elif part == CALIBRATED:
            axes = fit_calibrated(self.training)
        else:
            axes = fit_paper_basis(self.training, part, self._request.recipe)
        axes = replace(axes, name=name, info={**self._info, **axes.info})
        return axes.save(path, "content" if part == "content" else AXES)

    def _write(self, path: Path, kind: str, arrays: dict[str, Array], own: dict[str, Any]) -> Asset:
        return save_asset(path, kind, self.training.model, arrays, self._info | own)

    def _described(self, layers: tuple[int, ...], data: dict[str, str]) -> dict[str, Any]:
        described = self.training.description | data
        return {"pooling": describe_pooling(layers), "training_data": described}

    def _save_centroids(self, path: Path) -> Asset:
        space = fit_centroid_space(self.training)
        arrays = {name: getattr(space, name) for name in ("synsets", "keys", "counts", "centroids")}
        data = {"unseen_senses": "an example or the gloss from WordNet 3.0, less the Axes sample"}
        own = self._described(space.layers, data)
        return self._write(path, "senses", vars(space.probe) | arrays, own)

    def _save_glosses(self, path: Path) -> Asset:
        space = fit_gloss_space(self.training)
        data = {"examples": "WordNet 3.0, less the Axes sample", "glosses_read_by": GLOSS_READER}
        return self._write(path, "glosses", space.arrays(), self._described(space.layers, data))

    @cached_property
    def _tagged(self) -> BranchData:
        request = self._request
        wordnet = self.training.wordnet
        return BranchData(wordnet, request.tagged, request.documents, self._report)

    def _branch_info(self, words: Sequence[Sequence[TaggedUse]]) -> dict[str, Any]:
        """What the branch and the rule record."""
        left_out = {"left_out": " ".join(sorted(self._request.tagged.left_out))}
        data = self.training.description | count_by_source(words) | left_out
        return {"training_data": data}

    def _save_branch(self, path: Path) -> Asset:
        from interp_core.research.fitting.branch_training import train_branch  # it brings torch

        glosses = self._parts.get("glosses")
        model = self._request.plan.model
        arrays = train_branch(
            self._tagged.training,
            model,
            load_gloss_space(glosses) if glosses else None,
            self.training.wordnet,
            epochs=1 if self._request.tagged.most_uses else _EPOCHS,
            report=self._report,
        )
        own = self._branch_info(self._tagged.training) | {"depth": branch_depth(model.folder)}
        return self._write(path, BRANCH, arrays, own)

    def _save_rule(self, path: Path) -> Asset:
        parts = self._parts
        branch = parts.get(BRANCH)
        labels = LabelSources(
            axes=parts.get(CALIBRATED),
            centroids=parts.get("senses"),
            content=parts.get("content"),
            dictionary=self.training.wordnet.files,
            glosses=parts.get("glosses"),
            branch=branch,
        )
        model = SenseModel(self._request.plan.model, labels, rule=None)
        own = fit_rules(model, self._tagged.held_out, self._report)
        own |= self._branch_info(self._tagged.held_out) | {"branch": branch and branch.checksum}
        return self._write(path, RULE, {}, own)

    def save_sample(self, name: str, sample: list[Passage], title: str) -> Asset:
        """Keep a sample's coordinates in all axes, so that the Axes page opens without a model."""
        store = self.training.plan.in_float32().encode("the Axes sample", sample, self._report)
        beside = (each for each in find_assets(self._folder.parent) if each.kind == AXES)
        arrays = {}
        for axes in (load_axes(each) for each in beside if each.path.parent == self._folder):
            coordinates = axes.transform(store.pooled(axes.layers))
            arrays[sample_key(sample, axes)] = coordinates.astype(np.float16)
        info = {"command": self._request.command, "words": title, "keys": list(arrays)}
        return save_asset(
            self._folder / f"{name}.json", "sample", self.training.model, arrays, info
        )
