"""Scores. BM25 ranks every document; then the best are read again, word by word, and compared with each other."""

from collections.abc import Sequence

import numpy as np

from webfoot.lang.analysis import Ints
from webfoot.lang.groups import Floats
from webfoot.lang.matrices import one_thread
from webfoot.search.index import KEYWORDS, SCALE, SearchIndex
from webfoot.search.query import Pair, QueryTerm
from webfoot.search.scoring import Scoring

RERANKED = 150
_WORDS_READ = 5000
"""Of each document that is read again."""
_GROUP = 16
_PARAPHRASE = 0.5
"""What a pair counts whose order or link is not the query's: "school dance" for "school of dance"."""
_UNRELATED = 1e-4
"""The weight of a neighbour whose cosine is 0.1. With none closer, a document gains little from smoothing."""


def bm25(index: SearchIndex, terms: Sequence[QueryTerm]) -> Floats:
    """The score of every row. Zeros pad the result to the length that `best` needs."""
    scores = np.zeros(index.size + -index.size % _GROUP, np.float32)
    for term in terms:
        np.add.at(scores, term.word.rows, term.word.impacts * np.float32(term.weight / SCALE))
    return scores


def best(index: SearchIndex, scores: Floats, top: int) -> Ints:
    """The rows of the `top` positive scores, best first. Ties fall in the order of ids."""
    # The n-th greatest of the maxima of some groups is no more than the n-th greatest of all, and is found faster.
    maxima = scores.reshape(_GROUP, -1).max(axis=0) if len(scores) > 2 * _GROUP * top else scores
    least = np.sort(maxima)[-top] if top < len(maxima) else 0
    rows = np.flatnonzero(scores >= least if least else scores > 0)
    # The bits of positive floats sort as the floats do.
    keys = -scores[rows].view(np.int32).astype(np.int64) << 32 | index.id_ranks[rows]
    return rows[np.argsort(keys)[:top]]


def wording(
    index: SearchIndex, rows: Ints, terms: Sequence[QueryTerm], pairs: Sequence[Pair], scoring: Scoring
) -> Floats:
    """What each document gains by using the query's very words, their relatives, its pairs, and many close together."""
    tokens, bounds = index.tokens(rows, _WORDS_READ)
    size, weights = len(terms), np.array([term.weight for term in terms])
    # Code n + 1 marks the stems of term n, and -n - 1 the rest of its family.
    codes = np.zeros(len(index.stems), np.int16)
    for mark, term in reversed(list(enumerate(terms, 1))):
        codes[term.word.family] = -mark
    for mark, term in enumerate(terms, 1):
        for stem in term.word.stems:
            codes[stem] = mark
    code = codes.take(index.form_stem.take(tokens))
    place = np.flatnonzero(code != 0)
    code, doc = code[place], np.repeat(np.arange(len(rows)), np.diff(place.searchsorted(bounds)))
    damping = index.damping[rows, None]

    def saturated(cells: Ints, width: int, counts: Floats | None = None) -> Floats:
        totals = np.bincount(cells, counts, len(rows) * width).reshape(len(rows), width)
        shares: Floats = totals / (totals + damping)
        return shares

    cell = doc * size + np.abs(code) - 1
    gain = scoring.family * saturated(cell, size) @ (weights * _family_shares(index, terms))
    own = np.flatnonzero(code > 0)
    place, doc, cell, number = place[own], doc[own], cell[own], code[own] - 1
    typed = np.zeros(len(index.forms) + 1, bool)
    typed[[form for term in terms for form in term.forms]] = True
    gain += scoring.form * saturated(cell, size, typed[tokens[place]]) @ weights
    content = index.is_content.take(tokens)
    content[place] = True
    # Positions count content words, and leave a window's length between documents.
    position = np.cumsum(content.view(np.uint8), dtype=np.int32)[place] + doc * scoring.window_words
    if pairs:
        at = np.flatnonzero(position[1:] - position[:-1] == 1)
        which, fit = _pair_tables(terms, pairs)
        found = number[at], number[at + 1], (place[at + 1] - place[at] > 1).view(np.uint8)
        counts = saturated(doc[at] * (len(pairs) + 1) + which[found], len(pairs) + 1, fit[found])
        gain += counts @ np.bincount(_pair_numbers(pairs), [pair.weight for pair in pairs], len(pairs) + 1)
    windows = _best_windows(doc, position, number, weights, len(rows), scoring.window_words)
    total: Floats = gain + scoring.window * windows
    return total


