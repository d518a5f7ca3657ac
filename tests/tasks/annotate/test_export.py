import pandas
import pytest

import interp_core
from interp_core.corpora.readers.documents import read_passages
from interp_core.labelling.annotation import Annotation, Word
from interp_core.tasks.annotate.export import as_conllu
from tests.support.commands import output
from tests.support.pages import rows_of
from tests.support.texts import write_csv

CONLLU = """# sent_id = a-1
# text = We can't bank.
1\tWe\twe\tPRON\t_\t_\t4\tnsubj\t_\t_
2-3\tcan't\t_\t_\t_\t_\t_\t_\t_\t_
2\tca\tcan\tAUX\t_\t_\t4\taux\t_\t_
3\tn't\tnot\tPART\t_\t_\t4\tadvmod\t_\t_
4\tbank\tbank\tVERB\t_\t_\t0\troot\t_\tSpaceAfter=No
5\t.\t.\tPUNCT\t_\t_\t4\tpunct\t_\t_

"""


def test_a_table_keeps_its_columns_and_is_read_back_once(own_axes, tmp_path):
    rows = [
        ("code", "text", "word"),
        ("007", "We bank here. Banks close.", "1.50"),
        ("08", "Hello.", ""),
    ]
    written = output("annotate", write_csv(tmp_path / "a.csv", rows), *own_axes, "--format", "csv")
    found = rows_of(written.encode())
    assert list(found[0])[:5] == ["code", "text", "word", "word (Sense Atlas)", "label"]
    assert {tuple(row.values())[:3] for row in found} == set(rows[1:])
    (path := tmp_path / "b.csv").write_bytes(written.encode())
    assert [passage.text for passage in read_passages(path)] == [row[1] for row in rows[1:]]


def test_conllu_gains_only_misc(own_axes, tmp_path):
    (path := tmp_path / "a.conllu").write_text(CONLLU)
    lines = output("annotate", path, *own_axes, "--format", "conllu").splitlines()
    assert [line.split("\t")[:9] for line in lines] == [
        x.split("\t")[:9] for x in CONLLU.splitlines()
    ]
    assert "\tSpaceAfter=No|Supersense=" in lines[6]


def test_a_data_frame_comes_back_with_its_columns_and_shows_text_as_text(own_axes):
    table = pandas.DataFrame({"code": ["007"], "text": ["A <b> bank."]})
    found = interp_core.annotate(table, basis="banks", lexicon=False)
    assert found.to_frame()[["code", "word"]].to_numpy().tolist()[-1] == ["007", "bank"]
    assert "&lt;" in found[0]._repr_html_()


@pytest.mark.parametrize(("label", "bearer"), [("adv.all", "n't"), ("verb.stative", "ca")])
def test_a_contraction_gives_its_label_to_the_part_that_has_that_meaning(tmp_path, label, bearer):
    (path := tmp_path / "a.conllu").write_text(CONLLU)
    (passage,) = read_passages(path)
    annotation = Annotation(passage.text, (Word(3, 8, "can't", label),), ((0, 14),), (label,))
    lines = as_conllu([(passage, annotation)]).decode().splitlines()
    assert [line.split("\t")[1] for line in lines if "Supersense" in line] == [bearer]
