"""Run the studies that `sense-atlas evaluate` offers."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from functools import cache

from interp_core.encoders.vector_store import EncodingPlan
from interp_core.labelling.axes import BUILT_IN
from interp_core.labelling.labeller import LabelSources
from interp_core.research.evaluation import corpus_tasks, senses
from interp_core.research.evaluation.accuracy import measure_accuracy
from interp_core.research.evaluation.benchmark import Benchmark
from interp_core.research.evaluation.coenen import disambiguate
from interp_core.research.evaluation.ficsor import compare_methods, search_grid
from interp_core.research.evaluation.results import FORMAT_VERSION
from interp_core.research.evaluation.tables import Result
from interp_core.research.fitting.recipe import HellingerRecipe
from interp_core.research.fitting.training import Training


def run_studies(
    studies: Sequence[str],
    benchmark: Benchmark,
    plan: EncodingPlan,
    *,
    sources: Sequence[LabelSources],
    recipe: HellingerRecipe,
    documents: int | None,
    command: str,
) -> Iterator[Result]:
    """Run each study in turn, and give its result with a record of how it was made."""
    training = cache(lambda: Training(plan, documents, benchmark.report))
    runs: dict[str, Callable[[], Result]] = {
        "accuracy": lambda: measure_accuracy(benchmark, sources) | _mark(sources),
        "ficsor": lambda: compare_methods(training(), benchmark, recipe) | recipe.mark,
        "grid": lambda: search_grid(training(), benchmark),
        "coenen": lambda: disambiguate(training(), benchmark),
    }
    for study in studies:
        result: Result = {
            "format_version": FORMAT_VERSION,
            "study": study,
            "model": asdict(plan.model.id),
        }
        sizes = {name: int(rows.sum()) for name, rows in benchmark.sets.items()}
        result |= {"data": benchmark.name, "words": sizes, "command": command, **runs[study]()}
        yield result if study == "accuracy" else result | {"training_data": training().description}


def _mark(sources: Sequence[LabelSources]) -> Result:
    is_standard = {each.axes.name for each in sources if each.axes} == set(BUILT_IN)
    return {} if is_standard else {"variant": True}


_OF_SENSES = {
    "senses": senses.score_senses,
    "definitions": senses.score_definitions,
    "examples": senses.score_examples,
    "glosses": senses.score_glosses,
    "change": corpus_tasks.score_change,
    "dictionary": corpus_tasks.score_dictionary,
}


def run_sense_study(study: str, trial: senses.Trial, command: str) -> Result:
    """Run a study on words with tagged senses, and say how it was made and what it left out."""
    gold = trial.gold
    figures = _OF_SENSES[study](trial)
    helper = trial.dictionary if study == "senses" else None
    return {
        "format_version": FORMAT_VERSION,
        "study": study,
        "model": asdict(trial.model.model.id),
        "data": f"{gold.name} with {helper.name}" if helper else gold.name,
        "command": command,
        "lang": gold.words[0].lang,
        "is_tuned_on": gold.chose_settings,
        "words": {"all": len(gold.words)},
        "uses": sum(len(word.uses) for word in gold.words) + gold.untagged,
        **figures,
        "unscored": gold.untagged + figures.get("unscored", 0),
    }
