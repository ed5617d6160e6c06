"""The measures that rank terms."""

from dataclasses import dataclass

import numpy as np

from webfoot.lang.analysis import Flags, Ints, bounds_of
from webfoot.lang.groups import Floats
from webfoot.terminology.variants import Nesting

MEASURES = {"keyness": "keyness", "frequency": "frequency", "c-value": "c_value", "log-likelihood": "log_likelihood"}
"""The name of each measure, and its column."""


@dataclass(frozen=True, slots=True)
class Evidence:
    """What is known of each term."""

    frequency: Ints
    contexts: Ints
    """The occurrences, with repeated text counted once."""
    originality: Floats
    """The same, but a context that n documents share counts 1/n: a footer is worth less than a single true use."""
    nesting: Nesting
    words: Ints
    """The number of its content words."""
    links: Ints
    """The number of its prepositions and determiners."""
    adjective: Flags
    symbol: Flags
    """Whether it has one or two characters, as variables and units do."""
    here: Floats
    """The rate per million of each content word, term after term."""
    reference: Floats
    """The same in the reference."""
    size: int
    """The number of words in the corpus."""

    @property
    def fresh(self) -> Floats:
        return self.contexts / self.frequency

    def log_ratio(self) -> Floats:
        """The mean over a term's words of ln(rate here / rate in the reference).

        Repeated text swells the rate of its words as it swells the term's, so the rate is cut in that proportion.
        """
        return self._mean(np.log((self.here * np.repeat(self.fresh, self.words) + 1) / (self.reference + 1)))

    def cohesion(self) -> Floats:
        """Dice's coefficient: the share of its words' occurrences that fall in the term. It is 1 for a single word."""
        apart = self._mean(self.here) * self.size / 1e6
        return np.where(self.words > 1, self.frequency / np.maximum(apart, self.frequency), 1)

    def freedom(self) -> Floats:
        """The share of its occurrences outside the commonest longer phrase: low for "gaz à effet"."""
        share: Floats = 1 - self.nesting.commonest / (self.frequency + 0.5)
        return share

    def _mean(self, values: Floats) -> Floats:
        means: Floats = np.add.reduceat(values, bounds_of(self.words)[:-1]) / self.words
        return means


def keyness(terms: Evidence) -> Floats:
    """How specific a term's words are, plus how well it is attested as a unit, plus or minus points for its shape."""
    attested = terms.originality * terms.cohesion() * terms.freedom()
    never_alone = terms.nesting.nested == terms.frequency
    recurring_phrase = (terms.words > 1) * (1 - 1 / terms.contexts)
    shape = recurring_phrase - terms.links - never_alone - 2 * terms.adjective - 2 * terms.symbol
    score: Floats = terms.log_ratio() + np.log(attested) / 2 + shape
    return score


def c_value(terms: Evidence) -> Floats:
    """Frantzi and Ananiadou's measure, with log2(length + 1), so that single words score too."""
    nesting = terms.nesting
    own = terms.frequency - nesting.nested / np.maximum(nesting.hosts, 1)
    score: Floats = np.log2(terms.words + 1) * terms.fresh * own
    return score


def log_likelihood(terms: Evidence) -> Floats:
    """G² of a term's count against the count that its words' rates in the reference predict; negative if below it."""
    ratio = terms.log_ratio()
    score: Floats = np.sign(ratio) * 2 * terms.contexts * (ratio - 1 + np.exp(-ratio))
    return score
