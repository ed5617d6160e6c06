"""Broad traits of a whole value. A candidate loses for each one that no labelled value of its slot had.

Rules and the CRF judge a start and an end by what stands near each. Traits catch what they let through: a time of day
where a temperature belongs, half a name, or a bracket left open.
"""

import re

from webfoot.extraction.values.features import texts
from webfoot.extraction.values.features.index import UnitIndex

OF_TEXT = ("digits", "no digits", "letters", "no letters", "word first", "number first", "mark first")
OF_TOKENS = ("colon", "open bracket", "several sentences", "start in line", "start in clause", "end in clause")
TRAITS = (*OF_TEXT, *OF_TOKENS)

_DIGIT, _LETTER = re.compile(r"[\d¼-¾⅐-⅞]"), re.compile(r"[^\W\d_¼-¾⅐-⅞]")
_SENTENCE_BREAK = re.compile(r"\w{4}\.\s")
_EDGES = "starts_bare_line", "starts_bare_clause", "ends_bare_clause"


def text_traits(text: str) -> list[str]:
    """Those `OF_TEXT` that a value has."""
    return [
        "digits" if _DIGIT.search(text) else "no digits",
        "letters" if _LETTER.search(text) else "no letters",
        f"{texts.kind(text)} first",
    ]


class Traits:
    """Tells the traits of values on one page. Those `OF_TOKENS` only if `of_tokens`, since they need its clauses."""

    def __init__(self, index: UnitIndex, of_tokens: bool) -> None:
        self._edges = list(map(index.having, _EDGES)) if of_tokens else None

    def of(self, text: str, first: int, last: int) -> list[str]:
        """Those of the value that has this text, and runs from the unit `first` to the unit `last`."""
        found = text_traits(text)
        if self._edges:
            lines, clauses, clause_ends = self._edges
            holds = (
                ":" in text,
                text.count("(") != text.count(")"),
                _SENTENCE_BREAK.search(text),
                not (first in lines or (first + 1 in lines and not text[0].isalnum())),
                not (first in clauses or (first + 1 in clauses and not text[0].isalnum())),
                not (last in clause_ends or (last - 1 in clause_ends and not text[-1].isalnum())),
            )
            found += [trait for trait, held in zip(OF_TOKENS, holds, strict=True) if held]
        return found
