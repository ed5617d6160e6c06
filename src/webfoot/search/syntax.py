"""Reading a query's quotes and operators. Any text is a query: what is not an operator is punctuation."""

import re
from dataclasses import dataclass

_QUOTED = r'["“”„«»「『](?P<phrase>[^"“”„«»「」『』]*)["“”«»」』]'
_PIECE = re.compile(rf'(?:(?<!\S)(?P<sign>[+-])(?=[\w"“„«「『]))?(?:{_QUOTED}|(?P<word>[^\s"“”„«»「『]+))')
_MOST_KEYWORDS = 6
"""With more words than this outside its quotes, a query is prose."""
_MOST_PREFERRED = 64


@dataclass(frozen=True, slots=True)
class TypedQuery:
    text: str
    """All but what is excluded."""
    required: tuple[str, ...] = ()
    """Words and phrases that a hit must hold."""
    excluded: tuple[str, ...] = ()
    preferred: tuple[str, ...] = ()
    """The quoted phrases of prose, where quotes more often mark a term than demand it."""


def read_query(text: str, operators: bool = True) -> TypedQuery:
    """
    >>> read_query('"air pollution" +school -"diesel cars" e-mail')
    TypedQuery(text='air pollution school e-mail', required=('school', 'air pollution'), excluded=('diesel cars',), \
preferred=())
    >>> read_query("-rf").text, read_query("air -smog", operators=False).excluded
    ('rf', ())
    """
    text = " ".join(text.encode(errors="replace").decode().split())
    found = _PIECE.finditer(text)
    pieces = [(one["sign"] if operators else None, one["phrase"] or one["word"] or "", one["word"]) for one in found]
    pieces = [piece for piece in pieces if any(map(str.isalnum, piece[1]))]
    if all(sign == "-" for sign, _, _ in pieces):  # Nothing is left to exclude them from.
        pieces = [(None, words, bare) for _, words, bare in pieces]
    prose = sum(bool(bare) and not sign for sign, _, bare in pieces) > _MOST_KEYWORDS
    quoted = tuple(dict.fromkeys(words for sign, words, bare in pieces if not sign and not bare))
    required, excluded = (tuple(dict.fromkeys(words for sign, words, _ in pieces if sign == one)) for one in "+-")
    wanted = " ".join(words for sign, words, _ in pieces if sign != "-")
    if prose:
        return TypedQuery(wanted, required, excluded, quoted[:_MOST_PREFERRED])
    return TypedQuery(wanted, required + quoted, excluded)
