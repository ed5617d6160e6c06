"""Tells a line that was wrapped to fit a width from a line that its author ended."""

import re

from webfoot.lang.scripts import SENTENCE_ENDS

LIST_MARKER = re.compile(r"(?:[-*+•·◦▪‣–—]|\(?(?:\d{1,2}(?:\.\d{1,2})*|[a-z])\)|\d{1,2}(?:\.\d{1,2})*\.)\s")

_STOPS = frozenset(SENTENCE_ENDS + ":")
_CLOSERS = " \xa0\u202f\"'”’»)]"
_RULE_OR_HEADING = re.compile(r"[-=_*~#+|\s]+$|#+ ")
_COLUMNS = re.compile(r"\S(?: {3,}|\t+)\S.*(?: {3}|\t)|\.{5}|\|")
_WIDEST_WRAP = 160
_NARROWEST_WRAP = 16
# A line at least this long that stops in the middle of a sentence is unlikely to be a heading or a list item.
_PROSE_LINE = 45
# People who wrap by hand, and proportional fonts, leave a ragged margin.
_FULL = 0.75


def unwrap(text: str) -> list[str]:
    r"""The lines of a text without blank lines, stripped, with hard-wrapped ones joined by a space.

    >>> unwrap("Tides\nThe water rises twice a day, and the boats of the\nharbour rise with it.\n- ebb\n- flow")
    ['Tides', 'The water rises twice a day, and the boats of the harbour rise with it.', '- ebb', '- flow']
    """
    lines = [stripped for line in text.split("\n") if (stripped := line.strip())]
    if len(lines) < 2:
        return lines
    joined = [[lines[0]]]
    for line, wrapped in zip(lines[1:], _wrapped_breaks(lines), strict=True):
        if wrapped:
            joined[-1].append(line)
        else:
            joined.append([line])
    return [" ".join(parts) for parts in joined]


def _wrapped_breaks(lines: list[str]) -> list[bool]:
    """For each line but the last, whether the next one continues it."""
    width = sorted(map(len, lines))[len(lines) * 4 // 5]
    if not _NARROWEST_WRAP <= width <= _WIDEST_WRAP:
        return [False] * (len(lines) - 1)
    ended = [line.rstrip(_CLOSERS)[-1:] in _STOPS for line in lines]
    punctuated = any(ended) or any(". " in line for line in lines)
    full, plainly = [], []
    for line, following, stop in zip(lines, lines[1:], ended, strict=False):
        joinable = not (LIST_MARKER.match(following) or _stands_alone(line) or _stands_alone(following))
        joinable &= following.isupper() or not line.isupper()
        filled = joinable and len(line) + 1 + len(following.partition(" ")[0]) >= _FULL * width
        long = len(line) >= _PROSE_LINE
        if following[0].islower() or line[-1] == ",":
            continued = (joinable and long) or (filled and punctuated)
        else:
            continued = filled and long and punctuated
        full.append(filled)
        plainly.append(continued and not stop)
    # In text of one sentence or paragraph a line, a few lines lack their full stop. In wrapped text most do.
    if 3 * sum(plainly) < sum(full):
        return [plain and line[0].islower() for plain, line in zip(plainly, lines[1:], strict=True)]
    return [plain or filled for plain, filled in zip(plainly, full, strict=True)] if any(plainly) else plainly


def _stands_alone(line: str) -> bool:
    """Whether the line is a rule, a Markdown heading, or a row of a table drawn with characters."""
    return bool(
        _RULE_OR_HEADING.match(line) or (("   " in line or "\t" in line or "|" in line) and _COLUMNS.search(line))
    )
