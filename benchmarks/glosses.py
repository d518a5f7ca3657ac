"""How many cards have a gloss, and how many of those are true of most of their uses.

FOLDER's gold senses are NOAD's, and ARCHIVE is the zip with their map to WordNet. A gloss is true
if the map gives it for the gold sense of over half of its card's uses. A card is judged only if
the map knows the gold sense of over half. The baseline gives each card WordNet's first sense.
"""

from pathlib import Path
from statistics import mean

from benchmarks.gold import gold_words, run
from benchmarks.timing import arguments
from interp_core.research.datasets.noad import read_noad
from interp_core.wordnet.dictionary import fetch_wordnet


def main():
    options = arguments(__doc__, folder=None, archive=None)
    mapped = read_noad(Path(options.archive)).sense_keys
    keys_of = {sense.removeprefix("m_en_us"): keys for sense, keys in mapped.items()}
    wordnet = fetch_wordnet()
    has_gloss = []
    verdicts = []
    for gold in gold_words(options.folder):
        found = run("map", gold.word, "--corpus", gold.corpus(), "--no-cache")
        listed = wordnet.senses(gold.word)
        first = max(listed, key=lambda sense: sense.count).key if listed else None
        for card in found["clusters"]:
            records = [p["record"] for p in found["points"] if p["cluster"] == card["id"]]
            keys = [keys_of.get(gold.senses[record], ()) for record in records]
            has_gloss.append(bool(card["gloss"]))
            if card["gloss"] and not card["is_phrase"] and mean(map(bool, keys)) > 0.5:
                shares = [mean(key in each for each in keys) for key in (card["sense"], first)]
                verdicts.append([share > 0.5 for share in shares])
    ours, baseline = map(mean, zip(*verdicts, strict=True))
    print(f"{mean(has_gloss):.0%} of {len(has_gloss)} cards have a gloss")
    print(f"{ours:.0%} of {len(verdicts)} judged are true; the first sense: {baseline:.0%}")


if __name__ == "__main__":
    main()
