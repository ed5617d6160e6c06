"""The aligned sentences of a corpus in two languages, kept as the stage `alignments`."""

import logging
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from webfoot.errors import WebfootError
from webfoot.lang.analysis import Ints, bounds_of
from webfoot.lang.languages import Languages
from webfoot.lang.lookup import TextFiles
from webfoot.lang.passages import SEPARATOR
from webfoot.tables import read_table, write_table
from webfoot.terminology.counts import Counts
from webfoot.terminology.translation import pairing
from webfoot.terminology.translation.alignment import Bead, Sentences, align
from webfoot.terminology.translation.anchors import anchors

_SIDE = {"doc": pa.int64(), "start": pa.int32(), "end": pa.int32(), "text": pa.string(), "id": pa.string()}
SCHEMA = pa.schema(
    {f"{side}_{name}": kind for side in ("source", "target") for name, kind in _SIDE.items()} | {"score": pa.float64()}
)
MAX_SENTENCES = 100_000
"""Of one page. Aligning takes 13 kB for each."""
_TOO_LONG = (
    "%s is not aligned: it or its translation has more than the limit of %s sentences. Split them into chapters."
)
_KINDS = {"heading": 1, "code": 2}
_LEAST_FIT = 2.0
"""The score for each sentence of the shorter page below which two pages are not taken for translations."""
_LEAST_LEAD, _LUCK = 0.4, 2.0
"""Over chance: for each sentence, and for the square root of their number."""
_MOST_SCORE = 6.0
_NEIGHBOURS = 2

_log = logging.getLogger(__name__)

_Page = Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class SentencePair:
    """A sentence, or two, with the translation."""

    source: str
    target: str
    source_lang: str
    target_lang: str
    source_id: str
    """The URL or id of its page; so too `target_id`."""
    target_id: str
    score: float
    """From 0.5 to 1: how well this pair and its neighbours fit."""


def alignments(counts: Counts, terms: Sequence[Path], languages: Languages, source: str, target: str) -> pa.Table:
    """The sentence pairs in `SCHEMA`, in the order of the source. Only documents that hold a term take part."""
    job = counts.texts, terms, languages, source, target
    table = read_table(counts.build(f"alignments-{source}-{target}", _align_corpus, [job])[0])
    if pages := len(table["source_doc"].unique()):
        _log.info(
            "Aligned %s with %s. Pairs of pages: %s. Of sentences: %s.", source, target, f"{pages:,}", f"{len(table):,}"
        )
    else:
        _log.warning("No page in %s was found to have a translation in %s.", source, target)
    return table


def require_language(counts: Counts, lang: str) -> None:
    if lang not in counts.languages():
        raise WebfootError(
            f"The corpus has no text in {lang}. Translations are found in its own pages, not in a dictionary: "
            "give the pages of both languages."
        )


def sentence_pairs(table: pa.Table, source: str, target: str) -> Iterator[SentencePair]:
    for batch in table.select(["source_text", "target_text", "source_id", "target_id", "score"]).to_batches(4096):
        for one, other, *rest in zip(*batch.to_pydict().values(), strict=True):
            yield SentencePair(one, other, source, target, *rest)


def pairs_at(table: pa.Table, side: str, docs: Ints, offsets: Ints) -> Ints:
    """For each place in the documents of the "source" or "target" `side`, the row that holds it, or -1."""
    _, rank = np.unique(np.concatenate([np.asarray(table[f"{side}_doc"]), docs]), return_inverse=True)
    own, places = rank[: len(table)] << 32, rank[len(table) :] << 32 | offsets
    starts, ends = (own | np.asarray(table[f"{side}_{edge}"]) for edge in ("start", "end"))
    order = np.argsort(starts, kind="stable")
    rows = np.append(order, -1)[np.searchsorted(starts[order], places, "right") - 1]
    return np.where(places < np.append(ends, -1)[rows], rows, -1)


def _align_corpus(
    out: Path, texts: Sequence[Path], terms: Sequence[Path], languages: Languages, source: str, target: str
) -> None:
    files = TextFiles(texts)
    sources, targets = (_editions(files, terms, lang) for lang in (source, target))
    pairs = dict(pairing.linked(sources, targets, (source, target)))
    found = _confirmed(files, pairs, languages, source, target)
    used = {doc for one in found for doc in (one, pairs[one])}
    targets = [one for one in targets if one.share >= 0.5]
    pairs = dict(pairing.alike(*([one for one in side if one.doc not in used] for side in (sources, targets))))
    found |= _confirmed(files, pairs, languages, source, target)
    write_table(out, pa.concat_tables([SCHEMA.empty_table(), *(found[doc] for doc in sorted(found))]).combine_chunks())


def _editions(files: TextFiles, terms: Sequence[Path], lang: str) -> list[pairing.Edition]:
    held = (read_table(path, ["lang", "docs"]).filter(pc.field("lang") == lang)["docs"] for path in terms)
    docs = np.concatenate([np.asarray(pc.unique(pc.list_flatten(column))) for column in held])
    found = []
    for doc, page in files.each(docs, ["id", "url", "text", "langs", "alternates"]):
        sizes = Counter[str]()
        for paragraph, own in zip(page["text"].split(SEPARATOR), page["langs"], strict=False):
            sizes[own] += len(paragraph)
        share = round(sizes[lang] / max(sizes.total(), 1), 2)
        found.append(
            pairing.Edition(
                doc, page["url"] or page["id"], page["alternates"] or (), tuple(anchors(page["text"])), share
            )
        )
    return found


