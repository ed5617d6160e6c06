"""A batch of analysed documents, and which of its tokens are running text."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from webfoot.lang.analysis import Analysis, Flags, Ints, bounds_of, owners, tagged
from webfoot.lang.general import markers
from webfoot.lang.groups import counts_within
from webfoot.lang.keys import WordKeys
from webfoot.lang.languages import Languages
from webfoot.lang.passages import SEPARATOR

DOCUMENTS = pa.schema(
    {
        "doc": pa.int64(),
        "id": pa.string(),
        "url": pa.string(),
        "date": pa.date32(),
        "text": pa.string(),
        "lang": pa.string(),
        "kinds": pa.list_(pa.string()),
        "langs": pa.list_(pa.string()),
        "alternates": pa.list_(pa.string()),
        "site": pa.string(),
        "author": pa.string(),
        "fetched": pa.timestamp("ms", "UTC"),
        "metadata": pa.string(),  # JSON.
        "page_starts": pa.list_(pa.list_(pa.int32())),
    }
)
Lookup = Callable[[Ints, Sequence[str]], pa.Table]
"""Gives some columns of `DOCUMENTS`, with a row for each `doc` asked for, in that order."""

_KINDS = ("heading", "code")
_HEADING, _CODE = range(2)
_FEWEST_FOREIGN_WORDS = 2
_PATH_SIGNS = {"/": 1, "\\": 2, ".": 2, "=": 2, "_": 2, "--": 1}
"""Before a word, signs that weigh 2 in all make a path. One that opens the path counts double."""


@dataclass(frozen=True)
class Batch:
    """Documents of one language. `docs` numbers the texts of the analysis; `lookup` has the rest of them.

    A document in several languages is in a batch of each, with the tokens of those paragraphs alone.
    """

    docs: Ints
    analysis: Analysis
    lookup: Lookup
    languages: Languages

    @cached_property
    def forms(self) -> WordKeys:
        return WordKeys.of(self.analysis.forms)

    @cached_property
    def lowered(self) -> pa.Array:
        """The forms in lower case."""
        return pa.array(self.forms.lower, pa.string())

    @cached_property
    def lemmas(self) -> WordKeys:
        return WordKeys.of(self.analysis.lemmas)

    @cached_property
    def sentence(self) -> Ints:
        """The sentence of each token."""
        return owners(self.analysis.sentences)

    @cached_property
    def is_word(self) -> Flags:
        return ~tagged(self.analysis.tag, "PUNCT", "SYM")

    @cached_property
    def counted(self) -> Flags:
        """The tokens that count as words in every figure given to users: those that hold a letter."""
        return self.matching(r"\p{L}")

    @cached_property
    def prose(self) -> Flags:
        """The tokens outside program code, paths and sentences in another language, whose tags mean nothing."""
        return ~self.code & ~self._foreign_sentences()[self.sentence]

    @cached_property
    def code(self) -> Flags:
        """The tokens of program code, paths and settings."""
        flags: Flags = self._paths() | (self._kinds == _CODE)[self.sentence]
        return flags

    @cached_property
    def in_heading(self) -> Flags:
        """For each sentence, whether it is in a heading."""
        flags: Flags = self._kinds == _HEADING
        return flags

    @cached_property
    def uninflected(self) -> Flags:
        """The tokens that are spelled as their lemmas."""
        flags: Flags = self.forms.hashes[self.analysis.form] == self.lemmas.hashes[self.analysis.lemma]
        return flags

    @cached_property
    def attested(self) -> Flags:
        """For each lemma, whether some form is spelled like it."""
        return np.asarray(pc.is_in(self.lemmas.hashes[:-1], pa.array(self.forms.hashes)))

    @property
    def has_tags(self) -> bool:
        """Without a model for the language, words are tagged X and there are no phrases."""
        return self.analysis.lang in self.languages or bool(tagged(self.analysis.tag, "NOUN").any())

    def matching(self, pattern: str, lower: bool = True) -> Flags:
        """The tokens in whose form, in `lower` case or as written, an RE2 pattern is found."""
        if (pattern, lower) not in self._matched:
            forms = self.lowered if lower else self._written
            self._matched[pattern, lower] = np.asarray(pc.match_substring_regex(forms, pattern))
        return self._matched[pattern, lower].take(self.analysis.form)

    @cached_property
    def _written(self) -> pa.Array:
        return pa.array(self.analysis.forms, pa.string())

    @cached_property
    def _matched(self) -> dict[tuple[str, bool], Flags]:
        return {}

    def doc(self, tokens: Ints) -> Ints:
        return self.docs[np.searchsorted(self.analysis.documents, tokens, "right") - 1]

    def valued(self, values: Mapping[str, int]) -> Ints:
        """The value of each token's lower-case form, or 0."""
        places = pc.index_in(self.lowered, pa.array(values, pa.string())).fill_null(-1)
        return np.array([*values.values(), 0], np.int8).take(np.asarray(places)).take(self.analysis.form)

    def _foreign_sentences(self) -> Flags:
        analysis = self.analysis
        side = self.valued(markers(analysis.lang))
        own, foreign = (counts_within(side == sign, analysis.sentences) for sign in (1, -1))
        return (foreign > own) & (foreign >= _FEWEST_FOREIGN_WORDS)

    def _paths(self) -> Flags:
        """The tokens of "/usr/bin", "main.conf", "size=10", "--help" and "std::vector", but not of "input/output"."""
        analysis = self.analysis
        spaced = analysis.start != np.roll(analysis.end, 1)
        spaced[analysis.sentences[:-1]] = True
        bounds = np.append(np.flatnonzero(spaced), len(spaced))
        weight, colon = self.valued(_PATH_SIGNS), self.valued({":": 1})
        weight += 2 * colon * np.roll(colon, 1) * ~spaced
        weight *= np.roll(self.is_word & ~spaced, -1)
        return np.repeat(np.diff(bounds_of(weight * (1 + spaced))[bounds]) >= 2, np.diff(bounds))

    @cached_property
    def _kinds(self) -> Ints:
        """For each sentence, `_HEADING`, `_CODE` or -1."""
        analysis, table = self.analysis, self.lookup(self.docs, ["kinds", "text"]).combine_chunks()
        paragraphs, kinds = pc.split_pattern(table["text"].chunk(0), SEPARATOR), table["kinds"].chunk(0)
        # All the texts are laid end to end.
        starts = bounds_of(np.asarray(pc.utf8_length(paragraphs.flatten())) + len(SEPARATOR))
        firsts, counts = (bounds_of(np.asarray(one.value_lengths().fill_null(0))) for one in (paragraphs, kinds))
        openings = analysis.sentences[:-1]
        text = np.searchsorted(analysis.documents, openings, "right") - 1
        rank = np.searchsorted(starts, starts[firsts[text]] + analysis.start[openings], "right") - 1 - firsts[text]
        places = np.where(np.diff(counts)[text], np.minimum(counts[text] + rank, counts[text + 1] - 1), -1)
        listed = np.asarray(pc.index_in(kinds.flatten(), pa.array(_KINDS)).fill_null(-1))
        return np.append(listed, -1)[places]
