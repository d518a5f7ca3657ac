import pytest

from interp_core.foundations.errors import SenseAtlasError
from tests.support.reading import texts


def with_stray_byte(line):
    return f"{line}\n".encode() * 100 + b"The last caf\xe9 shut.\n"


def test_a_stray_byte_leaves_the_rest_of_a_file_as_it_was():
    line = "She didn’t go to the café that day."
    assert texts("a.txt", with_stray_byte(line)) == [line] * 100 + ["The last café shut."]


@pytest.mark.parametrize(
    "line", ["Он не пошёл в кафе.", "他每天走路去上班。", "Ο λόγος ήταν σύντομος."]
)
def test_a_stray_byte_that_hides_the_encoding_is_refused(line):
    with pytest.raises(SenseAtlasError, match="UTF-8"):
        texts("a.txt", with_stray_byte(line))
