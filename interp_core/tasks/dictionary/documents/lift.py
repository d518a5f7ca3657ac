"""Entries as LIFT 0.13."""

from collections.abc import Iterator, Sequence

from lxml import etree

from interp_core.foundations.version import VERSION
from interp_core.senses.dictionaries.lift import example_of, form, sense_head, tag
from interp_core.senses.dictionaries.records import ListedSense
from interp_core.senses.dictionaries.xml import Element
from interp_core.tasks.dictionary.entry import Entry, EntrySense
from interp_core.tasks.dictionary.sketch import sketch_lines


def _sense(sense: EntrySense, id: str, order: int, lang: str) -> Element:
    listed = ListedSense(sense.name, sense.definition or "", pos=sense.pos or "")
    parts = sense_head(listed, lang, sense.language_of_definition(lang))
    parts += [example_of(each.listed, lang, source=each.source) for each in sense.examples]
    parts.append(tag("note", form("en", f"{sense.frequency} {sense.credits}")))
    if sense.sketch:
        parts.append(
            tag("note", form(lang, " · ".join(sketch_lines(sense.sketch))), type="grammar")
        )
    return tag("sense", *parts, id=f"{id}.{order}", order=str(order))


def _headed(word: str, id: str, lang: str, senses: Sequence[EntrySense], last: Element) -> Element:
    elements = (_sense(sense, id, order, lang) for order, sense in enumerate(senses))
    return tag("entry", tag("lexical-unit", form(lang, word)), *elements, last, id=id)


def _entries(entry: Entry, id: str) -> Iterator[Element]:
    """LIFT has no entries within entries, so a phrase follows its word and points to it."""
    senses = [sense for section in entry.sections().values() for sense in section]
    plain = [sense for sense in senses if not sense.phrase]
    yield _headed(entry.word, id, entry.lang, plain, tag("note", form("en", entry.method)))
    for number, sense in enumerate(senses):
        if sense.phrase:
            relation = tag("relation", type="_component-lexeme", ref=id)
            yield _headed(sense.phrase, f"{id}-{number}", entry.lang, [sense], relation)


def as_lift(entries: Sequence[Entry]) -> bytes:
    """Write entries as LIFT."""
    root = tag("lift", version="0.13", producer=f"Sense Atlas {VERSION}")
    for number, entry in enumerate(entries, 1):
        root.extend(_entries(entry, f"entry{number}"))
    return bytes(etree.tostring(root, xml_declaration=True, encoding="utf-8", pretty_print=True))
