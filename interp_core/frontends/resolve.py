"""Turn names into things, once. What lies below gets a frozen request, and looks nothing up."""

import contextlib
import logging
import os
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import get_args

from interp_core.corpora.corpus import Corpus, languages_of
from interp_core.corpora.query import Drawing, split_query
from interp_core.encoders import models
from interp_core.encoders.runtimes import AUTO, fastest
from interp_core.foundations.assets import Asset
from interp_core.foundations.choices import Care, load_choices
from interp_core.foundations.errors import DownloadError, SenseAtlasError
from interp_core.foundations.paths import typed_path
from interp_core.foundations.progress import Report, silent
from interp_core.foundations.workspace import Workspace
from interp_core.labelling.annotator import AnnotationRequest
from interp_core.labelling.axes import AXES, BUILT_IN, CALIBRATED
from interp_core.labelling.catalogue import Catalogue
from interp_core.labelling.labeller import BRANCH, LabelSources
from interp_core.senses.model import SenseModel
from interp_core.senses.references.library import NONE, for_one_run, reference_of
from interp_core.senses.references.wiktionary import NAME, WIKTIONARY
from interp_core.senses.rule import RULE
from interp_core.tasks.wordmap.request import MapRequest
from interp_core.text.matching import Matcher
from interp_core.text.resources import has_starter
from interp_core.text.spelling import usual_form
from interp_core.wordnet.dictionary import fetch_wordnet, find_wordnet
from interp_core.wordnet.forms import forms_of

RUNTIME_VARIABLE = "SENSE_ATLAS_RUNTIME"


def asked_runtime(flag: str | None = None) -> str:
    """The runtime that the user asks for, by a flag or else by the environment."""
    return flag or os.environ.get(RUNTIME_VARIABLE, AUTO)


def model_for(languages: Collection[str], workspace: Workspace, care: str | None = None) -> str:
    """Name the model that finds senses in these languages, as carefully as the user chose.

    Unless they chose, only English starts quickly. A visitor starts no download.
    """
    care = care or load_choices(workspace).care
    has_small_model = all(map(has_starter, languages))
    is_careful = care == "careful" or (care == "automatic" and not has_small_model)
    if is_careful and (not workspace.is_visitor or models.find_model(models.CAREFUL_MODEL)):
        return models.CAREFUL_MODEL
    return models.ENGLISH_MODEL if has_small_model else models.MULTILINGUAL_MODEL


def _fetch_announced(name: str, report: Report) -> models.Model:
    if name != models.CAREFUL_MODEL or models.find_model(name):
        return models.fetch_model(name, report)
    megabytes, _ = models.SUGGESTED_MODELS[name]
    declining = "For a smaller model from now on, run `sense-atlas model quick`."
    logging.getLogger(__name__).warning(
        f"Downloading {name} ({megabytes:,} MB) once. If you stop it, it resumes. {declining}"
    )
    try:
        return models.fetch_model(name, report)
    except DownloadError as error:
        raise DownloadError(f"{error} {declining}") from error


def model_of(axes: Asset) -> str | None:
    """The name or folder of the model that axes were fitted for, if they say."""
    return axes.model.name if axes.model.is_from_hub else axes.info.get("model_folder")


def sense_model_of(
    model: models.Model, catalogue: Catalogue, *, exact: bool = False, runtime: str | None = None
) -> SenseModel:
    """Gather what is on this machine for a model. Nothing is fetched."""
    axes = catalogue.find(AXES, model.id, CALIBRATED)
    labels = catalogue.sources(model.id, axes, find_wordnet())
    branch = labels.branch
    # A rule means something only beside the branch that it was fitted with.
    rules = catalogue.of_kind(RULE, model.id)
    fitting = (rule for rule in rules if rule.info["branch"] == (branch and branch.checksum))
    return SenseModel(
        model if exact else fastest(model, asked_runtime(runtime)),
        labels,
        next(fitting, None),
        exact,
    )


def sense_model(
    languages: Collection[str],
    model: str | None,
    *,
    exact: bool = False,
    runtime: str | None = None,
    report: Report = silent,
) -> SenseModel:
    """Find a model for the machine's own user, fetching what is missing."""
    if not model or model in get_args(Care):
        model = model_for(languages, Workspace.local(), model)
    found = _fetch_announced(model, report)
    catalogue = Catalogue(Workspace.local())
    if catalogue.find(AXES, found.id, CALIBRATED) or catalogue.find(BRANCH, found.id):
        with contextlib.suppress(DownloadError):  # a map without glosses is still a map
            fetch_wordnet(report)
    return sense_model_of(found, catalogue, exact=exact, runtime=runtime)


