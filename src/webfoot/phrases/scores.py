"""The measures that rank terms."""

from dataclasses import dataclass

import numpy as np

from webfoot.lang.analysis import Ints, bounds_of, owners
from webfoot.phrases.groups import Floats
from webfoot.phrases.variants import Nesting

MEASURES = {"keyness": "keyness", "frequency": "frequency", "c-value": "c_value", "log-likelihood": "log_likelihood"}
"""The name of each measure, and its column."""


@dataclass(frozen=True, slots=True)
class Evidence:
    """What is known of each term. `here` and `reference` are the rates per million of the content words, end to end."""

    frequency: Ints
    contexts: Ints
    """The occurrences, with repeated text counted once."""
    documents: Ints
    nesting: Nesting
    words: Ints
    links: Ints
    here: Floats
    reference: Floats

    @property
    def fresh(self) -> Floats:
        return self.contexts / self.frequency

    def log_ratio(self) -> Floats:
        """The mean over a term's words of ln(rate here / rate in the reference).

        Repeated text swells the rate of its words as it swells the term's, so the rate is cut in that proportion.
        """
        term = owners(bounds_of(self.words))
        return np.bincount(term, np.log((self.here * self.fresh[term] + 1) / (self.reference + 1))) / self.words


def keyness(terms: Evidence) -> Floats:
    bound = terms.nesting.nested == terms.frequency
    return terms.log_ratio() + 0.5 * np.log(terms.contexts) - 0.7 * (terms.words - 1) - 1.5 * terms.links - 2 * bound


def c_value(terms: Evidence) -> Floats:
    """Frantzi and Ananiadou's measure, with log2(length + 1), so that single words score too."""
    nesting = terms.nesting
    return np.log2(terms.words + 1) * terms.fresh * (terms.frequency - nesting.nested / np.maximum(nesting.hosts, 1))


def log_likelihood(terms: Evidence) -> Floats:
    """G² of a term's count against the count that its words' rates in the reference predict; negative if below it."""
    ratio = terms.log_ratio()
    return np.sign(ratio) * 2 * terms.contexts * (ratio - 1 + np.exp(-ratio))


def g_squared(one: Ints, one_size: int, other: Ints, other_size: int) -> Floats:
    """Dunning's log-likelihood ratio of two counts in corpora of two sizes. 3.84 is p < 0.05; 10.83 is p < 0.001.

    >>> g_squared(np.array([972, 5]), 1000, np.array([178, 5]), 1000).round().tolist()
    [603.0, 0.0]
    """
    rate = (one + other) / (one_size + other_size)
    parts = (
        count * np.log(np.maximum(count, 1) / (rate * size)) for count, size in ((one, one_size), (other, other_size))
    )
    return np.maximum(2 * sum(parts, np.zeros(len(one))), 0)
