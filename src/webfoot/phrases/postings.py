"""Postings: the phrases of a batch as a row for each way of writing one, with lists of its occurrences.

key        the lemmas, without determiners (`keys.Keys.bucketed`)
spelling   the forms, folded
variant    the forms as written in `form`
pattern    the tags, as digits in base 32, from 1
words      the keys of its content words
inner      how many of its occurrences do not open a sentence, and so show its true case
example_*  its most telling sentence
docs, starts, lengths   where it occurs, in characters
contexts   a hash of the words around each occurrence: equal where text is repeated
before, after   a hash of the next longer phrase that has the same end, or the same start; 0 if there is none
"""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from webfoot.lang.analysis import TAGS, Analysis, Flags, Ints, bounds_of, ranges, tagged
from webfoot.lang.hashing import Hashes, Spellings, mix
from webfoot.phrases.batch import Batch
from webfoot.phrases.groups import as_lists, best, counts_before, counts_within, numbered, totals
from webfoot.phrases.keys import Keys, chained, in_language

SCHEMA = pa.schema(
    {
        "key": pa.uint64(),
        "spelling": pa.uint64(),
        "variant": pa.uint32(),
        "lang": pa.string(),
        "form": pa.string(),
        "lemma": pa.string(),
        "pattern": pa.uint64(),
        "words": pa.list_(pa.uint64()),
        "inner": pa.int32(),
        "example_fitness": pa.int16(),
        "example_doc": pa.int64(),
        "example_start": pa.int32(),
        "example_length": pa.int32(),
        "docs": pa.list_(pa.int64()),
        "starts": pa.list_(pa.int32()),
        "lengths": pa.list_(pa.int32()),
        "contexts": pa.list_(pa.uint32()),
        "before": pa.list_(pa.uint32()),
        "after": pa.list_(pa.uint32()),
    }
)
LINKS = ("ADP", "DET", "CCONJ", "PART")
"""The tags of the words that only join the content words of a phrase."""

_CONTEXT = 3
_IDEAL_SENTENCE = 20
_EXAMPLE_REACH = 40
# Letters and digits, joined by hyphens, apostrophes or "&". Paths, addresses and signs are no words.
_WORD = r"^(?:[\pL\pN\pM\x{ad}]+(?:[-‐‑'’ʼ&][\pL\pN\pM\x{ad}]*)*|[-‐‑]|['’]s?)$"
_LONGEST_WORD = 64


@dataclass(frozen=True, slots=True)
class _Runs:
    """Runs of tokens `start:end`, and all their tokens end to end."""

    start: Ints
    end: Ints

    @property
    def sizes(self) -> Ints:
        return self.end - self.start

    @property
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
    variant = _variants(analysis, found)
    tags = chained(analysis.tag[found.tokens].astype(np.uint64), np.ones_like(found.tokens), found.sizes)
    row = numbered(mix(variant) + tags)
    first = best(row)
    columns = _described(batch, found[first])
    fitness = _fitness(batch, found)
    example = best(row, fitness)
    opens_sentence = found.start == analysis.sentences[batch.sentence[found.start]]
    columns |= {
        "variant": _halved(mix(variant[first], 0)),
        "inner": totals(row, ~opens_sentence),
        "example_fitness": fitness[example],
        **_examples(batch, found[example]),
    }
    order, sizes = np.argsort(row, kind="stable"), np.bincount(row)
    lists = _occurrences(batch, found, np.asarray(columns["key"])[row])
    columns |= {name: as_lists(values[order], sizes) for name, values in lists.items()}
    return pa.table(columns).select(SCHEMA.names).cast(SCHEMA)


def pattern_name(pattern: int) -> str:
    """
    >>> pattern_name(8 + 32 * 1)
    'NOUN ADJ'
    """
    return " ".join(TAGS[(pattern >> shift & 31) - 1] for shift in range(0, pattern.bit_length(), 5))


def _candidates(batch: Batch) -> _Runs:
    """The phrases that are made of words, at least one of which has two letters."""
    analysis = batch.analysis
    forms = pa.array(analysis.forms, pa.string())
    sound = np.asarray(pc.match_substring_regex(forms, _WORD)) & (np.asarray(pc.utf8_length(forms)) <= _LONGEST_WORD)
    lettered = np.asarray(pc.match_substring_regex(forms, r"\pL.*\pL"))[analysis.form] & _content(batch)
    found = _Runs(analysis.phrases.start, analysis.phrases.end)
    return found[np.flatnonzero(found.hold(lettered) & ~found.hold(~(sound[analysis.form] & batch.prose)))]


def _content(batch: Batch) -> Flags:
    analysis = batch.analysis
    return ~tagged(analysis.tag, *LINKS) & (batch.forms.lengths[analysis.form] > 0)


def _spaced(analysis: Analysis, runs: _Runs) -> Flags:
    """For each token of the runs, whether a space lies between it and the one before in its run."""
    tokens = runs.tokens
    spaced: Flags = analysis.start[tokens] != analysis.end[tokens - 1]
    spaced[bounds_of(runs.sizes)[:-1]] = False
    return spaced


