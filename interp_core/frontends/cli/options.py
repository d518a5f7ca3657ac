"""The options that several commands share. Each group arrives as one typed record."""

import contextlib
import functools
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import click

from interp_core.corpora.corpus import STARTER, Corpus
from interp_core.corpora.query import DEFAULT_LIMIT, Drawing
from interp_core.corpora.readers.options import ReadOptions
from interp_core.encoders.runtimes import RUNTIMES
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.paths import typed_path
from interp_core.foundations.progress import Report
from interp_core.foundations.storage import replacing
from interp_core.foundations.supersenses import PARTS_OF_SPEECH
from interp_core.foundations.workers import on_cluster
from interp_core.frontends.resolve import annotation_request, forms_left_out, sense_model_for
from interp_core.labelling.annotator import AnnotationRequest
from interp_core.labelling.axes import BUILT_IN, CALIBRATED
from interp_core.senses.model import SenseModel

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]
MODEL_HELP = "quick, careful, or a Hugging Face encoder by name or folder."


def _count(text: str | int) -> int:
    if not str(text).isdecimal() or int(text) < 1:
        raise ValueError(f"'{text}' is not a whole number above zero.")
    return int(text)


def count(name: str, help: str, default: int | None = None) -> Decorator:
    """An option that takes a whole number above zero."""
    return click.option(
        name, type=_count, metavar="N", default=default, show_default=True, help=help
    )


def flag(name: str, help: str) -> Decorator:
    """An option that takes no value."""
    return click.option(name, is_flag=True, default=False, help=help)


def formats(*names: str) -> Decorator:
    """The `--format` option. The first of `names` is the default."""
    return click.option("--format", type=click.Choice(names), default=names[0], show_default=True)


def bundle(name: str, make: Callable[..., object], *options: Decorator) -> Decorator:
    """Add options, and hand the command what `make` makes of them, as its argument `name`."""
    bare = click.Command(name)
    for option in options:
        option(bare)
    keys = [str(parameter.name) for parameter in bare.params if parameter.expose_value]

    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(command)
        def bundled(*arguments: object, **values: object) -> Any:
            own = {key: values.pop(key) for key in keys}
            return command(*arguments, **values, **{name: make(**own)})

        decorated: Callable[..., Any] = bundled
        for option in reversed(options):
            decorated = option(decorated)
        return decorated

    return decorate


SCHEDULER = click.option(
    "--scheduler",
    metavar="ADDRESS",
    help="Encode on this Dask cluster.",
    expose_value=False,
    callback=lambda context, _, address: context.with_resource(on_cluster(address)),
)
RUNTIME = click.option("--runtime", type=click.Choice(RUNTIMES), help="Force a runtime.")
ENCODING = click.option("--encoding", help="Such as cp1252.  [default: detect it]")
SAVED = click.option(
    "--saved/--no-saved", "use_saved", default=True, help="Use your saved work.  [default: yes]"
)
DETAIL = click.option(
    "--detail", type=click.IntRange(-2, 2), default=0, help="Coarser or finer senses."
)
SENSES = click.option(
    "--senses", metavar="NAME|FILE", help="Saved senses, examples, a dictionary, or wordnet."
)
READING = bundle(
    "reading",
    ReadOptions,
    click.option("--lang", help="A language code such as de.  [default: detect it]"),
    click.option("--text-column", metavar="NAME", help="The column or tier that holds the text."),
    ENCODING,
)


@dataclass(frozen=True)
class GroupOptions:
    """How a corpus is divided."""

    by: str | None
    periods: str | None
    only: tuple[str, ...]


GROUPS = bundle(
    "grouping",
    GroupOptions,
    click.option("--by", metavar="COLUMN", help="The column that divides the corpus into groups."),
    click.option(
        "--periods", metavar="N|AT", help="Cut it into N, or where they start: 1900,1950."
    ),
    click.option(
        "--only", multiple=True, metavar="VALUE", help="Keep this value; repeat, in order."
    ),
)


