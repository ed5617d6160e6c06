"""Finds a label again in a page whose text this release reads a little differently from the one that saved it."""

from difflib import SequenceMatcher

from webfoot.extraction.labels.occurrences import Occurrences

_REACH = 300
_LEAST_SHARED = 0.3
"""Ruby readings, which version 0.1 wrote into the text, can be most of a label."""


def relocated(occurrences: Occurrences, value: str, start: int, end: int) -> tuple[str, int, int]:
    """The text and range of the nearest occurrence of a value, or of what is left of it. Failing both, as it was."""
    text = occurrences.page.text
    if start == end or text[start:end] == value:
        return value, start, end
    if spots := occurrences.in_text(value):
        nearest = min(spots, key=lambda spot: abs(spot.start - start))
        return text[nearest.start : nearest.end], nearest.start, nearest.end
    offset = max(start - _REACH, 0)
    matcher = SequenceMatcher(None, text[offset : end + _REACH], value, autojunk=False)
    anchor = matcher.find_longest_match()
    # Only matches around the longest one belong to the value: single characters match anywhere.
    low, high = max(anchor.a - anchor.b - 2, 0), anchor.a + len(value) - anchor.b + 2
    matcher.set_seq1(text[offset + low : offset + high])
    shared = [match for match in matcher.get_matching_blocks() if match.size]
    if sum(match.size for match in shared) < _LEAST_SHARED * len(value):
        return value, start, end
    first, last = offset + low + shared[0].a, offset + low + shared[-1].a + shared[-1].size
    return text[first:last], first, last
