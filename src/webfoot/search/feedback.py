"""Relevance feedback: a query gains the nouns and adjectives that are typical of documents taken to be relevant."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from webfoot.search.document_words import DocumentWords
from webfoot.search.index import SearchIndex, Weights, idf
from webfoot.search.query import heaviest

DOCUMENTS = 10
FOCUS = 4
"""A hit that is only presumed relevant counts as this power of its score."""
_TERMS = 30
_SHARE = 1.5
"""The weight of the added stems together, beside that of the query's own."""
_FEW = 3
"""Of more documents than this, two must share a stem."""
_CANDIDATES = 300


def expanded(weights: Weights, index: SearchIndex, relevant: Mapping[int, float]) -> Weights:
    """Add stems to a query, given how much each relevant `doc` counts."""
    support: dict[tuple[str, str], list[float]] = defaultdict(list)
    for doc, trust in relevant.items():
        for stem, count in Counter(DocumentWords(index.stored(doc)).nouns()).items():
            support["stems", stem].append(trust * count / (count + 1))
    shares = {key: sum(parts) for key, parts in support.items() if len(parts) > 1 or len(relevant) <= _FEW}
    rarities = {key: idf(index.frequency(*key), index.size) for key in heaviest(shares, _CANDIDATES)}
    typical = heaviest({key: shares[key] * rare for key, rare in rarities.items()}, _TERMS)
    added = {key: share * rarities[key] for key, share in typical.items()}
    own = sum(weight for (field, _), weight in weights.items() if field == "stems") or 1
    scale = _SHARE * own / (sum(added.values()) or 1)
    return {**weights} | {key: weights.get(key, 0) + scale * weight for key, weight in added.items()}
