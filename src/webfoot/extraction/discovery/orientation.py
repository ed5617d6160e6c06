"""Tables whose records are their columns, as in a comparison of plans: there each row holds one kind of value."""

import re
from collections import Counter
from collections.abc import Sequence

from webfoot.extraction.text_types import type_of

_QUANTITY = re.compile(r"[-+−~<>≤≥]? ?\d[\d.,/ –-]*(\D{1,12})")
_FLAG = re.compile(r"yes|no|ja|nein|oui|non|s[ií]|true|false|[✓✔✕✗✘×•●✅❌x]\W?", re.I)
MOST_ROWS = 200
"""A longer table's records are its rows."""


def runs_down(rows: Sequence[Sequence[str]], names_are_marked: bool) -> bool:
    """Whether a table's records run down its columns, given the texts under its header.

    `names_are_marked` says that the first column is set as headers, or has none above it.

    >>> runs_down([["Price", "$5", "$9"], ["Storage", "1 GB", "5 GB"], ["Backups", "no", "yes"]], True)
    True
    >>> runs_down([["Basic", "$5", "1 GB"], ["Pro", "$9", "5 GB"], ["Team", "$20", "9 GB"]], True)
    False
    """
    names = [row[0] for row in rows]
    if len(rows) < 2 or len(rows[0]) < 3 or any(_kind(name) not in ("text", "") for name in names):
        return False
    kinds = [list(map(_kind, row[1:])) for row in rows]
    across, down = _purity(kinds), _purity(list(zip(*kinds, strict=True)))
    is_comparison = names_are_marked or (len(rows[0]) > 3 and any(set(row) == {"price"} for row in kinds))
    return is_comparison and across > 0.75 and down < across - 0.15


def _kind(text: str) -> str:
    if _FLAG.fullmatch(text):
        return "flag"
    if not text.strip("-–—"):
        return ""
    kind, quantity = type_of(text), _QUANTITY.fullmatch(text)
    if quantity and (kind == "text" or text.endswith("%")):
        # Bytes are one kind, whatever their prefix, and so are "1 user" and "5 users".
        return "in " + quantity[1].strip().lower().removesuffix("s")[-1:]
    return kind


def _purity(lines: Sequence[Sequence[str]]) -> float:
    """The share of the cells that are of their line's commonest kind. A line's only cell says nothing."""
    counts = [own for line in lines if (own := Counter(filter(None, line))).total() > 1]
    return sum(max(own.values()) for own in counts) / (sum(own.total() for own in counts) or 1)
