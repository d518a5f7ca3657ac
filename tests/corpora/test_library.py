import json
import subprocess
import zipfile

import pytest

import interp_core
from interp_core.corpora import library
from interp_core.corpora.readers.documents import read_passages
from interp_core.corpora.uses import Search
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.passages import Passage
from interp_core.foundations.workspace import Workspace
from interp_core.text.matching import Matcher
from tests.support.commands import listed, output, refusal, run, spawn
from tests.support.maps import corpus_of
from tests.support.texts import (
    bank_corpus,
    write_jsonl,
)


def test_add_list_remove(tmp_path):
    path = bank_corpus(tmp_path)
    output("corpus", "add", "My banks", path)
    (row,) = json.loads(output("corpus", "list", "--format", "json"))
    assert (row["name"], row["lang"], row["sentences"], row["columns"]) == (
        "My banks",
        "en",
        60,
        "source, sense",
    )
    assert "already" in refusal(run("corpus", "add", "my BANKS", path))
    assert "cannot be a name" in refusal(run("corpus", "add", "../up", path))
    output("corpus", "remove", "My banks")
    assert "no corpus" in refusal(run("corpus", "remove", "My banks"))


def test_visitors_see_the_hosts_corpora_but_not_each_others_nor_any_path(tmp_path):
    first, second = Workspace.of_visitor("a"), Workspace.of_visitor("b")
    corpus_of(["Shared text."], "hosts")
    corpus_of(["Private text."], "mine", first)
    assert [corpus.name for corpus in library.list_corpora(second)] == ["hosts"]
    for name in ("mine", str(bank_corpus(tmp_path))):
        with pytest.raises(SenseAtlasError, match="no corpus"):
            library.open_corpus(name, second)
    for name in ("mine", "hosts"):
        with pytest.raises(SenseAtlasError, match="no corpus"):
            library.remove_corpus(name, second)
    assert len(library.list_corpora(first)) == 2


@pytest.mark.slow
def test_removed_text_is_gone_from_every_file(home, tiny, tmp_path):
    records = [{"text": f"The bank of Xyzzy, {n}.", "side": "ab"[n % 2]} for n in range(24)]
    output("corpus", "add", "secret", write_jsonl(tmp_path / "a.jsonl", records))
    output("map", "bank", "--corpus", "secret", "--model", tiny["bpe"])
    output("compare", "bank", "--corpus", "secret", "--by", "side", "--model", tiny["bpe"])
    output("corpus", "remove", "secret")
    assert not [p for p in home.rglob("*") if p.is_file() and b"Xyzzy" in p.read_bytes()]


def test_an_old_tab_spares_a_newer_corpus_of_the_same_name():
    old = library.add_corpus("a", [Passage("Old.")], here := Workspace.local())
    library.remove_corpus("a", here)
    new = library.add_corpus("a", [Passage("New.")], here)
    with pytest.raises(SenseAtlasError, match="removed already"):
        library.remove_corpus("a", here, shown=old)
    assert library.list_corpora(here) == [new]


@pytest.mark.slow
def test_an_import_goes_on_when_nobody_reads_its_log(tmp_path):
    (folder := tmp_path / "texts").mkdir()
    bank_corpus(folder)
    (folder / "a.docx").write_text("It is reported, before the end.")
    process = spawn("corpus", "add", "a", folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    process.stdout.close()
    assert (process.wait(), len(listed("corpus"))) == (0, 1)


def test_odd_paths_and_files_get_a_message(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "a.xlsx", "w") as archive:
        archive.writestr("photo.png", "no table")
    assert "a.xlsx" in refusal(run("corpus", "add", "a", path))
    for words in (["corpus", "add", "a"], ["annotate"], ["profile"], ["senses", "import"]):
        assert "~nosuch.txt" in refusal(run(*words, "~nosuch.txt"))


@pytest.mark.parametrize("kind", ["file", "list"])
def test_text_that_is_read_directly_is_not_kept(kind, own_axes, home, tiny, tmp_path):
    texts = [f"The bank of Xyzzy, {n}." for n in range(24)]
    if kind == "list":
        interp_core.word_map("bank", corpus=texts, model=tiny["bpe"])
        interp_core.compare("bank", corpus=texts[:12], other=texts[12:], model=tiny["bpe"])
    else:
        path = write_jsonl(tmp_path / "a.jsonl", texts)
        output("map", "bank", "--corpus", path, "--model", tiny["bpe"])
        output("profile", path, *own_axes)
    files = [path for path in home.rglob("*") if path.is_file()]
    assert not [path for path in files if b"xyzzy" in path.read_bytes().lower()]


def test_a_long_cell_is_kept_whole():
    corpus = corpus_of([Passage("A bank.", fields={"note": "word " * 99 + "end"})])
    assert Search(corpus, Matcher(["bank"])).sample(1)[0].fields["note"].endswith("end")


def test_numbered_files_are_read_in_the_order_of_their_numbers(tmp_path):
    for number in (10, 2, 1):
        (tmp_path / f"{number}.txt").write_text(f"Chapter {number}.")
    assert [each.source for each in read_passages(tmp_path)] == ["1.txt", "2.txt", "10.txt"]
