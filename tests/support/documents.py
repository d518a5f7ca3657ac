"""The same few sentences, saved in every format that can be read."""

import io
import json
import textwrap
import zipfile
from xml.sax.saxutils import escape

import docx
import openpyxl
import pyarrow
from pyarrow import parquet


def zipped(files):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def _saved(save):
    save(content := io.BytesIO())
    return content.getvalue()


def pdf(pages):
    """Each page is a list of lines."""
    font = "<</Type/Font/Subtype/Type1/BaseFont/Courier>>"
    kids = " ".join(f"{4 + 2 * n} 0 R" for n in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>",
        font,
    ]
    for lines in pages:
        text = "BT /F 10 Tf 12 TL 40 800 Td " + " ".join(f"({line}) '" for line in lines) + " ET"
        page = (
            f"/MediaBox[0 0 595 842]/Resources<</Font<</F 3 0 R>>>>/Contents {len(objects) + 2} 0 R"
        )
        objects += [
            f"<</Type/Page/Parent 2 0 R{page}>>",
            f"<</Length {len(text)}>>stream\n{text}\nendstream",
        ]
    body = "".join(f"{n} 0 obj\n{each}\nendobj\n" for n, each in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF".encode()


def _word(sentences):
    document = docx.Document()
    for sentence in sentences[:-1]:
        document.add_paragraph(sentence[:6]).add_run(sentence[6:]).bold = True
    document.add_table(1, 1).cell(0, 0).text = sentences[-1]
    return _saved(document.save)


def _excel(sentences):
    book = openpyxl.Workbook()
    for cell in ["text", *sentences]:
        book.active.append([cell])
    return _saved(book.save)


def _tagged(sentences, tag="p", inner="b"):
    return "".join(
        f"<{tag}>{escape(s[:6])}<{inner}>{escape(s[6:])}</{inner}></{tag}>" for s in sentences
    )


def _epub(sentences):
    items = '<item id="b" href="a%20b.xhtml"/><item id="a" href="z.xhtml"/>'
    head = '<?xml version="1.0" encoding="utf-8"?><html><head><title/></head>'
    spine = '<itemref idref="a"/><itemref idref="b"/>'
    return zipped(
        {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": '<container><rootfile full-path="book/a.opf"/></container>',
            "book/a.opf": f"<package><title>Tides</title>{items}{spine}</package>",
            "book/z.xhtml": f"{head}<body>{_tagged(sentences[:1])}</body></html>",
            "book/a b.xhtml": f"<html>{_tagged(sentences[1:])}</html>",
        }
    )


def _cues(sentences, mark):
    halves = (half for s in sentences for half in s.split(" ", 1))

    def time(n):
        return f"{n // 3600:02}:{n // 60 % 60:02}:{n % 60:02}{mark}000"

    return "".join(
        f"{n + 1}\n{time(n)} --> {time(n + 1)}\n<i>{h}</i>\n\n" for n, h in enumerate(halves)
    )


def _tokens(sentence):
    return [*sentence[:-1].split(), sentence[-1]]


def _utterance(sentence):
    return f"*ANN:\t&-um {sentence[:-1]} . \x15100_900\x15\n%com:\tlooks at the tide\n"


def _elan(sentences):
    def annotation(kind, attributes, text):
        value = f"<ANNOTATION_VALUE>{text}</ANNOTATION_VALUE>"
        return (
            f"<ANNOTATION><{kind}_ANNOTATION {attributes}>{value}</{kind}_ANNOTATION></ANNOTATION>"
        )

    numbered = list(enumerate(sentences))
    slots = "".join(f'<TIME_SLOT TIME_SLOT_ID="t{n}" TIME_VALUE="{n}000"/>' for n, _ in numbered)
    aligned = (f'ANNOTATION_ID="a{n}" TIME_SLOT_REF1="t{n}"' for n, _ in numbered)
    refs = "".join(annotation("ALIGNABLE", each, "story.01") for each in aligned)
    said = "".join(annotation("REF", f'ANNOTATION_REF="a{n}"', s) for n, s in reversed(numbered))
    gloss = annotation("REF", 'ANNOTATION_REF="a0"', "a tide gloss")
    return (
        f"<ANNOTATION_DOCUMENT><TIME_ORDER>{slots}</TIME_ORDER>"
        f'<TIER TIER_ID="ref" PARTICIPANT="ANN">{refs}</TIER>'
        f'<TIER TIER_ID="tx" PARENT_REF="ref">{said}</TIER>'
        f'<TIER TIER_ID="ft" PARENT_REF="ref">{gloss}</TIER></ANNOTATION_DOCUMENT>'
    )


def _flextext(sentences):
    phrases = "".join(f'<phrase><item type="txt">{text}</item></phrase>' for text in sentences)
    text = f"<interlinear-text><phrases>{phrases}</phrases></interlinear-text>"
    return f"<document>{text}</document>"


def _textgrid(sentences):
    """In Praat's short form, with a tier of single words that repeats the text."""

    def tier(name, texts):
        intervals = "".join(f'{n}\n{n + 1}\n"{text}"\n' for n, text in enumerate(texts))
        return f'"IntervalTier"\n"{name}"\n0\n99\n{len(texts)}\n{intervals}'

    head = 'File type = "ooTextFile"\nObject class = "TextGrid"\n\n0\n99\n<exists>\n2\n'
    return head + tier("ANN", sentences) + tier("words", sentences[0].split())


def _vertical(sentences):
    bodies = ("".join(f"{token}\tX\n" for token in _tokens(s)) for s in sentences)
    return (
        '<doc id="1" year="1990">\n' + "".join(f"<s>\n{body}</s>\n" for body in bodies) + "</doc>\n"
    )


def _conllu_plus(sentences):
    blocks = (
        f"# text = {s}\n" + "".join(f"{t}\t{n}\n" for n, t in enumerate(_tokens(s), 1))
        for s in sentences
    )
    return "# global.columns = FORM ID\n" + "\n".join(blocks)


def _pdf(sentences):
    lines = textwrap.wrap(" ".join(sentences), 45, break_on_hyphens=False)
    return pdf([[*lines[n : n + 2], str(n)] for n in range(0, len(lines), 2)])


_HEADER = "<teiHeader><title>Tides</title></teiHeader>"
_MARK = "*** {} OF THE PROJECT GUTENBERG EBOOK TIDES ***"
WRITERS = {
    "a.txt": "\n".join,
    "numbered.txt": lambda ss: "".join(f"{n}. {s}\n" for n, s in enumerate(ss, 1)),
    "book.txt": lambda ss: "\n\n".join(
        [
            "Terms.",
            _MARK.format("START"),
            *(f"_{s[:3]}_{s[3:]}" for s in ss),
            _MARK.format("END"),
            "Terms.",
        ]
    ),
    "a.md": lambda ss: "+++\ntitle = 'x'\n+++\n" + "\n\n".join(ss),
    "a.docx": _word,
    "a.pdf": _pdf,
    "a.epub": _epub,
    "a.html": lambda ss: f"<title>Tides</title><script>var a;</script><nav>Home</nav>{_tagged(ss)}",
    "a.xml": lambda ss: (
        f"<TEI>{_HEADER}<text>{_tagged(ss, 'p', 'hi')}<note>No.</note></text></TEI>"
    ),
    "a.srt": lambda ss: _cues(ss, ","),
    "a.vtt": lambda ss: "WEBVTT\n\n" + _cues(ss, ".") + "NOTE not spoken\n",
    "a.cha": lambda ss: "@UTF8\n@Begin\n" + "".join(map(_utterance, ss)) + "@End\n",
    "a.eaf": _elan,
    "a.textgrid": _textgrid,
    "a.tbt": lambda ss: "".join(f"\\ref {n}\n\\tx {s}\n\\ft free\n\n" for n, s in enumerate(ss)),
    "a.flextext": _flextext,
    "a.vert": _vertical,
    "a.cupt": _conllu_plus,
    "a.csv": lambda ss: "id,text\n" + "".join(f'{n},"{s}"\n' for n, s in enumerate(ss)),
    "a.tsv": lambda ss: "id\ttext\n" + "".join(f"{n}\t{s}\n" for n, s in enumerate(ss)),
    "a.xlsx": _excel,
    "a.jsonl": lambda ss: "".join(json.dumps({"text": s}) + "\n" for s in ss),
    "a.json": lambda ss: json.dumps({"tags": ["x"], "found": {"rows": [{"text": s} for s in ss]}}),
    "a.parquet": lambda ss: _saved(
        lambda file: parquet.write_table(pyarrow.table({"text": ss}), file)
    ),
    "wiki_00": lambda ss: "".join(
        f'<doc id="1" title="Tides">\nTides\n\n{s}\n</doc>\n' for s in ss
    ),
    "a.zip": lambda ss: zipped({"./texts/a.txt": "\n".join(ss)}),
}


def document(name, sentences):
    content = WRITERS[name](sentences)
    return content if isinstance(content, bytes) else content.encode()
