"""Wiktionary's examples, as two data sets hold them: SweWiC, and SuperWikt's French nouns."""

import csv
import json
import re
from collections.abc import Iterator
from pathlib import Path

from interp_core.research.datasets.tagged import TaggedUse

SWEDISH_PATTERN = "swewic_train.jsonl"
FRENCH_PATTERN = "*_data.txt"


def read_swewic(path: Path) -> Iterator[TaggedUse]:
    """Read the training pairs, each side of which names its sense."""
    for line in path.read_text("utf-8").splitlines():
        pair = json.loads(line)
        for side in ("first", "second"):
            sense = pair["meta"][f"{side}_sense_id"]
            place = pair[side]["word"]["location"]
            yield TaggedUse(
                text=pair[side]["context"],
                start=place["start"],
                end=place["stop"],
                lemma=sense.partition("..")[0].lower(),
                inventory="Swedish Wiktionary",
                sense=sense,
                kin=sense,
                source="SweWiC",
                lang="sv",
            )


def read_superwikt(path: Path) -> Iterator[TaggedUse]:
    """Read the examples that show their noun. The supersenses are left alone."""
    with path.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    for row in rows:
        noun = re.compile(rf"\b{re.escape(row['lemma'])}[sx]?\b", re.IGNORECASE)
        examples = (text for name, text in row.items() if text and str(name).startswith("example"))
        for found in filter(None, map(noun.search, examples)):
            yield TaggedUse(
                text=found.string,
                start=found.start(),
                end=found.end(),
                lemma=row["lemma"].lower(),
                inventory="French Wiktionary",
                sense=row["id_sense_wiki"],
                kin=row["id_sense_wiki"],
                source="SuperWikt",
                lang="fr",
                definition=row["definition"],
            )
