"""One module for each format. Its `read(member)` gives a table's rows, or else passages.

To add a format, write such a module and name it in this table.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Format:
    """A kind of file, and how to know one."""

    module: str
    title: str
    endings: str
    begins: bytes | None = None
    """A pattern for the start of such a file, whatever it is called."""
    holds: str | None = None
    """For a format that is a zip, a pattern for a file that it always has."""
    is_table: bool = False

    def is_zipped_as(self, names: Iterable[str]) -> bool:
        """Whether a zip with these files is such a document."""
        return bool(self.holds) and any(re.fullmatch(self.holds or "", name) for name in names)


_CONLLU = rb"(#.*\n)*# (global\.columns|(newdoc id|sent_id|text) ?=)"
_XML = rb"\s*(<[?!][^>]*>\s*)*"
_CONCORDANCE = rb"(?s:<(export|concordance)>.*<line\b.*<kwic\b)"
FORMATS = (
    Format("plain", "text", ".txt .text"),
    Format("markdown", "Markdown", ".md .markdown"),
    Format("word", "Word", ".docx", holds=r"word/document\d*\.xml"),
    Format("pdf", "PDF", ".pdf", rb"%PDF-"),
    Format("epub", "EPUB", ".epub", holds="META-INF/container.xml"),
    Format("html", "HTML", ".html .htm .xhtml", rb"(?i)\s*<(!doctype html|html)"),
    Format("tei", "TEI", ".xml .tei", _XML + rb"<(TEI|teiCorpus)"),
    Format("subtitles", "SRT, VTT", ".srt .vtt", rb"WEBVTT|\s*\d+\r?\n[\d:,.]+ --> "),
    Format("chat", "CHAT", ".cha", rb"@UTF8\r?\n"),
    Format("elan", "ELAN", ".eaf", rb"\s*(<\?[^>]*>\s*)*<ANNOTATION_DOCUMENT"),
    Format("textgrid", "TextGrid", ".textgrid", rb'File type = "ooTextFile'),
    Format("toolbox", "Toolbox", ".tbt .sfm", rb"\s*\\(_sh|id|ref) "),
    Format("flextext", "FLEx texts", ".flextext", _XML + rb"<document[^>]*>\s*<interlinear-text"),
    Format("concordance_xml", "XML concordances", "", _XML + _CONCORDANCE),
    Format("delimited", "CSV, TSV", ".csv .tsv .tab", is_table=True),
    Format("excel", "Excel", ".xlsx .xlsm", holds="xl/workbook.xml", is_table=True),
    Format("json_records", "JSON", ".jsonl .ndjson .json"),
    Format("parquet", "Parquet", ".parquet", rb"PAR1"),
    Format("conllu", "CoNLL-U", ".conllu .conll .conllup .cupt .conllulex", _CONLLU),
    Format("vertical", "vertical", ".vert .vrt", rb"(<[^\n]+>\r?\n)+[^<\s]+\t"),
    Format("wikiextractor", "WikiExtractor output", "", rb"\s*<doc id="),
)
