"""Regular expressions from the files that people edit, within limits of size and time."""

from collections.abc import Iterator
from functools import lru_cache

import regex

from webfoot.errors import WebfootError

MAX_PATTERN_LENGTH = 1000
MAX_REPEAT = 1000
PATTERN_SECONDS = 10
"""How long one expression may search one page."""


def check_size(pattern: str) -> None:
    """Raise `ValueError` for an expression that would take long to compile."""
    repeats = 1
    for count in regex.findall(r"\{(\d+)", pattern[:MAX_PATTERN_LENGTH]):
        repeats *= max(int(count), 1)  # The compiler writes counted repeats out, one inside the other.
    if len(pattern) > MAX_PATTERN_LENGTH or repeats > MAX_REPEAT:
        raise ValueError(f"the limit is {MAX_PATTERN_LENGTH} characters and {MAX_REPEAT} counted repeats")


@lru_cache(maxsize=256)
def compiled(pattern: str) -> regex.Pattern[str]:
    """`^` and `$` match at each line. Raises `ValueError` with the cause."""
    check_size(pattern)
    try:
        return regex.compile(pattern, regex.MULTILINE)
    except (regex.error, RecursionError) as error:
        raise ValueError(f'"{pattern}" is not a valid expression: {error}') from None


def captures(pattern: str, text: str) -> Iterator[tuple[int, int]]:
    """The range of each match, or of the first group that takes part in it."""
    try:
        for match in compiled(pattern).finditer(text, timeout=PATTERN_SECONDS):
            start, end = next((span for span in match.regs[1:] if span[0] >= 0), match.span())
            if start < end:
                yield start, end
    except TimeoutError:
        raise WebfootError(
            f'The expression "{pattern}" searched a page for over {PATTERN_SECONDS} s. Simplify it in the rules.'
        ) from None


def captured(pattern: str, text: str) -> str:
    """The first capture; without a pattern, all of the text.

    >>> captured(r"stars (\\S+)", "stars Four"), captured("x", "stars"), captured("", "stars")
    ('Four', '', 'stars')
    """
    return next((text[start:end] for start, end in captures(pattern, text)), "") if pattern else text