@dataclass(frozen=True)
class ModelOptions:
    """Which model finds the senses, and how it is run."""

    model: str | None
    dictionary: str | None
    exact: bool
    runtime: str | None

    def request(self, corpora: Sequence[Corpus], report: Report) -> SenseModel:
        """Find the model, fetching what is missing."""
        names = (self.model, self.dictionary)
        return sense_model_for(
            corpora, *names, exact=self.exact, runtime=self.runtime, report=report
        )


MODEL = bundle(
    "reader",
    ModelOptions,
    click.option("--model", help=MODEL_HELP),
    click.option("--dictionary", metavar="FILE", help="Take definitions from this, or none."),
    flag("--exact", "Encode whole sentences in float32."),
    RUNTIME,
)
CORPORA = click.option(
    "--corpus",
    "sources",
    multiple=True,
    default=[STARTER],
    help="A name or a file; repeat to compare.",
)


def _drawing(*, without: tuple[str, ...], **others: Any) -> Drawing:
    return Drawing(without=forms_left_out(without), **others)


def drawing(limit: int = DEFAULT_LIMIT, limited: str = "Most uses.") -> Decorator:
    """The options that say which uses of a word are drawn."""
    return bundle(
        "drawing",
        _drawing,
        count("--limit", limited, limit),
        flag("--inflections", "Match every form of the word."),
        click.option("--without", multiple=True, metavar="FORM", help="Leave this form out."),
        click.option("--pos", type=click.Choice(PARTS_OF_SPEECH), help="Only this part of speech."),
        click.option("--where", multiple=True, metavar="TEST", help="Such as year>=1900; repeat."),
        click.option("--seed", type=int, default=0, help="Another seed draws other uses."),
    )


@dataclass(frozen=True)
class LabelOptions:
    """Which model and which axes give the labels."""

    model: str | None
    basis: str
    no_lexicon: bool

    def request(self, report: Report) -> AnnotationRequest:
        """Find the axes and the model, fetching what is missing."""
        dictionary = not self.no_lexicon
        return annotation_request(self.model, self.basis, dictionary=dictionary, report=report)


LABELS = bundle(
    "labels",
    LabelOptions,
    click.option("--model", help=MODEL_HELP),
    click.option("--basis", default=CALIBRATED, help=f"The axes: {', '.join(BUILT_IN)}, or yours."),
    flag("--no-lexicon", "Use no dictionary: rank by the coordinates alone."),
)


@dataclass(frozen=True)
class Output:
    """The file that a command writes, if it was given one."""

    path: Path | None
    overwrite: bool

    def check(self, *inputs: str | Path | None) -> None:
        """Refuse, before any work, to replace a file unasked, or an input at all."""
        if self.path is None:
            return
        if self.path.resolve() in (typed_path(str(each)).resolve() for each in inputs if each):
            raise SenseAtlasError(
                f"{self.path.name} is also read by this command. Choose another --output."
            )
        if self.path.exists() and not self.overwrite:
            raise SenseAtlasError(
                f"{self.path} is there already. Choose another --output, or add --overwrite."
            )

    @contextlib.contextmanager
    def opened(self) -> Iterator[IO[bytes]]:
        """Open the file, which appears whole or not at all; or else standard output."""
        if self.path is None:
            if sys.stdout.isatty():
                raise SenseAtlasError("That cannot be shown here. Name a file with --output.")
            yield sys.stdout.buffer
            return
        with replacing(self.path.resolve()) as scratch, scratch.open("wb") as file:
            yield file
            self.check()  # it may have been made meanwhile


def output(help: str, *, required: bool = False) -> Decorator:
    """The options that name a file to write."""
    return bundle(
        "output",
        lambda output, overwrite: Output(output, overwrite),
        click.option("--output", type=typed_path, metavar="FILE", required=required, help=help),
        flag("--overwrite", "Replace that file, if it is there."),
    )