def with_dictionaries(
    model: SenseModel,
    lang: str,
    workspace: Workspace,
    named: str | None = None,
    report: Report = silent,
) -> SenseModel:
    """Give a model what words its cards: a reference dictionary, and the owner's language model."""
    dictionary = None
    if named is None:
        dictionary = reference_of(workspace, lang)
    elif named.lower() == WIKTIONARY and not typed_path(named).is_file():
        dictionary = reference_of(workspace, lang)
        if not (dictionary and dictionary.name == NAME):
            raise SenseAtlasError(
                f"Fetch it first: `sense-atlas dictionary use wiktionary --lang {lang}`."
            )
    elif named.lower() != NONE:
        dictionary = for_one_run(typed_path(named), lang, report)
    chat_model = None if workspace.is_visitor else load_choices(workspace).chat_model
    return replace(model, dictionary=dictionary, chat_model=chat_model)


def sense_model_for(
    corpora: Sequence[Corpus],
    model: str | None,
    dictionary: "str | os.PathLike[str] | None",
    *,
    exact: bool = False,
    runtime: str | None = None,
    report: Report = silent,
) -> SenseModel:
    """Find all that makes the cards of some corpora, for the machine's own user."""
    found = sense_model(languages_of(corpora), model, exact=exact, runtime=runtime, report=report)
    named = None if dictionary is None else os.fspath(dictionary)
    return with_dictionaries(found, corpora[0].lang, Workspace.local(), named, report)


def map_request(
    word: str, corpora: tuple[Corpus, ...], senses: SenseModel, drawing: Drawing = Drawing()
) -> MapRequest:
    """The request for a word's map, with the usual picture."""
    return MapRequest(senses.query(word, corpora, drawing), senses)


def forms_left_out(forms: Iterable[str]) -> tuple[str, ...]:
    """The forms that a user typed, as uses are counted by them."""
    return tuple(sorted(usual_form(form, None) for form in forms))


def any_form_of(word: str) -> Matcher:
    """Match a word where no corpus says what its language is: with its English forms, if any."""
    wordnet = find_wordnet()
    return Matcher(form for each in split_query(word) for form in forms_of(each, "en", wordnet))


def annotation_request(
    model: str | None = None,
    axes: str = CALIBRATED,
    *,
    dictionary: bool = True,
    report: Report = silent,
) -> AnnotationRequest:
    """Find named axes and a model that they fit, fetching what is missing."""
    catalogue = Catalogue(Workspace.local())
    named = catalogue.all_named(axes)
    if model in get_args(Care):
        model = models.CAREFUL_MODEL if model == "careful" else None
    model = model or model_of(min(named, key=lambda a: a.model.name != models.MULTILINGUAL_MODEL))
    if model is None:
        raise SenseAtlasError(
            f"The axes '{axes}' were fitted for a model in a folder called "
            f"{named[0].model.name}. Give the path of that folder (--model)."
        )
    found = _fetch_announced(model, report)
    asset = catalogue.axes(axes, found.id)  # wrong ones are refused before any more is fetched
    wordnet = fetch_wordnet(report) if dictionary else None
    return AnnotationRequest(found, catalogue.sources(found.id, asset, wordnet))


def for_a_corpus(request: AnnotationRequest, runtime: str | None = None) -> AnnotationRequest:
    """The same request in the fastest runtime, since a corpus is long."""
    return replace(request, model=fastest(request.model, asked_runtime(runtime)))


def sources_for_each_axes(
    model: models.Model, names: Sequence[str], report: Report
) -> list[LabelSources]:
    """The sources for the named axes, or else for all the built-in ones that the model has."""
    catalogue = Catalogue(Workspace.local())
    wordnet = fetch_wordnet(report)
    names = names or [name for name in BUILT_IN if catalogue.find(AXES, model.id, name)]
    assets = [catalogue.axes(name, model.id) for name in names or [CALIBRATED]]
    return [catalogue.sources(model.id, asset, wordnet) for asset in assets]
