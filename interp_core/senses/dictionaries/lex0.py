"""TEI dictionaries, FreeDict's among them: read and mended. What is written is Lex-0."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import Any

from lxml import etree
from lxml.builder import ElementMaker

from interp_core.foundations.storage import digest
from interp_core.foundations.xml import Element
from interp_core.senses.dictionaries.contents import Article
from interp_core.senses.dictionaries.entry import Entry, EntrySense, in_words
from interp_core.senses.dictionaries.headwords import bare
from interp_core.senses.dictionaries.xml import (
    ENTRIES,
    NOTE_TYPE,
    XML_ID,
    XML_LANG,
    Dialect,
    example_in,
    new_id,
    place_of,
    text_in,
    xml_text,
)
from interp_core.senses.inventory import MODEL, USER, ListedExample, ListedSense

_NAMESPACE = "http://www.tei-c.org/ns/1.0"
_POS = ("{*}gramGrp/{*}gram[@type='pos']", "{*}gramGrp/{*}pos")
_HOLDERS = (*ENTRIES, "{*}sense", "{*}hom", "{*}superEntry")
_CONTENT = ("def", "gloss", "cit", "trans", "tr", "eg")
_EXAMPLES = (".//{*}cit[@type='example']/{*}quote", ".//{*}eg/{*}q")
_LEAST_LIKENESS = 0.7  # of a word to the one that it refers to; else that is a synonym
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
    """Look in an element, and then in each part of an entry that holds it."""
    holders = (element, *element.iterancestors(*_HOLDERS))
    found = (each.find(path) for each in holders for path in paths)
    return next(filter(None, map(text_in, found)), "")


def _translations(element: Element) -> list[str]:
    words: list[Element] = []
    for cit in element.iterfind("{*}cit"):
        if cit.get("type", "").startswith("trans"):
            words += cit.findall("{*}quote") or cit.findall("{*}form/{*}orth") or [cit]
    words += element.findall("{*}trans/{*}tr") + element.findall("{*}tr")
    return list(filter(None, map(text_in, words)))


def _has_content(element: Element) -> bool:
    return any(element.find(f"{{*}}{part}") is not None for part in _CONTENT)


def _senses_in(parent: Element) -> Iterator[Element]:
    """A sense takes in its subsenses, unless it only groups them or only they are defined."""
    for sense in parent.iterchildren("{*}sense", "{*}hom"):
        is_undefined = sense.find("{*}def") is None and sense.find("{*}gloss") is None
        leaves_it_to_others = is_undefined and sense.find("{*}sense/{*}def") is not None
        if _has_content(sense) and not leaves_it_to_others:
            yield sense
        else:
            yield from _senses_in(sense)


def _content(sense: Element, headword: str, entry: Element) -> ListedSense:
    quotes = (quote for path in _EXAMPLES for quote in sense.iterfind(path))
    own = (quote for quote in quotes if next(quote.iterancestors(*ENTRIES)) is entry)
    examples = tuple(example_in(quote, _is_mark, headword) for quote in own if text_in(quote))
    gloss = text_in(sense.find("{*}gloss"))
    translation = ", ".join(_translations(sense))
    definition = text_in(sense.find("{*}def")) or translation or ("" if examples else gloss)
    pos = _nearest(sense, *_POS)
    return ListedSense(gloss or definition or sense.get("n", ""), definition, examples, pos)


def _spellings(entry: Element) -> list[str]:
    """The lemma comes first. In a subentry, a tilde stands for the word of the entry around it."""
    orths = (*entry.iterfind("{*}form[@type='lemma']/{*}orth"), *entry.iterfind("{*}form//{*}orth"))
    whole = [orth for orth in orths if orth.get("extent", "full") == "full"]
    holder = next(entry.iterancestors(*ENTRIES, "{*}superEntry"), None)
    of_holder = [] if holder is None else _spellings(holder)
    word = bare(of_holder[0]) if of_holder else "~"
    spelled = (example_in(orth, _is_mark, word).text for orth in whole or entry.findall("{*}orth"))
    return list(dict.fromkeys(filter(None, spelled))) or of_holder


def _articles(root: Element) -> Iterator[Article[Element]]:
    for entry in root.iter(*ENTRIES):
        headword, *variants = _spellings(entry) or [""]
        elements = list(_senses_in(entry)) or [entry]
        read = ((element, _content(element, bare(headword), entry)) for element in elements)
        senses = [(element, sense) for element, sense in read if sense.definition or sense.examples]
        only_holds_others = not senses and next(entry.iterchildren(*ENTRIES), None) is not None
        if not only_holds_others:
            see = text_in(entry.find(".//{*}xr/{*}ref"))
            is_a_spelling = SequenceMatcher(None, headword, see).ratio() >= _LEAST_LIKENESS
            yield Article(headword, senses, place_of(entry, XML_ID), variants, see * is_a_spelling)


def _as_sense(element: Element) -> Element:
    """Some files put a sole sense's parts straight in its entry."""
    if etree.QName(element).localname == "sense":
        return element
    parts = list(element.iterchildren(*(f"{{*}}{part}" for part in _CONTENT)))
    sense = element.makeelement(etree.QName(etree.QName(element).namespace, "sense"))
    parts[0].addprevious(sense)
    sense.extend(parts)
    return sense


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


