"""PDF: paragraphs that run on from page to page, without running heads and page numbers."""

import contextlib
import re
import threading
from collections import Counter
from collections.abc import Iterator

import pypdfium2

from interp_core.corpora.readers import wrapping
from interp_core.corpora.readers.archives import Member
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.passages import Passage

_pdfium = threading.Lock()  # it is not safe between threads
_LINE = re.compile(r"[^\r\n\x02\ufffe]+[\x02\ufffe]?")  # those two mark a hyphen at a line's end


def _pages(member: Member) -> list[list[str]]:
    pages = []
    try:
        with _pdfium, contextlib.closing(pypdfium2.PdfDocument(member.whole().read())) as document:
            for page in document:
                text = page.get_textpage().get_text_bounded()
                member.budget.spend(len(text))
                pages.append([line.strip() for line in _LINE.findall(text) if line.strip()])
                page.close()
    except pypdfium2.PdfiumError as error:
        raise SenseAtlasError(
            f"{member.name} is a damaged PDF, or has a password. Save it again, or as text."
        ) from error
    if not any(pages):
        raise SenseAtlasError(
            f"{member.name} is a scanned PDF: it has pictures of pages, and no text. Run text "
            "recognition (OCR) on it first."
        )
    return pages


def read(member: Member) -> Iterator[Passage]:
    """Give a record for each paragraph, with the page that it starts on."""
    pages = _pages(member)
    edges = Counter(
        e for lines in pages for e in {re.sub(r"\d+", "", s) for s in lines[:1] + lines[-1:]}
    )
    running = {"", *(edge for edge, count in edges.items() if count >= max(3, len(pages) / 3))}
    kept = [
        (number, line)
        for number, lines in enumerate(pages, 1)
        for place, line in enumerate(lines, 1)
        if place not in (1, len(lines))
        or re.sub(r"\d+", "", line) not in running
        or wrapping.ENDS_SENTENCE.search(line)
    ]
    lines = [line for _, line in kept]
    width = sorted(map(len, lines))[len(lines) * 9 // 10] if lines else 0
    for first, text in wrapping.paragraphs(lines, width, lines[:100]):
        yield Passage(re.sub("[\x02\ufffe]", "-", text), fields={"page": str(kept[first][0])})
