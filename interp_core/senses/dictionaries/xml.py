"""What the XML formats share: parsing, marked examples, and mending in place."""

import codecs
import re
import uuid
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from lxml import etree

from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.xml import Element, parse_xml
from interp_core.senses.dictionaries.mending import Entries, Mending, last_like
from interp_core.senses.inventory import ListedExample, ListedSense

XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_NOT_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_MARK = "\x00"  # which XML cannot hold
NOTE_TYPE = "corpus"
_REFERENCES = frozenset({"ref", "target", "corresp", "sameAs"})
_OPENING = re.compile(r"\ufeff?(?:<\?xml.*?\?>\s*)?", re.DOTALL)
_HEADWORD = re.compile(rb"<(?:\w+:)?(?:orth|lexical-unit)\b.*?>([^<>\s][^<>]*)<", re.DOTALL)


@dataclass(frozen=True)
class Dialect:
    """How one format lists its senses."""

    senses: Callable[[Element], Iterator[tuple[str, Element, ListedSense]]]
    """Given the root: each sense's headword, which may be empty, its element and its content."""
    new_sense: Callable[[ListedSense, Element], Element]
    """Given a sense, and an element of its entry to stand beside."""
    note: Callable[[str], Element]
    number: str
    """The attribute that numbers a sense."""
    id: str
    """The attribute that references name."""
    mark_changed: Callable[[Element], None] = lambda _: None
    """Given an entry."""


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
    return next(element.iterancestors("{*}entry"), None)


def read(root: Element, dialect: Dialect) -> tuple[Entries, list[str]]:
    """Read every entry, and say where those stand that have senses and no headword."""
    entries = defaultdict(list)
    without_headword = {}
    for headword, element, sense in dialect.senses(root):
        if headword:
            entries[headword].append(sense)
        else:
            entry = _entry_of(element)
            called = f"'{entry.get(dialect.id)}' " if entry.get(dialect.id) else ""
            without_headword[entry] = f"{called}at line {entry.sourceline}"
    return dict(entries), list(without_headword.values())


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
    found = defaultdict(list)
    for headword, element, sense in dialect.senses(root):
        found[headword].append((element, sense))
    heirs: dict[str, Element] = {}
    for headword, mending in mendings.items():
        elements = [element for element, _ in found[headword]]
        listed = [sense for _, sense in found[headword]]
        for sense in mending.added:
            elements.append(_add(sense, elements[last_like(sense, listed)], dialect))
            listed.append(sense)
        for number, text in mending.notes.items():
            for earlier in elements[number].findall(f"{{*}}note[@type='{NOTE_TYPE}']"):
                elements[number].remove(earlier)
            elements[number].append(dialect.note(text))
        named = {*range(len(found[headword]), len(listed)), *mending.notes, *mending.removed}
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
