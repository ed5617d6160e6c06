"""Arguments that users may give singly or several at a time."""

from collections.abc import Iterable
from typing import Any


def several(given: object) -> tuple[Any, ...]:
    """The items of `given`, or itself alone. A string is one item.

    >>> several("wind"), several(["wind", "tide"]), several(7)
    (('wind',), ('wind', 'tide'), (7,))
    """
    return tuple(given) if isinstance(given, Iterable) and not isinstance(given, str) else (given,)
