"""Reading and checking the arguments that many public functions share."""

import os
from collections.abc import Iterable
from typing import Any

from webfoot.errors import UsageError

File = str | os.PathLike[str]


def several(given: object) -> tuple[Any, ...]:
    """The items of `given`, or itself alone. A string is one item.

    >>> several("wind"), several(["wind", "tide"]), several(7)
    (('wind',), ('wind', 'tide'), (7,))
    """
    return tuple(given) if isinstance(given, Iterable) and not isinstance(given, str) else (given,)


def check_counts(**counts: int | None) -> None:
    """Refuse a negative value for any of these arguments."""
    for name, count in counts.items():
        if count is not None and count < 0:
            raise UsageError(f"{name} cannot be negative, and is {count}.")
