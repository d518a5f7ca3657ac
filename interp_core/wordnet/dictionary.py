"""Look words up in WordNet 3.0."""

import json
import sqlite3
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from interp_core.foundations import paths
from interp_core.foundations.database import open_read_only
from interp_core.foundations.downloads.nltk_data import (
    DICTIONARY_SETS,
    fetch_data_sets,
    find_data_set,
)
from interp_core.foundations.progress import Progress, Report, silent
from interp_core.foundations.storage import locked
from interp_core.foundations.supersenses import (
    PARTS_OF_SPEECH,
    SUPERSENSES,
    class_of_key,
    supersense_of_key,
)
from interp_core.text.languages import lemmas_of_known

# WordNet's own rules for regular endings: (ending, what replaces it).
_ENDINGS = {
    "noun": "s: ses:s xes:x zes:z ches:ch shes:sh men:man ies:y",
    "verb": "s: ies:y es:e es: ed:e ed: ing:e ing:",
    "adj": "er: est: er:e est:e",
    "adv": "",
}
_RULES = {pos: [rule.split(":") for rule in rules.split()] for pos, rules in _ENDINGS.items()}
_SENSE = "SELECT key, lemma, pos, number, synset, count FROM senses"


@dataclass(frozen=True, slots=True)
class WordNetSense:
    """One meaning of a lemma, as WordNet lists it."""

    key: str
    lemma: str
    pos: str
    number: int
    """1 for the commonest sense of this lemma and part of speech."""
    synset: int
    count: int
    """How often WordNet's makers tagged it."""

    @property
    def supersense(self) -> str:
        """The class under which WordNet files it."""
        return supersense_of_key(self.key)

    @property
    def label(self) -> str:
        """What a reader is shown: noun.plant, where WordNet files "plant" under noun.Tops."""
        return class_of_key(self.key)


@dataclass(frozen=True, slots=True)
class Synset:
    """A meaning, with all the words that have it."""

    id: int
    supersense: str
    words: tuple[str, ...]
    gloss: str
    examples: tuple[str, ...]
    relatives: tuple[int, ...]
    is_instance: bool


def _synset(row: Any) -> Synset:
    words, examples, relatives = (tuple(json.loads(row[i])) for i in (2, 4, 5))
    return Synset(row[0], SUPERSENSES[row[1]], words, row[3], examples, relatives, bool(row[6]))


@dataclass(frozen=True)
class DictionaryFiles:
    """Where the dictionary's parts lie. Any but the index may be missing."""

    index: Path
    wordnet: Path | None = None
    translations: Path | None = None
    wiktionary: Path | None = None
    function_words: Path | None = None


