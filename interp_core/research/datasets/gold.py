"""Test sets of senses: words whose uses people have tagged."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from interp_core.corpora.readers.documents import read_passages
from interp_core.corpora.readers.options import ReadOptions
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.passages import Passage, Target
from interp_core.foundations.use import Use
from interp_core.research.datasets import noad
from interp_core.research.datasets.archives import read_tagged_archive
from interp_core.research.datasets.tagged import TaggedUse, read_test_sets
from interp_core.text.languages import prevailing_language

_MOST_OF_A_WORD = 100  # uses, of a whole tagged corpus
_CHOSE_SETTINGS = "coarsewsd-natural dwug dwug-de german noad russe spanish".split()
"""The sets whose scores were in view when a setting was chosen. docs/results.md says which."""


@dataclass(frozen=True)
class GoldWord:
    """One word's tagged uses."""

    name: str
    """Its lemma, and perhaps its part of speech after an underscore."""
    lang: str
    uses: Sequence[Use]
    """They do not carry their senses, so that no model can see those."""
    senses: Sequence[str]

    @property
    def lemma(self) -> str:
        """The word itself."""
        return self.name.partition("_")[0]

    def passages(self) -> Iterator[Passage]:
        """Give the uses as the records of a corpus."""
        for use in self.uses:
            target = Target(use.start, use.end, self.lemma)
            yield Passage(use.text, (target,), self.lang, fields=use.fields)


@dataclass(frozen=True)
class GoldSet:
    """The words of one test set."""

    name: str
    words: Sequence[GoldWord]
    untagged: int = 0
    """How many uses have no sense, or records no use, and so cannot be scored."""
    change: Mapping[str, float] = field(default_factory=dict)
    """How much people say that each word changed, by its name."""

    @property
    def chose_settings(self) -> bool:
        """Whether its words helped to choose a setting, which makes its figures optimistic."""
        lemmas = {word.lemma.lower() for word in self.words}
        return any(lemmas == read_test_sets()[name] for name in _CHOSE_SETTINGS)


def read_gold(path: Path) -> GoldSet:
    """Read a folder of WORD.jsonl files, or the test words in NOAD's or MuCoW's archive."""
    if not path.exists():
        raise SenseAtlasError(f"There is nothing at {path}. Give a folder of WORD.jsonl files.")
    gold = _read_folder(path) if path.is_dir() else _read_archive(path)
    if not gold.words:
        raise SenseAtlasError(
            f"{path.name} has no use with a sense. Give a folder with a WORD.jsonl for each word, "
            "whose `targets` have a `sense`."
        )
    return gold


def _read_folder(folder: Path) -> GoldSet:
    words = []
    untagged = 0
    for path in sorted(folder.glob("*.jsonl")):
        passages = list(read_passages(path, ReadOptions()))
        untagged += sum(not passage.targets for passage in passages)
        uses = []
        senses = []
        for passage, target in ((each, t) for each in passages for t in each.targets or ()):
            untagged += not target.senses
            if target.senses:
                uses.append(Use(passage.text, target.start, target.end, fields=passage.fields))
                senses.append(target.senses[0])
        if uses:
            lang = passages[0].lang or prevailing_language([use.text for use in uses])
            words.append(GoldWord(path.stem, lang, uses, senses))
    name = folder.resolve().name
    scores = folder.resolve().with_name(f"{name}-change.json")
    return GoldSet(
        name, words, untagged, json.loads(scores.read_bytes()) if scores.exists() else {}
    )


def _read_archive(path: Path) -> GoldSet:
    if noad.is_noad(path):
        name = "noad"
        tagged = [use for use in noad.read_noad(path).uses if use.source == "MASC"]
    else:
        name = "homonyms-de"
        tagged = [use for use in read_tagged_archive(path) if use.lang == "de"]
    wanted = read_test_sets()[name]
    by_lemma: dict[str, list[TaggedUse]] = defaultdict(list)
    for use in (use for use in tagged if use.lemma in wanted):
        by_lemma[use.lemma].append(use)
    words = []
    for lemma, every in sorted(by_lemma.items()):
        drawn = sorted(every, key=lambda use: use.as_use().id)[:_MOST_OF_A_WORD]
        uses = [use.as_use() for use in drawn]
        words.append(GoldWord(lemma, drawn[0].lang, uses, [use.sense for use in drawn]))
    return GoldSet(f"{name}-archive", words)
