"""TEI Lex-0."""

from collections.abc import Iterator
from typing import Any

from lxml import etree
from lxml.builder import ElementMaker

from interp_core.senses.dictionaries.records import ListedExample, ListedSense
from interp_core.senses.dictionaries.xml import (
    XML_ID,
    Dialect,
    Element,
    example_in,
    free_id,
    text_in,
    without_headword,
    xml_text,
)

_NAMESPACE = "http://www.tei-c.org/ns/1.0"
_MAKER: Any = ElementMaker(namespace=_NAMESPACE, nsmap={None: _NAMESPACE})


def tag(name: str, *content: str | Element, id: str = "", **attributes: str) -> Element:
    """Make an element of TEI, in which text stays text."""
    parts = (xml_text(part) if isinstance(part, str) else part for part in content)
    return _MAKER(name, *parts, ({XML_ID: id} if id else {}) | attributes)


def quote_of(example: ListedExample) -> Element:
    """Quote an example, with its word marked."""
    if example.span is None:
        return tag("quote", example.text)
    start, end = example.span
    word = tag("ref", example.text[start:end], type="oRef")
    return tag("quote", example.text[:start], word, example.text[end:])


def _is_mark(element: Element) -> bool:
    return "oRef" in (etree.QName(element).localname, element.get("type"))


def _nearest(element: Element, *paths: str) -> str:
    """Look in an element, and then in each that holds it."""
    found = (each.find(path) for each in (element, *element.iterancestors()) for path in paths)
    return next(filter(None, map(text_in, found)), "")


def _senses_in(parent: Element) -> Iterator[Element]:
    """A sense takes in its subsenses. One that only groups others is no sense itself."""
    for sense in parent.iterfind("{*}sense"):
        if any(sense.find(f"{{*}}{part}") is not None for part in ("def", "gloss", "cit")):
            yield sense
        else:
            yield from _senses_in(sense)


def _content(sense: Element, headword: str) -> ListedSense:
    entry = next(sense.iterancestors("{*}entry"))
    quotes = sense.iterfind(".//{*}cit[@type='example']/{*}quote")
    own = (quote for quote in quotes if next(quote.iterancestors("{*}entry")) is entry)
    examples = tuple(example_in(quote, _is_mark, headword) for quote in own if text_in(quote))
    gloss = text_in(sense.find("{*}gloss"))
    translation = text_in(sense.find("{*}cit[@type='translationEquivalent']"))
    definition = text_in(sense.find("{*}def")) or translation or ("" if examples else gloss)
    pos = _nearest(sense, "{*}gramGrp/{*}gram[@type='pos']", "{*}gramGrp/{*}pos")
    return ListedSense(gloss or definition or sense.get("n", ""), definition, examples, pos)


def _senses(root: Element, name: str) -> Iterator[tuple[str, Element, ListedSense]]:
    for entry in root.iter("{*}entry"):
        headword = _nearest(entry, "{*}form[@type='lemma']/{*}orth", "{*}form/{*}orth")
        for element in _senses_in(entry):
            if not headword:
                raise without_headword(entry, name)
            sense = _content(element, headword)
            if sense.definition or sense.examples:
                yield headword, element, sense


def _new_sense(sense: ListedSense, beside: Element) -> Element:
    parts = [tag("gloss", sense.name)]
    if sense.pos:
        parts.insert(0, tag("gramGrp", tag("gram", sense.pos, type="pos")))
    if sense.definition:
        parts.append(tag("def", sense.definition))
    parts += [tag("cit", quote_of(example), type="example") for example in sense.examples]
    return tag("sense", *parts, id=free_id(beside, XML_ID))


DIALECT = Dialect(_senses, _new_sense, number="n")
