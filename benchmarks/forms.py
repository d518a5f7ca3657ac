"""How many uses of a treebank's commonest verbs are found once its lemmas are gone."""

import argparse
from collections import Counter
from dataclasses import replace
from pathlib import Path

from interp_core.corpora.query import Drawing, Query
from interp_core.corpora.readers.documents import read_passages
from interp_core.corpora.readers.options import ReadOptions
from interp_core.corpora.sources import opened_corpora
from interp_core.foundations.passages import Passage
from interp_core.foundations.use import Use
from interp_core.frontends.resolve import sense_model
from interp_core.senses.model import SenseModel
from interp_core.text.languages import known_forms
from interp_core.text.matching import Matcher

Place = tuple[int, int]
"""A use's record, and where it starts there."""


def _places(uses: list[Use], records: list[Passage]) -> set[Place]:
    return {(use.record, records[use.record].text.find(use.text) + use.start) for use in uses}


def _found(query: Query, model: SenseModel) -> list[Use]:
    """Only the forms that may be another word need reading, and a few uses to set them against."""
    uses = list(query.every_use())
    marked = list(zip(uses, query.are_shared(uses), strict=True))
    doubtful = [use for use, is_shared in marked if is_shared]
    sure = [use for use, is_shared in marked if not is_shared]
    if not doubtful:
        return sure
    kept = model.sift(model.reader.encode([*doubtful, *sure[:5]]), query)
    return [*sure, *kept.uses]


def main() -> None:
    """Print the recall and the precision, beside those of the lemmatiser's own lists."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebank", type=Path)
    parser.add_argument("--lang", required=True)
    parser.add_argument("--model")
    parser.add_argument("--verbs", type=int, default=100)
    given = parser.parse_args()
    options = ReadOptions(lang=given.lang)
    records = list(read_passages(given.treebank, options))
    tokens = [(number, token) for number, record in enumerate(records) for token in record.tokens]
    verbs = Counter(token.lemma for _, token in tokens if token.tag == "VERB")
    stripped = [replace(record, tokens=()) for record in records]
    model = sense_model([given.lang], given.model)
    counts = {name: Counter[str]() for name in ("Sense Atlas", "the lemmatiser's lists")}
    with opened_corpora([stripped], options) as corpora:
        for verb, _ in verbs.most_common(given.verbs):
            truth = {(number, token.start) for number, token in tokens if token.lemma == verb}
            query = model.query(verb, corpora, Drawing(inflections=True))
            listed = Matcher({verb, *known_forms(verb, given.lang)}, given.lang)
            by_lists = list(replace(query.search(corpora[0]), matcher=listed).every_use())
            for own, uses in zip(counts.values(), (_found(query, model), by_lists), strict=True):
                found = _places(uses, records)
                own.update(true=len(truth), found=len(found), right=len(found & truth))
    for name, own in counts.items():
        recall = own["right"] / own["true"]
        precision = own["right"] / own["found"]
        print(f"{name}: {recall:.1%} of {own['true']:,} found, and {precision:.1%} right")


if __name__ == "__main__":
    main()
