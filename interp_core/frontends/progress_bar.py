"""A progress bar, in a terminal or a notebook."""

import contextlib
import sys
from collections.abc import Iterator
from typing import Any

from interp_core.foundations.progress import Progress, Report, silent


class ProgressBar:
    """Shows the task in hand. It waits `delay` seconds, so that quick work leaves no trace."""

    def __init__(self, delay: float = 0) -> None:
        self._delay = delay
        self._bar: Any = None

    def __call__(self, progress: Progress) -> None:
        """Show how far the task in hand has got."""
        from tqdm.auto import tqdm

        if self._bar is None or self._bar.desc != progress.task:
            self.close()
            self._bar = tqdm(
                desc=progress.task,
                initial=progress.done,
                unit="B" if progress.unit == "bytes" else f" {progress.unit}",
                unit_scale=progress.unit in ("bytes", "words"),
                bar_format=None if progress.total or progress.unit else "{desc}",
                leave=False,
                delay=self._delay,
                file=sys.stderr,
            )
        self._bar.total = progress.total or None
        self._bar.update(progress.done - self._bar.n)

    def close(self) -> None:
        """Take the bar off the screen."""
        if self._bar is not None:
            self._bar.close()
        self._bar = None


@contextlib.contextmanager
def progress_bar(*, is_shown: bool) -> Iterator[Report]:
    """Give what a function of the API reports to."""
    with contextlib.closing(ProgressBar(delay=1)) as bar:
        yield bar if is_shown else silent
