"""Cut passages into windows of word pieces, and find the pieces of each target."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tokenizers import Encoding, Tokenizer

from interp_core.foundations.passages import Passage, Span
from interp_core.text.normalisation import tidy

LONGEST_WINDOW = 512
_BARE_SPACE_PIECES = frozenset({"\u2581", "\u0120"})


@dataclass(frozen=True)
class Window:
    """One input row for the model."""

    ids: list[int]
    shares: list[tuple[int, int, float]]
    """(target number, position in `ids`, weight): a target's weights sum to 1 over all windows."""


def with_mask(window: Window, mask_id: int) -> Window:
    """Put one mask in the place of the pieces of a window's only target."""
    targets, columns, weights = zip(*window.shares, strict=True)
    ids = [*window.ids[: min(columns)], mask_id, *window.ids[max(columns) + 1 :]]
    return Window(ids, [(targets[0], min(columns), sum(weights))])


class Windower:
    """Cuts text into a model's word pieces.

    It sets the tokenizer up once, which makes it safe between threads. A model that looks only to
    the left `reads_twice`: at its second reading, a word has seen what follows it.
    """

    def __init__(
        self, tokenizer: Tokenizer, max_length: int, pad_id: int, *, reads_twice: bool = False
    ) -> None:
        self._readings = 2 if reads_twice else 1
        self.pad_id = pad_id
        self.n_pieces: int = tokenizer.get_vocab_size()
        mask_ids = (tokenizer.token_to_id(mask) for mask in ("[MASK]", "<mask>"))
        self.mask_id: int | None = next((each for each in mask_ids if each is not None), None)
        self._unknown_ids = {tokenizer.token_to_id(unknown) for unknown in ("[UNK]", "<unk>")}
        self._tokenizer = tokenizer
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()
        self._tokenizer.encode_special_tokens = True  # a typed "[SEP]" is only text
        framed = self._tokenizer.encode("a")
        inner = [i for i, sequence in enumerate(framed.sequence_ids) if sequence is not None]
        self._prefix = framed.ids[: inner[0]]
        self._suffix = framed.ids[inner[-1] + 1 :]
        self._filler = framed.ids[inner[0]]
        self._room = max(1, (max_length - len(self._prefix) - len(self._suffix)) // self._readings)

    def unknown_share(self, text: str) -> float:
        """Measure the share of a text's letters that the model has no piece for."""
        plain_text = tidy(text).text
        encoding = self._tokenizer.encode(plain_text, add_special_tokens=False)
        pieces = zip(encoding.ids, encoding.offsets, strict=True)
        unknown = "".join(plain_text[slice(*at)] for id, at in pieces if id in self._unknown_ids)
        return sum(map(str.isalpha, unknown)) / max(1, sum(map(str.isalpha, plain_text)))

    def windows(self, passages: Sequence[Passage], trim_to: int | None = None) -> list[Window]:
        """Cut passages into the windows that hold their targets.

        With `trim_to`, a passage with one target keeps only that many pieces around it.
        """
        windows: list[Window] = []
        first_target = 0
        for passage in passages:
            if not passage.targets:
                continue
            text = tidy(passage.text)
            encoding = self._tokenizer.encode(text.text, add_special_tokens=False)
            pieces = _pieces_of(encoding, [text.span(*span) for span in passage.spans])
            ids = encoding.ids or [self._filler]
            if trim_to and len(pieces) == 1 and len(pieces[0]) < trim_to <= self._room:
                cuts = [_centred(pieces[0], len(ids), trim_to)]
            else:
                cuts = list(_overlapping(len(ids), self._room))
            for (start, end), (own_start, own_end) in cuts:
                before = self._prefix + ids[start:end] * (self._readings - 1)
                shares = [
                    (first_target + number, piece - start + len(before), 1 / len(group))
                    for number, group in enumerate(pieces)
                    for piece in group
                    if own_start <= piece < own_end
                ]
                if shares:
                    windows.append(Window(before + ids[start:end] + self._suffix, shares))
            first_target += len(pieces)
        return windows


def _pieces_of(encoding: Encoding, spans: Sequence[Span]) -> list[list[int]]:
    # A lone space piece reports the offsets of the next word, but is no part of it.
    real = [i for i, piece in enumerate(encoding.tokens) if piece not in _BARE_SPACE_PIECES]
    if not real:
        return [[0] for _ in spans]
    offsets = encoding.offsets
    starts = [offsets[i][0] for i in real]
    ends = [offsets[i][1] for i in real]
    groups = []
    for start, end in spans:
        first = bisect_right(ends, start)
        # An invisible span has no piece, and takes its neighbour's.
        groups.append(real[first : bisect_left(starts, end)] or [real[min(first, len(real) - 1)]])
    return groups


def _centred(target: list[int], length: int, size: int) -> tuple[Span, Span]:
    start = max(0, min((target[0] + target[-1] + 1 - size) // 2, length - size))
    cut = (min(start, target[0]), max(start + size, target[-1] + 1))
    return cut, cut


def _overlapping(length: int, size: int) -> Iterator[tuple[Span, Span]]:
    """Windows, each with the stretch that it answers for: the part away from its cut edges."""
    margin = size // 8
    owned = 0
    while owned < length:
        start = max(0, min(owned - margin, length - size))
        end = min(length, start + size)
        own_end = end if end == length else end - margin
        yield (start, end), (owned, own_end)
        owned = own_end
