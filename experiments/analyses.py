"""Words with gold senses, as the model analyses them."""

from interp_core.encoders.models import ENGLISH_MODEL
from interp_core.foundations.use import Use
from interp_core.frontends.resolve import sense_request
from interp_core.senses.analysis import analyse
from interp_core.senses.encoding import encode_uses


def analysis_of(gold, model=ENGLISH_MODEL):
    """Its rows follow the word's records."""
    request = sense_request([], model)
    firsts = ((record["text"], record["targets"][0]) for record in gold.records)
    uses = [Use(text, target["start"], target["end"]) for text, target in firsts]
    return analyse(request, encode_uses(request, uses), gold.records[0].get("lang", "en"))