def _confirmed(
    files: TextFiles, pairs: Mapping[int, int], languages: Languages, source: str, target: str
) -> dict[int, pa.Table]:
    """By source document, the sentence pairs of the pages that align well."""
    found, listed = {}, sorted(pairs.items())
    for first in range(0, len(listed), 64):
        sides = [
            files(np.array(docs), ["doc", "id", "url", "text", "kinds", "langs"]).to_pylist()
            for docs in zip(*listed[first : first + 64], strict=True)
        ]
        typical = median(len(other["text"]) / len(one["text"]) for one, other in zip(*sides, strict=True))
        cut = (_cut(side, languages, lang) for side, lang in zip(sides, (source, target), strict=True))
        for one, other in zip(*cut, strict=True):
            if max(len(one.starts), len(other.starts)) > MAX_SENTENCES:
                _log.warning(_TOO_LONG, one.page["id"], f"{MAX_SENTENCES:,}")
                continue
            # One page may hold more than the other. Then the ratio of their lengths misleads, and a usual one serves.
            ratios = dict.fromkeys(round(ratio, 1) or 0.1 for ratio in (len(other.text) / len(one.text), typical, 1))
            tried = (_parallel(one.sentences, other.sentences, ratio) for ratio in ratios)
            if beads := next(filter(None, tried), None):
                found[one.page["doc"]] = pa.Table.from_pylist(list(_rows(one, other, beads)), SCHEMA)
    return found


def _parallel(source: Sentences, target: Sentences, ratio: float) -> list[Bead]:
    """The alignment, or none if it is not far better than that with the target read backward, which is chance."""
    beads, size = align(source, target, ratio), min(len(source.lengths), len(target.lengths))
    if (score := _total(beads)) < _LEAST_FIT * size:
        return []
    chance = _total(align(source, target.backward(), ratio))
    return beads if score - chance >= _LEAST_LEAD * size + _LUCK * size**0.5 else []


def _total(beads: Sequence[Bead]) -> float:
    """No bead counts for much: two unrelated pages may share a footer, word for word."""
    return sum(min(bead.score, _MOST_SCORE) for bead in beads)


@dataclass(frozen=True, slots=True)
class _CutPage:
    page: _Page
    starts: Ints
    ends: Ints
    is_prose: Sequence[bool]
    """Whether each sentence is in the language of its side. An untranslated one holds the alignment, but is no pair."""
    sentences: Sentences

    @property
    def text(self) -> str:
        return str(self.page["text"])

    def side(self, name: str, rows: range) -> dict[str, Any]:
        start, end = int(self.starts[rows[0]]), int(self.ends[rows[-1]])
        values = (
            self.page["doc"],
            start,
            end,
            " ".join(self.text[start:end].split()),
            self.page["url"] or self.page["id"],
        )
        return {f"{name}_{key}": value for key, value in zip(_SIDE, values, strict=True)}


def _cut(pages: Sequence[_Page], languages: Languages, lang: str) -> Iterator[_CutPage]:
    """Whole pages are cut, whatever their paragraphs' languages, so the stored tokens of one language do not serve."""
    analysis = languages.analyser(lang).analyse([page["text"] for page in pages])
    firsts = np.searchsorted(analysis.sentences, analysis.documents)
    for page, first, last in zip(pages, firsts, firsts[1:], strict=False):
        bounds, text = analysis.sentences[first : last + 1], page["text"]
        starts, ends = analysis.start[bounds[:-1]], analysis.end[bounds[1:] - 1]
        sizes = np.array([len(paragraph) + len(SEPARATOR) for paragraph in text.split(SEPARATOR)])
        paragraphs = np.minimum(np.searchsorted(bounds_of(sizes), starts, "right"), len(page["kinds"])) - 1
        kinds = np.array([_KINDS.get(kind, 0) for kind in page["kinds"]])[paragraphs]
        is_prose = (np.array(page["langs"])[paragraphs] == lang) & (kinds != _KINDS["code"])
        found = [anchors(text[start:end]) for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]
        sentences = Sentences((ends - starts).astype(float), np.diff(paragraphs, prepend=-1) > 0, kinds, found)
        yield _CutPage(page, starts, ends, is_prose.tolist(), sentences)


def _rows(source: _CutPage, target: _CutPage, beads: Sequence[Bead]) -> Iterator[dict[str, Any]]:
    """A bead is as sure as it and its neighbours are together: a good one amid poor ones is an accident."""
    scores = np.array([bead.score for bead in beads])
    for number, bead in enumerate(beads):
        around = scores[max(0, number - _NEIGHBOURS) : number + _NEIGHBOURS + 1].mean()
        sureness = 1 / (1 + np.exp(_LEAST_FIT - (bead.score + 2 * around) / 3))
        if (
            sureness >= 0.5
            and all(source.is_prose[n] for n in bead.source)
            and all(target.is_prose[n] for n in bead.target)
        ):
            row = source.side("source", bead.source) | target.side("target", bead.target)
            if _is_translated(row["source_text"], row["target_text"]):
                yield row | {"score": round(float(sureness), 2)}


def _is_translated(one: str, other: str) -> bool:
    """A sentence that was copied as it stands proves nothing, even in a paragraph of the right language."""
    words = [set(filter(str.isalpha, text.lower().split())) for text in (one, other)]
    return one != other and len(words[0] & words[1]) <= 0.8 * min(map(len, words))
