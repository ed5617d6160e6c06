"""What the index holds of each document: a row of terms, worked out for a batch of one language at a time.

stems           the stem of each word; a line for the title and for each paragraph, so that no phrase spans two
forms           each word whole
lead            the first stems, which tend to say what the document is about
pairs           "head<modifier", for each relation in or between noun phrases
phrase_lengths  a byte for each word, whose bit n says that a noun phrase of n + 1 words begins there
stem_hashes     a byte for each word, a hash of its stem, by which a snippet finds its matches without stemming all
"""

import zlib
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from webfoot.lang.analysis import Analysis, Ints, tagged
from webfoot.search.words import Words, forms, stems

LEAD = 30
"""Words."""
LONGEST_PHRASE = 8
FIELDS = ("stems", "forms", "lead", "pairs")
BYTES = ("phrase_lengths", "stem_hashes")
SCHEMA = pa.schema(dict.fromkeys(FIELDS, pa.string()) | dict.fromkeys(BYTES, pa.binary()))


def pair(head: str, modifier: str) -> str:
    return f"{head}<{modifier}"


def stem_hash(stem: str) -> int:
    return zlib.crc32(stem.encode()) & 255


def relations(words: Words, analysis: Analysis | None) -> tuple[Ints, Ints]:
    """Pairs of words, as (heads, modifiers), in the order of the texts.

    Without an analysis, a word is paired with the next. Characters of a script without spaces always are.
    """
    neighbours = words.start[1:] - words.end[:-1] <= (0 if analysis else 1)
    neighbours[words.breaks[words.breaks > 0] - 1] = False
    heads = np.flatnonzero(neighbours)
    modifiers = heads + 1
    if analysis:
        first, stop = words.covering(analysis)
        head, modifier = _related_tokens(analysis)
        worded = (stop > first)[head] & (stop > first)[modifier]
        heads = np.concatenate([heads, stop[head[worded]] - 1])
        modifiers = np.concatenate([modifiers, stop[modifier[worded]] - 1])
    order = np.argsort(modifiers, kind="stable")
    return heads[order], modifiers[order]


def _related_tokens(analysis: Analysis) -> tuple[Ints, Ints]:
    """The relations within noun phrases, and between two that a preposition links: "pollution in the air".

    A grammar's phrases are made for terminology, so they end where a paraphrase of a term would go on.
    """
    phrases, size = analysis.phrases, len(analysis.tag)
    nominal = np.flatnonzero(tagged(analysis.tag[phrases.head], "NOUN", "PROPN"))
    start, end, head = phrases.start[nominal], phrases.end[nominal], phrases.head[nominal]
    ending, starting = np.full((2, size + 2), -1)
    np.maximum.at(ending, end, head)
    np.maximum.at(starting, start, head)
    ending[analysis.sentences] = starting[analysis.sentences] = -1
    links = np.flatnonzero(tagged(analysis.tag, "ADP") & (ending[:size] >= 0))
    article = np.append(tagged(analysis.tag, "DET"), False)
    article[analysis.sentences] = False
    linked = starting[links + 1 + article[links + 1]]
    heads, modifiers = analysis.modifiers()
    governor = np.full(size, -1)
    governor[modifiers] = heads
    new = (linked >= 0) & (governor[linked] != ending[links])
    return np.concatenate([heads, ending[links[new]]]), np.concatenate([modifiers, linked[new]])


def entries(
    lang: str, titles: Sequence[str], texts: Sequence[str], analyses: tuple[Analysis, Analysis] | None
) -> Iterator[dict[str, str | bytes]]:
    """A row in `SCHEMA` for each document. `analyses` are those of the titles and of the texts."""
    of_titles, of_texts = analyses or (None, None)
    for title, text in zip(_parts(lang, titles, of_titles), _parts(lang, texts, of_texts), strict=True):
        lines = f"{title.stems}\n{text.stems}"
        yield {
            "stems": lines,
            "forms": f"{title.forms} {text.forms}",
            "lead": " ".join(lines.split(maxsplit=LEAD)[:LEAD]),
            "pairs": f"{title.pairs} {text.pairs}",
            "phrase_lengths": title.phrase_lengths + text.phrase_lengths,
            "stem_hashes": title.stem_hashes + text.stem_hashes,
        }


class _TextTerms(NamedTuple):
    stems: str
    forms: str
    pairs: str
    phrase_lengths: bytes
    stem_hashes: bytes


def _parts(lang: str, texts: Sequence[str], analysis: Analysis | None) -> list[_TextTerms]:
    words = Words(*texts)
    encoded = pa.array(words.strings, pa.string()).dictionary_encode()
    distinct, word = encoded.dictionary.to_pylist(), encoded.indices.to_numpy()
    stemmed = stems(lang).of(distinct)
    stem = np.array(stemmed, object)[word]
    stem_hashes = np.array(list(map(stem_hash, stemmed)), np.uint8)[word].tobytes()
    whole = np.array(forms(lang).of(distinct), object)[word].tolist()
    heads, modifiers = relations(words, analysis)
    pairs = list(map(pair, stem[heads], stem[modifiers]))
    stem[words.breaks] = "\n" + stem[words.breaks]
    lines, phrase_lengths = stem.tolist(), _phrase_lengths(words, analysis)
    bounds = np.stack([words.bounds, np.searchsorted(modifiers, words.bounds)], axis=1).tolist()
    return [
        _TextTerms(
            " ".join(lines[first:stop]),
            " ".join(whole[first:stop]),
            " ".join(pairs[low:high]),
            phrase_lengths[first:stop],
            stem_hashes[first:stop],
        )
        for (first, low), (stop, high) in pairwise(bounds)
    ]


def _phrase_lengths(words: Words, analysis: Analysis | None) -> bytes:
    """Without an analysis, any word may be a noun, and nothing is known of longer phrases."""
    if analysis is None:
        return b"\1" * len(words)
    first, stop = words.covering(analysis)
    first, stop = first[analysis.phrases.start], stop[analysis.phrases.end - 1]
    phrase_lengths = np.zeros(len(words), np.uint8)
    for extra in range(LONGEST_PHRASE):
        phrase_lengths[first[stop - first == extra + 1]] |= 1 << extra
    return phrase_lengths.tobytes()
