"""Words whose uses have gold senses, and the way to run the product on them.

A folder holds a WORD.jsonl or WORD_pos.jsonl for each word, whose targets have a `sense`.
"""

import contextlib
import io
import json
import shlex
import sys
import tempfile
from dataclasses import asdict, dataclass
from pathlib import Path

from interp_core.encoders.models import fetch_model
from interp_core.frontends.cli import main as sense_atlas
from interp_core.research.evaluation.results import FORMAT_VERSION, save_result

SCRATCH = Path(tempfile.gettempdir(), "sense-atlas-benchmark")


@dataclass(frozen=True)
class GoldWord:
    name: str
    records: list[dict]
    """Without their answers."""
    senses: list[str]
    """Of each record's first target."""

    @property
    def word(self):
        return self.name.partition("_")[0]

    def corpus(self):
        return written(f"{self.name}.jsonl", self.records)


def gold_words(folder):
    for path in sorted(Path(folder).glob("*.jsonl")):
        records = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
        senses = [record["targets"][0].pop("sense") for record in records]
        yield GoldWord(path.stem, records, senses)


def written(name, records):
    """Write JSON Lines for the product to read."""
    SCRATCH.mkdir(exist_ok=True)
    (SCRATCH / name).write_text("".join(json.dumps(record) + "\n" for record in records), "utf-8")
    return SCRATCH / name


def run(*words):
    """Give the JSON that a command prints."""
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        assert sense_atlas([*map(str, words), "--no-saved", "--format", "json"]) == 0
    return json.loads(printed.getvalue())


def save_evidence(folder, study, data, model, figures):
    """Keep figures for the Evidence page."""
    module = sys.modules["__main__"].__spec__.name
    words = (Path(word).name if Path(word).is_absolute() else word for word in sys.argv[1:])
    head = {"format_version": FORMAT_VERSION, "study": study, "data": data}
    head |= {
        "model": asdict(fetch_model(model).id),
        "command": f"python -m {module} {shlex.join(words)}",
    }
    save_result(head | figures, folder, overwrite=True)
