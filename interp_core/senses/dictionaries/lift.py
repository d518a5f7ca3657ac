"""LIFT 0.13, the format of FieldWorks Language Explorer: read, mended and written."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

from lxml import etree
from lxml.builder import E

from interp_core.foundations.version import VERSION
from interp_core.foundations.xml import Element
from interp_core.senses.dictionaries.contents import Article
from interp_core.senses.dictionaries.entry import Entry, EntrySense
from interp_core.senses.dictionaries.headwords import bare
from interp_core.senses.dictionaries.xml import (
    NOTE_TYPE,
    Dialect,
    example_in,
    new_id,
    place_of,
    text_in,
    xml_text,
)
from interp_core.senses.inventory import ListedExample, ListedSense

_MAKER: Any = E
_NO_SPELLING = re.compile(r"-(?:fonipa|ipa|audio|etic|emic|phonetic)\b", re.IGNORECASE)
_HEADS = ("citation/form", "lexical-unit/form")
_MARKED = "headword"  # the class of the span around the word in an example


def tag(name: str, *content: str | Element, **attributes: str) -> Element:
    """Make an element of LIFT, in which text stays text."""
    parts = (xml_text(part) if isinstance(part, str) else part for part in content)
    return _MAKER(name, *parts, {key: xml_text(value) for key, value in attributes.items()})


def form(lang: str, *content: str | Element) -> Element:
    """Make some text in one language."""
    return tag("form", tag("text", *content), lang=lang)


def example_of(example: ListedExample, lang: str, **attributes: str) -> Element:
    """Quote an example, with its word marked."""
    if example.span is None:
        return tag("example", form(lang, example.text), **attributes)
    start, end = example.span
    word = tag("span", example.text[start:end], **{"class": _MARKED})
    return tag("example", form(lang, example.text[:start], word, example.text[end:]), **attributes)


def sense_head(sense: ListedSense, lang: str, defined_in: str) -> list[Element]:
    """Make the elements for a sense's part of speech, name and definition."""
    parts = [tag("gloss", tag("text", sense.name), lang=lang)]
    if sense.pos:
        parts.insert(0, tag("grammatical-info", value=sense.pos))
    if sense.definition:
        parts.append(tag("definition", form(defined_in, sense.definition)))
    return parts


def _is_mark(element: Element) -> bool:
    return bool(element.get("class") == _MARKED)


def _forms_in(parent: Element, paths: Sequence[str], ranks: Mapping[str, int]) -> list[Element]:
    """List some forms in the order of their writing systems. Phonetic ones come last."""
    forms = (each for path in paths for each in parent.iterfind(path) if text_in(each))
    return sorted(forms, key=lambda each: ranks.get(each.get("lang"), len(ranks)))


def _ranks(root: Element) -> dict[str, int]:
    """Rank the writing systems that are spellings, by how many headwords they have."""
    systems = Counter(
        each.get("lang", "") for path in _HEADS for each in root.iterfind(f"entry/{path}")
    )
    spellings = (system for system, _ in systems.most_common() if not _NO_SPELLING.search(system))
    return {system: rank for rank, system in enumerate(spellings)}


def _content(sense: Element, headword: str, ranks: Mapping[str, int]) -> ListedSense:
    quoted = (_forms_in(example, ["form"], ranks) for example in sense.iter("example"))
    quotes = (forms[0].find("text") for forms in quoted if forms)
    examples = tuple(example_in(quote, _is_mark, headword) for quote in quotes if text_in(quote))
    gloss = _first_text(sense, "gloss/text", "subsense/gloss/text", "reversal/form/text")
    definition = _first_text(sense, "definition/form/text") or ("" if examples else gloss)
    pos = str(sense.xpath("string(grammatical-info/@value)"))
    return ListedSense(gloss or definition or sense.get("order", ""), definition, examples, pos)


def _first_text(element: Element, *paths: str) -> str:
    return next(
        filter(None, (text_in(each) for path in paths for each in element.iterfind(path))), ""
    )


