import pytest

from interp_core.corpora.readers.word_lists import read_word_list


@pytest.mark.parametrize(
    "content",
    [
        "tide\nhot dog\n",
        "Words:\n\ntide,\nhot dog,\n",
        "tide\t412\nhot dog\t7\n",
        "   412 tide\n     7 hot dog\n",
        "#Word Types: 2\n1\t412\ttide\n2\t7\thot dog\n",
        "Type\tRank\tFreq\ntide\t1\t412\nhot dog\t2\t7\n",
        '"corpus","mine"\n"size","900"\n"Item","Frequency"\n"tide-n",412\n"hot dog-n",7\n',
        '"","feature","frequency","group"\n"1","tide",412,"all"\n"2","hot dog",7,"all"\n',
        "pos;word\nnoun;tide\nnoun;hot dog\n",
        "tide_nn\nhot dog_nn\n",
    ],
)
def test_a_list_gives_its_words_alone(content, tmp_path):
    (tmp_path / "list.txt").write_text(content)
    assert read_word_list(tmp_path / "list.txt") == ["tide", "hot dog"]


def test_what_only_looks_like_a_count_or_a_suffix_stays(tmp_path):
    words = ["catch 22", "big, large", "vitamin-a", "#tide"]
    (tmp_path / "list.txt").write_text("\n".join(words))
    assert read_word_list(tmp_path / "list.txt") == words


def test_a_code_fence_around_a_word_list_is_no_word(tmp_path):
    (path := tmp_path / "words.txt").write_text("```\nbank\nriver\n```\n")
    assert read_word_list(path) == ["bank", "river"]
