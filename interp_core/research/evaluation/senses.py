"""Score a model's senses, and its reading of definitions and examples, against people's tags."""

import random
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from statistics import mean

import numpy as np
from sklearn.metrics import adjusted_rand_score

from interp_core.corpora.readers.options import ReadOptions
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.progress import Progress, Report
from interp_core.foundations.spreadsheets import to_csv
from interp_core.foundations.use import Use
from interp_core.mathematics.agreement import b_cubed, is_one_group
from interp_core.research.datasets import noad
from interp_core.research.datasets.gold import GoldSet, GoldWord
from interp_core.research.evaluation.tables import Result
from interp_core.senses.analysis import Analysis
from interp_core.senses.dictionaries.dictionary import Dictionary
from interp_core.senses.inventory import ListedExample, ListedSense, Reference
from interp_core.senses.listing import Listing
from interp_core.senses.model import SenseModel
from interp_core.text.matching import Matcher

_EXAMPLES = 5  # of each sense
_DRAWS = 3


@dataclass(frozen=True)
class Trial:
    """A model on a test set."""

    model: SenseModel
    gold: GoldSet
    report: Report
    dictionary: Reference | None = None
    """Its senses have the names of the set's."""
    sense_keys: Mapping[str, Sequence[str]] | None = None
    """In its place: the WordNet senses that each of the set's stands for."""

    @classmethod
    def of(cls, model: SenseModel, gold: GoldSet, path: Path | None, report: Report) -> "Trial":
        """Take the senses' meanings from a dictionary's file, or from NOAD's map to WordNet."""
        if path is None:
            return cls(model, gold, report)
        if noad.is_noad(path):
            return cls(model, gold, report, sense_keys=noad.read_noad(path).sense_keys)
        with path.open("rb") as file:
            return cls(model, gold, report, Dictionary.read(file, ReadOptions(name=path.name)))

    def with_reference(self) -> "Trial":
        """The same trial, with its dictionary as the model's reference."""
        return replace(self, model=replace(self.model, dictionary=self.dictionary))

    def analyses(self) -> Iterator[tuple[GoldWord, Analysis]]:
        """Read each word's uses."""
        for done, word in enumerate(self.gold.words):
            self.report(Progress("Reading the test words", done, len(self.gold.words), "words"))
            yield word, self.model.analyse(self.model.reader.encode(word.uses), word.lang)

    def defined(self, word: GoldWord) -> list[ListedSense]:
        """List a word's senses in the dictionary, without their examples."""
        if self.dictionary is None:
            raise SenseAtlasError("This study needs the senses' definitions. Add --dictionary.")
        listed = self.dictionary.senses_of(word.lemma, word.lang)
        return [replace(sense, examples=()) for sense in listed if sense.definition]

    def sorted_into(
        self, senses: Sequence[ListedSense], word: GoldWord, analysis: Analysis
    ) -> list[str]:
        """Name the sense that each use gets. A possible new one has a name that is never right."""
        listing = Listing.of(word.lemma, senses, Matcher([word.lemma]), self.gold.name)
        cards = self.model.assign(analysis, listing)
        return [cards.label_of(sense) for sense in cards.assignment]


def _mean(values: Sequence[float]) -> float | None:
    return round(float(np.mean(values)), 3) if values else None


