"""The matches of a query, each in its context."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Any

import numpy as np

from webfoot.arguments import check_counts
from webfoot.errors import UsageError
from webfoot.lang.analysis import Ints
from webfoot.page.pagination import page_at
from webfoot.queries.distribution import MatchCount, count_matches, per_million
from webfoot.queries.index import OFFSET, Subcorpus, TokenIndex
from webfoot.queries.matching import Spans
from webfoot.queries.query import CorpusQuery
from webfoot.queries.spelling import ends_of, spelled, starts_of

SORTS = ("left", "right", "match")
_SORTED_TOKENS = 5
_CHARACTERS_AT_ONCE = 1 << 18
_SPACES = re.compile(r"\s+")


@dataclass(frozen=True, slots=True)
class Line:
    """An occurrence in its context, from `concordance`."""

    left: str
    match: str
    """The characters `start:end` of the document's text, with their white space tidied."""
    right: str
    id: str
    """Of the document, like `url` and `doc`."""
    url: str | None
    doc: int
    start: int
    end: int
    page: int | None = None
    """In a PDF."""

    @classmethod
    def of(cls, doc: int, document: Mapping[str, Any], start: int, end: int, width: int) -> "Line":
        pieces, page = _pieces(document["text"], start, end, width), page_at(document.get("page_starts"), start)
        return cls(*pieces, document["id"], document["url"], doc, start, end, page)

    def aligned(self, width: int) -> str:
        """The line for a terminal, with its match in a fixed column."""
        page = f", page {self.page}" if self.page else ""
        left, right = _fitted(self.left[::-1], width)[::-1], _fitted(self.right, width)
        return f"{left}[{self.match}]{right}  {self.url or self.id}{page}"


def _fitted(text: str, width: int) -> str:
    """The text cut or padded to `width` columns of a terminal, where a Chinese character takes two.

    >>> _fitted("東京タワー", 5), _fitted("été", 5)
    ('東京 ', 'été  ')
    """
    if text.isascii():
        return text[:width].ljust(width)
    cells = (0 if unicodedata.combining(one) else 1 + (unicodedata.east_asian_width(one) in "WF") for one in text)
    ends = [end for end in accumulate(cells, initial=0) if end <= width]
    return text[: len(ends) - 1] + " " * (width - ends[-1])


@dataclass(frozen=True, slots=True)
class LineChoice:
    """Which lines of a concordance to give, in what order and how wide."""

    top: int | None = None
    offset: int = 0
    width: int = 60
    sort: str | None = None
    sample: int | None = None
    seed: int = 0

    def __post_init__(self) -> None:
        check_counts(top=self.top, offset=self.offset, width=self.width, sample=self.sample, seed=self.seed)
        if self.sort is not None and self.sort not in SORTS:
            raise UsageError(f'A concordance is sorted by {", ".join(SORTS)}, not by "{self.sort}".')


