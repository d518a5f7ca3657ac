import pytest

from interp_core.foundations.downloads.nltk_data import fetch_data_sets
from interp_core.foundations.passages import targets_of
from interp_core.research.fitting.unseen_senses import texts_for_unseen
from interp_core.wordnet.dictionary import fetch_wordnet
from interp_core.wordnet.examples import draw_sample
from interp_core.wordnet.semcor import has_function_words, read_semcor

pytestmark = pytest.mark.real


def test_semcor_is_read_whole_and_brownv_gives_no_function_words():
    folder = fetch_data_sets(["semcor"])["semcor"]
    passages = list(read_semcor(folder))
    labelled = [target for target in targets_of(passages) if target.labels]
    assert (len(passages), len(labelled), sum(bool(t.name_kind) for t in labelled)) == (
        37_176,
        234_136,
        8_741,
    )
    verbs_only = {path.stem for path in folder.glob("brownv/tagfiles/*.xml")}
    assert not any(passage.source in verbs_only for passage in filter(has_function_words, passages))


def test_the_axes_sample_is_in_no_fit():
    sample = {passage.text for passage in draw_sample(fetch_wordnet())}
    assert len(sample) > 4000
    assert not sample & {passage.text for passage in texts_for_unseen(fetch_wordnet(), set())}
