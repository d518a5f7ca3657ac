"""All fitted assets that a workspace can see, read from disk once for each request."""

from pathlib import Path

from interp_core.foundations import paths
from interp_core.foundations.assets import Asset, find_assets, open_asset
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.model_id import ModelId
from interp_core.foundations.workspace import Workspace, same_name
from interp_core.labelling.axes import AXES
from interp_core.labelling.labeller import BRANCH, LabelSources
from interp_core.wordnet.dictionary import WordNet, fetch_wordnet


class Catalogue:
    """The assets in view.

    The user's own come first, so that they take the place of shipped ones of the same name.
    """

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.assets = list(find_assets(*workspace.readable("bases"), paths.assets_dir()))

    def of_kind(self, kind: str, model: ModelId | None = None) -> list[Asset]:
        """The assets of one kind, for one model or for any."""
        return [a for a in self.assets if a.kind == kind and (not model or a.model.matches(model))]

    def find(self, kind: str, model: ModelId, name: str = "") -> Asset | None:
        """The asset of this kind and name for a model. Its usual name is its kind."""
        return next((a for a in self.of_kind(kind, model) if a.name == (name or kind)), None)

    def all_named(self, name: str) -> list[Asset]:
        """The axes with this name, for any model. Except for a visitor, a path will do too."""
        every = self.of_kind(AXES)
        if name.endswith(".json") and not self._workspace.is_visitor and Path(name).is_file():
            named = [asset for asset in [open_asset(Path(name))] if asset.kind == AXES]
        else:
            named = [asset for asset in every if same_name(asset.name, name)]
        if not named:
            known = ", ".join(dict.fromkeys(asset.name for asset in every))
            raise SenseAtlasError(f"There is no basis called '{name}'. Choose from: {known}.")
        return named

    def axes(self, name: str, model: ModelId) -> Asset:
        """The axes with this name for a model, or an error that says which model they are for."""
        named = self.all_named(name)
        if found := next((asset for asset in named if asset.model.matches(model)), None):
            return found
        fitted_for = " and ".join(sorted({asset.model.name for asset in named}))
        raise SenseAtlasError(
            f"The basis '{name}' was fitted for {fitted_for}, and its axes mean nothing for the "
            f"weights of {model.name}. Use a model that it was fitted for, or fit one for this "
            f"model: `sense-atlas fit --model {model.name}`."
        )

    def sources(self, model: ModelId, axes: Asset | None, wordnet: WordNet | None) -> LabelSources:
        """Gather all that a model's labels depend on."""
        return LabelSources(
            axes=axes,
            centroids=self.find("senses", model),
            content=self.find("content", model),
            dictionary=wordnet.files if wordnet else None,
            glosses=self.find("glosses", model),
            branch=self.find(BRANCH, model),
        )


def asset_on_worker(asset: Asset | None) -> Asset | None:
    """The same asset on another machine of a cluster, where it may lie elsewhere."""
    if asset is None:
        return None
    return next(
        (each for each in Catalogue(Workspace.local()).assets if each.info == asset.info), asset
    )


def sources_on_worker(sources: LabelSources) -> LabelSources:
    """The same sources on another machine of a cluster."""
    return LabelSources(
        axes=asset_on_worker(sources.axes),
        centroids=asset_on_worker(sources.centroids),
        content=asset_on_worker(sources.content),
        dictionary=fetch_wordnet().files if sources.dictionary else None,
        glosses=asset_on_worker(sources.glosses),
        branch=asset_on_worker(sources.branch),
    )
