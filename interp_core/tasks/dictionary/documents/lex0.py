"""Entries as TEI Lex-0."""

from collections.abc import Sequence

from lxml import etree

from interp_core.senses.dictionaries.lex0 import quote_of, tag
from interp_core.senses.dictionaries.xml import XML_LANG, Element
from interp_core.senses.division import MODEL, USER
from interp_core.tasks.dictionary.entry import PHRASES, WORDNET, Entry, EntrySense

_AGENTS = {USER: "user", MODEL: "model", WORDNET: "wordnet"}


def _by(agent: str | None) -> str:
    return f"#{_AGENTS[agent or MODEL]}"


def _sense(sense: EntrySense, id: str, lang: str) -> Element:
    parts = [tag("gramGrp", tag("gram", sense.pos, type="pos"))] if sense.pos else []
    parts.append(tag("gloss", sense.name, resp=_by(sense.named_by)))
    if sense.definition:
        parts.append(tag("def", sense.definition, resp=_by(sense.defined_by)))
        parts[-1].set(XML_LANG, sense.language_of_definition(lang))
    parts.append(tag("usg", sense.frequency, type="frequency"))
    for each in sense.sketch:
        scores = f"{each.count}; {each.log_dice}"
        relation = each.relation.replace(" ", "-")
        gram = tag("gram", each.word, type="collocate", subtype=relation, n=scores)
        parts.append(tag("gramGrp", gram, resp=_by(MODEL)))
    for example in sense.examples:
        cited = (quote_of(example.listed), tag("bibl", example.source))
        parts.append(tag("cit", *cited, type="example", resp=_by(example.chosen_by)))
    return tag("sense", *parts, id=id)


def _headed(word: str, id: str, lang: str, parts: Sequence[Element], **kind: str) -> Element:
    element = tag("entry", tag("form", tag("orth", word), type="lemma"), *parts, id=id, **kind)
    element.set(XML_LANG, lang)
    return element


def _entry(entry: Entry, id: str) -> Element:
    parts: list[Element] = []
    for title, senses in entry.sections().items():
        for sense in senses:
            own_id = f"{id}.{len(parts) + 1}"
            element = _sense(sense, own_id, entry.lang)
            if title == PHRASES and sense.phrase:
                phrase_id = f"{own_id}.phrase"
                element = _headed(
                    sense.phrase, phrase_id, entry.lang, [element], type="relatedEntry"
                )
            parts.append(element)
    return _headed(entry.word, id, entry.lang, [*parts, tag("note", entry.method)])


def _header(title: str, first: Entry) -> Element:
    roles = (
        (USER, "decided by", "the user"),
        (MODEL, "predicted by", first.model),
        (WORDNET, "glosses from", WORDNET),
    )
    credits = [
        tag("respStmt", tag("resp", role), tag("name", name), id=_AGENTS[agent])
        for agent, role, name in roles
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
    body = tag("body", *(_entry(entry, f"entry{n}") for n, entry in enumerate(entries, 1)))
    root = tag("TEI", _header(title, entries[0]), tag("text", body), type="lex-0")
    return bytes(etree.tostring(root, xml_declaration=True, encoding="utf-8", pretty_print=True))
