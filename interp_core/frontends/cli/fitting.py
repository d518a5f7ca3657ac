"""`sense-atlas fit` and `sense-atlas evaluate`. Both import torch, so only once they are run."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from typing import Any

import click

from interp_core.corpora.readers.examples import read_examples
from interp_core.corpora.readers.options import ReadOptions
from interp_core.corpora.readers.word_lists import read_word_list
from interp_core.encoders.models import DEFAULT_MODELS, MULTILINGUAL_MODEL, Model, fetch_model
from interp_core.encoders.runtimes import fastest
from interp_core.encoders.vector_store import EncodingPlan
from interp_core.foundations.assets import find_assets
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.passages import Passage
from interp_core.foundations.paths import typed_path
from interp_core.foundations.progress import Report
from interp_core.foundations.workspace import Workspace
from interp_core.frontends.cli import options
from interp_core.frontends.cli.terminal import ProgressLine, print_table, tell
from interp_core.frontends.resolve import asked_runtime, sense_model, sources_for_each_axes
from interp_core.labelling.axes import PAPER_LAYERS
from interp_core.labelling.catalogue import Catalogue
from interp_core.mathematics.hellinger import Steps
from interp_core.research.evaluation import results
from interp_core.research.evaluation.tables import Result, tables_of
from interp_core.research.fitting.recipe import PARTS, HellingerRecipe

_BESIDE = "beside the one in use. With --overwrite it would take its place."
_STEPS = ("whiten", "normalise", "sign", "frequency")


@dataclass(frozen=True)
class TrainingOptions:
    """What a fit and a study both take."""

    model: str | None
    output: Path | None
    overwrite: bool
    fast: bool
    documents: int | None

    def fetch(self, name: str, report: Report) -> Model:
        """Find a model, in the runtime that is to encode the training data."""
        model = fetch_model(name, report)
        return fastest(model, asked_runtime()) if self.fast else model

    def plan(self, report: Report) -> EncodingPlan:
        """Say which model encodes, and where."""
        return EncodingPlan(self.fetch(self.model or MULTILINGUAL_MODEL, report))


def _recipe(*, k: int, penalty: float, distance: Any, skip: tuple[str, ...]) -> HellingerRecipe:
    return HellingerRecipe(Steps(distance=distance, **dict.fromkeys(skip, False)), k, penalty)


_TRAINING = options.bundle(
    "training",
    TrainingOptions,
    click.option("--model", help=f"A Hugging Face encoder.  [default: {MULTILINGUAL_MODEL}]"),
    click.option("--output", type=typed_path, metavar="FOLDER", help="Save here, and not at home."),
    options.flag("--overwrite", "Replace what has this name, even with a trial or a variant."),
    options.flag("--fast", "Encode the training data in int8, in about half the time."),
    options.count("--documents", "A trial on SemCor's first N documents."),
    options.SCHEDULER,
)
_RECIPE = options.bundle(
    "recipe",
    _recipe,
    options.count("--k", "Atoms in the sparse basis's dictionary.", 3000),
    click.option(
        "--penalty",
        type=click.FloatRange(0, 1, min_open=True, max_open=True),
        default=0.1,
        help="Its sparsity.",
    ),
    click.option(
        "--distance", type=click.Choice(["hellinger", "bhattacharyya"]), default="hellinger"
    ),
    click.option("--skip", multiple=True, type=click.Choice(_STEPS), help="Leave a step out."),
)


@click.command()
@click.option(
    "--basis", multiple=True, type=click.Choice(PARTS), help="What to fit.  [default: all]"
)
@click.option("--examples", type=typed_path, metavar="FILE", help="Your sentence, word and label.")
@options.ENCODING
@click.option("--name", help="Save the axes under this name.")
@click.option("--noad", type=typed_path, metavar="ZIP", help="Train the branch on these tags too.")
@click.option(
    "--tagged", type=typed_path, multiple=True, metavar="FILE", help="And on other languages' tags."
)
@options.count("--uses", "Train the branch once on N uses, for a large model.")
@click.option("--leave-out", type=typed_path, metavar="FILE", help="Words to keep from the branch.")
@_TRAINING
@_RECIPE
@click.pass_obj
def fit(
    report: ProgressLine,
    *,
    basis: tuple[str, ...],
    examples: Path | None,
    encoding: str | None,
    name: str | None,
    noad: Path | None,
    tagged: tuple[Path, ...],
    uses: int | None,
    leave_out: Path | None,
    training: TrainingOptions,
    recipe: HellingerRecipe,
) -> None:
    """Fit axes and a sense branch for a model, or axes of your own."""
    if examples:
        if not name or basis or training.output:
            raise SenseAtlasError(
                "--examples needs a --name for the axes, and no --basis or --output."
            )
        if training.documents or recipe.mark:
            unused = "--documents, --skip, --k, --penalty and --distance"
            tell(f"{unused} are for SemCor, and have no effect on --examples.")
        _fit_own_axes(
            name, read_examples(examples, ReadOptions(encoding=encoding)), training, report
        )
        return
    from interp_core.research.fitting.branch_data import TaggedSources
    from interp_core.research.fitting.semcor_fit import FitRequest, fit_from_semcor

    left_out = read_word_list(leave_out, encoding) if leave_out else []
    plan = training.plan(report)
    catalogue = Catalogue(Workspace.local())
    seen = list(find_assets(training.output)) if training.output else catalogue.assets
    rivals = [asset for asset in seen if asset.model.matches(plan.model.id)]
    installed = [asset for asset in catalogue.assets if asset.model.matches(plan.model.id)]
    request = FitRequest(
        plan=plan,
        parts=basis or PARTS,
        recipe=recipe,
        documents=training.documents,
        root=training.output or Workspace.local().bases,
        rivals=rivals,
        fitted=[*rivals, *installed],
        name=name,
        overwrite=training.overwrite,
        command=report.command,
        tagged=TaggedSources(noad, tagged, frozenset(word.lower() for word in left_out), uses),
    )
    for asset in fit_from_semcor(request, report):
        report.close()
        print(asset.path, flush=True)
        if asset.name.endswith(("-trial", "-variant")) and not name:
            tell(f"Saved as {asset.name}, {_BESIDE}")


def _fit_own_axes(
    name: str, examples: Sequence[Passage], training: TrainingOptions, report: ProgressLine
) -> None:
    from interp_core.labelling.own_axes.fitting import fit_and_save, score_table

    names = [training.model] if training.model else DEFAULT_MODELS
    fitted = fit_and_save(
        name,
        examples,
        (training.fetch(each, report) for each in names),
        Workspace.local(),
        overwrite=training.overwrite,
        report=report,
    )
    print_table(score_table(fitted), report)


@click.command()
@click.argument("data", type=typed_path, required=False)
@click.option(
    "--study",
    multiple=True,
    type=click.Choice([*results.STUDIES, "all", *results.SENSE_STUDIES]),
    help="What to measure.  [default: accuracy]",
)
@click.option("--basis", multiple=True, help="Axes for accuracy.  [default: each built-in one]")
@click.option("--dictionary", type=typed_path, metavar="FILE", help="Defines the senses of DATA.")
@options.formats("table", "json")
@_TRAINING
@_RECIPE
@click.pass_obj
def evaluate(
    report: ProgressLine,
    *,
    data: Path | None,
    study: tuple[str, ...],
    basis: tuple[str, ...],
    dictionary: Path | None,
    format: str,
    training: TrainingOptions,
    recipe: HellingerRecipe,
) -> None:
    """Measure on labelled DATA, or on the Raganato sets; and reproduce the papers."""
    studies = [*results.STUDIES, *study] if "all" in study else study or ["accuracy"]
    runs = chain(
        _label_studies(
            [each for each in results.STUDIES if each in studies],
            data,
            basis,
            training,
            recipe,
            report,
        ),
        _sense_studies(
            [each for each in results.SENSE_STUDIES if each in studies],
            data,
            dictionary,
            training.model,
            report,
        ),
    )
    for result in runs:
        path = results.save_result(result, training.output, overwrite=training.overwrite)
        report.close()
        if path.parent.name == "trials":
            tell(f"Saved as {path}, {_BESIDE}")
        if format == "json":
            print(json.dumps(result), flush=True)
            continue
        for title, table in tables_of(result).items():
            print(f"\n{title}: {result['model']['name']}")
            print_table(table, report)


def _label_studies(
    studies: Sequence[str],
    data: Path | None,
    basis: Sequence[str],
    training: TrainingOptions,
    recipe: HellingerRecipe,
    report: ProgressLine,
) -> Iterator[Result]:
    if not studies:
        return
    from interp_core.research.evaluation.benchmark import Benchmark
    from interp_core.research.evaluation.studies import run_studies

    plan = training.plan(report)
    if set(studies) <= {"ficsor", "grid"}:
        plan = replace(plan, mean_of_last=PAPER_LAYERS)
    yield from run_studies(
        studies,
        Benchmark(data, plan, report),
        plan,
        sources=sources_for_each_axes(plan.model, basis, report) if "accuracy" in studies else (),
        recipe=recipe,
        documents=training.documents,
        command=report.command,
    )


def _sense_studies(
    studies: Sequence[str],
    data: Path | None,
    dictionary: Path | None,
    model: str | None,
    report: ProgressLine,
) -> Iterator[Result]:
    if not studies:
        return
    if data is None:
        raise SenseAtlasError("Name a folder with a WORD.jsonl of tagged uses for each word.")
    from interp_core.research.datasets.gold import read_gold
    from interp_core.research.evaluation.senses import Trial
    from interp_core.research.evaluation.studies import run_sense_study

    gold = read_gold(data)
    found = sense_model({word.lang for word in gold.words}, model, report=report)
    trial = Trial.of(found, gold, dictionary, report)
    yield from (run_sense_study(study, trial, report.command) for study in studies)
