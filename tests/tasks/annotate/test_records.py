from interp_core.foundations.passages import Passage
from interp_core.tasks.annotate.records import passages_in, record_of

TEXTS = ["One.", "Two\n\nparagraphs.", "Three.", "One."]
RECORDS = [
    record_of(Passage(text, original={"n": n, "text": text})) for n, text in enumerate(TEXTS)
]


def rows(text):
    return [
        (each.text, each.original and each.original["n"]) for each in passages_in(text, RECORDS)
    ]


def test_each_record_keeps_its_row_through_edits():
    text = "\n\n".join(TEXTS)
    assert rows(text) == list(zip(TEXTS, "0123", strict=True))
    assert rows(text.replace("Three", "Edited"))[2:] == [("Edited.", "2"), ("One.", "3")]
    assert rows(f"{text}\n\nAdded.")[-1] == ("Added.", None)
    assert rows("Quite\n\nanother text.") == [("Quite\n\nanother text.", None)]
