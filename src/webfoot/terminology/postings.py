"""Postings: the phrases of a batch as a row for each way of writing one.

key          the lemmas, without determiners (`keys.WordKeys.bucketed`)
spelling     the forms, folded
variant      the forms as they are written in `form`
pattern      the tags, as digits in base 32, from 1
words        the keys of its content words, packed as `WORD`
occurrences  packed as `OCCURRENCE`:
    doc, start, length   where it is, in characters
    left, right          how many characters on each side make its example
    fitness              how good an example that is
    inner                whether it does not open a sentence, and so shows its true case
    context              a hash of the words around it: equal where text is repeated
    before, after        a hash of the next longer phrase with the same end, or the same start; 0 if there is none
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from webfoot.lang.analysis import TAGS, Analysis, Flags, Ints, bounds_of, ranges, tagged
from webfoot.lang.batch import Batch
from webfoot.lang.groups import as_bytes, as_lists, best, counts_before, counts_within, in_order, numbered
from webfoot.lang.hashing import Hashes, Spellings, mix
from webfoot.lang.keys import WordKeys, chained, in_language, telling_lemmas

SCHEMA = pa.schema(
    {
        "key": pa.uint64(),
        "spelling": pa.uint64(),
        "variant": pa.uint32(),
        "lang": pa.string(),
        "form": pa.string(),
        "lemma": pa.string(),
        "pattern": pa.uint64(),
        "words": pa.binary(),
        "occurrences": pa.binary(),
    }
)
WORD = np.dtype("<u8")
OCCURRENCE = np.dtype(
    [
        ("context", "<u4"),
        ("start", "<i4"),
        ("doc", "<i8"),
        ("before", "<u4"),
        ("after", "<u4"),
        ("length", "<u2"),
        ("left", "<u2"),
        ("right", "<u2"),
        ("fitness", "u1"),
        ("inner", "?"),
    ]
)
LINKS = ("ADP", "DET", "CCONJ", "PART")
"""The tags of the words that only join the content words of a phrase."""

_CONTEXT = 3
_IDEAL_SENTENCE = 20
_EXAMPLE_REACH = 40
_FARTHEST = 1000
# Letters and digits, joined by hyphens, apostrophes or "&". Paths, addresses and signs are no words.
_WORD = r"^(?:[\pL\pN\pM]+(?:[-'&][\pL\pN\pM]*)*|-|'s?)$"
_LONGEST_WORD = 64


@dataclass(frozen=True)
class _Runs:
    """Runs of tokens `start:end`, and all their tokens end to end."""

    start: Ints
    end: Ints

    @cached_property
    def sizes(self) -> Ints:
        return self.end - self.start

    @cached_property
    def tokens(self) -> Ints:
        return ranges(self.start, self.sizes)

    def __getitem__(self, chosen: Ints) -> "_Runs":
        return _Runs(self.start[chosen], self.end[chosen])

    def hold(self, flags: Flags) -> Flags:
        counts = counts_before(flags)
        return counts[self.end] > counts[self.start]


def postings(batch: Batch) -> pa.Table:
    """The noun phrases of a batch's running text, in `SCHEMA`."""
    analysis = batch.analysis
    found = _candidates(batch)
    tokens = found.tokens
    written = mix(Spellings(analysis.forms).whole()[analysis.form[tokens]], _spaced(analysis, found).view(np.uint8))
    variant, tags = chained(np.stack([written, analysis.tag[tokens].astype(np.uint64)]), found.sizes)
    row = numbered(mix(variant, 0) + tags)
    first = best(row)
    columns = _described(batch, found[first])
    columns["variant"] = _halved(mix(variant[first], 0))
    occurrences = _occurrences(batch, found, np.asarray(columns["key"])[row])
    columns["occurrences"] = as_bytes(occurrences.take(in_order(row)), np.bincount(row))
    return pa.table(columns).select(SCHEMA.names).cast(SCHEMA)


def pattern_name(pattern: int) -> str:
    """
    >>> pattern_name(8 + 32 * 1)
    'NOUN ADJ'
    """
    return " ".join(TAGS[(pattern >> shift & 31) - 1] for shift in range(0, pattern.bit_length(), 5))


def _candidates(batch: Batch) -> _Runs:
    """The phrases that are made of words, of which a content word has two letters."""
    analysis, forms = batch.analysis, batch.lowered
    sound = np.asarray(pc.match_substring_regex(forms, _WORD)) & (batch.forms.lengths[:-1] <= _LONGEST_WORD)
    lettered = np.asarray(pc.match_substring_regex(forms, r"\pL.*\pL"))[analysis.form]
    lettered &= ~tagged(analysis.tag, *LINKS)
    found = _Runs(analysis.phrases.start, analysis.phrases.end)
    return found[np.flatnonzero(found.hold(lettered) & ~found.hold(~(sound[analysis.form] & batch.prose)))]


def _spaced(analysis: Analysis, runs: _Runs) -> Flags:
    """For each token of the runs, whether a space lies between it and the one before in its run."""
    tokens = runs.tokens
    spaced: Flags = analysis.start[tokens] != analysis.end[tokens - 1]
    spaced[bounds_of(runs.sizes)[:-1]] = False
    return spaced


def term_keys(analysis: Analysis, lemmas: WordKeys, start: Ints, end: Ints) -> Hashes:
    """The keys of the terms that these runs of tokens are variants of."""
    tokens = ranges(start, end - start)
    items = telling_lemmas(analysis)[tokens]
    return lemmas.bucketed(items, end - start, analysis.lang)


