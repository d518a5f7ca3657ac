"""Entries as a Word document, in the corpus's language and direction."""

import datetime
import io
from collections.abc import Sequence
from typing import Any

import regex

from interp_core.senses.dictionaries.entry import Entry, EntrySense
from interp_core.senses.dictionaries.xml import xml_text

_RIGHT_TO_LEFT = regex.compile(r"\P{L}*[\p{Bidi_Class=R}\p{Bidi_Class=AL}]")
_ASIDE_POINTS = 9
_ASIDE_GREY = "595959"


def _add_property(properties: Any, name: str, **attributes: str) -> None:
    from docx.oxml import OxmlElement
    from docx.oxml.ns import qn

    values = {qn(f"w:{key}"): value for key, value in attributes.items()}
    properties.append(OxmlElement(f"w:{name}", values))


def _add_run(paragraph: Any, text: str, lang: str, **font: object) -> None:
    run = paragraph.add_run(xml_text(text))
    for name, value in font.items():
        setattr(run.font, name, value)
    if _RIGHT_TO_LEFT.match(text):
        run.font.rtl = True
    _add_property(run.element.get_or_add_rPr(), "lang", val=lang, bidi=lang, eastAsia=lang)


def _add_paragraph(document: Any, start: str, style: str | None = None) -> Any:
    """Add an empty paragraph, in the direction of the text that it will start with."""
    paragraph = document.add_paragraph(style=style)
    if _RIGHT_TO_LEFT.match(start):
        _add_property(paragraph.paragraph_format.element.get_or_add_pPr(), "bidi")
    return paragraph


def _add_text(document: Any, text: str, lang: str, style: str | None = None) -> None:
    _add_run(_add_paragraph(document, text, style), text, lang)


def _add_aside(paragraph: Any, text: str) -> None:
    from docx.shared import Pt, RGBColor

    _add_run(paragraph, text, "en", size=Pt(_ASIDE_POINTS))
    paragraph.runs[-1].font.color.rgb = RGBColor.from_string(_ASIDE_GREY)


def _add_sense(document: Any, heading: str, sense: EntrySense, lang: str) -> None:
    _add_text(document, heading, lang, "Heading 3")
    if sense.definition:
        _add_text(document, sense.definition, sense.defined_in or lang)
    for example in sense.examples:
        line = _add_paragraph(document, example.text, "List Bullet")
        for place, part in enumerate(example.parts):
            _add_run(line, part, lang, italic=True, bold=place == 1)
        _add_aside(line, f" {example.credit}")
    if sense.sketch:
        _add_text(document, " · ".join(sense.sketch_lines), lang)
    _add_aside(document.add_paragraph(), f"{sense.frequency} {sense.credits}")


def as_word(entries: Sequence[Entry]) -> bytes:
    """Write entries as a Word document."""
    import docx

    document = docx.Document()
    facts = document.core_properties
    facts.title = xml_text(entries[0].word) if len(entries) == 1 else "Draft dictionary"
    facts.language = entries[0].lang
    facts.author = facts.last_modified_by = facts.comments = ""
    facts.created = facts.modified = datetime.datetime.now(datetime.UTC)
    for entry in entries:
        _add_text(document, entry.word, entry.lang, "Heading 1")
        for title, senses in entry.sections().items():
            if title:
                _add_text(document, title, "en", "Heading 2")
            for number, sense in senses:
                _add_sense(document, sense.heading(number), sense, entry.lang)
        _add_aside(document.add_paragraph(), entry.method)
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()
