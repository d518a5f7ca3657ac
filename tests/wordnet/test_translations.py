from dataclasses import replace

import pytest

from interp_core.wordnet.dictionary import fetch_wordnet, open_wordnet
from interp_core.wordnet.translations import Translations

pytestmark = pytest.mark.real


def test_a_language_gets_no_rows_of_another_that_stand_in_its_file():
    spanish = Translations("es", fetch_wordnet())
    assert spanish.synsets("color")
    assert not spanish.synsets("ngjyrë")


def test_a_file_whose_rows_all_have_another_code_is_read():
    files = replace(fetch_wordnet().files, translations=None)
    assert Translations("ar", open_wordnet(files)).synsets("كتاب")
