"""Which WordNet synsets the words of other languages name: Open Multilingual Wordnet."""

from collections import Counter
from functools import lru_cache
from pathlib import Path

import regex

from interp_core.text.languages import possible_lemmas, three_letter_code
from interp_core.text.normalisation import plain
from interp_core.wordnet.dictionary import WordNet
from interp_core.wordnet.files import synset_id

_CODES = {"zh": "cmn", "ar": "arb", "sq": "als", "ms": "zsm", "no": "nob", "sr": "hbs", "bs": "hbs"}
# Chinese "+的" markers, stress marks, and the vowel points that Arabic and Hebrew text omits.
_ORNAMENTS = regex.compile(r"\+[的地]$|\+|[\u0301\u064b-\u0652\u0591-\u05c7]")
_ROW = regex.compile(r"^(\d{8})-([nvasr])\t(\w+:)?lemma\t([^\t\n]+)", regex.MULTILINE)


def _key(word: str) -> str:
    return _ORNAMENTS.sub("", plain(word).lower().replace("_", " "))


def _own_rows(path: Path) -> list[tuple[str, str, str]]:
    """Read the rows in a file's main language. Wiktionary's Spanish has Albanian ones too."""
    rows = _ROW.findall(path.read_text("utf-8", errors="replace"))
    tags = Counter(tag for _, _, tag, _ in rows)
    own = {"", max(filter(None, tags), key=tags.__getitem__, default="")}
    return [(offset, letter, word) for offset, letter, tag, word in rows if tag in own]


@lru_cache(maxsize=8)
def _read(files: tuple[Path, ...]) -> dict[str, tuple[int, ...]]:
    synsets: dict[str, tuple[int, ...]] = {}
    for path in files:
        for offset, letter, word in _own_rows(path):
            key = _key(word)
            synset = synset_id(offset, letter)
            if synset not in (known := synsets.get(key, ())):
                synsets[key] = (*known, synset)
    return synsets


@lru_cache(maxsize=2)
def _words_by_synset(files: tuple[Path, ...]) -> dict[int, list[str]]:
    words: dict[int, list[str]] = {}
    for word, synsets in _read(files).items():
        for synset in synsets:
            words.setdefault(synset, []).append(word)
    return words


@lru_cache(maxsize=256)
def _files(lang: str, curated: Path | None, extended: Path | None) -> tuple[Path, ...]:
    code = _CODES.get(lang) or three_letter_code(lang)
    found = sorted(curated.glob(f"*/wn-data-{code}.tab")) if curated else []
    return (*found, *(extended.glob(f"wikt/wn-wikt-{code}.tab") if extended else ()))


class Translations:
    """One language's dictionary. It is empty where there is no wordnet for the language."""

    def __init__(self, lang: str, wordnet: WordNet) -> None:
        self._lang = lang
        files = _files(lang, wordnet.files.translations, wordnet.files.wiktionary)
        self._files = files
        self._synsets = _read(files)
        self.is_curated = any(file.parent.name != "wikt" for file in files)

    def synsets(self, word: str, lemma: str | None = None) -> list[int]:
        """The synsets that a word, or the lemma that it is given, may name."""
        if not self._synsets:
            return []
        forms = [lemma] if lemma else possible_lemmas(word, self._lang)
        if not lemma and " " in word:  # "derechos humanos" is listed as "derecho humano"
            forms.append(" ".join(possible_lemmas(part, self._lang)[-1] for part in word.split()))
        return list(dict.fromkeys(s for form in forms for s in self._synsets.get(_key(form), ())))

    def lemma_naming(self, synset: int, word: str) -> str:
        """The lemma by which a word names a synset."""
        lemmas = possible_lemmas(word, self._lang)[::-1]
        naming = (lemma for lemma in lemmas if synset in self._synsets.get(_key(lemma), ()))
        return next(naming, lemmas[0])

    def words(self, synset: int) -> list[str]:
        """The words of this language that name a synset, in small letters."""
        return _words_by_synset(self._files).get(synset, [])
