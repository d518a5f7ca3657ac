"""SemCor and MASC, tagged with the core senses of the New Oxford American Dictionary.

Yuan et al. (2016) published them, with a map from those senses to WordNet's.
"""

import zipfile
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.xml import Element, XmlError, parse_xml
from interp_core.research.datasets.tagged import TaggedUse

INVENTORY = "NOAD"
_MAP = "manual_map.txt"
_NEW_SENTENCE = ("SENTENCE_BREAK", "PARAGRAPH_BREAK")


@dataclass(frozen=True)
class Noad:
    """The tagged uses, and the WordNet senses that each of the dictionary's stands for."""

    uses: list[TaggedUse]
    sense_keys: dict[str, tuple[str, ...]]


def is_noad(path: Path) -> bool:
    """Say whether a file is the zip that `read_noad` takes."""
    if not zipfile.is_zipfile(path):
        return False
    with zipfile.ZipFile(path) as archive:
        return any(name.endswith(_MAP) for name in archive.namelist())


def read_noad(path: Path) -> Noad:
    """Read the zip of the repository word_sense_disambigation_corpora."""
    try:
        with zipfile.ZipFile(path) as archive:
            names = sorted(archive.namelist())
            map_name = next(name for name in names if name.endswith(_MAP))
            sense_keys = _read_map(archive.read(map_name).decode())
            uses: list[TaggedUse] = []
            for name in names:
                if name.endswith(".xml"):
                    source = "MASC" if "masc" in PurePosixPath(name).parts else "SemCor"
                    document = parse_xml(archive.read(name))
                    uses += _uses_in(document, source, sense_keys)
    except (zipfile.BadZipFile, StopIteration, XmlError) as error:
        raise SenseAtlasError(
            f"{path.name} is not the archive of the NOAD-tagged corpora. Download the zip of "
            "github.com/google-research-datasets/word_sense_disambigation_corpora."
        ) from error
    return Noad(uses, sense_keys)


def _short(sense: str) -> str:
    return sense.rpartition("/")[2].removeprefix("m_en_us")


def _read_map(text: str) -> dict[str, tuple[str, ...]]:
    rows = (line.partition("\t") for line in text.splitlines())
    return {_short(sense): tuple(keys.split(",")) for sense, _, keys in rows if keys}


def _sentences(document: Element) -> Iterator[list[Element]]:
    sentence: list[Element] = []
    for word in document:
        if word.get("break_level") in _NEW_SENTENCE:
            yield sentence
            sentence = []
        sentence.append(word)
    yield sentence


def _uses_in(
    document: Element, source: str, sense_keys: Mapping[str, tuple[str, ...]]
) -> Iterator[TaggedUse]:
    for words in _sentences(document):
        text = ""
        tagged = []
        for word in words:
            if text and word.get("break_level") != "NO_BREAK":
                text += " "
            start = len(text)
            text += word.get("text", "")
            if word.get("sense") and word.get("lemma"):
                tagged.append((start, len(text), word.attrib["lemma"], word.attrib["sense"]))
        for start, end, lemma, address in tagged:
            sense = _short(address)
            keys = sense_keys.get(sense, ())
            yield TaggedUse(text, start, end, lemma.lower(), INVENTORY, sense, sense, source, keys)
