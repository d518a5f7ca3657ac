"""The command line's grammar. Nothing here imports the rest of the program."""

from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path
from typing import Any, NoReturn

import interp_core

_PARTS = ("calibrated", "hellinger-dense", "hellinger-sparse", "content", "senses")
_STUDIES = ("accuracy", "ficsor", "grid", "coenen", "all")
_MODEL_HELP = "a Hugging Face encoder, by name or folder"


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}. See `{self.prog} --help`.\n")


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"'{text}' is not a whole number above zero")
    return int(text)


def _penalty(text: str) -> float:
    if not 0 < float(text) < 1:
        raise ArgumentTypeError(f"'{text}' is not between 0 and 1")
    return float(text)


def _path(text: str) -> Path:
    return Path(text).expanduser()


def _command(commands: Any, name: str, run: str, summary: str) -> ArgumentParser:
    parser: ArgumentParser = commands.add_parser(
        name, help=summary, description=summary, allow_abbrev=False
    )
    parser.set_defaults(run=run)
    return parser


def _flag(parser: ArgumentParser, name: str, meaning: str) -> None:
    parser.add_argument(name, action="store_true", help=meaning)


def _scheduler(parser: ArgumentParser) -> None:
    parser.add_argument("--scheduler", metavar="ADDRESS", help="encode on this Dask cluster")


def _reading(parser: ArgumentParser) -> None:
    parser.add_argument("--lang", help="a language code such as de (default: detect it)")
    parser.add_argument("--text-column", metavar="NAME", help="the column that holds the text")
    parser.add_argument("--encoding", help="such as cp1252 (default: detect it)")


def _mapping(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--corpus",
        action="append",
        metavar="NAME_OR_FILE",
        help="repeat to compare (default: starter)",
    )
    parser.add_argument(
        "--limit", type=_count, default=1000, metavar="N", help="most contexts (default: 1000)"
    )
    parser.add_argument("--model", help=_MODEL_HELP)
    _flag(parser, "--inflections", "match every form of the word")
    _flag(parser, "--exact", "encode whole sentences in float32")


def _training(parser: ArgumentParser) -> None:
    parser.add_argument("--model", help=f"{_MODEL_HELP} (default: xlm-roberta-base)")
    parser.add_argument(
        "--output", type=_path, metavar="FOLDER", help="save here rather than in the home folder"
    )
    _flag(parser, "--fast", "encode the training data in int8, in about half the time")
    parser.add_argument(
        "--documents", type=_count, metavar="N", help="a trial on SemCor's first N documents"
    )
    _scheduler(parser)
    steps = parser.add_argument_group("the Hellinger bases")
    steps.add_argument(
        "--k", type=_count, default=3000, help="atoms in the dictionary (default: 3000)"
    )
    steps.add_argument(
        "--penalty", type=_penalty, default=0.1, metavar="λ", help="sparsity (default: 0.1)"
    )
    steps.add_argument("--distance", choices=("hellinger", "bhattacharyya"), default="hellinger")
    steps.add_argument(
        "--skip",
        action="append",
        default=[],
        choices=("whiten", "normalise", "sign", "frequency"),
        help="leave a step out",
    )


