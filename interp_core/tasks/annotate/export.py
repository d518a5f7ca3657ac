"""Annotations as CSV, JSON Lines and CoNLL-U."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from urllib.parse import quote

from interp_core.corpora.readers.formats.conllu import cells_of
from interp_core.corpora.readers.own_tables import WORD_HEADINGS, own_heading
from interp_core.corpora.readers.tables import cell_text
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.passages import ConlluLines, Passage
from interp_core.foundations.spreadsheets import to_csv
from interp_core.foundations.storage import json_line
from interp_core.foundations.supersenses import PLAIN_NAMES, pos_of
from interp_core.labelling.annotation import Annotation, Word, by_sentence
from interp_core.text.resources import has_wordnet
from interp_core.text.segmentation import is_wordlike

_OUR_NOTES = ("Corrected", "Joined", "Sense", "Supersense")
_CLITIC = re.compile("n?['’]")
_NEGATION = re.compile("(?i)n['’]t$|(?<=can)not$|^not$")
Labelled = tuple[Passage, Annotation]


def as_jsonl(texts: Iterable[Labelled]) -> bytes:
    """Write a line for each text, with its record's id if it has one."""
    lines = []
    for passage, annotation in texts:
        id = {"id": passage.fields["id"]} if "id" in passage.fields else {}
        lines.append(json_line(id | annotation.to_dict()))
    return "".join(lines).encode()


def source_columns(passage: Passage) -> Mapping[str, object]:
    """The cells that a text's rows begin with.

    For a table those are its own. For any other text, they are what is known of it, and room for a
    sentence.
    """
    if isinstance(passage.original, Mapping):
        return {
            heading: json.dumps(v, ensure_ascii=False)
            if isinstance(v, dict | list)
            else cell_text(v)
            for heading, v in passage.original.items()
        }
    return {**passage.fields, "sentence": None}


def _cells_of(word: Word, offset: int) -> tuple[object, ...]:
    predicted, score = word.top[0] if word.top else (None, None)
    corrected = "yes" if word.corrected else "no"
    span = (word.start - offset, word.end - offset)
    return word.text, word.label, corrected, *span, predicted, score, word.sense


def word_rows(texts: Iterable[Labelled], columns: Sequence[str]) -> Iterator[dict[str, object]]:
    """Give a row for each labelled or corrected word. Offsets count from its row's text."""
    headings = [own_heading(name, columns) for name in WORD_HEADINGS]
    for passage, annotation in texts:
        source = source_columns(passage)
        is_table = isinstance(passage.original, Mapping)
        whole = [(0, annotation.text, list(annotation.words))]
        for offset, sentence, words in whole if is_table else by_sentence(annotation):
            text = {} if is_table else {"sentence": sentence}
            for word in words:
                if word.label or word.corrected:
                    cells = dict(zip(headings, _cells_of(word, offset), strict=True))
                    yield {**source, **text, **cells}


def columns_of(passages: Iterable[Passage]) -> list[str]:
    """The headings of all the passages' source columns."""
    return list(dict.fromkeys(name for passage in passages for name in source_columns(passage)))


def all_headings(columns: Sequence[str]) -> list[str]:
    """The source's headings, and then ours."""
    return [*columns, *(own_heading(name, columns) for name in WORD_HEADINGS)]


def as_csv(
    texts: Sequence[Labelled], columns: Sequence[str] | None = None, *, is_start: bool = True
) -> bytes:
    """Write a row for each labelled word. Without `is_start`, the rows go on from earlier ones."""
    columns = columns or columns_of(passage for passage, _ in texts)
    return to_csv(word_rows(texts, columns), all_headings(columns), is_start=is_start)


def as_conllu(texts: Iterable[Labelled], first_record: int = 1) -> bytes:
    """Write CoNLL-U with the labels in MISC.

    CoNLL-U input keeps its tokens. In other text, a multiword is one token.
    """
    lines: list[str] = []
    for record, (passage, annotation) in enumerate(texts, first_record):
        if isinstance(passage.original, ConlluLines):
            lines += [*_with_labels(passage.original, annotation), ""]
            continue
        sentences = (group for group in by_sentence(annotation) if group[2])
        for number, (_, sentence, words) in enumerate(sentences, 1):
            known = {**passage.fields, "sent_id": f"{record}-{number}", "text": sentence}
            lines += [" ".join(f"# {key} = {value}".split()) for key, value in known.items()]
            lines += [*_token_lines(words), ""]
    return "".join(line + "\n" for line in lines).encode(errors="replace")


def _notes(word: Word, *, is_joined: bool = False) -> list[str]:
    label = word.label and re.sub(r"[|=\s%]", lambda found: quote(found[0]), word.label)
    values = (word.corrected and "Yes", is_joined and "Yes", word.sense, label)
    return [f"{name}={value}" for name, value in zip(_OUR_NOTES, values, strict=True) if value]


def _bears_the_label(part: str, word: Word, *, is_first: bool) -> bool:
    """Say whether a file's word carries the label of ours, in which "do" and "n't" are one."""
    if word.label == "adv.all" and _NEGATION.search(word.text):
        return bool(_NEGATION.search(part))  # the adverb is the negation, not its verb
    is_clitic = not is_first and _CLITIC.match(part)
    return is_wordlike(part) and not is_clitic


def _with_labels(tokens: ConlluLines, annotation: Annotation) -> list[str]:
    if tokens.misc is None:
        raise SenseAtlasError("The file has no MISC column for the labels. Add one, or choose csv.")
    lines = list(tokens.lines)
    labelled = [w for w in annotation.words if w.label]
    last = None
    for line, (start, end) in tokens.spans.items():
        cells = cells_of(lines[line])
        notes = [
            n for n in cells[tokens.misc].split("|") if n.split("=")[0] not in ("_", *_OUR_NOTES)
        ]
        word = next((word for word in labelled if word.start < end and start < word.end), None)
        if word and _bears_the_label(annotation.text[start:end], word, is_first=word is not last):
            notes = notes + _notes(word, is_joined=word is last)
            last = word
        cells[tokens.misc] = "|".join(notes) or "_"
        lines[line] = "\t".join(cells)
    return lines


def _token_lines(words: list[Word]) -> Iterator[str]:
    for index, word in enumerate(words):
        is_glued = words[index + 1 : index + 2] and words[index + 1].start == word.end
        notes = _notes(word)
        if is_glued:
            notes.append("SpaceAfter=No")
        misc = "|".join(sorted(notes)) or "_"
        lemma = word.sense.partition("%")[0] if word.sense and has_wordnet(word.lang) else "_"
        tag = pos_of(word.label).upper() if word.label in PLAIN_NAMES else "_"
        form = " ".join(word.text.split())
        tag = tag if is_wordlike(form) else "PUNCT"
        yield "\t".join([str(index + 1), form, lemma, tag, *"_____", misc])