DIALECT = Dialect(_articles, _new_sense, _note, number="n", id=XML_ID, as_sense=_as_sense)


def _id_of(author: str) -> str:
    return author if author in (USER, MODEL) else f"dictionary.{digest(author)[:6]}"


def _by(author: str | None) -> str:
    return f"#{_id_of(author or MODEL)}"


def _written_sense(sense: EntrySense, id: str, lang: str) -> Element:
    parts = [tag("gramGrp", tag("gram", sense.pos, type="pos"))] if sense.pos else []
    parts.append(tag("gloss", sense.name))
    if sense.definition:
        parts.append(tag("def", sense.definition, resp=_by(sense.defined_by)))
        parts[-1].set(XML_LANG, sense.defined_in or lang)
    if sense.licence:
        parts.append(tag("note", f"{sense.defined_by}: {sense.licence}", type="licence"))
    parts.append(tag("usg", sense.frequency, type="frequency"))
    for each in sense.sketch:
        scores = f"{each.count}; {each.log_dice}"
        relation = each.relation.replace(" ", "-")
        gram = tag("gram", each.word, type="collocate", subtype=relation, n=scores)
        parts.append(tag("gramGrp", gram, resp=_by(MODEL)))
    for example in sense.examples:
        cited = (_quote_of(example.listed), tag("bibl", example.source))
        parts.append(tag("cit", *cited, type="example", resp=_by(example.chosen_by)))
    # Lex-0 lets no gloss say who wrote it, so the sense does.
    return tag("sense", *parts, id=id, resp=_by(sense.named_by))


def _headed(word: str, id: str, lang: str, parts: Sequence[Element], **kind: str) -> Element:
    element = tag("entry", tag("form", tag("orth", word), type="lemma"), *parts, id=id, **kind)
    element.set(XML_LANG, lang)
    return element


def _written_entry(entry: Entry, id: str) -> Element:
    parts: list[Element] = []
    for sense in entry.in_order:
        own_id = f"{id}.{len(parts) + 1}"
        if sense.is_only_a_note:
            parts.append(tag("note", sense.as_note, resp=_by(MODEL)))
            continue
        element = _written_sense(sense, own_id, entry.lang)
        if sense.phrase:
            phrase_id = f"{own_id}.phrase"
            element = _headed(sense.phrase, phrase_id, entry.lang, [element], type="relatedEntry")
        parts.append(element)
    return _headed(
        entry.word, id, entry.lang, [*parts, tag("note", entry.method)], type="mainEntry"
    )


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
