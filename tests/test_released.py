"""Programs written against the latest release keep working.

tests/released.json holds what that release's docs show, and no more.
"""

import inspect
import json
from pathlib import Path

import click
import pytest

import interp_core
from interp_core.frontends.cli import COMMAND
from tests.support.commands import json_output, listed, output
from tests.support.pages import rows_of
from tests.support.texts import bank_corpus

RELEASED = json.loads(Path(__file__).with_name("released.json").read_text("utf-8"))


def command_called(words):
    command = COMMAND
    for word in words:
        command = command.commands[word]
    return command


@pytest.mark.parametrize("name", RELEASED["commands"])
def test_commands_stay(name):
    assert "Usage:" in output(*name.split(), "--help")


def test_options_keep_their_defaults_and_choices():
    for name, (default, *choices) in RELEASED["options"].items():
        *words, flag = name.split()
        command = command_called(words)
        (option,) = (each for each in command.params if flag in each.opts)
        now = option.to_info_dict()["default"]
        assert now == default or not (now or default), name
        for choice in choices:
            option.type.convert(str(choice), option, click.Context(command))


@pytest.mark.parametrize("name", RELEASED["functions"])
def test_functions_keep_their_arguments_and_defaults(name):
    parameters = inspect.signature(getattr(interp_core, name)).parameters.values()
    now = [str(each.replace(annotation=each.empty)) for each in parameters]
    then = RELEASED["functions"][name]
    assert now[: len(then)] == then
    assert all("=" in added for added in now[len(then) :])


def test_output_fields_and_attributes(mapping, own_axes, tiny, tmp_path):
    word_map = interp_core.word_map("bank", corpus="banks", model=tiny["bpe"])
    annotation = interp_core.annotate("A bank.", basis="banks", lexicon=False)
    comparison = interp_core.compare(["bank"], corpus="banks", by="sense", model=tiny["bpe"])
    mapped = json_output("map", "bank", *mapping)
    (compared,) = json_output("compare", "bank", *mapping, "--by", "sense")
    annotating = ("annotate", bank_corpus(tmp_path), *own_axes)
    line = json.loads(output(*annotating).splitlines()[0])
    offered = {
        "WordMap": dir(word_map),
        "context": dir(word_map.contexts[0]),
        "clustering": dir(word_map.clustering()),
        "cluster": dir(word_map.clustering().clusters[0]),
        "Annotation": dir(annotation),
        "Word": dir(annotation.words[0]),
        "Comparison": dir(comparison),
        "compared word": dir(comparison.words[0]),
        "map": mapped,
        "map clusters": mapped["clusters"][0],
        "map points": mapped["points"][0],
        "every use": rows_of(output("map", "bank", *mapping, "--every-use").encode())[0],
        "compare": compared,
        "compare senses": compared["senses"][0],
        "profile": json_output("profile", "banks", *own_axes)[0],
        "annotate": line,
        "annotate words": line["words"][0],
        "annotate csv": rows_of(output(*annotating, "--format", "csv").encode())[0],
        "corpus list": listed("corpus")[0],
    }
    for name, promised in RELEASED["fields"].items():
        assert set(promised.split(",")) <= set(offered[name]), name
    assert all(callable(getattr(interp_core, name)) for name in RELEASED["names"])
