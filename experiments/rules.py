"""Score each hand-made rule for phrases, glosses and titles with it switched off.

The words are those that no branch has seen, with NOAD's tags from ARCHIVE. Words that SemCor has
both as a name and as a common word are added. A gloss is right if NOAD's map gives it for most of
its card's uses, and a title's word if WordNet has it at or next to such a sense.
"""

from collections import Counter, defaultdict
from contextlib import ExitStack
from unittest import mock

import numpy as np

from benchmarks.timing import arguments
from experiments.senses import held_out_words
from interp_core.foundations.downloads.nltk_data import fetch_data_sets
from interp_core.frontends.resolve import sense_model
from interp_core.mathematics.agreement import b_cubed
from interp_core.research.datasets.tagged import TaggedUse
from interp_core.senses import finding, glosses, phrases, titles
from interp_core.senses.cards import describe
from interp_core.wordnet.semcor import read_semcor

FEWEST_OF_EACH = 5


def never(*_):
    return False


SWITCHES = {
    "no phrases": [(phrases, "_phrase_senses", lambda *_: ())],
    "a kind of the word is no phrase": [(phrases, "_is_a_kind_of", never)],
    "a phrase told by its parts": [(phrases, "_is_told_by_its_parts", never)],
    "a phrase must stand apart": [(finding, "_stands_apart", lambda *_: True)],
    "a gloss's least fit": [(glosses, "_LEAST_FIT", -9)],
    "a phrase's least fit": [(glosses, "_PHRASE_FIT", -9)],
    "weighed by fit": [(titles, "_FIT_WEIGHT", 0)],
    "nearly as fit": [(titles, "_NEARLY_AS_FIT", 0)],
    "too general": [(titles, "_TOO_GENERAL", frozenset())],
    "opposites": [(titles, "_opposites_of", lambda *_: frozenset())],
}


def words_with_names(documents):
    uses = defaultdict(list)
    for passage in read_semcor(fetch_data_sets(["semcor"])["semcor"], documents):
        for target in passage.targets:
            word = passage.text[target.start : target.end].split()[-1]
            if target.name_kind == "person" or (target.senses and target.lemma == word):
                sense = "name" if target.name_kind else target.labels[0]
                place = (passage.text, target.end - len(word), target.end, word.lower())
                uses[word.lower()].append(TaggedUse(*place, "SemCor", sense, sense, "SemCor"))
    counts = {word: Counter(use.sense == "name" for use in own) for word, own in uses.items()}
    both = (word for word in uses if min(counts[word][0], counts[word][1]) >= FEWEST_OF_EACH)
    return [sorted(uses[word], key=lambda use: use.sense != "name")[:60] for word in both]


def near_words(keys, wordnet):
    synsets = [wordnet.synset(sense.synset) for sense in filter(None, map(wordnet.sense, keys))]
    synsets += [wordnet.synset(number) for synset in synsets for number in synset.relatives]
    return {word for synset in filter(None, synsets) for word in synset.words}


def score(model, words):
    getattr(phrases._phrase_senses, "cache_clear", never)()  # noqa: SLF001
    b_cubeds = []
    counts = Counter()
    for tagged, encoded in words:
        analysis = model.analyse(encoded, "en")
        (found,) = finding.cut(analysis, [0])
        b_cubeds.append(b_cubed([use.sense for use in tagged], found))
        for card in describe(analysis, found).senses:
            tags = Counter(tagged[row].sense_keys for row in np.flatnonzero(found == card.id))
            keys, size = tags.most_common(1)[0]
            if keys and 2 * size > card.size and not card.phrase:
                near = near_words(keys, analysis.evidence.wordnet)
                counts.update(("title", word in near) for word in card.substitutes[:2])
                counts.update([("gloss", card.gloss.wordnet_key in keys)] if card.gloss else [])
    told = (
        f"{part}: {counts[part, True]} right, {counts[part, False]} wrong"
        for part in ("gloss", "title")
    )
    return f"B-cubed {np.mean(b_cubeds):.4f}; {'; '.join(told)}"


def main():
    options = arguments(__doc__, archive=None, model="quick", words=110, documents=0)
    model = sense_model(["en"], options.model)
    tagged = held_out_words(options.archive)[: options.words]
    tagged += words_with_names(options.documents or None)[: options.words]
    words = [(own, model.reader.encode([use.as_use() for use in own])) for own in tagged]
    print(f"{len(words)} words, as shipped: {score(model, words)}", flush=True)
    for name, patches in SWITCHES.items():
        with ExitStack() as stack:
            for patch in patches:
                stack.enter_context(mock.patch.object(*patch))
            print(f"without '{name}': {score(model, words)}", flush=True)


if __name__ == "__main__":
    main()