class Concordance(Iterator[Line]):
    """The lines of `concordance`, as a stream. Its figures are of all the matches, whichever lines are shown."""

    def __init__(self, corpus: Subcorpus, query: CorpusQuery, choice: LineChoice) -> None:
        self._corpus, self._spans = corpus, query.find(corpus)
        self._lines = self._stream(choice)

    def __next__(self) -> Line:
        return next(self._lines)

    def __repr__(self) -> str:
        return f"<Concordance of {self.total:,} matches: iterate over it for the lines>"

    @property
    def total(self) -> int:
        """The number of matches."""
        return len(self._spans)

    @property
    def documents(self) -> int:
        """The number of documents that hold one."""
        return int(np.count_nonzero(np.bincount(self._rows)))

    @property
    def per_million(self) -> float:
        """Matches per million words of the selected documents."""
        return per_million(self.total, self._corpus.words)

    def count_by(self, key: str) -> list[MatchCount]:
        """The matches counted by form, lemma, tag, site, lang, document, day, month, year, or a key of the metadata."""
        return count_matches(self._corpus, self._spans, key)

    @cached_property
    def _rows(self) -> Ints:
        index = self._corpus.index
        return index.passage_row[index.passage_of(self._spans.start)].astype(np.int64)

    def _stream(self, choice: LineChoice) -> Iterator[Line]:
        index, spans = self._corpus.index, self._spans
        order = np.argsort(self._rows << 32 | starts_of(index, spans.start), kind="stable")
        if choice.sample is not None and choice.sample < len(order):
            # Unlike a Generator's, this stream of numbers is the same in every version of NumPy.
            lots = np.random.PCG64(choice.seed).random_raw(len(order))
            order = order[np.sort(np.argsort(lots)[: choice.sample])]
        if choice.sort:
            order = order[_sorted(index, spans[order], choice.sort)]
        order, step = order[choice.offset :][: choice.top], max(1, _CHARACTERS_AT_ONCE // (choice.width + 1))
        for first in range(0, len(order), step):
            yield from _lines(index, spans[order[first : first + step]], choice.width)


def _sorted(index: TokenIndex, spans: Spans, by: str) -> Ints:
    """The order of the spans by the nearest tokens on one side, in alphabetical order that ignores case and accents."""
    passage, steps = index.passage_of(spans.start), np.arange(_SORTED_TOKENS)[:, None]
    tokens = {"left": spans.start - 1 - steps, "right": spans.end + steps, "match": spans.start + steps}[by]
    stop = spans.end if by == "match" else index.passage_bounds[passage + 1]
    inside = (tokens >= index.passage_bounds[passage]) & (tokens < stop)
    types, which = np.unique(index.types[tokens[inside]], return_inverse=True)
    keys = [(_unaccented(word), word) for word in index.strings("lower").take(types).to_pylist()]
    places = {key: place for place, key in enumerate(sorted(set(keys)), 1)}
    ranks = np.zeros(tokens.shape, np.int32)
    ranks[inside] = np.array([places[key] for key in keys], np.int32)[which]
    return np.lexsort(ranks[::-1])


def _unaccented(word: str) -> str:
    return "".join(sign for sign in unicodedata.normalize("NFKD", word.casefold()) if not unicodedata.combining(sign))


def _lines(index: TokenIndex, spans: Spans, width: int) -> Iterator[Line]:
    passage = index.passage_of(spans.start)
    start, end = starts_of(index, spans.start), ends_of(index, spans.end - 1)
    # One token more than is needed on each side, so that a context may begin or end with the space beside it.
    first = _first_from(index, index.passage_bounds[passage], spans.start, start - width) - 1
    first = np.maximum(first, index.passage_bounds[passage])
    stop = index.passage_bounds[passage + 1]
    stop = np.minimum(_first_from(index, spans.end, stop, end + width) + 1, stop)
    texts = spelled(index, Spans(first, stop), widest_gap=OFFSET).to_pylist()
    documents = index.documents.select(["id", "url", "doc", "page_starts"]).take(index.passage_row[passage])
    columns = texts, *(one.tolist() for one in (starts_of(index, first), start, end)), *documents.to_pydict().values()
    for text, shift, begins, ends, name, url, doc, pages in zip(*columns, strict=True):
        pieces = _pieces(text, begins - shift, ends - shift, width)
        yield Line(*pieces, name, url, doc, begins, ends, page_at(pages, begins))


def _pieces(text: str, start: int, end: int, width: int) -> tuple[str, str, str]:
    left, match, right = text[max(0, start - width) : start], text[start:end], text[end : end + width]
    if "  " in text or not text.isprintable():
        return _SPACES.sub(" ", left), _SPACES.sub(" ", match), _SPACES.sub(" ", right)
    return left, match, right


def _first_from(index: TokenIndex, low: Ints, high: Ints, offset: Ints) -> Ints:
    """Bisect each range of tokens for the first that starts at `offset` or later."""
    while (open_ := low < high).any():
        middle = (low + high) // 2
        early = open_ & (starts_of(index, middle) < offset)
        low, high = np.where(early, middle + 1, low), np.where(open_ & ~early, middle, high)
    return low
