"""CoNLL-U and CoNLL-U Plus: a record for each sentence, with its comments as columns."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, dropwhile, takewhile
from urllib.parse import unquote

from interp_core.corpora.readers.archives import Member
from interp_core.corpora.readers.decoding import lines_of
from interp_core.corpora.readers.tables import Row
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.passages import ConlluLines, Passage, Span, Token
from interp_core.foundations.supersenses import normalise_pos

_COLUMNS = "ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC"
_OF_A_SENTENCE = ("sent_id", "text", "newpar")
_ID = re.compile(r"(\d{1,6})(?:([-.])(\d{1,6}))?")


@dataclass
class _Token:
    """As it is written: "zum" is one token of two words."""

    form: str
    is_spaced: bool
    words: dict[int, dict[str, str]] = field(default_factory=dict)


def cells_of(line: str) -> list[str]:
    """Split a word line at its tabs, or at its spaces if it has none."""
    return line.strip().split("\t") if "\t" in line else line.split()


def _spans(tokens: Sequence[_Token], text: str) -> dict[int, Span]:
    spans = {}
    end = 0
    for token in tokens:
        if (start := text.find(token.form, end)) < 0:
            continue
        end = start + len(token.form)
        if "".join(word["FORM"] for word in token.words.values()) == token.form:
            for line, word in token.words.items():
                spans[line] = (start, start + len(word["FORM"]))
                start += len(word["FORM"])
        elif token.words:  # the parts are spelled otherwise, so the content word stands for all
            tags = {line: normalise_pos(word.get("UPOS")) for line, word in token.words.items()}
            spans[min(tags, key=lambda line: tags[line] is None)] = (start, end)
    return spans


def _stated(word: Mapping[str, str], *columns: str) -> str:
    return next((word[name] for name in columns if word.get(name, "_") != "_"), "")


def _tokens(written: Sequence[_Token], spans: Mapping[int, Span]) -> tuple[Token, ...]:
    """A word with no place of its own in the text, as "el" in "del", takes its token's."""
    placed = []
    for token in written:
        shared = next((spans[line] for line in token.words if line in spans), None)
        if shared:
            placed += [(spans.get(line, shared), word) for line, word in token.words.items()]
    place_of = {word.get("ID"): place for place, (_, word) in enumerate(placed)}
    tokens = tuple(
        Token(
            *span,
            lemma=_stated(word, "LEMMA"),
            tag=_stated(word, "UPOS", "XPOS"),
            head=place_of.get(_stated(word, "HEAD"), -1),
            relation=_stated(word, "DEPREL"),
        )
        for span, word in placed
    )
    return tokens if any(token.lemma or token.tag for token in tokens) else ()


@dataclass
class _Sentence:
    """The lines between two empty ones, as far as they have been read."""

    columns: list[str]
    lines: list[str] = field(default_factory=list)
    comments: dict[str, str] = field(default_factory=dict)
    tokens: list[_Token] = field(default_factory=list)
    covered: int = 0
    """The number of the last word that a token holds."""

    def add(self, line: str, where: str) -> None:
        self.lines.append(line.rstrip("\n"))
        if line.lstrip().startswith("#") and "\t" not in line[:3]:
            key, _, value = line.strip()[1:].partition("=")
            self.comments[key.strip()] = value.strip()
            self.columns = self.comments.pop("global.columns", "").split() or self.columns
        else:
            self._add_word(cells_of(line), where)

    def _add_word(self, cells: Sequence[str], where: str) -> None:
        word = dict(zip(self.columns, cells, strict=False))
        ids = _ID.fullmatch(word.get("ID", str(self.covered + 1)))
        if len(cells) < len(self.columns) or not ids or "FORM" not in word:
            raise SenseAtlasError(
                f"{where} is not a CoNLL-U word line: it needs {len(self.columns)} columns with "
                "an ID and a FORM, separated by tabs. Mend it."
            )
        first, joint, last = ids.groups()
        if joint != "." and int(first) > self.covered:  # not an empty node or a word's part
            self.tokens.append(_Token(word["FORM"], "SpaceAfter=No" not in word.get("MISC", "")))
            self.covered = int(last or first)
        if self.tokens and not joint:
            self.tokens[-1].words[len(self.lines) - 1] = word

    def said_of_document(self) -> dict[str, str]:
        """The comments that stand between `# newdoc` and the sentence's own, and any `meta::`."""
        keys = dropwhile(lambda key: not key.startswith("newdoc"), self.comments)
        leading = set(takewhile(lambda key: not key.startswith(_OF_A_SENTENCE), keys))
        shared = (key for key in self.comments if key in leading or key.startswith("meta::"))
        return {key: self.comments[key] for key in shared if self.comments[key]}

    def as_passage(self, document: Mapping[str, str]) -> Passage:
        written = (f"{token.form} " if token.is_spaced else token.form for token in self.tokens)
        text = self.comments.pop("text", "") or "".join(written).strip()
        misc = self.columns.index("MISC") if "MISC" in self.columns else None
        own = {key: value for key, value in self.comments.items() if value}
        lines = ConlluLines(tuple(self.lines), _spans(self.tokens, text), misc)
        tokens = _tokens(self.tokens, lines.spans)
        return Passage(text, fields={**document, **own}, original=lines, tokens=tokens)


def read(member: Member) -> Iterator[Passage]:
    """Give a record for each sentence."""
    document: dict[str, str] = {}
    documents = 0
    sentence = _Sentence(_COLUMNS.split())
    for number, line in enumerate(chain(lines_of(member), [""]), 1):
        if line.strip():
            sentence.add(line, f"Line {number} of {member.name}")
            continue
        if sentence.comments.keys() & {"newdoc", "newdoc id"}:
            documents += 1
            document = sentence.said_of_document()
            sentence.comments.pop("newdoc id", None)
            document["document"] = document.pop("newdoc id", f"{member.name} {documents}")
        if sentence.tokens:
            yield sentence.as_passage(document)
            sentence = _Sentence(sentence.columns)
        else:
            sentence.comments.clear()


def labelled_row(text: str, tokens: ConlluLines) -> Row:
    """The labels in MISC, in the form of a line of `annotate`."""
    words: list[dict[str, object]] = []
    for line, (start, end) in tokens.spans.items():
        cell = "" if tokens.misc is None else cells_of(tokens.lines[line])[tokens.misc]
        notes = dict(note.partition("=")[::2] for note in cell.split("|"))
        if "Joined" in notes and words:
            words[-1]["end"] = end
        elif label := unquote(notes.get("Supersense", "")):
            is_corrected = "Corrected" in notes
            words.append({"start": start, "end": end, "label": label, "corrected": is_corrected})
    return {"text": text, "words": words}