def _add_exploring(commands: Any) -> None:
    app = _command(commands, "app", "serve:serve", "open the app (the default command)")
    app.add_argument("--port", type=_count, metavar="N", help="default: 8501, or the next free one")
    app.add_argument("--host", default="127.0.0.1", help="0.0.0.0 shares the app with your network")
    _flag(app, "--shared", "treat every user as a visitor, even on loopback (behind a proxy)")
    _flag(app, "--no-browser", "do not open a browser")

    word_map = _command(commands, "map", "mapping:map_word", "map the uses of a word")
    word_map.add_argument("word", metavar="WORD", help="a word, a phrase, or several with commas")
    _mapping(word_map)
    word_map.add_argument(
        "--detail", type=int, choices=range(-2, 3), default=0, help="coarser or finer clusters"
    )
    _flag(word_map, "--no-cache", "neither read nor write cached maps")
    word_map.add_argument("--format", choices=("table", "json", "csv", "html"), default="table")

    precompute = _command(
        commands, "precompute", "mapping:fill_cache", "cache the maps of a list of words"
    )
    precompute.add_argument(
        "file", type=_path, metavar="WORDS.txt", help="one word or phrase a line"
    )
    _mapping(precompute)
    _scheduler(precompute)

    annotate = _command(commands, "annotate", "annotating:annotate", "label the words of a text")
    annotate.add_argument(
        "file", nargs="?", default="-", metavar="FILE", help="default: -, standard input"
    )
    _reading(annotate)
    annotate.add_argument("--model", help=_MODEL_HELP)
    annotate.add_argument(
        "--basis", default="calibrated", help=f"{', '.join(_PARTS[:3])}, or your own"
    )
    _flag(annotate, "--no-lexicon", "rank by the coordinates alone")
    annotate.add_argument("--format", choices=("jsonl",), default="jsonl")
    annotate.add_argument(
        "--output", type=_path, metavar="FILE", help="write here; a stopped run resumes"
    )
    _scheduler(annotate)


def _add_research(commands: Any) -> None:
    fit = _command(commands, "fit", "fitting:fit", "fit bases for a model, or your own axes")
    fit.add_argument(
        "--basis", action="append", choices=_PARTS, help="what to fit from SemCor (default: all)"
    )
    fit.add_argument(
        "--examples", type=_path, metavar="FILE", help="your own sentence, word and label"
    )
    fit.add_argument("--name", help="save the basis under this name")
    _flag(fit, "--overwrite", "replace your basis of that name")
    _training(fit)

    evaluate = _command(
        commands, "evaluate", "fitting:evaluate", "measure accuracy; reproduce the papers"
    )
    evaluate.add_argument(
        "data",
        nargs="?",
        type=_path,
        metavar="DATA",
        help="Raganato sets or labelled JSON Lines (default: fetch the former)",
    )
    evaluate.add_argument("--study", action="append", choices=_STUDIES, help="default: accuracy")
    evaluate.add_argument(
        "--basis", action="append", help="for accuracy (default: each built-in one)"
    )
    evaluate.add_argument("--format", choices=("table", "json"), default="table")
    _training(evaluate)


def _add_upkeep(commands: Any) -> None:
    corpus = commands.add_parser("corpus", help="add, list or remove corpora")
    actions = corpus.add_subparsers(required=True, metavar="add|list|remove")
    add = _command(actions, "add", "corpora:add", "import files, or Wikipedia")
    add.add_argument("name", metavar="NAME")
    add.add_argument(
        "path", nargs="?", type=_path, metavar="PATH", help="a file, folder or archive"
    )
    add.add_argument("--wikipedia", metavar="LANG", help="fetch this Wikipedia instead, such as de")
    add.add_argument(
        "--max-words", type=_count, metavar="N", help="stop here (for Wikipedia: 5000000)"
    )
    _reading(add)
    _flag(add, "--preview", "print the first records as they would be read, and import nothing")
    listing = _command(actions, "list", "corpora:show", "list the corpora")
    listing.add_argument("--format", choices=("table", "json"), default="table")
    _command(actions, "remove", "corpora:remove", "delete a corpus").add_argument(
        "name", metavar="NAME"
    )

    _command(commands, "setup", "upkeep:setup", "fetch the default models and data now")
    doctor = _command(commands, "doctor", "upkeep:doctor", "check the installation")
    _flag(doctor, "--clear-cache", "delete the cache; corpora, bases and corrections stay")


def build_parser() -> ArgumentParser:
    parser = _Parser(
        prog="sense-atlas", description="See what a language model thinks a word means."
    )
    parser.add_argument("--version", action="version", version=interp_core.__version__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    _add_exploring(commands)
    _add_research(commands)
    _add_upkeep(commands)
    return parser