def score_senses(trial: Trial) -> Result:
    """Score the senses that are found, beside one sense for every word."""
    trial = trial.with_reference()
    figures: dict[str, list[float]] = {"b_cubed": [], "one_sense_b_cubed": [], "stability": []}
    rands = []
    whole = []
    undivided = []
    for word, analysis in trial.analyses():
        gold = np.array(word.senses)
        found = np.array(trial.model.divide(analysis, None, with_firmness=False).assignment)
        figures["b_cubed"].append(b_cubed(gold, found))
        figures["one_sense_b_cubed"].append(b_cubed(gold, np.zeros(len(gold))))
        if is_one_group(gold):
            whole.append(is_one_group(found))
        else:
            rands.append(adjusted_rand_score(gold, found))
            undivided.append(is_one_group(found))
        fewer = analysis.in_fixed_order[: max(1, 2 * len(gold) // 3)]
        smaller = trial.model.analyse(analysis.encoded.take(fewer), word.lang)
        again = np.array(trial.model.divide(smaller, None, with_firmness=False).assignment)
        figures["stability"].append(b_cubed(found[fewer], again))
    means = {name: _mean(values) for name, values in figures.items()}
    return means | {
        "adjusted_rand": _mean(rands),
        "kept_whole": [sum(whole), len(whole)],
        "left_undivided": [sum(undivided), len(undivided)],
    }


def score_definitions(trial: Trial) -> Result:
    """Score how many uses get their sense from its definition alone, beside simpler ways."""
    right: dict[str, list[float]] = {"accuracy": [], "nearest": [], "commonest": [], "chance": []}
    undefined = 0
    for word, analysis in trial.analyses():
        senses = trial.defined(word)
        names = np.array([sense.name for sense in senses], str)
        is_defined = np.isin(word.senses, names)
        undefined += int((~is_defined).sum())
        if not is_defined.any():
            continue
        gold = np.array(word.senses)[is_defined]
        found = np.array(trial.sorted_into(senses, word, analysis))[is_defined]
        reader = trial.model.reader
        read = reader.encode_again([Use.of_definition(word.lemma, s.definition) for s in senses])
        cosines = analysis.evidence.meanings @ reader.comparable(read, word.uses).T
        right["accuracy"] += (found == gold).tolist()
        right["nearest"] += (names[cosines.argmax(1)][is_defined] == gold).tolist()
        right["commonest"] += (gold == Counter(gold).most_common(1)[0][0]).tolist()
        right["chance"] += [1 / len(senses)] * len(gold)
    return {name: _mean(values) for name, values in right.items()} | {"unscored": undefined}


def draw_examples(word: GoldWord, count: int, seed: int) -> dict[str, list[int]]:
    """Draw the rows that are given as each sense's examples."""
    rows: dict[str, list[int]] = {sense: [] for sense in word.senses}
    for row in random.Random(seed).sample(range(len(word.uses)), len(word.uses)):
        rows[word.senses[row]].append(row)
    return {sense: own[:count] for sense, own in rows.items()}


def score_examples(trial: Trial) -> Result:
    """Score how many other uses get their sense from a few examples of each."""
    right: dict[str, list[float]] = {"accuracy": [], "nearest": [], "commonest": []}
    for word, analysis in trial.analyses():
        gold = np.array(word.senses)
        for seed in range(_DRAWS):
            drawn = draw_examples(word, _EXAMPLES, seed)
            given = [row for rows in drawn.values() for row in rows]
            rest = np.setdiff1d(np.arange(len(gold)), given)
            if not len(rest):
                continue
            senses = [_exemplified(name, word, rows) for name, rows in drawn.items()]
            found = np.array(trial.sorted_into(senses, word, analysis))
            meanings = analysis.evidence.meanings
            nearest = gold[given][(meanings[rest] @ meanings[given].T).argmax(1)]
            right["accuracy"].append(float(np.mean(found[rest] == gold[rest])))
            right["nearest"].append(float(np.mean(nearest == gold[rest])))
            right["commonest"].append(max(Counter(gold[rest]).values()) / len(rest))
    return {name: _mean(values) for name, values in right.items()}


def _exemplified(name: str, word: GoldWord, rows: Sequence[int]) -> ListedSense:
    uses = (word.uses[row] for row in rows)
    return ListedSense(name, examples=tuple(ListedExample(u.text, (u.start, u.end)) for u in uses))


def _truth_of(trial: Trial, word: GoldWord) -> Callable[[ListedSense | None, str], bool]:
    """Make the test of whether a gloss is true of a use with some tag. None asks if any can be."""
    keys = trial.sense_keys
    if keys is not None:
        return lambda gloss, tag: gloss.wordnet_key in keys.get(tag, ()) if gloss else tag in keys
    names = {sense.name for sense in trial.defined(word)}
    return lambda gloss, tag: gloss.name == tag if gloss else tag in names


def _forces_a_sense(trial: Trial, word: GoldWord, analysis: Analysis) -> list[bool]:
    """Take the commonest sense out of the dictionary, and say if its card gets a false one."""
    commonest = Counter(word.senses).most_common(1)[0][0]
    senses = trial.defined(word)
    others = [sense for sense in senses if sense.name != commonest]
    if len(others) in (0, len(senses)):
        return []
    rows = ({"headword": word.lemma, "sense": s.name, "definition": s.definition} for s in others)
    model = replace(trial.model, dictionary=Dictionary("lacking.csv", to_csv(rows)))
    division = model.divide(model.analyse(analysis.encoded, word.lang), None, with_firmness=False)
    tags = np.array(word.senses)
    card = division.senses[np.bincount(np.array(division.assignment)[tags == commonest]).argmax()]
    return [bool(card.gloss and np.mean(tags[division.rows_of(card.id)] == card.gloss.name) <= 0.5)]


def score_glosses(trial: Trial) -> Result:
    """Score how many cards have a gloss and how many are true, beside the word's first sense."""
    trial = trial.with_reference()
    mapped = set(chain(*(trial.sense_keys or {}).values()))
    of_mapped = []
    has_gloss = []
    forced = []
    verdicts: dict[str, list[float]] = {"true": [], "first_sense_true": []}
    for word, analysis in trial.analyses():
        is_true = _truth_of(trial, word)
        division = trial.model.divide(analysis, None, with_firmness=False)
        if trial.dictionary:
            forced += _forces_a_sense(trial, word, analysis)
        for card in division.senses:
            tags = [word.senses[row] for row in division.rows_of(card.id)]
            has_gloss.append(card.gloss is not None)
            can_be_judged = mean(is_true(None, tag) for tag in tags) > 0.5 and not card.phrase
            if card.gloss and analysis.evidence.glossary and can_be_judged:
                first = max(analysis.evidence.glossary.senses, key=lambda sense: sense.count)
                for gloss, own in zip((card.gloss, first), verdicts.values(), strict=True):
                    own.append(mean(is_true(gloss, tag) for tag in tags) > 0.5)
                if card.gloss.wordnet_key in mapped:
                    of_mapped.append(verdicts["true"][-1])
    counts = {"cards": len(has_gloss), "glossed": _mean(has_gloss), "judged": len(verdicts["true"])}
    counts |= {"false_if_lacking": _mean(forced), "true_of_mapped": _mean(of_mapped)}
    return counts | {name: _mean(values) for name, values in verdicts.items()}