def _variants(analysis: Analysis, runs: _Runs) -> Hashes:
    tokens = runs.tokens
    written = mix(Spellings(analysis.forms).whole()[analysis.form[tokens]], _spaced(analysis, runs).astype(int))
    return chained(written, np.ones_like(tokens), runs.sizes)


def telling_lemmas(analysis: Analysis) -> Ints:
    """Each token's lemma, or -1 for a determiner after a preposition: "taux de la TVA" is "taux de TVA"."""
    after_preposition = np.roll(tagged(analysis.tag, "ADP"), 1)
    after_preposition[analysis.sentences[:-1]] = False
    return np.where(tagged(analysis.tag, "DET") & after_preposition, -1, analysis.lemma)


def term_keys(analysis: Analysis, lemmas: Keys, start: Ints, end: Ints) -> Hashes:
    """The keys of the terms that these runs of tokens are variants of."""
    tokens = ranges(start, end - start)
    items = telling_lemmas(analysis)[tokens]
    return lemmas.bucketed(items, end - start, analysis.lang)


def _described(batch: Batch, runs: _Runs) -> dict[str, object]:
    analysis, tokens, sizes = batch.analysis, runs.tokens, runs.sizes
    spaced, content = _spaced(analysis, runs), _content(batch)[tokens]
    firsts = bounds_of(sizes)[:-1]
    # "d'énergie" has the lemmas "de énergie", while "long-term" stays in one piece.
    hyphen = batch.forms.lengths[analysis.form[tokens]] == 0
    apart = ~hyphen & ~np.roll(hyphen, 1)
    apart[firsts] = False
    return {
        "key": term_keys(analysis, batch.lemmas, runs.start, runs.end),
        "spelling": in_language(batch.forms.joined(analysis.form[tokens], sizes), analysis.lang),
        "lang": pa.repeat(analysis.lang, len(sizes)),
        "form": _written(analysis.forms, analysis.form[tokens], spaced, sizes),
        "lemma": _written(analysis.lemmas, analysis.lemma[tokens], apart, sizes),
        "pattern": _patterns(analysis.tag[tokens], ~np.roll(hyphen, -1) & ~hyphen, sizes),
        "words": as_lists(
            in_language(batch.lemmas.hashes[analysis.lemma[tokens[content]]], analysis.lang),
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


def _fitness(batch: Batch, runs: _Runs) -> Ints:
    """A good example has a verb and a middling length, holds little but words, and shows the phrase whole."""
    analysis = batch.analysis
    sentences = _Runs(analysis.sentences[:-1], analysis.sentences[1:])
    clutter = counts_within(tagged(analysis.tag, "PUNCT", "SYM", "NUM", "X"), analysis.sentences)
    complete = sentences.hold(tagged(analysis.tag, "VERB", "AUX")) & ~batch.is_word[sentences.end - 1]
    fitness = 100 * complete - np.minimum(abs(sentences.sizes - _IDEAL_SENTENCE) + 2 * clutter, 1000)
    chosen: Ints = fitness[batch.sentence[runs.start]] - 10 * sum(longer >= 0 for longer in _longer(runs))
    return chosen


def _examples(batch: Batch, runs: _Runs) -> dict[str, Ints]:
    shown = _sentences(batch, runs, _EXAMPLE_REACH)
    start, end = batch.analysis.start[shown.start], batch.analysis.end[shown.end - 1]
    return {"example_doc": batch.doc(runs.start), "example_start": start, "example_length": end - start}


def _longer(runs: _Runs) -> tuple[Ints, Ints]:
    """For runs sorted by start, then end: the next longer one with the same end, and with the same start, or -1."""
    before, after = np.full((2, len(runs.start)), -1)
    by_end = np.argsort(runs.end, kind="stable")
    same = np.flatnonzero(np.diff(runs.end[by_end]) == 0)
    before[by_end[same + 1]] = by_end[same]
    same = np.flatnonzero(np.diff(runs.start) == 0)
    after[same] = same + 1
    return before, after


def _occurrences(batch: Batch, runs: _Runs, keys: Hashes) -> dict[str, Ints]:
    analysis = batch.analysis
    # Numbers are left out of contexts: "Page 3 of 40" is the same text on every page.
    numbers = np.asarray(pc.match_substring_regex(pa.array(analysis.forms, pa.string()), r"\pN"))
    sums = np.cumsum(np.append(np.uint64(0), (mix(batch.forms.hashes[:-1], 0) * ~numbers)[analysis.form]))
    around = _sentences(batch, runs, _CONTEXT)
    marks = np.append(keys.astype(np.uint32) | 1, np.uint32(0))
    before, after = _longer(runs)
    return {
        "docs": batch.doc(runs.start),
        "starts": analysis.start[runs.start],
        "lengths": analysis.end[runs.end - 1] - analysis.start[runs.start],
        "contexts": _halved(sums[around.end] - sums[around.start]),
        "before": marks[before],
        "after": marks[after],
    }


def _halved(hashes: Hashes) -> NDArray[np.uint32]:
    return (hashes >> np.uint64(32)).astype(np.uint32)
