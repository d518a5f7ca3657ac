"""PDF: paragraphs that run on from page to page, without running heads and page numbers."""

import contextlib
import io
import logging
import re
import threading
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, tee
from typing import Any

import pypdf
import pypdfium2

from interp_core.corpora.readers import wrapping
from interp_core.corpora.readers.archives import Member
from interp_core.foundations import limits
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.passages import Passage

logging.getLogger("pypdf").setLevel(logging.ERROR)  # it warns of each fault that it mends
_pdfium = threading.Lock()  # it is not safe between threads
_LINE = re.compile(r"[^\r\n\x02\ufffe]+[\x02\ufffe]?")  # those two mark a hyphen at a line's end
_SHOWN_TEXT = re.compile(rb"\([^()]*\)|<[0-9a-fA-F]+>")
_SAMPLE_LINES = 5000
_DAMAGE = (pypdfium2.PdfiumError, pypdf.errors.PyPdfError, KeyError, TypeError, AttributeError)


def _resources(page: Any, kind: str) -> list[Any]:
    listed = page.get("/Resources", pypdf.generic.DictionaryObject()).get_object().get(kind)
    return [each.get_object() for each in listed.get_object().values()] if listed else []


def _check_size(page: Any, where: str) -> None:
    """PDFium spends hundreds of bytes on each character of a page before it gives any."""
    forms = [each for each in _resources(page, "/XObject") if each.get("/Subtype") == "/Form"]
    streams = [each for each in (page.get_contents(), *forms) if each is not None]
    remedy = f"Save {where} as text."
    shown = 0
    for content in (stream.get_data() for stream in streams):
        limits.check_limit("bytes on one page", len(content), limits.MAX_PDF_PAGE_BYTES, remedy)
        for text in _SHOWN_TEXT.finditer(content):
            shown += text.end() - text.start()
            limits.check_limit(
                "characters on a page", shown, limits.MAX_PDF_PAGE_CHARACTERS, remedy
            )


def _needs_system_font(page: Any) -> bool:
    """PDFium drops the Chinese, Japanese and Korean of a font that this machine may lack."""
    for font in _resources(page, "/Font"):
        for inner in font.get("/DescendantFonts", pypdf.generic.ArrayObject()).get_object():
            if not any(
                key.startswith("/FontFile") for key in inner.get_object()["/FontDescriptor"]
            ):
                return True
    return False


def _pages(member: Member) -> list[str]:
    """pypdf looks each page over; PDFium, which is far quicker and knows its columns, reads it."""
    pages = []
    try:
        with _pdfium, contextlib.closing(pypdfium2.PdfDocument(member.whole().read())) as document:
            mended = io.BytesIO()
            document.save(mended, flags=pypdfium2.raw.FPDF_REMOVE_SECURITY)
            for number, structure in enumerate(pypdf.PdfReader(mended).pages):
                _check_size(structure, member.name)
                if _needs_system_font(structure):
                    text = structure.extract_text()
                else:
                    with contextlib.closing(document[number]) as page:
                        text = page.get_textpage().get_text_bounded()
                member.budget.spend(len(text))
                pages.append(wrapping.without_letter_spaces(text))
    except pypdf.errors.LimitReachedError as error:
        raise SenseAtlasError(f"A page of {member.name} is too large. Save it as text.") from error
    except _DAMAGE as error:
        raise SenseAtlasError(
            f"{member.name} is a damaged PDF, or has a password. Save it again, or as text."
        ) from error
    if not any(map(str.strip, pages)):
        raise SenseAtlasError(
            f"{member.name} is a scanned PDF: it has pictures of pages, and no text. Run text "
            "recognition (OCR) on it first."
        )
    return pages


def _lines(page: str) -> list[str]:
    return [line.strip() for line in _LINE.findall(page) if line.strip()]


def _body_lines(pages: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Give each line with its page's number, less the first and last lines that pages repeat."""
    edges = Counter[str]()
    for lines in map(_lines, pages):
        edges.update({re.sub(r"\d+", "", line) for line in lines[:1] + lines[-1:]})
    running = {"", *(edge for edge, count in edges.items() if count >= max(3, len(pages) / 3))}
    for number, lines in enumerate(map(_lines, pages), 1):
        for place, line in enumerate(lines, 1):
            is_running = place in (1, len(lines)) and re.sub(r"\d+", "", line) in running
            if not is_running or wrapping.ENDS_SENTENCE.search(line):
                yield number, line


def read(member: Member) -> Iterator[Passage]:
    """Give a record for each paragraph, with the page that it starts on."""
    pages = _pages(member)
    sample = [line for _, line in islice(_body_lines(pages), _SAMPLE_LINES)]
    width = sorted(map(len, sample))[len(sample) * 9 // 10] if sample else 0
    for_text, for_pages = tee(_body_lines(pages))
    page_of_line = enumerate(number for number, _ in for_pages)
    for first, text in wrapping.paragraphs((line for _, line in for_text), width, sample[:100]):
        page = next(number for place, number in page_of_line if place == first)
        yield Passage(re.sub("[\x02\ufffe]", "-", text), fields={"page": str(page)})
