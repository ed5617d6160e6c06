"""Where sentences end: at every line break, and after final punctuation that a new beginning follows.

The point of an abbreviation is part of its token, so it ends nothing ("M. Dupont"), except in "etc.".
"""

import numpy as np

from webfoot.lang.analysis import Flags, Ints
from webfoot.lang.scripts import FULL_WIDTH_ENDS, SENTENCE_ENDS

_OTHER, _FINAL, _CLOSING, _QUOTE, _GUILLEMET, _LOWER_CASE, _PAUSE, _NUMBER, _FULL_STOP = range(9)
_NOTE, _NOTE_START, _NOTE_END = range(9, 12)
_ROLES = {
    "etc.": _FINAL,
    "»": _GUILLEMET,
    **dict.fromkeys(")”’」』）", _CLOSING),
    **dict.fromkeys(FULL_WIDTH_ENDS, _FULL_STOP),
    "[": _NOTE_START,
    "]": _NOTE_END,
    **dict.fromkeys(('"', "'", "''", "«", "“"), _QUOTE),
    **dict.fromkeys(",;:", _PAUSE),
}
_MOST_CLOSERS = 8
_LONGEST_NOTE = 5


def role(form: str) -> int:
    """What a token means for the end of a sentence."""
    first = form[0]
    if form in _ROLES:
        return _ROLES[form]
    if first.isdigit() and not first.isdecimal():
        return _NOTE
    if first.islower():
        return _LOWER_CASE
    return _FINAL if first in SENTENCE_ENDS else _NUMBER if first.isdigit() else _OTHER


def sentence_bounds(roles: Ints, spaced: Flags, line_starts: Ints) -> Ints:
    """The first token of each sentence, then the number of tokens. `spaced` says which tokens follow white space.

    Quotation marks that touch the final punctuation stay with it, as does the "»" that French sets between spaces,
    and the marks of notes: "[1]", "[note 4]", "²".
    """
    opening = np.zeros(len(roles) + 1, bool)
    opening[line_starts] = opening[0] = opening[-1] = True
    before_no_word = np.roll(spaced | np.isin(roles, (_FINAL, _PAUSE, _CLOSING, _NOTE, _NOTE_START)), -1)
    closing = (roles == _GUILLEMET) & (before_no_word | ~spaced) | ((roles == _QUOTE) | (roles == _NOTE)) & ~spaced
    # How many tokens to step over from each, if it follows final punctuation.
    steps = np.append(closing | (roles == _CLOSING) | (roles == _NOTE_END), False).astype(np.uint8)
    notes = np.flatnonzero((roles == _NOTE_START) & ~spaced)
    for size in range(_LONGEST_NOTE, 2, -1):
        steps[notes[roles.take(notes + size - 1, mode="clip") == _NOTE_END]] = size
    steps[opening] = 0
    finals = np.flatnonzero((roles[1:] == _FINAL) | (roles[1:] == _FULL_STOP)) + 1
    # The point after the number of a heading or of an item ends nothing: "2. Method".
    finals = finals[~(opening[finals - 1] & (roles[finals - 1] == _NUMBER))]
    following = finals + 1
    for _ in range(_MOST_CLOSERS):
        following += steps.take(following, mode="clip")
    finals, following = finals[following < len(roles)], following[following < len(roles)]
    begins = spaced[following] & ~np.isin(roles[following], (_LOWER_CASE, _PAUSE)) | (roles[finals] == _FULL_STOP)
    opening[following[begins & ~np.isin(roles[following], (_FINAL, _FULL_STOP))]] = True
    return np.flatnonzero(opening)
