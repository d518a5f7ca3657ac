"""Sentences made for the tests."""

import csv
import json
from itertools import product

from hypothesis import strategies as st

AWKWARD = (
    "ae 1.,'-\n\t\u0301\u0308\u200b\u200d\u00ad\x00\x07\ufeff½ﬁＡ😀👩🏽が\u3099京ก้مَ한\u1112\u1161"
)
awkward_text = st.text(st.sampled_from(AWKWARD) | st.characters(), max_size=40)


def _fill(people, *frames_by_sense):
    return [
        (frame.format(person), sense)
        for sense, frames in frames_by_sense
        for frame, person in product(frames, people)
    ]


def bank_sentences():
    return _fill(
        ("The farmer", "My sister", "A student", "Our neighbour", "The old sailor", "Her uncle"),
        (
            "money",
            [
                "{} asked the bank for a loan.",
                "{} paid a cheque into the bank on Friday.",
                "{} owes the bank a lot of money.",
                "{} opened an account with a foreign bank.",
                "{} said that the bank had raised its interest rates.",
            ],
        ),
        (
            "river",
            [
                "{} sat on the bank of the river.",
                "{} swam to the far bank of the stream.",
                "{} slid down the muddy bank into the water.",
                "{} was fishing from the grassy bank.",
                "{} pulled the boat up the steep bank.",
            ],
        ),
    )


def german_sentences():
    return _fill(
        ("Die Lehrerin", "Mein Bruder", "Der Bäcker", "Eine Ärztin"),
        (
            "Burg",
            ["{} besichtigte das alte Schloss am Fluss.", "{} wohnt neben dem Schloss des Königs."],
        ),
        ("Tür", ["{} steckte den Schlüssel ins Schloss.", "{} ölte das rostige Schloss der Tür."]),
    )


def japanese_sentences():
    return _fill(
        ("先生", "母", "学生", "医者"),
        ("体", ["{}は石鹸で手を洗った。", "{}は冷たい手を温めた。"]),
        ("方法", ["{}は汚い手を使って勝った。", "{}はその手には乗らない。"]),
    )


def write_jsonl(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records), encoding="utf-8")
    return path


def write_csv(path, rows, encoding="utf-8", **dialect):
    with path.open("w", newline="", encoding=encoding) as file:
        csv.writer(file, **dialect).writerows(rows)
    return path


def bank_corpus(folder):
    return write_jsonl(
        folder / "bank.jsonl", ({"text": t, "sense": s} for t, s in bank_sentences())
    )


def bank_examples(folder):
    rows = [(text, "bank", sense) for text, sense in bank_sentences()]
    return write_csv(folder / "examples.csv", [("sentence", "word", "label"), *rows])


def changing_corpus(folder):
    """A river's bank in 1850 and a money bank in 1990, beside a breakfast that stays the same."""
    records = (
        {"text": text, "year": {"river": "1850", "money": "1990"}[sense]}
        for bank, sense in bank_sentences()
        for text in (bank, bank.replace("bank", "place")[:-1] + " after breakfast.")
    )
    return write_jsonl(folder / "years.jsonl", records)


def bank_dictionary(folder):
    """It lacks the river's bank, and has a sense that the corpus of banks lacks."""
    path = folder / "dictionary.csv"
    path.write_text(
        "headword,sense,example\n"
        "bank,money,She owes the bank a large sum.\n"
        "bank,money,Banks raised their interest rates.\n"
        "bank,money,He keeps his savings in a bank.\n"
        "bank,tilt,The pilot banked the plane to the left.\n"
        "farmer,grower,The farmer sold his wheat.\n"
        "farmer,grower,A farmer came to town.\n"
    )
    return path


TAGGED = [
    "Ella/él/PRON cuenta/contar/VERB ovejas/oveja/NOUN",
    "Pagó/pagar/VERB la/el/DET cuenta/cuenta/NOUN",
    "Yo/yo/PRON cuento/contar/VERB un/uno/DET cuento/cuento/NOUN",
    "Quiere/querer/VERB contar/contar/VERB",
]


def as_conllu(sentences):
    lines = []
    for sentence in sentences:
        for number, token in enumerate(sentence.split(), 1):
            form, lemma, tag, head, relation = (*token.split("/"), "0", "dep")[:5]
            lines.append(f"{number}\t{form}\t{lemma}\t{tag}\t_\t_\t{head}\t{relation}\t_\t_")
        lines.append("")
    return "\n".join(lines)