def _articles(root: Element) -> Iterator[Article[Element]]:
    ranks = _ranks(root)
    entries = root.xpath("entry[not(@dateDeleted)]")
    heads = {entry: _forms_in(entry, _HEADS, ranks)[:1] for entry in entries}
    headwords = {entry: "".join(map(text_in, forms)) for entry, forms in heads.items()}
    by_id = {
        part.get("id"): headwords[entry]
        for entry in entries
        for part in entry.iter("entry", "sense")
    }
    for entry, headword in headwords.items():
        read = ((each, _content(each, bare(headword), ranks)) for each in entry.iterfind("sense"))
        senses = [(element, sense) for element, sense in read if sense.definition or sense.examples]
        # Beside a citation form, the lexical unit is only a root.
        whole = "citation/form" if entry.find("citation/form") is not None else "lexical-unit/form"
        others = _forms_in(entry, [whole, "variant/form"], ranks)
        variants = [text_in(each) for each in others if each.get("lang") in ranks]
        main = entry.xpath("string(relation[trait/@name='variant-type']/@ref)")
        yield Article(headword, senses, place_of(entry, "id"), variants, by_id.get(main, ""))


def _new_sense(sense: ListedSense, beside: Element) -> Element:
    entry = beside.getparent()
    systems = [each.get("lang", "") for each in _forms_in(entry, _HEADS, {})]
    lang = min(systems, key=lambda system: bool(_NO_SPELLING.search(system)))
    explained_in = beside.xpath("string(gloss/@lang | definition/form/@lang)") or lang
    examples = (example_of(example, lang) for example in sense.examples)
    head = sense_head(sense, explained_in, explained_in)
    return tag("sense", *head, *examples, id=new_id(sense))


def _note(text: str) -> Element:
    return tag("note", form("en", text), type=NOTE_TYPE)


def _mark_changed(entry: Element) -> None:
    """FLEx skips an imported entry whose date is the one that it has."""
    entry.set("dateModified", datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"))


DIALECT = Dialect(_articles, _new_sense, _note, "order", "id", _mark_changed)


def _written_sense(sense: EntrySense, id: str, order: int, lang: str) -> Element:
    listed = ListedSense(sense.name, sense.definition or "", pos=sense.pos or "")
    parts = sense_head(listed, lang, sense.defined_in or lang)
    parts += [example_of(each.listed, lang, source=each.source) for each in sense.examples]
    parts.append(tag("note", form("en", f"{sense.frequency} {sense.credits}")))
    if sense.sketch:
        parts.append(tag("note", form(lang, " · ".join(sense.sketch_lines)), type="grammar"))
    return tag("sense", *parts, id=f"{id}.{order}", order=str(order))


def _headed(word: str, id: str, lang: str, senses: Sequence[EntrySense], last: Element) -> Element:
    elements = (_written_sense(sense, id, order, lang) for order, sense in enumerate(senses))
    return tag("entry", tag("lexical-unit", form(lang, word)), *elements, last, id=id)


def _written_entries(entry: Entry, id: str) -> Iterator[Element]:
    """LIFT has no entries within entries, so a phrase follows its word and points to it."""
    senses = entry.in_order
    plain = [sense for sense in senses if not (sense.phrase or sense.is_only_a_note)]
    notes = [*(sense.as_note for sense in senses if sense.is_only_a_note), entry.method]
    yield _headed(entry.word, id, entry.lang, plain, tag("note", form("en", " ".join(notes))))
    for number, sense in enumerate(senses):
        if sense.phrase:
            relation = tag("relation", type="_component-lexeme", ref=id)
            yield _headed(sense.phrase, f"{id}-{number}", entry.lang, [sense], relation)


def as_lift(entries: Sequence[Entry]) -> bytes:
    """Write entries as LIFT."""
    root = tag("lift", version="0.13", producer=f"Sense Atlas {VERSION}")
    for number, entry in enumerate(entries, 1):
        root.extend(_written_entries(entry, f"entry{number}"))
    return bytes(etree.tostring(root, xml_declaration=True, encoding="utf-8", pretty_print=True))
