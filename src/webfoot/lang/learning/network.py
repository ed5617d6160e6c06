"""Train the tagger's network by gradient descent, and round its weights to whole numbers."""

from collections import Counter
from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from webfoot.lang.analysis import TAGS, Ints, bounds_of, ranges
from webfoot.lang.features import Dictionary, features
from webfoot.lang.hashing import HashTable
from webfoot.lang.learning.treebank import TaggedWord
from webfoot.lang.matrices import one_thread
from webfoot.lang.network import REACH, Network, spaced_out

Floats: TypeAlias = NDArray[np.float32]

WIDTH, HIDDEN = 48, 96
BATCH, RATE = 384, 0.005
# A small treebank is read more often, within these bounds, until this many words have gone by.
EPOCHS, FEWEST_WORDS = (12, 40), 500_000
DROPOUT, FEATURE_DROPOUT = 0.25, 0.15
# A feature seen n times is hidden with probability RARITY / (RARITY + n), so that unknown words are learned too.
RARITY = 1.0
# The shares of sentences shown in capitals, with initial capitals, and in lower case, as headings and queries are.
RECASED = (0.03, 0.02, 0.02)
_WINDOW = 2 * REACH + 1
_EDGE = 1


class _Parameter:
    """An array and its state in the Adam optimiser."""

    def __init__(self, values: NDArray[np.floating]) -> None:
        self.values = values.astype(np.float32)
        self._mean, self._square = np.zeros_like(self.values), np.zeros_like(self.values)

    def descend(self, gradient: Floats, rate: float, rows: Ints | slice = slice(None)) -> None:
        self._mean[rows] = mean = 0.9 * self._mean[rows] + 0.1 * gradient
        self._square[rows] = square = 0.99 * self._square[rows] + 0.01 * gradient * gradient
        self.values[rows] -= rate * mean / (np.sqrt(square) + 1e-6)


class _Learner:
    def __init__(self, rows: int, random: np.random.Generator) -> None:
        self._random = random
        self.embeddings = _Parameter(random.normal(0, 0.03, (rows, WIDTH)))
        self.embeddings.values[0] = 0
        self.window = _Parameter(random.normal(0, (_WINDOW * WIDTH) ** -0.5, (_WINDOW * WIDTH, HIDDEN)))
        self.output = _Parameter(random.normal(0, HIDDEN**-0.5, (HIDDEN, len(TAGS))))
        self.hidden_bias, self.output_bias = _Parameter(np.zeros(HIDDEN)), _Parameter(np.zeros(len(TAGS)))

    def step(self, rows: Ints, tags: Ints, rate: float) -> None:
        """Learn from a stretch of the line: each place's rows of embeddings, and its tag or -1."""
        places = np.flatnonzero(tags[REACH:-REACH] >= 0)
        input_mask = self._mask(len(rows), WIDTH)
        vectors = self.embeddings.values[rows.T].sum(axis=0) * input_mask
        windows = vectors[places[:, None] + np.arange(_WINDOW)].reshape(len(places), _WINDOW * WIDTH)
        hidden = windows @ self.window.values + self.hidden_bias.values
        gate = (hidden > 0) * self._mask(len(places), HIDDEN)
        hidden *= gate
        scores = hidden @ self.output.values + self.output_bias.values
        error = np.exp(scores - scores.max(axis=1, keepdims=True))
        error /= error.sum(axis=1, keepdims=True)
        error[np.arange(len(places)), tags[places + REACH]] -= 1

        hidden_error = error @ self.output.values.T * gate
        window_error = (hidden_error @ self.window.values.T).reshape(len(places), _WINDOW, WIDTH)
        vector_error = np.zeros_like(vectors)
        for place in range(_WINDOW):
            vector_error[places + place] += window_error[:, place]
        self.output.descend(hidden.T @ error, rate)
        self.output_bias.descend(error.sum(axis=0), rate)
        self.window.descend(windows.T @ hidden_error, rate)
        self.hidden_bias.descend(hidden_error.sum(axis=0), rate)
        self._descend_embeddings(rows, vector_error * input_mask, rate)

    def _descend_embeddings(self, rows: Ints, error: Floats, rate: float) -> None:
        distinct, index = np.unique(rows, return_inverse=True)
        uses = np.zeros((len(distinct), len(rows)), np.float32)
        uses[index.reshape(rows.shape), np.arange(len(rows))[:, None]] = 1
        self.embeddings.descend(uses @ error, rate, distinct)
        self.embeddings.values[0] = 0

    def _mask(self, *shape: int) -> Floats:
        return (self._random.random(shape, np.float32) >= DROPOUT) * np.float32(1 / (1 - DROPOUT))


