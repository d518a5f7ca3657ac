"""A mend changes only what it names, in generated files of every format."""

import csv
import io
import random
from dataclasses import replace

import openpyxl
import pytest
from lxml import etree
from openpyxl.comments import Comment

from interp_core.senses.dictionaries.dictionary import Dictionary
from interp_core.senses.dictionaries.mending import Mending
from interp_core.senses.inventory import ListedExample, ListedSense
from tests.support.mending import check_xml, expected_senses, random_mendings

LABELS = ("n.", "v.")


def random_entries(chance):
    """Each is a headword, a part of speech and senses. Some are homonyms."""
    entries = []
    for number in range(chance.randint(2, 5)):
        for pos in chance.sample(LABELS, chance.randint(1, 2)):
            senses = []
            for place in range(chance.randint(1, 3)):
                name = f"w{number}{pos[0]}{place}"
                examples = (ListedExample(f"{name} say {n}") for n in range(chance.randint(0, 2)))
                senses.append(ListedSense(name, f"means {name}", tuple(examples), pos))
            entries.append((f"w{number}", pos, senses))
    return entries


def rows_of(entries, chance):
    """The headword, the part of speech and the pronunciation are mostly filled in once."""
    rows = [["Headword", "POS", "Sound", "Sense", "Definition", "Example", "Mine"]]
    for word, pos, senses in entries:
        head = [word, pos, "" if word in (row[0] for row in rows) else f"/{word}/"]
        for sense in senses:
            own = [sense.name, sense.definition]
            for example in sense.examples or [ListedExample("")]:
                rows.append([*head, *own, example.text, chance.choice(["", f"mine {len(rows)}"])])
                head = [chance.choice(["", word]), "", ""]
                own = ["", ""]
    return rows


def as_text(rows):
    text = io.StringIO()
    csv.writer(text, delimiter=";").writerows(rows)
    return text.getvalue().encode()


def as_workbook(rows):
    book = openpyxl.Workbook()
    sheet = book.active
    sheet["B1"] = "A title"
    sheet.merge_cells("B1:E1")
    for number, row in enumerate(rows, 3):
        for column, cell in enumerate(row, 2):
            sheet.cell(number, column, cell or None)
        sheet.cell(number, 5).comment = Comment(f"on row {number}", "")
        sheet.row_dimensions[number].hidden = number % 4 == 0
    sheet["I3"] = "Length"
    sheet["I4"] = "=LEN(B4)"
    sheet["F4"].hyperlink = "#A1"
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def as_lift(entries):
    def form(text):
        return f'<form lang="x"><text>{text}</text></form>'

    lines = ['<?xml version="1.0" encoding="UTF-8" ?>', '<lift version="0.13">']
    for word, pos, senses in entries:
        lines.append(f'<entry id="{word}{pos}" dateModified="2001-01-01T00:00:00Z">')
        lines.append(f'<lexical-unit>{form(word)}</lexical-unit><relation ref="w0{pos[0]}0"/>')
        for order, sense in enumerate(senses):
            lines.append(
                f'<sense id="{sense.name}" order="{order}"><grammatical-info value="{pos}"/>'
            )
            lines.append(f'<gloss lang="en"><text>{sense.name}</text></gloss>')
            lines.append(f"<definition>{form(sense.definition)}</definition>")
            lines += [*(f"<example>{form(e.text)}</example>" for e in sense.examples), "</sense>"]
        lines.append("<!-- kept --></entry>")
    return "\r\n".join([*lines, "</lift>", ""]).encode()


def as_lex0(entries):
    lines = ['<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body>']
    for word, pos, senses in entries:
        lines.append(f'<entry xml:id="{word}{pos}"><form type="lemma"><orth>{word}</orth></form>')
        lines.append(f'<gramGrp><gram type="pos">{pos}</gram></gramGrp>')
        for number, sense in enumerate(senses, 1):
            lines.append(f'<sense xml:id="{sense.name}" n="{number}"><gloss>{sense.name}</gloss>')
            lines.append(f"<def>{sense.definition}</def>")
            lines += (f'<cit type="example"><quote>{e.text}</quote></cit>' for e in sense.examples)
            nested = f"<form><orth>{sense.name} up</orth></form><sense><def>nested</def></sense>"
            lines.append(f"<entry>{nested}</entry></sense>")
        lines.append(f'<xr><ref target="#w1{pos[0]}0">see</ref></xr></entry>')
    return "\n".join([*lines, "</body></text></TEI>"]).encode()


