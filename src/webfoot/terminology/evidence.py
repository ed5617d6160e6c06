"""What is known of each term, for the measures that rank them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from webfoot.lang.analysis import Flags, Ints, bounds_of
from webfoot.lang.facts import in_every_language
from webfoot.lang.frequencies import Rates
from webfoot.lang.general import function_words
from webfoot.lang.groups import Floats, from_bytes, totals
from webfoot.lang.hashing import Hashes
from webfoot.terminology.candidates import LONGEST_UNSPACED
from webfoot.terminology.citation import CITED
from webfoot.terminology.description import WORD
from webfoot.terminology.postings import INTRODUCED, UNTAGGED, pattern_name
from webfoot.terminology.variants import VariantGroups, opens_in_lower_case

_ACRONYM = r"^\p{Lu}[\p{Lu}\d&/-]+[a-z]?\d?$"
_SHOUTED = r"\p{Lu}{7}"
# Without a list of a language's function words, a short word passes for one from this many uses in a million.
_FUNCTION_RATE = 1500
_LEAST_VERB_RATIO = 3


@dataclass(frozen=True)
class Evidence:
    """Each property has a value for each term of the `groups`."""

    groups: VariantGroups
    documents: Ints
    corpus: Rates
    against: Rates

    @cached_property
    def forms(self) -> pa.Array:
        return self.groups.citations()

    @cached_property
    def patterns(self) -> pa.DictionaryArray:
        codes = self.shown("pattern").dictionary_encode()
        return pa.DictionaryArray.from_arrays(codes.indices, list(map(pattern_name, codes.dictionary.to_pylist())))

    @cached_property
    def frequency(self) -> Ints:
        return totals(self.groups.term, self.groups.counts)

    @cached_property
    def contexts(self) -> Ints:
        """The occurrences, with repeated text counted once."""
        return np.bincount(self.groups.contexts[0])

    @cached_property
    def originality(self) -> Floats:
        """The same, but a context that n documents share counts 1/n: a footer is worth less than a single true use."""
        owner, repeats = self.groups.contexts
        return np.bincount(owner, 1 / np.minimum(repeats, self.documents[owner])).astype(float)

    @property
    def fresh(self) -> Floats:
        return self.contexts / self.frequency

    @property
    def words(self) -> Ints:
        """The number of its content words, as they are written."""
        return self._words[1]

    @cached_property
    def here(self) -> Floats:
        """The rate per million of each content word, term after term."""
        return self.corpus.get(self._words[0])

    @cached_property
    def reference(self) -> Floats:
        """The same in the reference."""
        return self.against.get(self._words[0])

    @cached_property
    def log_ratios(self) -> Floats:
        return self.smoothed_ratios(1)

    def smoothed_ratios(self, added: float) -> Floats:
        """For each content word, ln(rate here / rate in the reference), with a rate `added` to both.

        Repeated text swells the rate of its words as it swells the term's, so the rate is cut in that proportion.
        """
        ratios: Floats = np.log((self.here * np.repeat(self.fresh, self.words) + added) / (self.reference + added))
        return ratios

    @cached_property
    def word_count(self) -> Floats:
        """The mean frequency of its words in the corpus."""
        return self.mean(self.here) * self.corpus.size / 1e6

    def cohesion(self) -> Floats:
        """Dice's coefficient: the share of its words' occurrences that fall in the term. It is 1 for a single word."""
        return np.where(self.words > 1, self.frequency / np.maximum(self.word_count, self.frequency), 1)

    def freedom(self) -> Floats:
        """The share of its occurrences outside the commonest longer phrase: low for "gaz à effet"."""
        share: Floats = 1 - self.groups.nesting.commonest / (self.frequency + 0.5)
        return share

    @cached_property
    def in_lower_case(self) -> Flags:
        return opens_in_lower_case(self.forms)

    @cached_property
    def acronym(self) -> Flags:
        return self.matching(_ACRONYM, ~self.in_lower_case & ~self.label)

    @cached_property
    def label(self) -> Flags:
        """Whether it is mostly in capitals, as the labels of sidebars and buttons are."""
        return self.matching(_SHOUTED)

    @cached_property
    def bare(self) -> Flags:
        """Whether it goes without a determiner and is hardly inflected, as names, commands and placeholders do."""
        return (self.groups.share(INTRODUCED) < 0.2) & (self._uniformity > 0.9)

    @cached_property
    def name(self) -> Flags:
        """Whether it names one thing: a person, a firm, a program or a command. An acronym is taken for a term."""
        groups = self.groups
        proper = self.by_tags(lambda tags: set(tags) <= {"PROPN", "X"})
        inner = totals(groups.term, groups.inner) > 0
        capital = np.asarray(self.shown("capital")) & (inner | proper) & ~self._speaks("capital_nouns")
        coined = np.asarray(self.shown("unknown")) & (self.contexts > 1)
        # Where all nouns have a capital, the tagger takes unknown compounds for names, and commands stand out.
        several, small = self.words > 1, self.in_lower_case & self._speaks("capital_nouns")
        proper &= (self.shown("size").to_numpy() <= self.words) | small | np.asarray(self.shown("unknown"))
        command = totals(groups.term, np.asarray(groups.rows["command"])) > 0
        odd = proper & several & ~self.in_lower_case | small & ~several | command & (self._uniformity > 0.98)
        flags: Flags = (capital | odd | self.bare & (proper | coined)) & ~self.acronym & ~self.label
        return flags & self.by_tags(lambda tags: tags not in (["ADJ"], ["VERB"]))

    @cached_property
    def adverbial(self) -> Flags:
        """Whether it is a phrase that takes no article in a language of articles: "de forma predeterminada"."""
        singular: Flags = self.groups.standing[self.groups.shown] == CITED
        return singular & self.bare & (self.words > 1) & (self.contexts > 2) & self._speaks("articles") & ~self.name

    @cached_property
    def admitted(self) -> Flags:
        """Whether it is listed at all. A verb must be specific, and no function word bounds an untagged term."""
        admitted, bounds = self.groups.admitted(), bounds_of(self.words)
        admitted &= ~self.by_tags(lambda tags: tags == ["VERB"]) | (self.mean(self.log_ratios) > _LEAST_VERB_RATIO)
        # The longest runs of characters only serve to show that shorter ones are fragments.
        admitted &= ~self.by_tags(lambda tags: tags == [UNTAGGED]) | (self.words < LONGEST_UNSPACED)
        langs = self.shown("lang").filter(self.by_tags(lambda tags: tags == [UNTAGGED])).unique().to_pylist()
        if unlisted := [lang for lang in langs if not function_words(lang)]:
            first = (self.here[bounds[:-1]] > _FUNCTION_RATE) & self.matching(r"^\S{1,3}(\s|$)")
            last = (self.here[bounds[1:] - 1] > _FUNCTION_RATE) & self.matching(r"\s\S{1,3}$")
            admitted &= ~((first | last) & np.asarray(pc.is_in(self.shown("lang"), pa.array(unlisted))))
        return admitted

    def shown(self, column: str) -> pa.Array:
        """A column of the postings, in the row that gives each term's citation form."""
        return self.groups.rows[column].take(self.groups.shown).combine_chunks()

    def by_tags(self, test: Callable[[list[str]], int]) -> Flags:
        return np.array(list(map(test, self._tags))).take(np.asarray(self.patterns.indices))

    def matching(self, pattern: str, among: Flags | None = None) -> Flags:
        """Whether an RE2 pattern is found in its citation form. Only the terms `among` which it may be are searched."""
        rows = np.arange(len(self.forms)) if among is None else np.flatnonzero(among)
        found = np.zeros(len(self.forms), bool)
        found[rows] = pc.match_substring_regex(self.forms.take(rows), pattern)
        return found

    def mean(self, values: Floats) -> Floats:
        """For each term, the mean of the values of its words."""
        means: Floats = np.add.reduceat(values, bounds_of(self.words)[:-1]) / self.words
        return means

    def least(self, values: Floats) -> Floats:
        return np.minimum.reduceat(values, bounds_of(self.words)[:-1])

    @cached_property
    def _tags(self) -> list[list[str]]:
        return [name.split() for name in self.patterns.dictionary.to_pylist()]

    @cached_property
    def _uniformity(self) -> Floats:
        """The share of its uses in the spelling that is shown."""
        groups = self.groups
        share: Floats = totals(groups.spelling, groups.counts)[groups.spelling[groups.shown]] / self.frequency
        return share

    @cached_property
    def _words(self) -> tuple[Hashes, Ints]:
        return from_bytes(pa.chunked_array([self.shown("words")]), WORD)

    def _speaks(self, fact: str) -> Flags:
        held = np.isin(self._langs.dictionary.to_pylist(), list(in_every_language(fact)))
        return held.take(np.asarray(self._langs.indices))

    @cached_property
    def _langs(self) -> pa.DictionaryArray:
        return self.shown("lang").dictionary_encode()
