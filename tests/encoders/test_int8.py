from dataclasses import replace

import pytest

from interp_core.encoders.models import fetch_model
from interp_core.encoders.runtimes import load_encoder
from interp_core.foundations.passages import Passage, Target
from interp_core.mathematics.linear import unit
from tests.support.commands import run

pytestmark = pytest.mark.real


@pytest.mark.parametrize("name", ["bert-base-uncased", "xlm-roberta-base"])
def test_int8_reads_the_same_pieces_and_stays_close_to_float32(name):
    texts = ["The bank at the Café Müller ½ closed.", "Die Bank war nass.", "He sat on the bank."]
    passages = [Passage(text, (Target(4, 8),)) for text in texts]
    exact, fast = (load_encoder(replace(fetch_model(name), runtime=r)) for r in ("float32", "int8"))
    assert fast.runtime.windower.windows(passages) == exact.runtime.windower.windows(passages)
    assert (unit(fast.encode(passages)) * unit(exact.encode(passages))).sum(-1).min() > 0.97
    assert "maps run in" in run("doctor").stdout
