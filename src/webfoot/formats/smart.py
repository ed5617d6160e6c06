"""The format of the SMART retrieval system's test collections: a line such as `.T` opens a field."""

import re
from collections.abc import Iterable, Iterator

from webfoot.formats.prose import Prose, one_line
from webfoot.formats.rows import printable

_LEADING_POINT = re.compile(r"^\s*\.([A-Za-z])?")


def to_smart(documents: Iterable[Prose]) -> Iterator[str]:
    """`.I` numbers the documents from 1. `.U` is the id, `.S` the URL, `.B` the date, `.T` the title, `.W` the text."""
    for number, document in enumerate(documents, 1):
        heading = {"U": document.id, "S": document.url, "B": document.date, "T": document.title}
        lines = [f".I {number}"]
        for marker, value in heading.items():
            if value:
                lines += [f".{marker}", _unmarked(one_line(str(value)))]
        text = printable("\n".join(text for _, text in document.paragraphs))
        yield "\n".join([*lines, ".W", *map(_unmarked, text.splitlines()), ""])


def _unmarked(line: str) -> str:
    """Keep a line of text from passing for a marker, even with a reader that strips lines.

    >>> _unmarked(".I 7"), _unmarked(".5 mm")
    (' . I 7', ' .5 mm')
    """
    return _LEADING_POINT.sub(lambda point: f" . {point[1]}" if point[1] else " .", line)
