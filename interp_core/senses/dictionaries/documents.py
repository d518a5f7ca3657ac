"""Entries as a document, in any of several formats."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass

from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.storage import json_line
from interp_core.senses.dictionaries.entry import Entry
from interp_core.senses.dictionaries.lex0 import as_lex0
from interp_core.senses.dictionaries.lift import as_lift
from interp_core.senses.dictionaries.markdown import as_markdown
from interp_core.senses.dictionaries.word import as_word


def as_json_lines(entries: Sequence[Entry]) -> bytes:
    """Write a line of JSON for each entry."""
    return "".join(json_line(asdict(entry)) for entry in entries).encode()


@dataclass(frozen=True)
class Format:
    """A kind of document that entries can be."""

    title: str
    ending: str
    write: Callable[[Sequence[Entry]], bytes]


FORMATS = {
    "docx": Format("Word", "docx", as_word),
    "markdown": Format("Markdown", "md", as_markdown),
    "tei": Format("TEI Lex-0", "xml", as_lex0),
    "lift": Format("LIFT", "lift", as_lift),
    "json": Format("JSON", "json", as_json_lines),
}


def format_named(name: str) -> Format:
    """Find the format with this name."""
    if name not in FORMATS:
        raise SenseAtlasError(f"'{name}' is no format. Choose from: {', '.join(FORMATS)}.")
    return FORMATS[name]


def format_of(file_name: str) -> Format:
    """Tell which format a file's ending asks for."""
    by_ending = {format.ending: format for format in FORMATS.values()}
    by_ending |= {"tei": FORMATS["tei"], "jsonl": FORMATS["json"]}
    ending = file_name.rpartition(".")[2].lower()
    if ending not in by_ending:
        endings = ", ".join(f".{format.ending}" for format in FORMATS.values())
        raise SenseAtlasError(f"'{file_name}' names no format. End it with one of: {endings}.")
    return by_ending[ending]
