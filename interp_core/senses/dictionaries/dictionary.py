"""A dictionary's file: its entries, and the same file mended."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from typing import IO

from lxml import etree

from interp_core.corpora.readers.options import ReadOptions
from interp_core.foundations import limits
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.storage import ID_LENGTH
from interp_core.foundations.xml import Element
from interp_core.senses.dictionaries import lex0, lift, table, table_mending, workbook, xml
from interp_core.senses.dictionaries.mending import Entries, Mending, own_labels
from interp_core.senses.inventory import ListedSense, lemma_key

_STARTS_AS_XML = re.compile(rb"(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)?[\s\x00]*<")


@dataclass(frozen=True)
class Dictionary:
    """A table, TEI Lex-0 or LIFT, just as it came."""

    name: str
    content: bytes = field(repr=False)
    encoding: str | None = None

    @classmethod
    def read(cls, file: IO[bytes], options: ReadOptions) -> "Dictionary":
        """Take in a file that is within the limit."""
        content = file.read((limits.MAX_DICTIONARY_MB + 1) * 10**6)
        remedy = f"Split {options.name}, by letter for example."
        limits.check_limit("MB or more", len(content) // 10**6, limits.MAX_DICTIONARY_MB, remedy)
        return cls(options.name, content, options.encoding)

    @cached_property
    def key(self) -> str:
        """What changes whenever the file does."""
        return hashlib.sha256(self.content).hexdigest()[:ID_LENGTH]

    def senses_of(self, lemma: str, lang: str) -> Sequence[ListedSense]:
        """List the senses of a lemma. One with just these capitals comes before any other."""
        headword = lemma if lemma in self.entries else self._headwords.get(lemma_key(lemma, lang))
        return self.entries[headword] if headword else ()

    @cached_property
    def _headwords(self) -> dict[str, str]:
        return {lemma_key(headword, ""): headword for headword in reversed(list(self.entries))}

    @property
    def _options(self) -> ReadOptions:
        return ReadOptions(encoding=self.encoding, name=self.name)

    @property
    def _is_xml(self) -> bool:
        return bool(_STARTS_AS_XML.match(self.content))

    def is_one(self) -> bool:
        """Whether the file is meant as a dictionary, and not as a table of one word's examples."""
        return self._is_xml or table.has_headwords(self.content, self._options)

    def _parsed(self) -> tuple[Element, xml.Dialect]:
        root = xml.parse(self.content, self.name)
        return root, lift.DIALECT if etree.QName(root).localname == "lift" else lex0.DIALECT

    @cached_property
    def _read(self) -> tuple[Entries, list[str]]:
        if not self._is_xml:
            return table.read(self.content, self._options), []
        root, dialect = self._parsed()
        return xml.read(root, dialect)

    @property
    def left_out(self) -> str | None:
        """Say which entries could not be read, if any."""
        _, places = self._read
        if not places:
            return None
        more = f", nor have {len(places) - 1:,} more" if len(places) > 1 else ""
        return f"The entry {places[0]} of {self.name} has no headword{more}. That is left out."

    @property
    def entries(self) -> Entries:
        """The senses of each headword."""
        entries, _ = self._read
        if not entries:
            raise SenseAtlasError(
                self.left_out
                or f"{self.name} has no entry with a definition or an example. Give TEI Lex-0, "
                "LIFT, or a table with the columns headword, sense, and example or definition."
            )
        return entries

    def check_ending(self, name: str) -> None:
        """Refuse a name for the mended file that promises another format."""
        endings = ["xml", "tei", "lift"] if self._is_xml else ["csv", "tsv", "txt"]
        if workbook.is_workbook(self.content):
            endings = ["xlsx", "xlsm"]
        own = self.name.rpartition(".")[2].lower()
        if name.rpartition(".")[2].lower() not in (own, *endings):
            raise SenseAtlasError(
                f"A dictionary is mended in the format that it came in. End {name} with "
                f".{own if own in endings else endings[0]}."
            )

    def mended(self, mendings: Mapping[str, Mending]) -> bytes:
        """Write it in the format that it came in. All that is not mended stays as it was."""
        if not mendings:
            return self.content
        in_the_file = own_labels(chain(*self.entries.values()))
        worded = {}
        for headword, mending in mendings.items():
            labels = in_the_file | own_labels(self.entries[headword])
            added = (replace(each, pos=labels.get(each.pos, each.pos)) for each in mending.added)
            worded[headword] = replace(mending, added=tuple(added))
        if not self._is_xml:
            return table_mending.mend(self.content, self._options, worded)
        root, dialect = self._parsed()
        xml.mend(root, dialect, worded)
        return xml.written_like(self.content, root)
