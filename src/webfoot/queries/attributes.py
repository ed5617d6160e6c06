"""Testing the types of an index: `lemma="config.*"`, in CQL's terms."""

import logging
import re
import unicodedata
from collections.abc import Callable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from webfoot.lang.analysis import TAGS, Flags
from webfoot.queries.index import TokenIndex
from webfoot.selection import escaped

ATTRIBUTES = {
    "word": "form",
    "lemma": "lemma",
    "tag": "tag",
    "pos": "tag",
    "upos": "tag",
    "lc": "lower",
    "lemma_lc": "lemma",
}
"""The column of the vocabulary that each reads."""

_PIECE = re.compile(r"\\[pP]\{[^}]*\}|\\.|\[:\w+:\]|.", re.DOTALL)
_SPECIAL = re.compile(r"[\\.^$*+?()\[\]{}|]")
# In RE2 these know only ASCII.
_CLASSES = {
    r"\w": r"\pL\pM\pN_",
    r"\d": r"\p{Nd}",
    "[:alpha:]": r"\pL\pM",
    "[:alnum:]": r"\pL\pM\pN",
    "[:upper:]": r"\p{Lu}",
    "[:lower:]": r"\p{Ll}",
    "[:punct:]": r"\pP",
    "'": "'’ʼ",
    "’": "'’ʼ",
}

_log = logging.getLogger(__name__)


def matching(strings: pa.Array, expression: str, ignore_case: bool = False) -> Flags:
    """Which of the strings a regular expression matches whole."""
    if not ignore_case and not _SPECIAL.search(expression):
        return np.asarray(pc.equal(strings, expression))
    return np.asarray(pc.match_substring_regex(strings, f"^(?:{expression})$", ignore_case=ignore_case))


def attribute_test(name: str, value: str, flags: str) -> Callable[[TokenIndex], Flags]:
    """A function that gives the types whose attribute matches. Raises `ValueError` for a value that none could."""
    column, ignore_case = ATTRIBUTES[name], "c" in flags or name.endswith("lc")
    text = _without_accents(pa.array([value]))[0].as_py() if "d" in flags else unicodedata.normalize("NFC", value)
    expression = _for_unicode(escaped(re.sub(r"""\\(["'])""", r"\1", text)) if "l" in flags else text)
    try:
        pc.match_substring_regex(pa.array([""]), expression)  # Alone, so that "a)(b" is not taken for whole.
        tags = matching(pa.array(TAGS), expression, True)
    except pa.ArrowInvalid as error:
        cause = str(error).removeprefix("Invalid regular expression: ")[:100]
        raise ValueError(f"The regular expression is wrong, or looks back or ahead ({cause})") from None
    if column == "tag":
        if not tags.any():
            raise ValueError(f"No tag matches. The tags are the Universal ones: {', '.join(TAGS)}")
        return lambda index: tags.take(index.tag)

    def test(index: TokenIndex) -> Flags:
        strings = index.strings(column)
        found = matching(_without_accents(strings) if "d" in flags else strings, expression, ignore_case)
        if not expression.isascii() and "d" not in flags and (loose := _decomposed(expression)) != expression:
            found = found | matching(strings, loose, ignore_case)
        if not found.any():
            _log.warning('No token has %s="%s". %s', name, value[:60], _hint(value, ignore_case))
        return found

    return test


def _hint(value: str, ignore_case: bool) -> str:
    if re.search(r"\w[ '’-]\w", value):
        return "A space, an apostrophe or a hyphen may part two tokens: ask for each."
    if re.search(r"\w\*|^\*", value):
        return 'In CQL, any ending is ".*".'
    return "" if ignore_case else "%c ignores case."


def _without_accents(strings: pa.Array) -> pa.Array:
    return pc.replace_substring_regex(pc.utf8_normalize(strings, "NFD"), r"\p{Mn}", "")


def _decomposed(expression: str) -> str:
    """For forms whose accents are characters of their own. Inside brackets, an expression cannot say so."""
    if "[" in expression:
        return expression
    parts = (unicodedata.normalize("NFD", letter) for letter in expression)
    return "".join(f"(?:{part})" if len(part) > 1 else part for part in parts)


def _for_unicode(expression: str) -> str:
    r"""
    >>> print(_for_unicode(r"\d+[l']"))
    [\p{Nd}]+[l'’ʼ]
    """
    pieces, inside = [], False
    for piece in _PIECE.findall(expression):
        if piece in _CLASSES or piece == r"\'":
            members = _CLASSES.get(piece, _CLASSES["'"])
            piece = members if inside else f"[{members}]"
        elif piece == r"\W" and not inside:
            piece = r"[^\pL\pM\pN_]"
        elif piece in ("[", "]"):
            inside = piece == "["
        pieces.append(piece)
    return "".join(pieces)
