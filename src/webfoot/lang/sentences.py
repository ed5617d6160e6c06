"""Where sentences end: at every line feed, and after final punctuation that a new beginning follows.

The point of an abbreviation is part of its token, so it ends nothing ("M. Dupont"), except in "etc.".
"""

import numpy as np

from webfoot.lang.analysis import Flags, Ints

OTHER, FINAL, CLOSING, QUOTE, CONTINUING = range(5)
_MOST_CLOSERS = 3


def role(form: str) -> int:
    """What a token means for the end of a sentence."""
    if form[0] in ".!?…。" or form == "etc.":
        return FINAL
    if form in (")", "]", "”", "’"):
        return CLOSING
    if form in ('"', "'", "''", "»", "«", "“"):
        return QUOTE
    return CONTINUING if form[0].islower() or form in (",", ";", ":") else OTHER


def sentence_bounds(roles: Ints, spaced: Flags, line_starts: Ints, guillemets: Flags) -> Ints:
    """The first token of each sentence, then the number of tokens.

    `spaced` says which tokens follow white space. Quotation marks that touch the final punctuation stay with it, as do
    the closing `guillemets` that French sets after a space.
    """
    opening = np.zeros(len(roles) + 1, bool)
    opening[line_starts] = opening[0] = opening[-1] = True
    closing = (roles == CLOSING) | (roles == QUOTE) & ~spaced | guillemets
    closing = np.append(closing, False) & ~opening
    following = np.flatnonzero(roles[:-1] == FINAL) + 1
    for _ in range(_MOST_CLOSERS):
        following += closing[following]
    following = following[following < len(roles)]
    opening[following[spaced[following] & ~np.isin(roles[following], (CONTINUING, FINAL))]] = True
    return np.flatnonzero(opening)
