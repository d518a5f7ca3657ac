"""The readers of the training sets, on files in their makers' formats."""

import json
import shutil

import pytest

from interp_core.foundations.errors import SenseAtlasError
from interp_core.research.datasets.archives import read_tagged_archive
from interp_core.research.datasets.framenet import read_framenet
from interp_core.research.datasets.tagged import read_test_sets


def conllu(*words):
    rows = (
        f"{n}\t{form}\t{lemma}\t{pos}\t_\t_\t_\t_\t_\t{notes}"
        for n, (form, lemma, pos, notes) in enumerate(words, 1)
    )
    return "# text = …\n" + "\n".join(rows) + "\n\n"


def side(text, start, stop):
    return {"context": text, "word": {"location": {"start": start, "stop": stop}}}


FILES = {
    "e/corpora/elexis-wsd-es_corpus.conllu": conllu(
        ("Dos", "dos", "NUM", "WSD=non-content-word"),
        ("colas", "cola", "NOUN", "SpaceAfter=No|WSD=c-1"),
        ("largas", "largo", "ADJ", "WSD=from-another-lexicon"),
        (".", ".", "PUNCT", "WSD=non-content-word"),
    ),
    "e/inventories/elexis-wsd-es_sense-inventory.tsv": "lemma\tupos\tsense_id\tdefinition\n"
    "cola\tNOUN\tc-1\tfila &gt; espera\n",
    "m/de-en.key.txt": "1\tbooks\tTon\tclay\tsound\n2\tbooks\tTon\tsound\tclay\n",
    "m/de-en.text.txt": "Der Krug ist aus Ton.\nEin Ton folgt dem Ton.\n",
    "s/swewic_train.jsonl": json.dumps(
        {
            "first": side("Ett blad föll.", 4, 8),
            "second": side("Vänd bladet.", 5, 11),
            "meta": {"first_sense_id": "blad..1", "second_sense_id": "blad..2"},
        }
    ),
    "w/train_data.txt": "lemma\tid_sense_wiki\tdefinition\texample_1\texample_2\n"
    'grue\tg1\tOiseau.\tDeux "Grues" volent.\tRien ici.\n',
}


def written(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return folder


@pytest.mark.parametrize("packing", [None, "zip", "gztar"])
def test_each_corpus_gives_its_tagged_uses(tmp_path, packing):
    path = written(tmp_path / "sets", FILES)
    if packing:
        path = tmp_path / shutil.make_archive(tmp_path / "sets", packing, path)
    uses = read_tagged_archive(path)
    assert [
        (use.lang, use.lemma, use.as_use().word, use.sense, use.definition) for use in uses
    ] == [
        ("es", "cola", "colas", "c-1", "fila > espera"),
        ("de", "ton", "Ton", "clay", ""),
        ("sv", "blad", "blad", "blad..1", ""),
        ("sv", "blad", "bladet", "blad..2", ""),
        ("fr", "grue", "Grues", "g1", "Oiseau."),
    ]
    assert uses[0].defined().as_use().text == "cola: fila > espera"


def test_another_file_is_refused(tmp_path):
    with pytest.raises(SenseAtlasError, match="no zip or tar"):
        read_tagged_archive(written(tmp_path, {"a.txt": "Text."}) / "a.txt")
    with pytest.raises(SenseAtlasError, match="no sense-tagged corpus"):
        read_tagged_archive(tmp_path)


def test_framenet_gives_the_words_with_several_frames(tmp_path):
    units = [(1, "fire.v", "Firing"), (2, "fire.n", "Burning"), (3, "ash.n", "Burning")]
    index = "".join(
        f'<lu ID="{n}" name="{name}" frameName="{frame}" hasAnnotation="true"/>'
        for n, name, frame in units
    )
    example = (
        "<lu><sentence><text>They fire it .</text>"
        '<layer name="Target"><label start="5"/></layer></sentence></lu>'
    )
    files = {
        "luIndex.xml": f"<i>{index}</i>",
        "frRelation.xml": "<r/>",
        "lu/lu1.xml": example,
        "lu/lu3.xml": example,
    }
    (use,) = read_framenet(written(tmp_path, files))
    assert (use.text, use.as_use().word, use.sense) == ("They fire it.", "fire", "Firing.v")


def test_the_test_words_are_listed_by_set():
    sets = read_test_sets()
    assert (len(sets["noad"]), len(sets["russe"]), "engpaß" in sets["german"]) == (104, 15, True)
