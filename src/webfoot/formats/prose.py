"""Writing documents as plain text, and the interface of a document that all corpus writers share."""

import datetime
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Protocol

from webfoot.formats.rows import printable
from webfoot.lang.scripts import IDEOGRAPHS, SENTENCE_ENDS

_STOPS = tuple(SENTENCE_ENDS + ":：")
_CLOSERS = " \xa0\u202f\"'”’»“«)]）」"
_WORD = re.compile(r"[^\W_]")
_IDEOGRAPH = re.compile(f"[{IDEOGRAPHS}]")


class Prose(Protocol):
    """What the writers need of `corpus.Document`, which this layer may not import."""

    @property
    def id(self) -> str: ...
    @property
    def url(self) -> str | None: ...
    @property
    def title(self) -> str | None: ...
    @property
    def author(self) -> str | None: ...
    @property
    def text(self) -> str: ...
    @property
    def date(self) -> datetime.date | None: ...
    @property
    def lang(self) -> str: ...
    @property
    def metadata(self) -> Mapping[str, Any]: ...
    @property
    def paragraphs(self) -> list[tuple[str, str]]:
        """Each paragraph's kind and text. A table row has a line for each cell."""


def punctuated(text: str) -> str:
    r"""End each line with a full stop, unless it has final punctuation or no word.

    >>> punctuated("Tides\nthe ebb,\n(Why?)\n* * *\n潮汐")
    'Tides.\nthe ebb.\n(Why?)\n* * *\n潮汐。'
    """
    return "\n".join(map(_ended, text.split("\n")))


def _ended(line: str) -> str:
    bare = line.rstrip().rstrip(",;，；、").rstrip()
    if bare.rstrip(_CLOSERS).endswith(_STOPS) or not _WORD.search(bare):
        return line
    return bare + ("。" if _IDEOGRAPH.match(bare[-1]) else ".")


def one_line(text: str) -> str:
    return printable(" ".join(text.split()))


def to_text(documents: Iterable[Prose], end_titles: bool) -> Iterator[str]:
    """A line for each paragraph or cell, and an empty line after each document. The title comes first, once."""
    for document in documents:
        lines = [text for _, text in document.paragraphs if text]
        title = one_line(document.title or "")
        if title and not (lines and punctuated(lines[0]) == punctuated(title)):
            lines.insert(0, punctuated(title) if end_titles else title)
        yield printable("\n".join(lines)) + "\n\n"


def to_markdown_file(documents: Iterable[Prose]) -> Iterator[str]:
    """Documents whose text is Markdown, each after a comment that holds what is known of it, as JSON."""
    for one in documents:
        known = {
            "id": one.id,
            "url": one.url,
            "title": one.title,
            "author": one.author,
            "date": one.date,
            "lang": one.lang,
        }
        header = json.dumps(known, ensure_ascii=False, default=str).replace(">", "\\u003e").replace("--", "-\\u002d")
        yield printable(f"<!-- {header} -->\n\n{one.text}\n\n")
