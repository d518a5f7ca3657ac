"""The English corpus that every installation starts with, made from NLTK's data sets."""

import html
import re
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain
from pathlib import Path

import chardet

from interp_core.corpora.corpus import STARTER, Corpus
from interp_core.corpora.indexing import build_corpus
from interp_core.foundations.downloads.nltk_data import TEXT_SETS, fetch_data_sets, fetch_quickly
from interp_core.foundations.passages import Passage
from interp_core.foundations.progress import Report, silent
from interp_core.text.detokenise import detokenise
from interp_core.text.segmentation import sentence_spans
from interp_core.wordnet.dictionary import fetch_wordnet
from interp_core.wordnet.examples import all_examples
from interp_core.wordnet.semcor import read_semcor

_SHORTEST = 4  # words; a shorter sentence gives no context
_LONGEST = 60  # words; a longer one is mostly a list
_MASC_LEFT_OUT = ("spam", "jokes", "twitter", "email", "movie-script")
# Not Shakespeare, who is in the First Folio's spelling: neither people nor models read that well.
_BOOKS = {
    "austen-emma": ("Emma", 1816),
    "austen-persuasion": ("Persuasion", 1818),
    "austen-sense": ("Sense and Sensibility", 1811),
    "bible-kjv": ("The King James Bible", 1611),
    "blake-poems": ("Blake's poems", 1789),
    "bryant-stories": ("Stories to Tell to Children", 1918),
    "burgess-busterbrown": ("The Adventures of Buster Bear", 1920),
    "carroll-alice": ("Alice's Adventures in Wonderland", 1865),
    "chesterton-ball": ("The Ball and the Cross", 1909),
    "chesterton-brown": ("The Wisdom of Father Brown", 1914),
    "chesterton-thursday": ("The Man Who Was Thursday", 1908),
    "edgeworth-parents": ("The Parent's Assistant", 1796),
    "melville-moby_dick": ("Moby Dick", 1851),
    "milton-paradise": ("Paradise Lost", 1667),
    "whitman-leaves": ("Leaves of Grass", 1855),
}
# Some files were saved in the wrong encoding, which leaves signs that no English prose has.
_GARBLED = re.compile(r"[^\x00-\x7fà-ÿ‘’“”–—…£€]")
# The corpus is shown in classrooms.
_COARSE = re.compile(
    r"fuck|\bshit|bullshit|\bcunt|\bnigg[ea]r?s?\b|\bfag|\bbitch|asshole|\bporn|\bslut|\btits\b"
    r"|blow ?job|masturbat|orgasm|\bhorny|\bboobs|\bpenis|\bdildo|\bwhore|\bsexy?\b|\*\*"
)


def _text(path: Path) -> str:
    content = path.read_bytes()
    encoding = (
        None if content.isascii() else chardet.detect(content, max_bytes=len(content))["encoding"]
    )
    return content.decode(encoding or "utf-8", "replace").replace("\r\n", "\n")


def _news(folder: Path) -> Iterator[Passage]:
    for path in sorted(folder.glob("t*/*")):
        body = re.sub(r"\s*<[^>]*>", "", html.unescape(_text(path).partition("\n")[2]))
        yield from _part("Reuters", re.split(r"\n {4,}", body), path, year="1987")


def _part(source: str, paragraphs: Iterable[str], path: Path, **facts: str) -> Iterator[Passage]:
    fields = {**facts, "document": f"{source} {path.stem}"}
    return (Passage(paragraph, (), "en", source, fields) for paragraph in paragraphs)


def _paragraphs(folders: Mapping[str, Path]) -> Iterator[Passage]:
    for line in _text(folders["masc_tagged"] / "categories.txt").splitlines():
        name, _, genre = line.rpartition(" ")
        if genre not in _MASC_LEFT_OUT and (path := folders["masc_tagged"] / name).is_file():
            tagged = map(str.split, _text(path).splitlines())
            lines = (detokenise(token.rpartition("_")[0] for token in line)[0] for line in tagged)
            yield from _part("MASC", lines, path)
    for path in sorted(folders["gutenberg"].glob("*.txt")):
        if path.stem in _BOOKS:
            paragraphs = re.split(r"\n\s*\n|\b\d+:\d+\s", _text(path).replace("_", ""))
            book, year = _BOOKS[path.stem]
            yield from _part("Gutenberg", paragraphs, path, book=book, year=str(year))
    yield from _news(folders["reuters"])
    for path in sorted(folders["movie_reviews"].glob("*/*.txt")):
        lines = (detokenise(line.split())[0] for line in _text(path).splitlines())
        yield from _part("Film reviews", lines, path)
    for path in sorted(folders["abc"].glob("*.txt")):
        yield from _part("ABC", _text(path).splitlines(), path, year="2006")
    for name in ("inaugural", "state_union"):
        for path in sorted(folders[name].glob("*.txt")):
            yield from _part("Speeches", _text(path).splitlines(), path, year=path.stem[:4])


def _plain_sentences(paragraphs: Iterable[Passage]) -> Iterator[Passage]:
    for paragraph in paragraphs:
        text = " ".join(paragraph.text.split())
        for start, end in sentence_spans(text, "en"):
            sentence = text[start:end]
            is_prose = sum(map(str.islower, sentence)) > 0.6 * len(sentence)  # not a price table
            if is_prose and not _GARBLED.search(sentence):
                yield replace(paragraph, text=sentence)


def _fit_to_show(passages: Iterable[Passage]) -> Iterator[Passage]:
    seen = set()
    for passage in passages:
        lowered = passage.text.lower()
        is_readable = _SHORTEST <= lowered.count(" ") + 1 <= _LONGEST
        if is_readable and lowered not in seen and not _COARSE.search(lowered):
            seen.add(lowered)
            tagged = tuple(replace(t, lemma=None) for t in passage.targets or () if t.senses)
            yield replace(passage, targets=tagged)


def build_starter(path: Path, report: Report = silent) -> Corpus:
    """Fetch the texts, and index those that are fit to show."""
    wordnet = fetch_wordnet(report)
    folders = fetch_data_sets(TEXT_SETS, report)
    semcor = (
        replace(p, source="SemCor", fields={"year": "1961", "document": f"SemCor {p.source}"})
        for p in read_semcor(folders["semcor"])
    )
    passages = chain(semcor, all_examples(wordnet), _plain_sentences(_paragraphs(folders)))
    return build_corpus(path, STARTER, _fit_to_show(passages), lang="en", report=report)


def build_first_part(path: Path, report: Report = silent) -> Corpus:
    """Index the news alone, which arrives in seconds."""
    with tempfile.TemporaryDirectory() as folder:
        passages = _plain_sentences(_news(fetch_quickly("reuters", Path(folder), report)))
        return build_corpus(path, STARTER, _fit_to_show(passages), lang="en", report=report)
