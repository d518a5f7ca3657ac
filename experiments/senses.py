"""Fit the rule for models that have none of their own, on the bare layers of several encoders.

ARCHIVE is as for `sense-atlas fit --noad`.
"""

from pathlib import Path

from benchmarks.timing import arguments
from interp_core.foundations.progress import silent
from interp_core.frontends.resolve import sense_model
from interp_core.research.fitting.branch_data import BranchData, TaggedSources
from interp_core.research.fitting.rule import (
    fit_rule,
    read_tagged_word,
    score_rule,
    without_wordnet,
)
from interp_core.senses.rule import UNFITTED
from interp_core.wordnet.dictionary import fetch_wordnet

MODELS = "roberta-base distilbert-base-uncased"


def held_out_words(archive):
    return BranchData(fetch_wordnet(), TaggedSources(Path(archive)), None, silent).held_out


def main():
    options = arguments(__doc__, archive=None, models=MODELS)
    held_out = held_out_words(options.archive)
    models = options.models.split()
    words_of = {}
    for number, model in enumerate(models):
        bare = sense_model(["en"], model).without_branch()
        own_share = held_out[number :: len(models)]
        words_of[model] = [without_wordnet(read_tagged_word(bare, word)) for word in own_share]
    rule = fit_rule([word for words in words_of.values() for word in words])
    print(rule)
    for model, words in words_of.items():
        print(f"{model}: {score_rule(words, rule)}; shipped: {score_rule(words, UNFITTED)}")


if __name__ == "__main__":
    main()