def _family_shares(index: SearchIndex, terms: Sequence[QueryTerm]) -> list[float]:
    """A family that is much commoner than the word itself, such as "inter-", says little."""
    bounds = index.posting_bounds
    sizes = [int(bounds[term.word.family.stop] - bounds[term.word.family.start]) for term in terms]
    return [
        (len(term.word.rows) / max(size, len(term.word.rows))) ** 0.25 for term, size in zip(terms, sizes, strict=True)
    ]


def _pair_numbers(pairs: Sequence[Pair]) -> list[int]:
    """From 1. Pairs of the same two terms share a number."""
    numbers: dict[frozenset[QueryTerm], int] = {}
    return [numbers.setdefault(frozenset(pair[:2]), len(numbers) + 1) for pair in pairs]


def _pair_tables(terms: Sequence[QueryTerm], pairs: Sequence[Pair]) -> tuple[Ints, Floats]:
    """By two terms in a document and whether they are linked: the pair that they are, and how well they fit it.

    "air pollution" fits itself and "pollution of the air": a link reverses the order of head and modifier.
    """
    places = {term: place for place, term in enumerate(terms)}
    which, fit = np.zeros((len(terms), len(terms), 2), np.int64), np.full((len(terms), len(terms), 2), _PARAPHRASE)
    for number, pair in zip(_pair_numbers(pairs), pairs, strict=True):
        first, second = places[pair.first], places[pair.second]
        which[first, second] = which[second, first] = number
        fit[first, second, int(pair.linked)] = fit[second, first, int(not pair.linked)] = 1
    return which, fit


def _best_windows(doc: Ints, position: Ints, term: Ints, weights: Floats, documents: int, width: int) -> Floats:
    """For each document, the greatest weight of different terms within `width` positions."""
    order = np.argsort(term, kind="stable")
    # A use counts in the windows that open at a use after the last one of its term, and not too far back.
    after_last = np.zeros(len(term), np.int64)
    after_last[order[1:]] = (order[:-1] + 1) * (term[order[1:]] == term[order[:-1]])
    opening = np.maximum(after_last, position.searchsorted(position - width, "right"))
    weight = weights[term]
    sums = np.cumsum(np.bincount(opening, weight, len(term)) - weight) + weight
    greatest = np.zeros(documents)
    np.maximum.at(greatest, doc, sums)
    return greatest.round(6)  # The running sum must not part equal documents.


@one_thread()
def smoothing(index: SearchIndex, rows: Ints, scores: Floats, peers: int) -> Floats:
    """What each document gains from the scores of those most like it among the first `peers`.

    Documents on a subject resemble each other, so one among good hits is likely good. The mean is weighted by the
    fourth power of the cosine. A hit that is better than its neighbours keeps half its lead: it may be the one answer.
    """
    keywords = index.keywords[rows].ravel()
    packed = np.sort(keywords.astype(np.int64) << 32 | np.arange(len(keywords)))
    same = np.zeros(len(packed) + 1, bool)
    same[1:-1] = packed[1:] >> 32 == packed[:-1] >> 32
    shared = np.flatnonzero(same[1:] | same[:-1])
    column, place = np.cumsum(~same[shared]), packed[shared] & 0xFFFFFFFF
    vectors = np.zeros((len(rows), column.max(initial=0) + 1), np.float32)
    vectors[place // KEYWORDS, column] = index.keyword_weights[rows].ravel()[place]
    # These are sums of small integers, so they are exact in any order.
    likeness = np.square((vectors @ vectors.T)[:, :peers], dtype=np.float64)
    np.fill_diagonal(likeness, 0)
    likeness *= likeness
    weighted, total = (likeness @ np.column_stack([scores[:peers], np.ones(peers)])).T
    mean = weighted / (total + _UNRELATED * float(SCALE) ** 8)
    gain: Floats = (mean + np.maximum(mean, scores)) / 2
    return gain
