"""Lemmas, as edit rules chosen by a word's tag and its longest telling ending."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from webfoot.lang.analysis import Ints
from webfoot.lang.features import Dictionary, shapes
from webfoot.lang.hashing import Hashes, HashTable, Spellings, mix

# The lengths of the endings that choose a rule, after the whole word.
ENDINGS = (8, 6, 5, 4, 3, 2, 1, 0)


def _lower(form: str, lemma: str) -> str:
    return lemma


def _capitalised(form: str, lemma: str) -> str:
    return lemma.capitalize()


def _as_written(form: str, lemma: str) -> str:
    return form[: len(lemma)] if form.lower().startswith(lemma) else lemma.capitalize()


CASINGS: tuple[Callable[[str, str], str], ...] = (_lower, _capitalised, _as_written)


@dataclass(frozen=True, slots=True)
class Lemmatiser:
    """Rule r cuts `cuts[r]` characters from the end of the lower-case form, and adds `additions[r]`.

    Rule 0 changes nothing. `casings` gives 1 + the index of the function of `CASINGS` that restores capitals.
    """

    rules: HashTable
    cuts: Ints
    additions: list[str]
    casings: HashTable

    def lemmas(self, forms: Sequence[str], tags: Ints, dictionary: Dictionary) -> list[str]:
        """The lemma of each normalised form under its tag."""
        lower = [form.lower() for form in forms]
        words = Spellings(lower)
        rules = self.rules.first(rule_keys(words, tags))
        casings = np.maximum(self.casings.first(casing_keys(forms, words, tags, dictionary)) - 1, 0)
        kept = np.maximum(words.sizes - self.cuts[rules], 0)
        return [
            CASINGS[casing](form, word[:size] + self.additions[rule] or word)
            for form, word, size, rule, casing in zip(
                forms, lower, kept.tolist(), rules.tolist(), casings.tolist(), strict=True
            )
        ]


def rule_keys(words: Spellings, tags: Ints) -> list[Hashes]:
    """The keys under which each word's rule is looked for, from the most particular to the most general."""
    return [mix(words.whole(), tags, -1), *(mix(words.suffix(size), tags, size) for size in ENDINGS)]


def casing_keys(forms: Sequence[str], words: Spellings, tags: Ints, dictionary: Dictionary) -> list[Hashes]:
    shape = shapes(forms)
    return [
        mix(words.whole(), shape.prefix(2), tags),
        mix(shape.prefix(6), dictionary.lookup(words) > 0, tags),
        mix(shape.prefix(1), tags),
    ]
