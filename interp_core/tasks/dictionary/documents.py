"""An entry as a Word document, Markdown, TEI Lex-0 or JSON."""

import io
import json
import re
from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Any

from interp_core.senses.division import MODEL, USER
from interp_core.tasks.dictionary.entry import WORDNET, Entry, EntrySense, Example

_NOT_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_MARKDOWN = re.compile(r"([\\`*_{}\[\]<>#|~$&!]|(?<=\d)[.)](?=\s)|^[-+=])")
_XML = "{http://www.w3.org/XML/1998/namespace}"


def _plain(text: str) -> str:
    return _NOT_IN_XML.sub(" ", text)


def _credit(example: Example) -> str:
    return f"({'; '.join(filter(None, [example.source, f'chosen by the {example.chosen_by}']))})"


def as_json(entry: Entry) -> bytes:
    """Write an entry as JSON."""
    text = json.dumps(asdict(entry), indent=1, ensure_ascii=False)
    return f"{text}\n".encode(errors="backslashreplace")


def _escaped(text: str) -> str:
    return _MARKDOWN.sub(r"\\\1", _plain(text))


def _markdown_item(example: Example) -> str:
    before, word, after = example.parts
    quote = f"{_escaped(before.lstrip())}**{_escaped(word)}**{_escaped(after)}"
    return f"- {quote} {_escaped(_credit(example))}"


def as_markdown(entry: Entry) -> bytes:
    """Write an entry as Markdown, in which users' text stays text."""
    blocks = [f"# {_escaped(entry.word)}"]
    for number, sense in enumerate(entry.senses, 1):
        blocks += [f"## {number}. {_escaped(sense.name)}", _escaped(sense.definition or "")]
        blocks.append("\n".join(map(_markdown_item, sense.examples)))
        if sense.collocates:
            blocks.append(f"Collocates: {_escaped(', '.join(sense.collocates))}.")
        blocks.append(f"*{sense.frequency} {sense.credits}*")
    return ("\n\n".join(filter(None, [*blocks, "---", _escaped(entry.method)])) + "\n").encode()


def as_docx(entry: Entry) -> bytes:
    """Write an entry as a Word document."""
    import docx
    from docx.shared import Pt, RGBColor

    document = docx.Document()
    facts = document.core_properties
    facts.title = _plain(entry.word)
    facts.author = ""
    facts.comments = ""

    def aside(paragraph: Any, text: str) -> None:
        font = paragraph.add_run(_plain(text)).font
        font.size = Pt(9)
        font.color.rgb = RGBColor(0x59, 0x59, 0x59)

    document.add_heading(_plain(entry.word), 0)
    for number, sense in enumerate(entry.senses, 1):
        document.add_heading(_plain(f"{number}. {sense.name}"), 2)
        if sense.definition:
            document.add_paragraph(_plain(sense.definition))
        for example in sense.examples:
            line = document.add_paragraph(style="List Bullet")
            for place, part in enumerate(example.parts):
                run = line.add_run(_plain(part))
                run.italic = True
                run.bold = place == 1
            aside(line, f" {_credit(example)}")
        if sense.collocates:
            document.add_paragraph(_plain(f"Collocates: {', '.join(sense.collocates)}."))
        aside(document.add_paragraph(), f"{sense.frequency} {sense.credits}")
    aside(document.add_paragraph(), entry.method)
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def as_tei(entry: Entry) -> bytes:
    """Write an entry as TEI Lex-0."""
    from lxml import etree
    from lxml.builder import ElementMaker

    namespace = "http://www.tei-c.org/ns/1.0"
    maker: Any = ElementMaker(namespace=namespace, nsmap={None: namespace})
    agents = {USER: "user", MODEL: "model", WORDNET: "wordnet"}

    def tag(name: str, *content: Any, id: str = "", by: str | None = None, **more: str) -> Any:
        parts = (_plain(part) if isinstance(part, str) else part for part in content)
        named = {f"{_XML}id": id} if id else {}
        return maker(name, *parts, named | ({"resp": f"#{agents[by]}"} if by else {}) | more)

    def quoted(example: Example) -> Any:
        before, word, after = example.parts
        quote = tag("quote", before, tag("ref", word, type="oRef"), after)
        return tag("cit", quote, tag("bibl", example.source), type="example", by=example.chosen_by)

    def numbered(sense: EntrySense, number: int) -> Any:
        parts = [tag("gloss", sense.name, by=sense.named_by)]
        if sense.definition:
            parts.append(tag("def", sense.definition, by=sense.defined_by))
        parts.append(tag("usg", sense.frequency, type="frequency"))
        for collocate in sense.collocates:
            parts.append(tag("gramGrp", tag("gram", collocate, type="collocate"), by=MODEL))
        return tag("sense", *parts, *map(quoted, sense.examples), id=f"entry.{number}")

    senses = [numbered(sense, number) for number, sense in enumerate(entry.senses, 1)]
    roles = (
        (USER, "decided by", "the user"),
        (MODEL, "predicted by", entry.model),
        (WORDNET, "glosses from", WORDNET),
    )
    credits = (tag("respStmt", tag("resp", r), tag("name", n), id=agents[a]) for a, r, n in roles)
    sources = (tag("bibl", name) for name in entry.corpora)
    terms = tag("availability", tag("p", "Quotations keep the terms of their sources."))
    language = tag("language", entry.lang, ident=entry.lang, role="objectLanguage")
    header = tag(
        "teiHeader",
        tag(
            "fileDesc",
            tag("titleStmt", tag("title", entry.word), *credits),
            tag("publicationStmt", tag("publisher", "Unpublished"), terms),
            tag("sourceDesc", tag("listBibl", *sources, type="corpora")),
        ),
        tag("profileDesc", tag("langUsage", language)),
    )
    lemma = tag("form", tag("orth", entry.word), type="lemma")
    body = tag("entry", lemma, *senses, tag("note", entry.method), id="entry")
    body.set(f"{_XML}lang", entry.lang)
    root = tag("TEI", header, tag("text", tag("body", body)), type="lex-0")
    return bytes(etree.tostring(root, xml_declaration=True, encoding="utf-8", pretty_print=True))


@dataclass(frozen=True)
class Format:
    """A kind of document that an entry can be."""

    title: str
    ending: str
    write: Callable[[Entry], bytes]


FORMATS = {
    "docx": Format("Word", "docx", as_docx),
    "markdown": Format("Markdown", "md", as_markdown),
    "tei": Format("TEI Lex-0", "xml", as_tei),
    "json": Format("JSON", "json", as_json),
}
