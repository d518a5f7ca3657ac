"""Make records of timed stretches of speech, from subtitles or a transcript."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import timedelta
from itertools import zip_longest

from interp_core.corpora.readers.wrapping import ENDS_SENTENCE
from interp_core.foundations.passages import Passage

_LONGEST_PAUSE = 3.0  # seconds; a longer silence ends a sentence
_MOST_WORDS = 50  # speech without punctuation must end somewhere


@dataclass(frozen=True)
class Stretch:
    """What was said from one time to another, in seconds."""

    start: float
    end: float
    text: str
    speaker: str = ""

    def as_passage(self, text: str) -> Passage:
        """A record that begins with this stretch."""
        fields = {"time": str(timedelta(seconds=int(self.start))), "speaker": self.speaker}
        filled = {column: value for column, value in fields.items() if value}
        return Passage(" ".join(text.split()), fields=filled)


def sentences_of(stretches: Iterable[Stretch]) -> Iterator[Passage]:
    """Join stretches until a sentence ends, the speaker changes, or there is a silence."""
    spoken = [stretch for stretch in stretches if stretch.text.strip()]
    held: list[Stretch] = []
    for stretch, following in zip_longest(spoken, spoken[1:]):
        held.append(stretch)
        text = " ".join(each.text for each in held).strip()
        goes_on = (
            following
            and following.speaker in ("", held[0].speaker)
            and following.start - stretch.end <= _LONGEST_PAUSE
        )
        if not goes_on or ENDS_SENTENCE.search(text) or len(text.split()) >= _MOST_WORDS:
            yield held[0].as_passage(text)
            held = []
