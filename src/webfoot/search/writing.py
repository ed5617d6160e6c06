"""The second step of indexing: merging the entries of all shards into one file, in memory bounded by the vocabulary.

`index.py` describes the arrays. To be sorted, a posting is packed into 64 bits: its stem, its document, its impact.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from webfoot.formats.arrays import ArrayWriter
from webfoot.lang.analysis import Flags, Ints, bounds_of, owners, ranges
from webfoot.lang.groups import Floats, counts_before, counts_within
from webfoot.search.entries import token_type
from webfoot.search.index import KEY, KEYWORDS, RARE, SCALE, idf
from webfoot.search.scoring import SCORING, Scoring

Entries = Callable[[list[str]], Iterator[pa.RecordBatch]]
"""Gives some columns of every row of `entries.SCHEMA`, a row at a time and in order."""

_DOC_BITS, _IMPACT_BITS = 28, 8
_MOST_REPEATS = 6
"""Uses of a word in one document that count towards its burstiness, so that no one long page decides it."""


@dataclass(frozen=True, slots=True)
class _Vocabulary:
    forms: NDArray[np.bytes_]
    stems: NDArray[np.bytes_]
    form_stem: Ints
    is_content: Flags
    part_bounds: Ints
    part_stems: Ints
    numbers: list[Ints]
    """For each entry, the form that each of its own numbers stands for."""


def write_index(out: Path, entries: Entries, documents: pa.Table, scoring: Scoring = SCORING) -> None:
    """`documents` has a row for each document of the entries, with its `id` and whatever else a hit should give."""
    vocabulary = _vocabulary(entries)

    def batches() -> Iterator[tuple[Ints, Ints]]:
        for row, numbers in zip(entries(["tokens", "sizes"]), vocabulary.numbers, strict=True):
            tokens = np.frombuffer(row["tokens"][0].as_buffer(), token_type(len(numbers) - 1))
            yield numbers.take(tokens), bounds_of(np.asarray(row["sizes"].flatten()))

    with ArrayWriter(out) as file:
        length = _write_tokens(file, batches(), vocabulary)
        damping = scoring.k1 * (1 - scoring.b + scoring.b * length * len(length) / max(1, length.sum()))
        file.append("damping", damping, np.float32)
        _write_postings(file, batches(), vocabulary, damping, scoring)
        types = {"forms": KEY, "stems": KEY, "is_content": "?"}
        for name in ("forms", "stems", "form_stem", "is_content", "part_bounds", "part_stems"):
            file.append(name, getattr(vocabulary, name), types.get(name, "<u4"))
        file.append("id_ranks", pc.rank(documents["id"].combine_chunks(), tiebreaker="first"), np.uint32)
        file.add_table("documents", documents)
        langs = sum((Counter(dict(row["langs"][0].as_py())) for row in entries(["langs"])), Counter[str]())
        file.add_table("languages", pa.table({"lang": sorted(langs), "documents": [langs[k] for k in sorted(langs)]}))


def _vocabulary(entries: Entries) -> _Vocabulary:
    """Form 0 and stem 0 are empty, and stand for a `BREAK`."""
    listed = [row["form"].flatten() for row in entries(["form"])]
    forms, numbers = _sorted_keys([pa.array([b""]), *listed])
    stem, (is_content, new) = np.zeros(len(forms), KEY), np.ones((2, len(forms)), bool)
    parts: dict[int, list[bytes]] = {}
    for row, number in zip(entries(["stem", "parts", "is_content"]), numbers[1:], strict=True):
        rows = np.flatnonzero(new[number])
        new[number] = False
        stem[number[rows]] = row["stem"].flatten().take(rows).to_pylist()
        is_content[number] = np.asarray(row["is_content"].flatten())
        own = row["parts"].flatten()
        compounds = np.flatnonzero(np.asarray(own.value_lengths()))
        for form, stems in zip(number[compounds].tolist(), own.take(compounds).to_pylist(), strict=True):
            parts[form] = max(parts.get(form, stems), stems)  # Spellings that differ in accents may split differently.
    part_sizes = np.zeros(len(forms), np.int64)
    part_sizes[list(parts)] = list(map(len, parts.values()))
    part_keys = pa.array([part for form in sorted(parts) for part in parts[form]], pa.binary())
    stems, (form_stem, part_stems) = _sorted_keys([pa.array(stem.tolist(), pa.binary()), part_keys])
    with_break = [np.append(np.uint32(0), number) for number in numbers[1:]]
    return _Vocabulary(forms, stems, form_stem, is_content, bounds_of(part_sizes), part_stems, with_break)


def _sorted_keys(lists: list[pa.Array]) -> tuple[NDArray[np.bytes_], list[Ints]]:
    """The distinct keys in order, and for each list the places of its keys among them."""
    encoded = pa.concat_arrays([keys.cast(pa.large_binary()) for keys in lists]).dictionary_encode()
    order = np.asarray(pc.sort_indices(encoded.dictionary))
    place = np.zeros(len(order), np.uint32)
    place[order] = np.arange(len(order))
    places = np.split(place[np.asarray(encoded.indices)], np.cumsum(list(map(len, lists)))[:-1])
    return np.array(encoded.dictionary.take(order).to_pylist(), KEY), list(places)


def _write_tokens(file: ArrayWriter, batches: Iterator[tuple[Ints, Ints]], vocabulary: _Vocabulary) -> Ints:
    """Returns each document's number of content words. The common forms are those that most entries have."""
    nothing = np.zeros(0, np.int64)
    spread = np.bincount(np.concatenate([nothing, *vocabulary.numbers]), minlength=len(vocabulary.forms))
    common = np.argsort(-spread, kind="stable")[:RARE]
    code = np.full(len(spread), RARE, np.uint16)
    code[common] = np.arange(len(common))
    file.append("common_forms", common, np.int64)
    file.append("tokens", [], np.uint16)
    file.append("rare_forms", [], np.uint32)
    counts: list[tuple[Ints, ...]] = [(nothing, nothing, nothing)]
    for tokens, bounds in batches:
        rare = np.flatnonzero((codes := code.take(tokens)) == RARE)
        file.append("tokens", codes, np.uint16)
        file.append("rare_forms", tokens[rare], np.uint32)
        content = counts_within(vocabulary.is_content.take(tokens), bounds)
        counts.append((np.diff(bounds), np.diff(rare.searchsorted(bounds)), content))
    sizes, rare_sizes, lengths = np.concatenate(counts, axis=1)
    file.append("token_bounds", bounds_of(sizes), np.int64)
    file.append("rare_bounds", bounds_of(rare_sizes), np.int64)
    content_words: Ints = lengths
    return content_words


