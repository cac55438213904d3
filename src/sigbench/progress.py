"""Progress and time left, on standard error."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

QUIET_SECONDS = 2
LOG_INTERVAL_SECONDS = 10
TIMES = "{elapsed} so far, {remaining} left"


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


@contextmanager
def progress(label: str, total: float) -> Iterator[Callable[[float], object]]:
    """Gives a function to call with each amount of work done. Short work shows nothing."""
    if not sys.stderr.isatty():
        yield progress_lines(label, total)
        return
    from tqdm import tqdm  # slow to load, and most commands show no progress

    shape = "{desc}: {percentage:3.0f}% |{bar}| " + TIMES
    with tqdm(
        desc=label, total=total, bar_format=shape, delay=QUIET_SECONDS, smoothing=0, leave=False
    ) as bar:
        yield lambda amount: bar.update(min(amount, total - bar.n))


def progress_lines(label: str, total: float) -> Callable[[float], object]:
    """For a log file, or among other output, where a bar cannot be drawn again."""
    return _Lines(label, total).advance


class _Lines:
    def __init__(self, label: str, total: float) -> None:
        self._label = label
        self._total = total
        self._done = 0.0
        self._started = time.monotonic()
        self._next = float(QUIET_SECONDS)

    def advance(self, amount: float) -> None:
        self._done += amount
        elapsed = time.monotonic() - self._started
        if elapsed >= self._next and self._done < self._total:
            from tqdm import tqdm

            self._next = elapsed + LOG_INTERVAL_SECONDS
            shape = "{desc}: {percentage:.0f}%, " + TIMES
            say(
                tqdm.format_meter(
                    self._done, self._total, elapsed, prefix=self._label, bar_format=shape
                )
            )
