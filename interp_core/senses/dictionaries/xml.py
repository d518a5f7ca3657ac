"""What the XML formats share: parsing, marked examples, and mending in place."""

import codecs
import re
import uuid
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from lxml import etree

from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.xml import Element, parse_xml
from interp_core.senses.dictionaries.contents import Article, Contents
from interp_core.senses.dictionaries.mending import Mending, last_like
from interp_core.senses.inventory import ListedExample, ListedSense

XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
ENTRIES = ("{*}entry", "{*}entryFree", "{*}re")
_NOT_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_MARK = "\x00"  # which XML cannot hold
NOTE_TYPE = "corpus"
_REFERENCES = frozenset({"ref", "target", "corresp", "sameAs"})
_OPENING = re.compile(r"\ufeff?(?:<\?xml.*?\?>\s*)?", re.DOTALL)
_HEADWORD = re.compile(rb"<(?:\w+:)?(?:orth|lexical-unit)\b.*?>([^<>\s][^<>]*)<", re.DOTALL)


@dataclass(frozen=True)
class Dialect:
    """How one format lists its senses."""

    articles: Callable[[Element], Iterator[Article[Element]]]
    """Given the root."""
    new_sense: Callable[[ListedSense, Element], Element]
    """Given a sense, and an element of its entry to stand beside."""
    note: Callable[[str], Element]
    number: str
    """The attribute that numbers a sense."""
    id: str
    """The attribute that references name."""
    mark_changed: Callable[[Element], None] = lambda _: None
    """Given an entry."""
    as_sense: Callable[[Element], Element] = lambda element: element
    """Given a sense's place, make sure that it is an element of its own."""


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
    """Give a document's root."""
    try:
        return parse_xml(content, keeps_comments=True)
    except etree.XMLSyntaxError as error:
        so_far = b"\n".join(content.split(b"\n")[: error.lineno])
        headwords = _HEADWORD.findall(so_far)
        where = f" near the entry '{headwords[-1].decode(errors='replace')}'" if headwords else ""
        raise SenseAtlasError(
            f"{name} is not well-formed{where} ({error.msg[:120]}). Mend it, or export it again."
        ) from error


def _entry_of(element: Element) -> Element:
    return next(element.iterancestors(*ENTRIES), None)


def place_of(entry: Element, id: str) -> str:
    """Say where an entry stands, by its id if it has one."""
    called = f"'{entry.get(id)}' " if entry.get(id) else ""
    return f"{called}at line {entry.sourceline}"


def new_id(sense: ListedSense) -> str:
    """Make an id for an added sense, which is the same each time that it is written."""
    return str(uuid.uuid5(uuid.NAMESPACE_OID, repr(sense)))


def _add(sense: ListedSense, beside: Element, dialect: Dialect) -> Element:
    new = dialect.new_sense(sense, beside)
    numbers = [each.get(dialect.number, "") for each in beside.getparent().iterfind("{*}sense")]
    if all(number.isdecimal() for number in numbers):
        new.set(dialect.number, str(max(map(int, numbers)) + 1))
    new.tail = beside.tail
    beside.addnext(new)
    return new


def _reorder(elements: Sequence[Element], order: Sequence[int], number: str) -> None:
    """Let senses take one another's places and numbers, each within its own parent."""
    for parent in dict.fromkeys(element.getparent() for element in elements):
        wanted = [elements[each] for each in order if elements[each].getparent() is parent]
        slots = sorted((parent.index(each), each.tail or "", each.get(number)) for each in wanted)
        for element in wanted:
            parent.remove(element)
        for (index, tail, ordinal), element in zip(slots, wanted, strict=True):
            parent.insert(index, element)
            element.tail = tail
            if ordinal is not None:
                element.set(number, ordinal)


def _remove(sense: Element, dialect: Dialect) -> dict[str, Element]:
    """Take a sense out, but no entry nested in it. Give its entry, for each id that goes."""
    entry = _entry_of(sense)
    for nested in sense.xpath(".//*[local-name()='entry' or local-name()='re']"):
        if sense in nested.iterancestors():  # unless it has left with another
            sense.addprevious(nested)
    sense.getparent().remove(sense)
    return {each.get(dialect.id): entry for each in sense.iter("{*}*") if each.get(dialect.id)}


def _redirect(root: Element, heirs: Mapping[str, Element], dialect: Dialect) -> None:
    """Point each reference to a removed sense at the entry that had it."""
    for element in root.iter("{*}*"):
        for attribute in _REFERENCES.intersection(element.keys()):
            value = element.get(attribute)
            targets = value.split() if value.startswith("#") else [value]
            for place, target in enumerate(targets):
                old = target.removeprefix("#")
                if old in heirs:
                    heirs[old].set(dialect.id, heirs[old].get(dialect.id, old))
                    targets[place] = target.replace(old, heirs[old].get(dialect.id))
                    element.set(attribute, " ".join(targets))
                    dialect.mark_changed(_entry_of(element))


def mend(root: Element, dialect: Dialect, mendings: Mapping[str, Mending]) -> None:
    """Add, note, move and take out the senses that the mendings name."""
    contents = Contents.of(dialect.articles(root))
    heirs: dict[str, Element] = {}
    for headword, mending in mendings.items():
        elements = list(map(dialect.as_sense, contents.places[headword]))
        listed = list(contents.entries[headword])
        for sense in mending.added:
            elements.append(_add(sense, elements[last_like(sense, listed)], dialect))
            listed.append(sense)
        for number, text in mending.notes.items():
            for earlier in elements[number].findall(f"{{*}}note[@type='{NOTE_TYPE}']"):
                elements[number].remove(earlier)
            elements[number].append(dialect.note(text))
        named = {
            *range(len(contents.places[headword]), len(listed)),
            *mending.notes,
            *mending.removed,
        }
        for order in mending.orders:
            _reorder(elements, order, dialect.number)
            named.update(order)
        for number in named:
            dialect.mark_changed(_entry_of(elements[number]))
        for number in set(mending.removed):
            heirs |= _remove(elements[number], dialect)
    _redirect(root, heirs, dialect)


def written_like(original: bytes, root: Element) -> bytes:
    """Write a document with the declaration, the encoding and the line ends that it came with."""
    document = root.getroottree()
    encoding = document.docinfo.encoding
    for mark, name in ((codecs.BOM_UTF16_LE, "utf-16-le"), (codecs.BOM_UTF16_BE, "utf-16-be")):
        encoding = name if original.startswith(mark) else encoding
    before = original.decode(encoding, "replace")
    text = etree.tostring(document, encoding="unicode")
    if 2 * before.count("\r\n") > before.count("\n"):
        text = text.replace("\n", "\r\n")
    opening = _OPENING.match(before)
    ending = before[len(before.rstrip()) :]
    return f"{opening[0] if opening else ''}{text}{ending}".encode(encoding, "xmlcharrefreplace")
