"""EPUB books: the chapters in reading order."""

import json
import posixpath
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from typing import Any
from urllib.parse import unquote

from interp_core.corpora.readers.archives import Member
from interp_core.corpora.readers.formats.html import page_paragraphs
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.passages import CHAPTER, Passage
from interp_core.foundations.xml import XmlError, parse_xml


def read(member: Member) -> Iterator[Passage]:
    """Give a record for each paragraph."""
    with zipfile.ZipFile(member.whole()) as archive:
        try:
            container: Any = parse_xml(archive.read("META-INF/container.xml"))
            path = container.find(".//{*}rootfile").attrib["full-path"]
            package: Any = parse_xml(archive.read(path))
            files = {item.get("id"): item.attrib["href"] for item in package.iter("{*}item")}
            facts = {
                "title": package.findtext(".//{*}title"),
                "author": package.findtext(".//{*}creator"),
            }
            for number, entry in enumerate(package.iter("{*}itemref"), 1):
                name = posixpath.join(posixpath.dirname(path), unquote(files[entry.get("idref")]))
                content = archive.read(posixpath.normpath(name))
                page = content.decode(json.detect_encoding(content))  # EPUB allows only the UTFs
                member.budget.spend(len(page))  # a chapter may be listed many times
                fields = {k: v for k, v in facts.items() if v} | {CHAPTER: str(number)}
                for passage in page_paragraphs(page, member.name):
                    yield replace(passage, fields=fields)
        except (XmlError, KeyError, AttributeError, ValueError) as error:
            raise SenseAtlasError(
                f"{member.name} is a damaged or copy-protected EPUB book. Get a plain copy of it."
            ) from error
