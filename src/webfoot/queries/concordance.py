"""Finding any sequence of words in a batch, and showing it in its context."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from typing import Any

import numpy as np

from webfoot.arguments import check_counts
from webfoot.errors import UsageError
from webfoot.lang.analysis import Analysis, Flags, Ints, bounds_of, ranges, tagged
from webfoot.lang.batch import Batch
from webfoot.lang.corpus import Corpus
from webfoot.lang.groups import counts_before
from webfoot.lang.hashing import Spellings
from webfoot.lang.keys import WordKeys, folded, telling_lemmas

LONGEST_PHRASE = 500

_CLOSED = ("ADP", "AUX", "CCONJ", "DET", "PART", "PRON", "SCONJ", "PUNCT")
_SPACES = re.compile(r"\s+")


@dataclass(frozen=True, slots=True)
class Line:
    """An occurrence in its context, from `concordance`."""

    left: str
    match: str
    """The characters `start:end` of the document's text, with their white space tidied."""
    right: str
    id: str
    """Of the document, like `url` and `doc`."""
    url: str | None
    doc: int
    start: int
    end: int

    @classmethod
    def of(cls, doc: int, document: Mapping[str, Any], start: int, end: int, width: int) -> "Line":
        text = document["text"]
        pieces = (text[max(0, start - width) : start], text[start:end], text[end : end + width])
        left, match, right = (_SPACES.sub(" ", piece) for piece in pieces)
        return cls(left, match, right, document["id"], document["url"], doc, start, end)

    def aligned(self, width: int) -> str:
        """The line for a terminal, with its match in a fixed column."""
        return f"{self.left:>{width}}[{self.match}]{self.right:<{width}}  {self.url or self.id}"


@dataclass(frozen=True, slots=True)
class Query:
    """Words to find within a sentence, whatever their case and hyphens, and in any inflection unless `exact`."""

    phrase: str
    exact: bool = False

    def __post_init__(self) -> None:
        if not any(map(str.isalnum, self.phrase)):
            raise UsageError(f'The phrase "{self.phrase[:40]}" holds no word. Give one or more, such as "wind farm".')
        if len(self.phrase) > LONGEST_PHRASE:
            raise UsageError(f"The phrase is longer than the limit of {LONGEST_PHRASE} characters.")

    def find(self, batch: Batch) -> tuple[Ints, Ints]:
        """The runs of tokens `start:end` that match, in order."""
        analysis = batch.analysis
        asked = batch.languages.analyser(analysis.lang).analyse([" ".join(self.phrase.split())])
        forms = folded([asked.forms[form] for form in asked.form.tolist()])
        found = [_runs(batch, batch.forms, analysis.form, forms, asked)]
        if not self.exact:
            # A determiner at either end of the phrase is one that the user wants to see.
            whole = tagged(asked.tag[[0, -1]], "DET").any()
            items, own = (side.lemma if whole else telling_lemmas(side) for side in (analysis, asked))
            lemmas = folded([asked.lemmas[lemma] if lemma >= 0 else "" for lemma in own.tolist()])
            # Out of context the tagger may misread the phrase, which is often typed as its lemmas anyway.
            found += [_runs(batch, batch.lemmas, items, words, asked) for words in (lemmas, forms)]
        start, end = np.concatenate(found, axis=1)
        start, first = np.unique(start, return_index=True)
        return start, end[first]

    def lines(self, width: int, limit: int | None, batch: Batch) -> list[Line]:
        start, end = (tokens[:limit] for tokens in self.find(batch))
        docs = batch.doc(start)
        holders = np.unique(docs)
        documents = dict(zip(holders.tolist(), batch.lookup(holders, ["id", "url", "text"]).to_pylist(), strict=True))
        places: Iterator[tuple[int, int, int]] = zip(
            docs.tolist(), batch.analysis.start[start].tolist(), batch.analysis.end[end - 1].tolist(), strict=True
        )
        return [Line.of(doc, documents[doc], first, last, width) for doc, first, last in places]


def list_lines(corpus: Corpus, query: Query, top: int | None, width: int) -> Iterator[Line]:
    check_counts(top=top, width=width)
    return islice(chain.from_iterable(corpus.map(partial(query.lines, width, top))), top)


def window(batch: Batch, start: Ints, end: Ints, size: int) -> Flags:
    """The tokens within `size` words of any run, in its sentence, outside the runs."""
    bounds, sentence = batch.analysis.sentences, batch.sentence[start]
    words = counts_before(batch.is_word)
    first = np.maximum(np.searchsorted(words, words[start] - size), bounds[sentence])
    last = np.minimum(np.searchsorted(words, words[end] + size), bounds[sentence + 1])

    def covered(starts: Ints, ends: Ints) -> Flags:
        return np.cumsum(np.bincount(starts, minlength=len(words)) - np.bincount(ends, minlength=len(words)))[:-1] > 0

    return covered(first, last) & ~covered(start, end)


def _runs(batch: Batch, keys: WordKeys, items: Ints, words: list[str], asked: Analysis) -> Ints:
    """The starts and ends of the runs of `items` that spell `words`."""
    wanted = "".join(words)
    openings = Spellings([wanted[:size] for size in range(1, len(wanted) + 1)]).whole()
    start = np.flatnonzero(np.isin(keys.hashes, openings)[items])
    if not len(start):
        return np.zeros((2, 0), np.int64)
    lengths = keys.lengths[items]
    offsets = bounds_of(lengths)
    end = np.searchsorted(offsets, offsets[start] + len(wanted))
    within = end <= batch.analysis.sentences[batch.sentence[start] + 1]
    start, end = start[within], end[within]
    same = keys.joined(items[ranges(start, end - start)], end - start) == openings[-1]
    # "windfarm" is "wind farm", but "demain" is not "de main": only content words may be cut in another way.
    filled, closed = counts_before(lengths > 0), counts_before(tagged(batch.analysis.tag, *_CLOSED) & (lengths > 0))
    compound = not any(word and flag for word, flag in zip(words, tagged(asked.tag, *_CLOSED), strict=True))
    same &= (filled[end] - filled[start] == sum(map(bool, words))) | (compound & (closed[end] == closed[start]))
    return np.stack([start[same], end[same]])
