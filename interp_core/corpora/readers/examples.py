"""Labelled examples: a table of sentence, word and label, JSON Lines, or any of our exports."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import IO

from interp_core.corpora.readers.documents import read_rows
from interp_core.corpora.readers.options import ReadOptions
from interp_core.corpora.readers.own_tables import word_headings
from interp_core.corpora.readers.records import parse_targets, target_in_columns
from interp_core.corpora.readers.tables import Row, cell_text, choose_text_column, fold
from interp_core.foundations import limits
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.passages import Passage, Span, Target
from interp_core.foundations.spreadsheets import unguard
from interp_core.text.matching import Matcher

_HEADINGS = {
    "sentence": ("sentence", "text", "context", "example"),
    "word": ("word", "target"),
    "label": ("label", "category", "class", "tag", "gold"),
}
_SENSE_HEADINGS = ("sense", "meaning", "cluster")
_KEPT_CELLS = ("decided by", "named by", "defined by", "definition", "gloss", "starred", "source")


def read_examples(path: Path | IO[bytes], options: ReadOptions = ReadOptions()) -> list[Passage]:
    """Read a file of labelled examples."""
    name = path.name if isinstance(path, Path) else options.name
    return examples_in(read_rows(path, options), name)


def examples_in(rows: Iterable[Row], name: str, word: Matcher | None = None) -> list[Passage]:
    """Make examples of a table's rows.

    From an export of labelled text, only the corrected words: the rest are guesses.

    With `word`, they are examples of that word's senses, and need not name it again.
    """
    examples: list[Passage] = []
    is_export = False
    for number, row in enumerate(rows, 1):
        where = f"Row {number} of {name}"
        is_export = "words" in row or bool(word_headings(row))
        for example in _examples(_by_role(row, where, of_senses=word is not None), where, word):
            if word and not _is_of(word, example):
                raise SenseAtlasError(
                    f"{where} is an example of '{example.text[slice(*example.spans[0])]}', not of "
                    f"'{word.forms[-1]}'. Remove the row, or give a sentence with that word."
                )
            examples.append(example)
        limits.check_limit("examples or more", len(examples), limits.MAX_EXAMPLES, "Use a sample.")
    if is_export and not examples:
        raise SenseAtlasError(
            f"{name} holds the model's own labels, and none that you corrected. Correct some "
            "words, and export it again."
        )
    if not examples:
        raise SenseAtlasError(
            f"{name} holds no labelled examples. Give a table with the columns sentence, word "
            "and label, or an export in which you corrected some words."
        )
    return examples


def _is_of(word: Matcher, example: Passage) -> bool:
    (target,) = example.targets or ()
    return word.is_form(example.text[target.start : target.end]) or word.is_form(target.lemma or "")


def _by_role(row: Row, where: str, *, of_senses: bool) -> Row:
    cells = {fold(heading): value for heading, value in row.items()}
    if ours := word_headings(row):
        theirs = {heading: v for heading, v in row.items() if heading not in ours.values()}
        cells = {name: row[heading] for name, heading in ours.items()}
        named = (v for heading, v in theirs.items() if fold(heading) in _HEADINGS["sentence"])
        cells["sentence"] = next(named, None) or theirs[choose_text_column([theirs], where, None)]
        if cells["label"] != cells["predicted"]:  # corrected in a spreadsheet
            cells["corrected"] = "yes"
    elif of_senses and (heading := next((h for h in _SENSE_HEADINGS if h in cells), None)):
        cells.setdefault("label", cells[heading])
    return cells


def _examples(row: Row, where: str, of_word: Matcher | None) -> Iterator[Passage]:
    """Give a passage for each labelled word of a row, with the row's short cells as its fields."""
    sentence = _cell(row, "sentence", where)
    cells = {name: unguard(cell_text(row[name])).strip() for name in _KEPT_CELLS if name in row}
    if isinstance(words := row.get("words"), list):
        row = {"targets": [w for w in words if isinstance(w, dict) and w.get("corrected")]}
    if "targets" in row:
        for target in parse_targets(row["targets"], sentence, where):
            labels = (target.senses or target.labels) if of_word else target.labels
            if labels:
                yield Passage(sentence, (replace(target, labels=labels),), fields=cells)
        return
    label = _cell(row, "label", where)
    if not label or cell_text(row.get("corrected", "yes")).lower() in ("no", "false", "0", ""):
        return
    if not sentence.strip():
        raise SenseAtlasError(f"{where} gives '{label}' no example. Write a sentence for it.")
    span = _span_of_word(row, sentence, where, of_word)
    yield Passage(sentence, (Target(*span, labels=(label,)),), fields=cells)


def _span_of_word(row: Row, sentence: str, where: str, of_word: Matcher | None) -> Span:
    """Find the row's word: at its offset, as it is written, or in any form of `of_word`."""
    if "indexes target token" in row:
        given = target_in_columns({**row, "sentence": sentence}, "sentence")
        if given:
            return given["start"], given["end"]
    if of_word and not any(row.get(heading) for heading in _HEADINGS["word"]):
        word = of_word.forms[-1]
        start, end = (cell_text(row.get(heading)) for heading in ("start", "end"))
        if (
            start.isdecimal()
            and end.isdecimal()
            and of_word.is_form(sentence[int(start) : int(end)])
        ):
            return int(start), int(end)
        found = of_word.find(sentence)
    else:
        word = _cell(row, "word", where)
        start = cell_text(row.get("start"))
        if word and start.isdecimal() and sentence.startswith(word, int(start)):
            return int(start), int(start) + len(word)
        found = Matcher([word]).find(sentence)
        if not found and of_word and of_word.is_form(word):
            found = of_word.find(sentence)
    if not found:
        raise SenseAtlasError(
            f"{where}: the word '{word}' is not in its sentence. Write it as it stands there."
        )
    return found[0]


def _cell(row: Row, role: str, where: str) -> str:
    for heading in _HEADINGS[role]:
        if heading in row:
            text = unguard(cell_text(row[heading]))
            return text if role == "sentence" else text.strip()
    raise SenseAtlasError(
        f"{where} has no '{role}' column, only: {', '.join(row)}. "
        "Name the columns sentence, word and label."
    )
