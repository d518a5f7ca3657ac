"""The examples in the docs run as they are written."""

import re
import shlex
from pathlib import Path

import pytest

from tests.support.commands import output
from tests.support.texts import bank_corpus, bank_dictionary, bank_examples, changing_corpus

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"


@pytest.fixture(autouse=True)
def files_that_the_examples_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    bank_corpus(tmp_path).rename("sentences.jsonl")
    bank_examples(tmp_path)
    bank_dictionary(tmp_path)
    changing_corpus(tmp_path)
    Path("words.txt").write_text("bank\nriver\n")
    Path("story.txt").write_text("The cat drank the milk.\n")


def blocks(page, language):
    found = re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)
    assert found
    return found


@pytest.mark.real
def test_python_examples(capsys):
    code = "".join(blocks("api.md", "python"))
    exec(code, {})
    promised = re.findall(r"print\(.*\)  # (.*)", code)
    assert len(promised) == code.count("print(")
    assert set(promised) <= set(capsys.readouterr().out.splitlines())


@pytest.mark.real
def test_command_examples():
    """Each line shown under a command is in its output; … stands for anything."""
    for example in "".join(blocks("cli.md", "console")).split("$ sense-atlas ")[1:]:
        command, *shown = example.splitlines()
        words = shlex.split(command)
        printed = output(*words)
        if "--output" in words:
            printed += Path(words[words.index("--output") + 1]).read_text("utf-8")
        assert bool(shown) == bool(printed), command
        for line in shown:
            pattern = ".*".join(re.escape(" ".join(part.split())) for part in line.split("…"))
            assert re.search(pattern, " ".join(printed.split())), (command, printed[:600])


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*ROOT.glob("*.md"), *DOCS.glob("*.md")], ids=lambda p: p.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
