"""Lemmas, as edit rules chosen by a word's tag and its longest telling ending."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from webfoot.lang.analysis import Ints, tagged
from webfoot.lang.features import Dictionary, shapes
from webfoot.lang.hashing import Hashes, HashTable, Spellings, mix

# The lengths of the endings that choose a rule, after the whole word.
ENDINGS = (8, 6, 5, 4, 3, 2, 1, 0)
_ACRONYM = re.compile("[A-Z]{2,5}s?")
_CONSONANTS = re.compile("[b-df-hj-np-tv-xz]{3,6}")
_LONGEST_PART = 20


def edit(form: str, lemma: str) -> tuple[int, str]:
    """How many characters to cut from the end of a form, and what to add, to make its lemma.

    >>> edit("chevaux", "cheval")
    (2, 'l')
    """
    shared = min(len(form), len(lemma))
    while form[:shared] != lemma[:shared]:
        shared -= 1
    return len(form) - shared, lemma[shared:]


def _lower(form: str, lemma: str) -> str:
    return lemma


def _capitalised(form: str, lemma: str) -> str:
    return _as_written(form, lemma) if "-" in form and form[0].isupper() else lemma.capitalize()


def _as_written(form: str, lemma: str) -> str:
    shared = len(form) - edit(form.lower(), lemma)[0] if len(form.lower()) == len(form) else 0
    return form[:shared] + lemma[shared:] if shared else lemma.capitalize()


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

    def lemmas(self, forms: Sequence[str], tags: Ints, dictionary: Dictionary, by_last_part: bool) -> list[str]:
        """The lemma of each normalised form under its tag.

        With `by_last_part`, a compound that is not listed whole inflects as its last part: "Debian-Paketen".
        """
        lower = [form.lower() for form in forms]
        words = Spellings(lower)
        heads = _last_parts(lower, tags, dictionary) if by_last_part else words
        rules = self.rules.first([mix(words.whole(), tags, -1), *rule_keys(heads, tags)])
        casings = np.maximum(self.casings.first(casing_keys(forms, words, tags, dictionary)) - 1, 0)
        kept = np.maximum(words.sizes - self.cuts[rules], 0)
        lemmas = [
            CASINGS[casing](form, word[:size] + self.additions[rule] or word)
            for form, word, size, rule, casing in zip(
                forms, lower, kept.tolist(), rules.tolist(), casings.tolist(), strict=True
            )
        ]
        # An acronym is its own lemma, and its plural has a small s. "DNS" is one, but "CATS" has a lemma that is known.
        short = np.flatnonzero(tagged(tags, "NOUN", "PROPN", "X") & (words.sizes <= 6)).tolist()
        acronyms = [index for index in short if _ACRONYM.fullmatch(forms[index])]
        known = dictionary.lookup(Spellings([lemmas[index].lower() for index in acronyms])).tolist()
        for index, word in zip(acronyms, known, strict=True):
            if not word or len(lemmas[index]) < 3 or forms[index].endswith("s"):
                lemmas[index] = forms[index].removesuffix("s")
        # So is one in lower case, if it has no vowel and the dictionary lacks it: "nfs" is no plural.
        bare = [index for index in short if _CONSONANTS.fullmatch(forms[index])]
        for index, word in zip(bare, dictionary.lookup(Spellings([forms[one] for one in bare])).tolist(), strict=True):
            if not word:
                lemmas[index] = forms[index]
        return lemmas


def _last_parts(words: list[str], tags: Ints, dictionary: Dictionary) -> Spellings:
    parts = [word.rpartition("-")[2] or word for word in words]
    sizes = dictionary.last_part(Spellings(parts), _LONGEST_PART) * tagged(tags, "NOUN")
    return Spellings([part[-size:] for part, size in zip(parts, sizes.tolist(), strict=True)])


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
