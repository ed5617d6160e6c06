"""Every tuned number of the ranking. `benchmarks/search.py` shows what each adds, and how they were chosen."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Scoring:
    """The first four are built into the index. Weights are relative to a stem's score in BM25."""

    k1: float = 1.15
    b: float = 0.55
    lead: float = 0.7
    """How much more a use counts among a document's first `lead_words` content words."""
    lead_words: int = 16
    rarity: float = 1.3
    """A word's weight is this power of its inverse document frequency."""
    burstiness: float = 0.8
    """A word's weight is multiplied by this power of its mean number of uses in the documents that hold it."""
    form: float = 0.35
    """The very word that was typed."""
    family: float = 0.4
    """A word whose stem begins with the same five letters."""
    pair: float = 0.25
    """Two neighbours of the query as neighbours. In a short query they count more."""
    window: float = 0.25
    """The different words of the query in the best run of `window_words` content words."""
    window_words: int = 8
    smoothing: float = 1.25
    """The scores of the most similar hits."""


SCORING = Scoring()
