"""Which documents repeat which: candidates by MinHash, then an exact check."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from webfoot.corpus.minhash import BANDS, HASHES, Hashes, band_keys, jaccard

SIMILARITY = 0.8
_BUCKET = 32
"""Pages of one template fill the same buckets. True copies also meet in emptier ones, so a full one takes no more."""
_MARGIN = 0.13
"""An estimate this far below the similarity is 3.6 standard deviations away: not worth an exact check."""
_MOST_CHECKS = 24


@dataclass(frozen=True, slots=True)
class Duplicate:
    row: int
    original: int
    """The row of a document that is kept."""
    similarity: float


def buckets(sketches: NDArray[np.uint16]) -> NDArray[np.int64]:
    """For each document and band, the number of the bucket that it shares with others, or -1 if it is alone there."""
    shared = np.empty((len(sketches), BANDS), np.int64)
    for band in range(BANDS):
        _, bucket, sizes = np.unique(band_keys(sketches, band), return_inverse=True, return_counts=True)
        shared[:, band] = np.where(sizes[bucket] > 1, bucket * BANDS + band, -1)
    return shared


def suspects(shared: NDArray[np.int64]) -> NDArray[np.intp]:
    """The rows that share a bucket. Only their shingles are needed."""
    return np.flatnonzero((shared >= 0).any(axis=1))


def find_duplicates(
    sketches: NDArray[np.uint16],
    shared: NDArray[np.int64],
    ranks: NDArray[np.int64],
    shingles_of: Callable[[int], Hashes],
    similarity: float = SIMILARITY,
) -> Iterator[Duplicate]:
    """Keep the documents one by one, lowest rank first, unless one that is already kept is similar enough.

    So each dropped document resembles the one that it names, not merely a chain of others.
    """
    kept: dict[int, list[int]] = defaultdict(list)
    # With a similarity near 1, pages that nearly agree fill all their buckets, and equal ones must still meet.
    by_digest: dict[bytes, int] = {}
    rows = suspects(shared)
    for row in rows[np.argsort(ranks[rows])].tolist():
        shingles = shingles_of(row)
        digest = hashlib.sha256(shingles.tobytes()).digest()
        if digest in by_digest:
            yield Duplicate(row, by_digest[digest], 1.0)
            continue
        own = [bucket for bucket in shared[row].tolist() if bucket >= 0]
        rivals = np.array(list({rival for bucket in own for rival in kept.get(bucket, ())}), np.intp)
        estimates = (sketches[rivals] == sketches[row]).sum(axis=1) / HASHES
        likeliest = np.lexsort((ranks[rivals], -estimates))[:_MOST_CHECKS]
        for rival in rivals[likeliest[estimates[likeliest] >= similarity - _MARGIN]].tolist():
            if (exact := jaccard(shingles, shingles_of(rival))) >= similarity:
                yield Duplicate(row, rival, exact)
                break
        else:
            by_digest[digest] = row
            for bucket in own:
                if len(kept[bucket]) < _BUCKET:
                    kept[bucket].append(row)
