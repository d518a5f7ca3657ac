"""A dictionary's file: its entries, and the same file mended."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from typing import IO, Any

from lxml import etree

from interp_core.corpora.readers.options import ReadOptions
from interp_core.foundations import limits
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.storage import ID_LENGTH
from interp_core.foundations.xml import Element
from interp_core.senses.dictionaries import lex0, lift, table, table_mending, workbook, xml
from interp_core.senses.dictionaries.contents import Contents
from interp_core.senses.dictionaries.licences import licence_in
from interp_core.senses.dictionaries.mending import Mending, own_labels
from interp_core.senses.inventory import ListedSense, best_headword
from interp_core.text.spelling import index_key

_AVAILABILITY = re.compile(rb"<availability.{0,20000}?</availability>", re.DOTALL)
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
        return self.entries.get(self._headword(lemma, lang), ())

    def variants_of(self, lemma: str, lang: str) -> Sequence[str]:
        """List the forms and spellings that it gives for a lemma."""
        return self.contents.variants.get(self._headword(lemma, lang), ())

    def _headword(self, word: str, lang: str) -> str:
        filed = self._filed.get(index_key(word), [])
        return best_headword(word, filed, lang) or ""

    @cached_property
    def _filed(self) -> dict[str, list[tuple[str, str]]]:
        """Each spelling with its lemma, under the spelling's key. Lemmas come before variants."""
        variants = self.contents.variants
        pairs = [(lemma, lemma) for lemma in (*self.entries, *variants)]
        pairs += [(variant, lemma) for lemma, own in variants.items() for variant in own]
        filed = defaultdict(list)
        for spelling, lemma in pairs:
            filed[index_key(spelling)].append((spelling, lemma))
        return filed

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
    def contents(self) -> Contents[Any]:
        """All that could be read. Its entries' places are not kept, so that it can travel."""
        if not self._is_xml:
            return replace(table.read(self.content, self._options), places={})
        root, dialect = self._parsed()
        return replace(Contents.of(dialect.articles(root)), places={})

    @property
    def licence(self) -> str:
        """The licence that its header states."""
        header = _AVAILABILITY.search(self.content) if self._is_xml else None
        return licence_in(header[0].decode(errors="replace") if header else "")

    @property
    def left_out(self) -> str | None:
        """Say which entries could not be read, if any."""
        return self.contents.describe_left_out(self.name)

    @property
    def entries(self) -> Mapping[str, Sequence[ListedSense]]:
        """The senses of each lemma."""
        if not (self.contents.entries or self.contents.variants):
            refusal = (
                f"{self.name} has no entry with a definition or an example. Give TEI, LIFT, or a "
                "table with the columns headword, sense, and example or definition."
            )
            raise SenseAtlasError(" ".join(filter(None, [refusal, self.left_out])))
        return self.contents.entries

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
