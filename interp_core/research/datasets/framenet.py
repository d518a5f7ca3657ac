"""FrameNet 1.7's example sentences, for the words that evoke more than one frame."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from interp_core.foundations.xml import Element, parse_xml
from interp_core.research.datasets.tagged import TaggedUse
from interp_core.text.detokenise import detokenise

DATA_SET = "framenet_v17"
INVENTORY = "FrameNet"


def read_framenet(folder: Path) -> Iterator[TaggedUse]:
    """Read the examples, with a frame and a part of speech as their sense."""
    related = _related_frames(folder)
    for lemma, units in _units_by_lemma(folder).items():
        frames = {unit.attrib["frameName"] for unit in units}
        if len(frames) < 2:
            continue
        for unit in units:
            frame = unit.attrib["frameName"]
            pos = unit.attrib["name"].rpartition(".")[2]
            # FrameNet parts "the door opened" from "she opened it", which a dictionary does not.
            kin = min({frame} | (related[frame] & frames))
            for text, start, end in _examples(folder / "lu" / f"lu{unit.attrib['ID']}.xml"):
                sense = f"{frame}.{pos}"
                yield TaggedUse(text, start, end, lemma, INVENTORY, sense, kin, INVENTORY)


def _units_by_lemma(folder: Path) -> dict[str, list[Element]]:
    units = defaultdict(list)
    for unit in parse_xml((folder / "luIndex.xml").read_bytes()).iterfind("{*}lu"):
        lemma = unit.attrib["name"].rpartition(".")[0].lower()
        if unit.get("hasAnnotation") == "true" and lemma.isalpha():
            units[lemma].append(unit)
    return units


def _related_frames(folder: Path) -> dict[str, set[str]]:
    related = defaultdict(set)
    for relation in parse_xml((folder / "frRelation.xml").read_bytes()).iterfind(
        ".//{*}frameRelation"
    ):
        first = relation.attrib["subFrameName"]
        second = relation.attrib["superFrameName"]
        related[first].add(second)
        related[second].add(first)
    return related


def _examples(path: Path) -> Iterator[tuple[str, int, int]]:
    if not path.exists():
        return
    for sentence in parse_xml(path.read_bytes()).iterfind(".//{*}sentence"):
        marks = sentence.findall(".//{*}layer[@name='Target']/{*}label[@start]")
        tokens = list(re.finditer(r"\S+", sentence.findtext("{*}text", "")))
        starts = [token.start() for token in tokens]
        if len(marks) == 1 and (start := int(marks[0].attrib["start"])) in starts:
            text, spans = detokenise(token[0] for token in tokens)
            yield text, *spans[starts.index(start)]
