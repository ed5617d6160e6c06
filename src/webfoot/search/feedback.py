"""Relevance feedback: a query gains the keywords of documents that are taken to be relevant."""

from collections import defaultdict
from collections.abc import Container, Mapping, Sequence

from webfoot.search.index import IndexedWord, SearchIndex
from webfoot.search.query import QueryTerm

DOCUMENTS = 10
FOCUS = 4
"""A hit that is only presumed relevant counts as this power of its score."""
_TERMS = 30
_SHARE = 1.5
"""The weight of the added stems together, beside that of the query's own."""
_FEW = 3
"""Of more documents than this, two must share a keyword."""


def expansion(
    terms: Sequence[QueryTerm], index: SearchIndex, relevant: Mapping[int, float], langs: Container[str]
) -> list[QueryTerm]:
    """The terms to add to a query, given how much each relevant row counts."""
    support: dict[int, list[float]] = defaultdict(list)
    for row, trust in relevant.items():
        for stem, weight in zip(index.keywords[row].tolist(), index.keyword_weights[row].tolist(), strict=True):
            if weight and index.lang_of(stem) in langs:
                support[stem].append(trust * weight)
    shared = ((sum(parts), stem) for stem, parts in support.items() if len(parts) > 1 or len(relevant) <= _FEW)
    typical = sorted(shared, reverse=True)[:_TERMS]
    scale = _SHARE * (sum(term.weight for term in terms) or 1) / (sum(weight for weight, _ in typical) or 1)
    return [
        QueryTerm(IndexedWord((stem,), -1, slice(0, 0), *index.postings([stem])), scale * weight)
        for weight, stem in typical
    ]
