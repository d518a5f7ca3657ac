"""Fit the rule for models that have none of their own, on the bare layers of several encoders.

ARCHIVE and LEFT_OUT are as for `sense-atlas fit --noad` and `--leave-out`.
"""

from pathlib import Path

from benchmarks.timing import arguments
from interp_core.foundations.progress import silent
from interp_core.frontends.resolve import sense_request
from interp_core.research.fitting.branch_data import gather_branch_data
from interp_core.research.fitting.rule import fit_rule, read_tagged_words, score_rule
from interp_core.senses.rule import ANY_LANGUAGE, UNFITTED
from interp_core.wordnet.dictionary import fetch_wordnet

MODELS = "roberta-base distilbert-base-uncased"


def main():
    options = arguments(__doc__, archive=None, left_out=None, models=MODELS)
    held_out = gather_branch_data(
        fetch_wordnet(),
        noad_archive=Path(options.archive),
        left_out=Path(options.left_out).read_text("utf-8").split(),
        documents=2,  # the held-out words come from the archive, and need no more of SemCor
        report=silent,
    ).held_out
    models = options.models.split()
    words_of = {}
    for number, model in enumerate(models):
        bare = sense_request([], model).without_branch()
        own_share = held_out[number :: len(models)]
        words_of[model] = read_tagged_words(bare, own_share, [ANY_LANGUAGE], silent)[ANY_LANGUAGE]
    rule = fit_rule([word for words in words_of.values() for word in words])
    print(rule)
    for model, words in words_of.items():
        print(f"{model}: {score_rule(words, rule)}; shipped: {score_rule(words, UNFITTED)}")


if __name__ == "__main__":
    main()
