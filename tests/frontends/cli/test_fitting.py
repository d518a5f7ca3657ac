import shutil

from tests.support.commands import output, refusal, run
from tests.support.texts import bank_corpus, bank_examples, bank_sentences, write_csv


def test_own_axes_need_enough_examples_and_a_free_name(own_axes, tiny, tmp_path):
    rows = [(text, "bank", sense) for text, sense in bank_sentences()[:32]]
    path = write_csv(tmp_path / "few.csv", [("sentence", "word", "label"), *rows])
    fit = ("fit", "--model", tiny["bpe"], "--examples", path, "--name")
    assert "at least 5 different examples, but 'river' has 2" in refusal(run(*fit, "few"))
    assert "--overwrite" in refusal(run(*fit, "banks"))
    assert "built-in" in refusal(run(*fit, "calibrated"))


def test_models_in_folders_of_one_name_keep_their_own_axes(tiny, tmp_path):
    folders = [shutil.copytree(tiny[k], tmp_path / k / "final") for k in ("bpe", "unigram")]
    fit = ("fit", "--examples", bank_examples(tmp_path), "--name", "banks", "--overwrite")
    for folder in folders:
        output(*fit, "--model", folder)
    for folder in folders:
        words = ("annotate", bank_corpus(tmp_path), "--basis", "banks", "--no-lexicon")
        assert "river" in output(*words, "--model", folder)


def test_flags_that_examples_ignore_are_named(tiny, tmp_path):
    fit = ("fit", "--examples", bank_examples(tmp_path), "--name", "a", "--model", tiny["bpe"])
    assert "no effect on --examples" in run(*fit, "--documents", 4).stderr
