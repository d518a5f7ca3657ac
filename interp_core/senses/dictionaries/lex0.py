"""TEI Lex-0: read, mended and written."""

from collections.abc import Iterator, Sequence
from typing import Any

from lxml import etree
from lxml.builder import ElementMaker

from interp_core.foundations.storage import digest
from interp_core.foundations.xml import Element
from interp_core.senses.dictionaries.entry import PHRASES, Entry, EntrySense, in_words
from interp_core.senses.dictionaries.xml import (
    NOTE_TYPE,
    XML_ID,
    XML_LANG,
    Dialect,
    example_in,
    new_id,
    text_in,
    xml_text,
)
from interp_core.senses.inventory import MODEL, USER, ListedExample, ListedSense

_NAMESPACE = "http://www.tei-c.org/ns/1.0"
_POS = ("{*}gramGrp/{*}gram[@type='pos']", "{*}gramGrp/{*}pos")
_MAKER: Any = ElementMaker(namespace=_NAMESPACE, nsmap={None: _NAMESPACE})


def tag(name: str, *content: str | Element, id: str = "", **attributes: str) -> Element:
    """Make an element of TEI, in which text stays text."""
    parts = (xml_text(part) if isinstance(part, str) else part for part in content)
    return _MAKER(name, *parts, ({XML_ID: id} if id else {}) | attributes)


def _quote_of(example: ListedExample) -> Element:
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
    translated = (
        cit for cit in sense.iterfind("{*}cit") if cit.get("type", "").startswith("trans")
    )
    translation = ", ".join(map(text_in, translated))
    definition = text_in(sense.find("{*}def")) or translation or ("" if examples else gloss)
    pos = _nearest(sense, *_POS)
    return ListedSense(gloss or definition or sense.get("n", ""), definition, examples, pos)


def _senses(root: Element) -> Iterator[tuple[str, Element, ListedSense]]:
    for entry in root.iter("{*}entry"):
        headword = _nearest(entry, "{*}form[@type='lemma']/{*}orth", "{*}form/{*}orth")
        for element in _senses_in(entry):
            sense = _content(element, headword)
            if sense.definition or sense.examples:
                yield headword, element, sense


def _new_sense(sense: ListedSense, beside: Element) -> Element:
    parts = [tag("gloss", sense.name)]
    if sense.pos and sense.pos != _nearest(beside.getparent(), *_POS):
        parts.insert(0, tag("gramGrp", tag("gram", sense.pos, type="pos")))
    if sense.definition:
        parts.append(tag("def", sense.definition))
    parts += [tag("cit", _quote_of(example), type="example") for example in sense.examples]
    return tag("sense", *parts, id=f"sense.{new_id(sense)}")


def _note(text: str) -> Element:
    return tag("note", text, type=NOTE_TYPE)


DIALECT = Dialect(_senses, _new_sense, _note, number="n", id=XML_ID)


def _id_of(author: str) -> str:
    return author if author in (USER, MODEL) else f"dictionary.{digest(author)[:6]}"


def _by(author: str | None) -> str:
    return f"#{_id_of(author or MODEL)}"


def _written_sense(sense: EntrySense, id: str, lang: str) -> Element:
    parts = [tag("gramGrp", tag("gram", sense.pos, type="pos"))] if sense.pos else []
    parts.append(tag("gloss", sense.name, resp=_by(sense.named_by)))
    if sense.definition:
        parts.append(tag("def", sense.definition, resp=_by(sense.defined_by)))
        parts[-1].set(XML_LANG, sense.defined_in or lang)
    parts.append(tag("usg", sense.frequency, type="frequency"))
    for each in sense.sketch:
        scores = f"{each.count}; {each.log_dice}"
        relation = each.relation.replace(" ", "-")
        gram = tag("gram", each.word, type="collocate", subtype=relation, n=scores)
        parts.append(tag("gramGrp", gram, resp=_by(MODEL)))
    for example in sense.examples:
        cited = (_quote_of(example.listed), tag("bibl", example.source))
        parts.append(tag("cit", *cited, type="example", resp=_by(example.chosen_by)))
    return tag("sense", *parts, id=id)


def _headed(word: str, id: str, lang: str, parts: Sequence[Element], **kind: str) -> Element:
    element = tag("entry", tag("form", tag("orth", word), type="lemma"), *parts, id=id, **kind)
    element.set(XML_LANG, lang)
    return element


def _written_entry(entry: Entry, id: str) -> Element:
    parts: list[Element] = []
    for title, senses in entry.sections().items():
        for sense in senses:
            own_id = f"{id}.{len(parts) + 1}"
            element = _written_sense(sense, own_id, entry.lang)
            if title == PHRASES and sense.phrase:
                phrase_id = f"{own_id}.phrase"
                element = _headed(
                    sense.phrase, phrase_id, entry.lang, [element], type="relatedEntry"
                )
            parts.append(element)
    return _headed(entry.word, id, entry.lang, [*parts, tag("note", entry.method)])


def _header(title: str, entries: Sequence[Entry]) -> Element:
    first = entries[0]
    roles = {USER: ("decided by", in_words(USER)), MODEL: ("predicted by", first.model)}
    for sense in (sense for entry in entries for sense in entry.senses):
        choosers = (example.chosen_by for example in sense.examples)
        for author in filter(None, [sense.named_by, sense.defined_by, *choosers]):
            roles.setdefault(author, ("quoted from", author))
    credits = [
        tag("respStmt", tag("resp", role), tag("name", name), id=_id_of(author))
        for author, (role, name) in roles.items()
    ]
    sources = (tag("bibl", name) for name in first.corpora)
    terms = tag("availability", tag("p", "Quotations keep the terms of their sources."))
    description = tag(
        "fileDesc",
        tag("titleStmt", tag("title", title), *credits),
        tag("publicationStmt", tag("publisher", "Unpublished"), terms),
        tag("sourceDesc", tag("listBibl", *sources, type="corpora")),
    )
    language = tag("language", first.lang, ident=first.lang, role="objectLanguage")
    return tag("teiHeader", description, tag("profileDesc", tag("langUsage", language)))


def as_lex0(entries: Sequence[Entry]) -> bytes:
    """Write entries as TEI Lex-0. A fixed phrase is a related entry within its word's."""
    title = entries[0].word if len(entries) == 1 else "Draft dictionary"
    body = tag("body", *(_written_entry(entry, f"entry{n}") for n, entry in enumerate(entries, 1)))
    root = tag("TEI", _header(title, entries), tag("text", body), type="lex-0")
    return bytes(etree.tostring(root, xml_declaration=True, encoding="utf-8", pretty_print=True))
