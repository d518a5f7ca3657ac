"""Entries as Markdown, in which users' text stays text."""

from collections.abc import Sequence

import regex

from interp_core.senses.dictionaries.entry import Entry, EntrySense, Example
from interp_core.senses.dictionaries.xml import xml_text

_MARKDOWN = regex.compile(r"(?m)([\\`*_{}\[\]<>#|~$&!]|(?<=^\s*\d+)[.)](?=\s|$)|^[-+=])")


def _escaped(text: str) -> str:
    return _MARKDOWN.sub(r"\\\1", xml_text(text))


def _item(example: Example) -> str:
    before, word, after = example.parts
    quote = f"{_escaped(before.lstrip())}**{_escaped(word)}**{_escaped(after)}"
    return f"- {quote} {_escaped(example.credit)}".rstrip()


def _sense(number: str, sense: EntrySense) -> list[str]:
    name = sense.heading(number).removeprefix(number)
    return [
        f"### {number}{_escaped(name)}",
        _escaped(sense.definition or ""),
        "\n".join(map(_item, sense.examples)),
        "  \n".join(map(_escaped, sense.sketch_lines)),
        f"*{sense.frequency} {_escaped(sense.credits)}*",
    ]


def as_markdown(entries: Sequence[Entry]) -> bytes:
    """Write entries as Markdown."""
    blocks = []
    for entry in entries:
        blocks.append(f"# {_escaped(entry.word)}")
        for title, senses in entry.sections().items():
            blocks.append(f"## {title or 'senses'}")
            for number, sense in senses:
                blocks += _sense(number, sense)
        blocks += ["---", _escaped(entry.method)]
    return ("\n\n".join(filter(None, blocks)) + "\n").encode()
