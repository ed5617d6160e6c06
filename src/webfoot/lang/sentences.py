"""Where sentences end: at every line break, and after final punctuation that a new beginning follows.

The point of an abbreviation is part of its token, so it ends nothing ("M. Dupont"), except in "etc.".
"""

import numpy as np

from webfoot.lang.analysis import Flags, Ints
from webfoot.lang.scripts import SENTENCE_ENDS

_OTHER, _FINAL, _CLOSING, _QUOTE, _GUILLEMET, _CONTINUING, _NUMBER = range(7)
_ROLES = {
    "etc.": _FINAL,
    "»": _GUILLEMET,
    **dict.fromkeys(")]”’", _CLOSING),
    **dict.fromkeys(('"', "'", "''", "«", "“"), _QUOTE),
    **dict.fromkeys(",;:", _CONTINUING),
}
_MOST_CLOSERS = 3


def role(form: str) -> int:
    """What a token means for the end of a sentence."""
    first = form[0]
    if form in _ROLES:
        return _ROLES[form]
    if first.islower():
        return _CONTINUING
    return _FINAL if first in SENTENCE_ENDS else _NUMBER if first.isdigit() else _OTHER


def sentence_bounds(roles: Ints, spaced: Flags, line_starts: Ints) -> Ints:
    """The first token of each sentence, then the number of tokens. `spaced` says which tokens follow white space.

    Quotation marks that touch the final punctuation stay with it, as does the "»" that French sets between spaces.
    """
    opening = np.zeros(len(roles) + 1, bool)
    opening[line_starts] = opening[0] = opening[-1] = True
    before_space = np.roll(spaced, -1)
    closing = (roles == _CLOSING) | (roles == _GUILLEMET) & (before_space | ~spaced) | (roles == _QUOTE) & ~spaced
    closing = np.append(closing, False) & ~opening
    finals = np.flatnonzero(roles[1:] == _FINAL) + 1
    # The point after the number of a heading or of an item ends nothing: "2. Method".
    following = finals[~(opening[finals - 1] & (roles[finals - 1] == _NUMBER))] + 1
    for _ in range(_MOST_CLOSERS):
        following += closing[following]
    following = following[following < len(roles)]
    opening[following[spaced[following] & ~np.isin(roles[following], (_CONTINUING, _FINAL))]] = True
    return np.flatnonzero(opening)