def _write_postings(
    file: ArrayWriter, batches: Iterator[tuple[Ints, Ints]], vocabulary: _Vocabulary, damping: Floats, scoring: Scoring
) -> None:
    postings, firsts = file.sorter(), [0]
    holders, uses = np.zeros((2, len(vocabulary.stems)), np.int64)
    for tokens, bounds in batches:
        stem, doc, count, leading = _counted(tokens, bounds, vocabulary, scoring.lead_words)
        doc += firsts[-1]
        firsts.append(firsts[-1] + len(bounds) - 1)
        frequency = count + scoring.lead * leading
        impact = np.ceil(SCALE * frequency / (frequency + damping[doc])).astype(np.int64)
        postings.add(((stem << _DOC_BITS | doc) << _IMPACT_BITS | impact).view(np.uint64))
        np.add.at(holders, stem, 1)
        np.add.at(uses, stem, np.minimum(count, _MOST_REPEATS))
    file.append("posting_bounds", bounds_of(holders), np.int64)
    file.append("burstiness", (uses + 1) / (holders + 1), np.float32)
    for block in postings.merged():
        _, doc, impact = _unpacked(block)
        file.append("posting_docs", doc, np.uint32)
        file.append("posting_impacts", impact, np.uint8)
    # A stem that one document holds alone makes it like no other.
    rarity = idf(holders, firsts[-1]) * (holders > 1)
    rarity[vocabulary.form_stem[~vocabulary.is_content]] = 0
    file.append("keywords", [], np.uint32)
    file.append("keyword_weights", [], np.uint8)
    for run, first, stop in zip(postings.runs(), firsts, firsts[1:], strict=False):
        stem, doc, impact = _unpacked(run)
        keywords, weights = _keywords(stem, doc - first, impact * rarity[stem], stop - first)
        file.append("keywords", keywords, np.uint32)
        file.append("keyword_weights", weights, np.uint8)


def _counted(tokens: Ints, bounds: Ints, vocabulary: _Vocabulary, lead_words: int) -> tuple[Ints, Ints, Ints, Ints]:
    """Each pair of a stem and a document, in order, with its number of uses in all and in the document's lead."""
    doc, position = owners(bounds), counts_before(vocabulary.is_content.take(tokens))
    place = doc << 1 | (position[:-1] - position[bounds][doc] < lead_words)
    stem = vocabulary.form_stem.take(tokens)
    if len(vocabulary.part_stems):
        first = vocabulary.part_bounds.take(tokens)
        sizes = vocabulary.part_bounds.take(tokens + 1) - first
        stem = np.concatenate([stem, vocabulary.part_stems[ranges(first, sizes)]])
        place = np.concatenate([place, np.repeat(place, sizes)])
    packed = np.sort(stem.astype(np.int64) << _DOC_BITS + 1 | place)[np.count_nonzero(stem == 0) :]
    pairs = packed >> 1
    cuts = np.append(np.flatnonzero(np.diff(pairs, prepend=-1)), len(pairs))
    pairs = pairs[cuts[:-1]]
    return pairs >> _DOC_BITS, pairs & (1 << _DOC_BITS) - 1, np.diff(cuts), np.diff(bounds_of(packed & 1)[cuts])


def _unpacked(postings: NDArray[Any]) -> tuple[Ints, Ints, Ints]:
    packed = postings.view(np.int64)
    return packed >> _DOC_BITS + _IMPACT_BITS, packed >> _IMPACT_BITS & (1 << _DOC_BITS) - 1, packed & SCALE


def _keywords(stem: Ints, doc: Ints, weight: Floats, documents: int) -> tuple[Ints, Floats]:
    """The heaviest stems of each document, and their weights as a vector of length `SCALE`. Zeros fill short rows."""
    kept = np.flatnonzero(weight)
    packed = np.sort(doc[kept] << 41 | 8191 - weight[kept].astype(np.int64) << 28 | stem[kept])
    bounds = packed.searchsorted(np.arange(documents + 1) << 41)
    places = bounds[:-1, None] + np.arange(KEYWORDS)
    filled = places < bounds[1:, None]
    chosen = np.append(packed, 0).take(places, mode="clip")
    weights = (8192 - (chosen >> 28 & 8191)) * filled
    lengths = np.maximum(np.linalg.norm(weights, axis=1, keepdims=True), 1)
    return (chosen & (1 << 28) - 1) * filled, np.rint(SCALE * weights / lengths)
