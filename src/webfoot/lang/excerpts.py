"""A text's paragraphs in one language, taken out to be analysed, and the way back to offsets in the whole text."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from webfoot.lang.analysis import Analysis, Ints, bounds_of
from webfoot.lang.passages import SEPARATOR


@dataclass(frozen=True, slots=True)
class Excerpt:
    text: str
    starts: Ints | None = None
    """Where each paragraph starts in `text`; None if that is the whole text."""
    origins: Ints | None = None
    """Where each starts in the whole."""

    @classmethod
    def of(cls, text: str, langs: Sequence[str], lang: str) -> Self:
        if len(set(langs)) == 1:
            return cls(text)
        paragraphs, own = text.split(SEPARATOR), [index for index, code in enumerate(langs) if code == lang]
        sizes = np.array([len(paragraph) + len(SEPARATOR) for paragraph in paragraphs])
        return cls(SEPARATOR.join([paragraphs[index] for index in own]), bounds_of(sizes[own]), bounds_of(sizes)[own])


def relocated(analysis: Analysis, excerpts: Sequence[Excerpt]) -> Analysis:
    """The analysis of some excerpts, with the offsets of their whole texts."""
    shifts = np.zeros(len(analysis.start), np.int32)
    for index, excerpt in enumerate(excerpts):
        if excerpt.starts is not None and excerpt.origins is not None:
            tokens = slice(*analysis.documents[index : index + 2])
            paragraph = np.searchsorted(excerpt.starts, analysis.start[tokens], "right") - 1
            shifts[tokens] = excerpt.origins[paragraph] - excerpt.starts[paragraph]
    return replace(analysis, start=analysis.start + shifts, end=analysis.end + shifts) if shifts.any() else analysis