class WordNet:
    """The dictionary, safe between threads.

    Lemmas are in lower case, with underscores for spaces.
    """

    def __init__(self, files: DictionaryFiles) -> None:
        self.files = files
        self._database = open_read_only(files.index)
        self._lock = threading.Lock()
        self._query("SELECT 1 FROM irregular LIMIT 1")

    def _query(self, sql: str, *values: object) -> list[Any]:
        with self._lock:
            return self._database.execute(sql, values).fetchall()

    def senses(self, lemma: str, pos: str | None = None) -> list[WordNetSense]:
        """A lemma's senses, by part of speech and number."""
        rows = self._query(f"{_SENSE} WHERE lemma = ? ORDER BY pos, number", _encodable(lemma))
        return [WordNetSense(*row) for row in rows if pos in (None, row[2])]

    def sense(self, key: str) -> WordNetSense | None:
        """The sense with this key, if there is one."""
        return next((s for s in self.senses(key.partition("%")[0]) if s.key == key), None)

    def senses_of_synset(self, synset: int) -> list[WordNetSense]:
        """The senses of a synset's words, the commonest first."""
        rows = self._query(f"{_SENSE} WHERE synset = ? ORDER BY count DESC, number", synset)
        return [WordNetSense(*row) for row in rows]

    def all_senses(self) -> list[WordNetSense]:
        """Every sense of every lemma."""
        return [WordNetSense(*row) for row in self._query(_SENSE)]

    def synset(self, synset: int) -> Synset | None:
        """The synset with this number, if there is one."""
        rows = self._query("SELECT * FROM synsets WHERE id = ?", synset)
        return _synset(rows[0]) if rows else None

    def all_synsets(self) -> Iterator[Synset]:
        """Every synset."""
        return map(_synset, self._query("SELECT * FROM synsets"))

    def gloss(self, key: str) -> str:
        """The definition of a sense; empty for an unknown key."""
        sense = self.sense(key)
        synset = self.synset(sense.synset) if sense else None
        return synset.gloss if synset else ""

    def starts_multiword(self, word: str) -> bool:
        """Whether some lemma of several words begins with a form of this one."""
        sql = "SELECT 1 FROM senses WHERE lemma > ?1 || ?2 AND lemma < ?1 || ?2 || '~' LIMIT 1"
        stems = {_encodable(word), *(stem for stem, _ in self._stems(word))}
        return any(self._query(sql, stem, joint) for stem in stems for joint in "_-")

    def _stems(self, form: str) -> list[tuple[str, str]]:
        form = _encodable(form)
        stems = [(form, pos) for pos in PARTS_OF_SPEECH]
        irregular = self._query("SELECT lemma, pos FROM irregular WHERE form = ?", form)
        return (
            stems
            + irregular
            + [
                (form.removesuffix(ending) + base, pos)
                for pos, rules in _RULES.items()
                for ending, base in rules
                if form.endswith(ending) and all(pos != known for _, known in irregular)
            ]
        )

    def senses_of_form(self, form: str, pos: str | None = None) -> list[WordNetSense]:
        """The senses of every lemma that a word or phrase could be a form of."""
        *before, last = words = form.lower().replace("-", " ").split() or [""]
        stems = [([*before, stem], tag) for stem, tag in self._stems(last)]
        if before:  # "took place": a verb inflects its first word
            verbs = [stem for stem, tag in self._stems(words[0]) if tag == "verb"]
            stems += [([stem, *words[1:]], "verb") for stem in verbs]
        wanted: dict[str, set[str]] = {}
        for parts, tag in stems:
            for joint in "_-" if before else "_":
                wanted.setdefault(joint.join(parts), set()).add(tag)
        wanted.setdefault(form.lower().replace(" ", "_"), set()).update(PARTS_OF_SPEECH)
        return [
            sense
            for lemma, tags in wanted.items()
            for sense in self.senses(lemma, pos)
            if sense.pos in tags
        ]

    def is_proper(self, sense: WordNetSense) -> bool:
        """Whether the word is written with capitals in this sense."""
        synset = self.synset(sense.synset)
        return synset is not None and sense.lemma.replace("_", " ").title() in synset.words

    def inflections(self, lemma: str, pos: str | None = None) -> set[str]:
        """Spellings that could be forms of a lemma. Some are not words; they match nothing."""
        tags = {sense.pos for sense in self.senses(lemma, pos)}
        irregular = self._query(
            "SELECT form, pos FROM irregular WHERE lemma = ?", _encodable(lemma)
        )
        regular = {
            (lemma.removesuffix(base) + ending, tag)
            for tag in tags
            for ending, base in _RULES[tag]
            if lemma.endswith(base) and (tag != "verb" or _is_spelled_so(lemma, ending, base))
        }
        doubles = any(form.startswith(lemma + lemma[-1]) for form, _ in irregular)
        is_strong = any(tag == "verb" and not form.endswith("ing") for form, tag in irregular)
        forms = {
            form
            for form, tag in regular
            if form.endswith("s")
            or not (doubles or self._is_another(form, lemma, tag, is_strong=is_strong))
        }
        listed = (
            form
            for form, tag in irregular
            if tag in tags
            and not (tag == "adj" and self._is_another(form, lemma, tag, is_strong=is_strong))
        )
        return {lemma, *forms, *listed}

    def _is_another(self, form: str, lemma: str, pos: str, *, is_strong: bool) -> bool:
        """Whether a regular-looking form is really another word: singed, seed, dying, offer."""
        owners = self._query("SELECT lemma FROM irregular WHERE form = ? AND pos = ?", form, pos)
        if owners and (lemma,) not in owners:
            return True
        own = self.senses(form)
        if pos == "adj":
            return any(s.count for s in own) and all(s.pos != "adj" for s in own)
        if pos == "verb" and is_strong and form.endswith("ed"):
            has_rival = any(s.pos != "adj" for s in own) or self.senses(lemma + "e", "verb")
            return bool(has_rival) and lemmas_of_known([form], "en").get(form) != lemma
        return False


def regular_forms(lemma: str) -> set[str]:
    """Spell a word that WordNet lacks with the regular endings of a noun and of a verb."""
    forms = {
        lemma.removesuffix(base) + ending
        for ending, base in (*_RULES["noun"], *_RULES["verb"])
        if lemma.endswith(base) and _is_spelled_so(lemma, ending, base)
    }
    return forms | {f"{lemma}{lemma[-1]}{ending}" for ending in ("ed", "ing")}


def _is_spelled_so(lemma: str, ending: str, base: str) -> bool:
    """Keeps "planes" from counting as a form of "plan"."""
    return (ending, base) != ("es", "") or lemma.endswith(("s", "x", "z", "ch", "sh", "o"))


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode()


def wordnet_path() -> Path:
    """Where the dictionary's index is kept."""
    return paths.data_dir() / "wordnet-1.sqlite"


@lru_cache(maxsize=2)
def _open(files: DictionaryFiles, _modified: int) -> WordNet:
    return WordNet(files)


def open_wordnet(files: DictionaryFiles) -> WordNet:
    """Open the dictionary, or find it open."""
    return _open(files, files.index.stat().st_mtime_ns)


def _files() -> DictionaryFiles:
    return DictionaryFiles(wordnet_path(), *map(find_data_set, DICTIONARY_SETS))


def find_wordnet() -> WordNet | None:
    """The dictionary, if it has been fetched."""
    try:
        return open_wordnet(_files())
    except (FileNotFoundError, sqlite3.DatabaseError):
        return None


def fetch_wordnet(report: Report = silent) -> WordNet:
    """The dictionary, fetched and indexed if need be."""
    if wordnet := find_wordnet():
        return wordnet

    from interp_core.wordnet.files import build_wordnet

    folders = fetch_data_sets(DICTIONARY_SETS, report)
    with locked(wordnet_path()):
        if not find_wordnet():
            report(Progress("Indexing WordNet"))
            build_wordnet(folders["wordnet"], wordnet_path())
    return open_wordnet(_files())
