"""Turn WordNet 3.0's files into one SQLite file.

NLTK's reader takes seconds to start and shares file handles between threads.
"""

import json
import re
from collections.abc import Container, Iterator
from pathlib import Path

from interp_core.foundations.database import building
from interp_core.foundations.supersenses import PARTS_OF_SPEECH, pos_of, supersense_of_key

_SCHEMA = """
CREATE TABLE synsets (id INTEGER PRIMARY KEY, supersense INTEGER, words TEXT, gloss TEXT,
                      examples TEXT, relatives TEXT, is_instance INTEGER);
CREATE TABLE senses (lemma TEXT, pos TEXT, number INTEGER, key TEXT, synset INTEGER, count INTEGER,
                     PRIMARY KEY (lemma, pos, number, key)) WITHOUT ROWID;
CREATE INDEX senses_of_synset ON senses (synset, count);
CREATE TABLE irregular (form TEXT, pos TEXT, lemma TEXT, PRIMARY KEY (form, pos, lemma))
    WITHOUT ROWID;
"""
_POS_OF_LETTER = {"n": "noun", "v": "verb", "a": "adj", "s": "adj", "r": "adv"}
# Hypernym, instance of, similar to, verb group, pertains to.
_RELATIONS = ("@", "@i", "&", "$", "\\")


def synset_id(offset: str, pos: str) -> int:
    """One number for a synset: its part of speech (a name or a letter), then its file offset."""
    return (PARTS_OF_SPEECH.index(_POS_OF_LETTER.get(pos, pos)) + 1) * 10**8 + int(offset)


def _lines(path: Path) -> Iterator[str]:
    with path.open(encoding="utf-8") as file:
        yield from (line for line in file if not line.startswith(" "))


def _synsets(folder: Path) -> Iterator[tuple[object, ...]]:
    for pos in PARTS_OF_SPEECH:
        for line in _lines(folder / f"data.{pos}"):
            head, _, gloss = line.partition("|")
            parts = head.split()
            end = 4 + 2 * int(parts[3], 16)
            words = [re.sub(r"\(\w+\)$", "", word).replace("_", " ") for word in parts[4:end:2]]
            links = [parts[i : i + 3] for i in range(end + 1, end + 1 + 4 * int(parts[end]), 4)]
            yield (
                synset_id(parts[0], pos),
                int(parts[1]),
                json.dumps(words),
                re.split(r'[;:] *"', gloss)[0].strip(" ;\n"),
                json.dumps(re.findall(r'[;:] *"([^"]+)"', gloss)),
                json.dumps([synset_id(*link[1:]) for link in links if link[0] in _RELATIONS]),
                any(link[0] == "@i" for link in links),
            )


def _senses(folder: Path) -> Iterator[tuple[object, ...]]:
    for key, offset, number, count in map(str.split, _lines(folder / "index.sense")):
        pos = pos_of(supersense_of_key(key))
        yield key.partition("%")[0], pos, int(number), key, synset_id(offset, pos), int(count)


def build_wordnet(folder: Path, path: Path) -> None:
    """Index the files in `folder` into a database at `path`."""
    irregular = {
        (form, pos, lemma)
        for pos in PARTS_OF_SPEECH
        for form, *lemmas in map(str.split, _lines(folder / f"{pos}.exc"))
        for lemma in lemmas
    }
    with building(path, _SCHEMA) as database:
        database.executemany("INSERT INTO synsets VALUES (?,?,?,?,?,?,?)", _synsets(folder))
        database.executemany("INSERT INTO senses VALUES (?,?,?,?,?,?)", _senses(folder))
        database.executemany("INSERT INTO irregular VALUES (?,?,?)", sorted(irregular))


def linked(folder: Path, synset: int, symbols: Container[str]) -> list[int]:
    """The synsets that one points to, read from its line: a synset's number is its file offset."""
    with (folder / f"data.{PARTS_OF_SPEECH[synset // 10**8 - 1]}").open("rb") as file:
        file.seek(synset % 10**8)
        parts = file.readline().decode(errors="replace").partition("|")[0].split()
    triples = zip(parts, parts[1:], parts[2:], strict=False)
    return [synset_id(to, pos) for symbol, to, pos in triples if symbol in symbols and len(to) == 8]
