"""A phrase in its contexts."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice
from typing import Unpack

import numpy as np

from webfoot.errors import UsageError
from webfoot.formats.parquet import rows_where
from webfoot.project.folder import Folder
from webfoot.project.stored import Corpus, Stored, Texts
from webfoot.queries.concordance import Line, Query
from webfoot.selection import Selecting, Selection
from webfoot.terminology import listing as terms
from webfoot.terminology.counts import counted
from webfoot.terminology.partitions import shares
from webfoot.terminology.terms import SPAN

WIDTH = 60


def concordance(
    project: Folder,
    phrase: str,
    top: int | None = None,
    *,
    width: int = WIDTH,
    exact: bool = False,
    **selecting: Unpack[Selecting],
) -> Iterator[Line]:
    """Stream the first `top` occurrences (None for all) of a word or phrase, with `width` characters on each side.

    Case and hyphens are ignored, and so is inflection unless `exact`. The documents are read until enough are found.
    """
    return list_lines(Stored(project, Selection.of(**selecting)), Query(phrase, exact), top, width)


def list_lines(corpus: Corpus, query: Query, top: int | None, width: int) -> Iterator[Line]:
    _check(top, width)
    return islice(chain.from_iterable(corpus.map(partial(query.lines, width, top))), top)


def occurrences(
    project: Folder, term_id: str, top: int | None = None, *, offset: int = 0, width: int = WIDTH
) -> list[Line]:
    """The concordance of a term from `terms`: exactly the occurrences that its frequency counts, read from an index."""
    _check(top, width, offset)
    key = int(term_id, 16) if re.fullmatch("[0-9a-f]{16}", term_id) else 0
    with counted(Stored(project)) as own:
        held = zip(terms.files(own), shares(own.postings), strict=True)
        path = next(path for path, share in held if share.holds(key))
        found = rows_where(path, "term_id", np.array([key], np.uint64), ["docs", "counts", "spans"])
        if not len(found):
            raise UsageError(f'{project.path} has no term with the id "{term_id[:40]}". Take an id from its terms.')
        page = slice(offset, None if top is None else offset + top)
        docs = np.repeat(np.asarray(found["docs"][0].values), np.asarray(found["counts"][0].values))[page]
        spans = np.frombuffer(found["spans"][0].as_py(), SPAN)[page]
        return [
            Line.of(doc, document, start, start + length, width)
            for doc, document in Texts(own.texts).each(docs, ["id", "url", "text"])
            for start, length in spans[slice(*np.searchsorted(docs, [doc, doc + 1]))].tolist()
        ]


def _check(*numbers: int | None) -> None:
    if any(number is not None and number < 0 for number in numbers):
        raise UsageError("The number of lines, their width and their offset cannot be negative.")
