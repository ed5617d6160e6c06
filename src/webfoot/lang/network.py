"""The tagger: a small network that reads a window of words around each token.

A word's vector is the sum of the embeddings of its features. The hidden layer adds one projection of each word of the
window, and the output layer scores the tags. Projections are computed once for each distinct word of a block of
tokens, so a token costs a few additions of rows and one small product.

All weights are small whole numbers, which float32 multiplies and adds exactly. So a tag depends neither on the
other texts of the batch nor on the machine's linear algebra library.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from webfoot.lang.analysis import Ints, owners
from webfoot.lang.hashing import Hashes, HashTable
from webfoot.lang.matrices import product

REACH = 2
_MOST_DISTINCT = 1 << 17
"""Words in a block. Their projections take a kilobyte each."""
_MOST_TOKENS = 1 << 21
_SLICE = 1 << 10


@dataclass(frozen=True, slots=True)
class Network:
    rows: HashTable  # From a feature to its row of `embeddings`. Row 0, for unknown features, is zero.
    embeddings: NDArray[np.int8]  # feature, width
    edge: NDArray[np.int16]  # The vector of the places before and after a sentence.
    window: NDArray[np.int8]  # place in the window, width, hidden
    shift: NDArray[np.int8]  # Projections are divided by 2**shift, to fit 16 bits.
    hidden_bias: NDArray[np.int16]
    output: NDArray[np.int8]  # hidden, tag
    output_bias: NDArray[np.int32]

    def embed(self, features: Hashes) -> NDArray[np.int16]:
        """The vector of each row of features."""
        vectors = np.zeros((len(features), len(self.edge)), np.int16)
        for column in self.rows.get(features).T:
            vectors += self.embeddings.take(column, axis=0)
        return vectors

    def tag(self, vectors: NDArray[np.int16], words: Ints, sentences: Ints) -> Ints:
        """The tag of each token, given as its row of `vectors`. No window looks past the bounds of `sentences`."""
        vectors = np.vstack([vectors, self.edge])
        places, line = spaced_out(words, sentences, len(vectors) - 1)
        tags = np.zeros(len(line), np.uint8)
        size = _MOST_DISTINCT if len(vectors) > _MOST_DISTINCT else _MOST_TOKENS
        for start in range(REACH, len(line) - REACH, size):
            block = line[start - REACH : start + size + REACH]
            tags[start : start + len(block) - 2 * REACH] = self._tag_block(vectors, block)
        return tags[places]

    def _tag_block(self, vectors: NDArray[np.int16], block: Ints) -> Ints:
        present = np.bincount(block) > 0
        local = (np.cumsum(present) - 1)[block]
        distinct = vectors[np.flatnonzero(present)].astype(np.float32)
        scale = np.float32(0.5 ** int(self.shift))
        projections = [product(distinct, weights * scale).astype(np.int16) for weights in self.window]
        projections[0] += self.hidden_bias
        output, bias = self.output.astype(np.float32), self.output_bias.astype(np.float32)
        tags = np.empty(len(block) - 2 * REACH, np.uint8)
        zero = np.zeros((_SLICE, len(output)), np.int16)
        # Slices small enough for the processor's cache.
        for start in range(0, len(tags), _SLICE):
            end = min(start + _SLICE, len(tags))
            hidden = projections[0].take(local[start:end], axis=0)
            for place in range(1, len(projections)):
                hidden += projections[place].take(local[start + place : end + place], axis=0)
            np.maximum(hidden, zero[: end - start], out=hidden)
            tags[start:end] = (product(hidden.astype(np.float32), output) + bias).argmax(axis=1)
        return tags


def spaced_out(words: Ints, sentences: Ints, edge: int) -> tuple[Ints, Ints]:
    """Lay the words on a line with `REACH` edges around each sentence. Returns their places, and the line."""
    places = np.arange(len(words)) + REACH * (owners(sentences) + 1)
    line = np.full(len(words) + REACH * len(sentences), edge)
    line[places] = words
    return places, line
