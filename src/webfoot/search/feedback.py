"""Relevance feedback: a query gains the nouns and adjectives that are typical of documents taken to be relevant."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from webfoot.search.index import Index, Weights, rarity
from webfoot.search.query import heaviest
from webfoot.search.reading import Reading

DOCUMENTS = 10
TERMS = 30
SHARE = 1.0
"""The weight of the added terms together, beside the query's own."""
FOCUS = 2
"""The power of its score by which a hit counts."""
_CANDIDATES = 200


def expanded(weights: Weights, index: Index, relevant: Mapping[int, float]) -> Weights:
    """Add terms to a query, given how much each relevant `doc` counts."""
    shares: dict[tuple[str, str], float] = defaultdict(float)
    for doc, trust in relevant.items():
        nouns = Reading(index.stored(doc)).nouns()
        for stem, count in Counter(nouns).items():
            shares["stems", stem] += trust * count / len(nouns)
    rarities = {key: rarity(index.frequency(*key), index.size) for key in heaviest(shares, _CANDIDATES)}
    added = heaviest({key: shares[key] * rare for key, rare in rarities.items()}, TERMS)
    added = {key: weight * rarities[key] for key, weight in added.items()}
    own = sum(weight for (field, _), weight in weights.items() if field == "stems") or 1
    scale = SHARE * own / (sum(added.values()) or 1)
    return {**weights} | {key: weights.get(key, 0) + scale * weight for key, weight in added.items()}