def mended_at_random(name, content, chance):
    dictionary = Dictionary(name, content)
    mendings = random_mendings(dictionary, chance, lambda word: " " not in word)
    mended = Dictionary(name, dictionary.mended(mendings))
    for word, senses in dictionary.entries.items():
        found = mended.contents.entries.get(word, [])
        wanted = expected_senses(senses, mendings.get(word, Mending()))
        labels = {sense.pos[0]: sense.pos for own in dictionary.entries.values() for sense in own}
        wanted = [replace(each, pos=labels.get(each.pos[0], each.pos)) for each in wanted]
        assert sorted(found, key=repr) == sorted(wanted, key=repr)
        for pos in LABELS:
            assert [s for s in found if s.pos == pos] == [s for s in wanted if s.pos == pos]
    return dictionary, mendings, mended


@pytest.mark.parametrize("seed", range(25))
def test_a_text_table(seed):
    chance = random.Random(seed)
    rows = rows_of(random_entries(chance), chance)
    _, _, mended = mended_at_random("d.csv", as_text(rows), chance)

    def others_cells(table):
        word = None
        for row in table[1:]:
            word = row[0] or word
            yield from ((word, cell) for cell in (row[2], row[6]) if cell)

    after = list(csv.reader(io.StringIO(mended.content.decode()), delimiter=";"))
    assert sorted(others_cells(after)) == sorted(others_cells(rows))
    assert {row[0] for row in after} - {""} == {row[0] for row in rows} - {""}


@pytest.mark.parametrize("seed", range(10))
def test_a_workbook(seed):
    chance = random.Random(seed)
    content = as_workbook(rows_of(random_entries(chance), chance))
    _, _, mended = mended_at_random("d.xlsx", content, chance)
    before, after = (
        openpyxl.load_workbook(io.BytesIO(c)).active for c in (content, mended.content)
    )
    for cell in (cell for row in before.iter_rows() for cell in row):
        now = after[cell.coordinate]
        assert (now.value, now.comment, now.hyperlink) == (cell.value, cell.comment, cell.hyperlink)
        assert after.row_dimensions[cell.row].hidden == before.row_dimensions[cell.row].hidden
    assert after.merged_cells.ranges == before.merged_cells.ranges


@pytest.mark.parametrize("seed", range(15))
@pytest.mark.parametrize("write", [as_lift, as_lex0])
def test_xml(write, seed):
    chance = random.Random(seed)
    check_xml(*mended_at_random("d.xml", write(random_entries(chance)), chance))


def test_a_new_sense_joins_its_homonym_in_the_files_own_words():
    entries = [("w", pos, [ListedSense(pos, "means")]) for pos in ("Nome", "Verbo")]
    new = Mending(added=(ListedSense("new", "fresh", pos="noun"),))
    root = etree.fromstring(Dictionary("d.lift", as_lift(entries)).mended({"w": new}))
    noun, verb = root.iterfind("entry")
    assert noun.xpath("sense/grammatical-info/@value") == ["Nome", "Nome"]
    assert (noun.get("dateModified") > "2025", verb.get("dateModified")[:4]) == (True, "2001")


def test_a_workbook_takes_control_characters_and_a_second_mend():
    rows = [["headword", "sense", "definition"], ["w", "a", "first"], ["", "b", "second"]]
    odd = Mending(added=(ListedSense("=c", "bell\x07 _x000D_"),), notes={0: "rare"})
    once = Dictionary("d.xlsx", Dictionary("d.xlsx", as_workbook(rows)).mended({"w": odd}))
    twice = Dictionary("d.xlsx", once.mended({"w": Mending(removed=(1,), orders=((2, 0),))}))
    assert [(s.name, s.definition) for s in twice.entries["w"]] == [
        ("=c", "bell _x000D_"),
        ("a", "first"),
    ]
    assert "place 3; rare" in str(
        list(openpyxl.load_workbook(io.BytesIO(twice.content)).active.values)
    )
