"""A dictionary's file: its entries, and the same file mended."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import IO

from lxml import etree

from interp_core.corpora.readers.options import ReadOptions
from interp_core.foundations import limits
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.storage import ID_LENGTH
from interp_core.senses.dictionaries import lex0, lift, table, xml
from interp_core.senses.dictionaries.mending import Entries, Mending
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
    def id(self) -> str:
        """The same for the same file, whatever it is called."""
        return hashlib.sha256(self.content).hexdigest()[:ID_LENGTH]

    @property
    def key(self) -> str:
        """What changes whenever its senses do."""
        return self.id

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

    def _parsed(self) -> tuple[xml.Element, xml.Dialect]:
        root = xml.parse(self.content, self.name)
        return root, lift.DIALECT if etree.QName(root).localname == "lift" else lex0.DIALECT

    @cached_property
    def entries(self) -> Entries:
        """The senses of each headword."""
        if self._is_xml:
            root, dialect = self._parsed()
            entries = xml.read(root, self.name, dialect)
        else:
            entries = table.read(self.content, self._options)
        if not entries:
            raise SenseAtlasError(
                f"{self.name} has no entry with a definition or an example. Give TEI Lex-0, LIFT, "
                "or a table with the columns headword, sense, and example or definition."
            )
        return entries

    def mended(self, mendings: Mapping[str, Mending]) -> bytes:
        """Write it in the format that it came in. All that is not mended stays as it was."""
        if not mendings:
            return self.content
        if not self._is_xml:
            return table.mend(self.content, self._options, mendings)
        root, dialect = self._parsed()
        return xml.mend(root, self.name, dialect, mendings)