def _described(batch: Batch, runs: _Runs) -> dict[str, object]:
    analysis, tokens, sizes = batch.analysis, runs.tokens, runs.sizes
    hyphen = batch.forms.lengths[analysis.form[tokens]] == 0
    content = ~hyphen & ~tagged(analysis.tag[tokens], *LINKS)
    # "d'énergie" has the lemmas "de énergie", while "long-term" stays in one piece.
    apart = ~hyphen & ~np.roll(hyphen, 1)
    apart[bounds_of(sizes)[:-1]] = False
    return {
        "key": term_keys(analysis, batch.lemmas, runs.start, runs.end),
        "spelling": in_language(batch.forms.joined(analysis.form[tokens], sizes), analysis.lang),
        "lang": pa.repeat(analysis.lang, len(sizes)),
        "form": _written(analysis.forms, analysis.form[tokens], _spaced(analysis, runs), sizes),
        "lemma": _written(analysis.lemmas, analysis.lemma[tokens], apart, sizes),
        "pattern": _patterns(analysis.tag[tokens], ~np.roll(hyphen, -1) & ~hyphen, sizes),
        "words": as_bytes(
            in_language(batch.lemmas.hashes[analysis.lemma[tokens[content]]], analysis.lang).astype(WORD),
            counts_within(content, bounds_of(sizes)),
        ),
    }


def _written(strings: list[str], items: Ints, spaced: Flags, sizes: Ints) -> pa.Array:
    bare = pa.array(strings, pa.string())
    pieces = pa.concat_arrays([bare, pc.binary_join_element_wise("", bare, " ")])
    return pc.binary_join(as_lists(pieces.take(items + spaced * len(strings)), sizes), "")


def _patterns(tags: Ints, counted: Flags, sizes: Ints) -> Hashes:
    """A compound counts as its last part, so that no phrase has more tags than fit."""
    firsts, before = bounds_of(sizes)[:-1], counts_before(counted)[:-1]
    shifts = (5 * (before - np.repeat(before[firsts], sizes))).astype(np.uint64)
    return np.add.reduceat((tags.astype(np.uint64) + 1) * counted << shifts, firsts)


def _sentences(batch: Batch, runs: _Runs, reach: int) -> _Runs:
    """The runs, widened by `reach` tokens on each side within their sentences."""
    sentence, bounds = batch.sentence[runs.start], batch.analysis.sentences
    return _Runs(np.maximum(runs.start - reach, bounds[sentence]), np.minimum(runs.end + reach, bounds[sentence + 1]))


def _fitness(batch: Batch) -> Ints:
    """For each sentence, from 20 to 240: a good example has a verb and a middling length, and little but words."""
    analysis = batch.analysis
    sentences = _Runs(analysis.sentences[:-1], analysis.sentences[1:])
    clutter = counts_within(tagged(analysis.tag, "PUNCT", "SYM", "NUM", "X"), analysis.sentences)
    complete = sentences.hold(tagged(analysis.tag, "VERB", "AUX")) & ~batch.is_word[sentences.end - 1]
    fitness: Ints = 170 + 70 * complete - np.minimum(abs(sentences.sizes - _IDEAL_SENTENCE) + 2 * clutter, 150)
    return fitness


def _longer(runs: _Runs) -> tuple[Ints, Ints]:
    """For runs sorted by start, then end: the next longer one with the same end, and with the same start, or -1."""
    before, after = np.full((2, len(runs.start)), -1)
    by_end = in_order(runs.end)
    same = np.flatnonzero(np.diff(runs.end[by_end]) == 0)
    before[by_end[same + 1]] = by_end[same]
    same = np.flatnonzero(np.diff(runs.start) == 0)
    after[same] = same + 1
    return before, after


def _occurrences(batch: Batch, runs: _Runs, keys: Hashes) -> NDArray[np.void]:
    analysis, sentence = batch.analysis, batch.sentence[runs.start]
    start, end = analysis.start[runs.start], analysis.end[runs.end - 1]
    shown, (before, after) = _sentences(batch, runs, _EXAMPLE_REACH), _longer(runs)
    marks = np.append(keys.astype(np.uint32) | 1, np.uint32(0))
    fields = {
        "doc": batch.doc(analysis.sentences[:-1])[sentence],
        "start": start,
        "length": np.minimum(end - start, _FARTHEST),
        "left": np.minimum(start - analysis.start[shown.start], _FARTHEST),
        "right": np.minimum(analysis.end[shown.end - 1] - end, _FARTHEST),
        "fitness": _fitness(batch)[sentence] - 10 * (before >= 0) - 10 * (after >= 0),
        "inner": runs.start != analysis.sentences[sentence],
        "context": _contexts(batch, _sentences(batch, runs, _CONTEXT)),
        "before": marks[before],
        "after": marks[after],
    }
    occurrences = np.empty(len(start), OCCURRENCE)
    for name, values in fields.items():
        occurrences[name] = values
    return occurrences


def _contexts(batch: Batch, runs: _Runs) -> NDArray[np.uint32]:
    """Numbers are left out: "Page 3 of 40" is the same text on every page."""
    hashes = mix(batch.forms.hashes[:-1], 0) * ~np.asarray(pc.match_substring_regex(batch.lowered, "[0-9]"))
    sums = np.cumsum(np.append(np.uint64(0), hashes[batch.analysis.form]))
    return _halved(sums[runs.end] - sums[runs.start])


def _halved(hashes: Hashes) -> NDArray[np.uint32]:
    return (hashes >> np.uint64(32)).astype(np.uint32)
