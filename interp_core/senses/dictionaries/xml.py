"""What the XML formats share: safe parsing, marked examples, and mending in place."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from lxml import etree

from interp_core.foundations.errors import SenseAtlasError
from interp_core.senses.dictionaries.mending import Entries, Mending
from interp_core.senses.inventory import ListedExample, ListedSense

Element = Any
XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_NOT_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_MARK = "\x00"  # which XML cannot hold
_HEADWORD = re.compile(rb"<(?:\w+:)?(?:orth|lexical-unit)\b.*?>([^<>\s][^<>]*)<", re.DOTALL)


@dataclass(frozen=True)
class Dialect:
    """How one format lists its senses."""

    senses: Callable[[Element, str], Iterator[tuple[str, Element, ListedSense]]]
    """Given the root and the file's name: each sense's headword, element and content."""
    new_sense: Callable[[ListedSense, Element], Element]
    """Given a sense, and an element of its entry to stand beside."""
    number: str
    """The attribute that numbers a sense."""


def xml_text(text: str) -> str:
    """Put a space for each character that XML cannot hold."""
    return _NOT_IN_XML.sub(" ", text)


def text_in(element: Element | None) -> str:
    """All of an element's text, on one line."""
    return "" if element is None else " ".join(element.xpath("string()").split())


def example_in(quote: Element, is_mark: Callable[[Element], bool], headword: str) -> ListedExample:
    """Read a quotation. A tilde, or a mark with no text, stands for the headword."""
    parts = [quote.text or ""]
    for child in quote:
        is_element = isinstance(child.tag, str)
        inside = child.xpath("string()") if is_element else ""
        if is_element and is_mark(child):
            inside = f"{_MARK}{inside.strip() or headword}{_MARK}"
        parts += [inside, child.tail or ""]
    pieces = " ".join("".join(parts).replace("~", headword).split()).split(_MARK)
    if len(pieces) == 1:
        return ListedExample(pieces[0])
    return ListedExample("".join(pieces), (len(pieces[0]), len(pieces[0] + pieces[1])))


def parse(content: bytes, name: str) -> Element:
    """Give a document's root. Nothing outside the file is ever read."""
    parser = etree.XMLParser(resolve_entities="internal", no_network=True, collect_ids=False)
    try:
        return etree.fromstring(content, parser)
    except etree.XMLSyntaxError as error:
        so_far = b"\n".join(content.split(b"\n")[: error.lineno])
        headwords = _HEADWORD.findall(so_far)
        where = f" near the entry '{headwords[-1].decode(errors='replace')}'" if headwords else ""
        raise SenseAtlasError(
            f"{name} is not well-formed{where} ({error.msg[:120]}). Mend it, or export it again."
        ) from error


def without_headword(entry: Element, name: str) -> SenseAtlasError:
    """The error for an entry that has senses and no headword."""
    called = entry.get(XML_ID) or entry.get("id")
    which = f"The entry '{called}'" if called else "The entry"
    return SenseAtlasError(
        f"{which} at line {entry.sourceline} of {name} has no headword. Give it one."
    )


def read(root: Element, name: str, dialect: Dialect) -> Entries:
    """Read every entry."""
    entries = defaultdict(list)
    for headword, _, sense in dialect.senses(root, name):
        entries[headword].append(sense)
    return dict(entries)


def _rearrange(elements: Sequence[Element], wanted: Sequence[Element], number: str) -> None:
    """Put the wanted elements in the first places of their own parents, and drop the others."""
    for parent in dict.fromkeys(element.getparent() for element in elements):
        places = [element for element in elements if element.getparent() is parent]
        staying = [element for element in wanted if element.getparent() is parent]
        slots = [(parent.index(place), place.tail, place.get(number)) for place in places]
        for place in places:
            parent.remove(place)
        for (index, tail, ordinal), element in zip(slots, staying, strict=False):
            parent.insert(index, element)
            element.tail = tail
            if ordinal is not None:
                element.set(number, ordinal)


def mend(root: Element, name: str, dialect: Dialect, mendings: Mapping[str, Mending]) -> bytes:
    """Write the document again, with only its mended senses added, moved or taken out."""
    elements_of = defaultdict(list)
    for headword, element, _ in dialect.senses(root, name):
        elements_of[headword].append(element)
    for headword, mending in mendings.items():
        elements = elements_of[headword]
        for sense in mending.added:
            last = elements[-1]
            new = dialect.new_sense(sense, last)
            if last.get(dialect.number, "").isdecimal():
                new.set(dialect.number, str(int(last.get(dialect.number)) + 1))
            new.tail = last.tail
            last.addnext(new)
            elements.append(new)
        _rearrange(elements, mending.arranged(elements), dialect.number)
    document = root.getroottree()
    return bytes(etree.tostring(document, xml_declaration=True, encoding=document.docinfo.encoding))


def free_id(beside: Element, attribute: str) -> str:
    """Make an id that no element of the document has."""
    taken = {element.get(attribute) for element in beside.getroottree().iter("{*}*")}
    ids = (f"sense.added.{number}" for number in range(1, len(taken) + 2))
    return next(id for id in ids if id not in taken)