@one_thread()
def learn_network(sentences: Sequence[list[TaggedWord]], dictionary: Dictionary) -> Network:
    """Train on sentences of normalised forms. The same sentences give the same network."""
    random = np.random.default_rng(0)
    counts = Counter(word.form for sentence in sentences for word in sentence)
    numbers = {form: number for number, form in enumerate(counts)}
    words = np.array([numbers[word.form] for sentence in sentences for word in sentence])
    tags = np.array([TAGS.index(word.tag) for sentence in sentences for word in sentence])
    bounds = bounds_of(np.array([len(sentence) for sentence in sentences]))
    table, rows, hiding = _feature_rows(counts, dictionary)
    learner = _Learner(len(hiding), random)
    epochs = int(np.clip(FEWEST_WORDS // len(words), *EPOCHS))
    for epoch in range(epochs):
        order = random.permutation(len(sentences))
        sizes = np.diff(bounds)[order]
        tokens = ranges(bounds[order], sizes)
        casing = np.repeat(random.choice(4, len(order), p=(1 - sum(RECASED), *RECASED)), sizes)
        _, line = spaced_out(words[tokens] + casing * len(counts), bounds_of(sizes), len(rows) - 1)
        _, answers = spaced_out(tags[tokens], bounds_of(sizes), -1)
        for start in range(0, len(line) - 2 * REACH, BATCH):
            stretch = slice(start, start + BATCH + 2 * REACH)
            shown = rows[line[stretch]]
            shown *= random.random(shown.shape, np.float32) >= hiding[shown]
            learner.step(shown, answers[stretch], RATE * (1 - (epoch + start / len(line)) / epochs))
    return _rounded(learner, table)


def _feature_rows(counts: Counter[str], dictionary: Dictionary) -> tuple[HashTable, Ints, Floats]:
    """Number the features. Returns their table, the rows of each form in each casing, and how often to hide a row."""
    forms = [recase(form) for recase in (str, str.upper, _headline, str.lower) for form in counts]
    hashes = features(forms, dictionary)
    distinct, index = np.unique(hashes, return_inverse=True)
    weights = np.outer((1 - sum(RECASED), *RECASED), list(counts.values()))
    seen = np.bincount(index.ravel(), np.repeat(weights, hashes.shape[1]))
    kept = seen > 0.5
    table = HashTable.of(distinct[kept], np.arange(kept.sum()) + _EDGE + 1)
    edge = np.zeros(hashes.shape[1], np.int32)
    edge[0] = _EDGE
    hiding = np.concatenate([[0, 0], np.maximum(RARITY / (RARITY + seen[kept]), FEATURE_DROPOUT)])
    return table, np.vstack([table.get(hashes), edge]), hiding.astype(np.float32)


def _headline(form: str) -> str:
    return form[0].upper() + form[1:] if len(form) > 3 else form


def _rounded(learner: _Learner, table: HashTable) -> Network:
    def whole(weights: _Parameter, most: int) -> tuple[NDArray[np.int8], float]:
        scale = most / float(np.abs(weights.values).max())
        return np.rint(weights.values * scale).astype(np.int8), scale

    # Embeddings are most of the file, and lose nothing at six bits.
    embeddings, embedding_scale = whole(learner.embeddings, 31)
    window, window_scale = whole(learner.window, 127)
    output, output_scale = whole(learner.output, 127)
    shift = max(0, round(np.log2(embedding_scale * window_scale / 64)))
    hidden_scale = embedding_scale * window_scale / 2**shift
    return Network(
        rows=table,
        embeddings=embeddings,
        edge=embeddings[_EDGE].astype(np.int16),
        window=window.reshape(_WINDOW, WIDTH, HIDDEN),
        shift=np.array(shift, np.int8),
        hidden_bias=np.rint(learner.hidden_bias.values * hidden_scale).astype(np.int16),
        output=output,
        output_bias=np.rint(learner.output_bias.values * hidden_scale * output_scale).astype(np.int32),
    )
