"""The `sense-atlas` command."""

import contextlib
import io
import os
import sys
from collections.abc import Sequence

import click

import interp_core
from interp_core.foundations.errors import SenseAtlasError, describe_os_error
from interp_core.frontends.cli import (
    annotating,
    comparing,
    corpora,
    counting,
    dictionary,
    fitting,
    mapping,
    profiling,
    saved,
    serve,
    upkeep,
)
from interp_core.frontends.cli.memory import tune_memory
from interp_core.frontends.cli.terminal import LogToStderr, ProgressLine, tell

_MISTAKE = 2
_INTERRUPTED = 130

COMMAND = click.Group(
    "sense-atlas",
    [
        *(serve.app, mapping.map_word, comparing.compare, counting.count, mapping.precompute_maps),
        *(dictionary.vocabulary, dictionary.DICTIONARY),
        *(annotating.annotate, profiling.profile, corpora.corpus, *saved.COMMANDS),
        *(fitting.fit, fitting.evaluate, upkeep.model, upkeep.setup, upkeep.doctor),
    ],
    help="See what a language model thinks a word means.",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
click.version_option(interp_core.__version__, message="%(version)s")(COMMAND)


def _message(error: Exception) -> str:
    if isinstance(error, click.exceptions.NoArgsIsHelpError):
        return error.format_message()
    if isinstance(error, click.UsageError):
        command = error.ctx.command_path if error.ctx else "sense-atlas"
        return f"{command}: {' '.join(error.format_message().split())} See `{command} --help`."
    return f"sense-atlas: {describe_os_error(error) if isinstance(error, OSError) else error}"


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and give its exit status. With no command, the app is started."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Windows would write its code page to a pipe
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words.insert(0, "app")
    tune_memory()
    try:
        with (
            contextlib.closing(ProgressLine(words)) as report,
            LogToStderr(report),
            COMMAND.make_context("sense-atlas", words[:], obj=report) as context,
        ):
            status = COMMAND.invoke(context)
            sys.stdout.flush()
            return int(status or 0)
    except click.exceptions.Exit as stop:  # after the help or the version
        return stop.exit_code
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (SenseAtlasError, OSError, click.UsageError) as error:
        tell(_message(error))
        return _MISTAKE
    except KeyboardInterrupt:
        return _INTERRUPTED
