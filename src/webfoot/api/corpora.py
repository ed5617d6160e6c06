"""Any input as a `Corpus` of tagged documents. A project answers from its own tokens; other pages are tagged anew."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TypeVar

import numpy as np
import pyarrow as pa

from webfoot.api.documents import read_batch
from webfoot.api.inputs import Inputs, Part, lone_project, parts
from webfoot.arguments import File
from webfoot.corpus.document import Document
from webfoot.corpus.maintext import TextSettings
from webfoot.lang.analysis import Ints
from webfoot.lang.batch import DOCUMENTS, Batch, Lookup
from webfoot.lang.batching import BATCH, batches
from webfoot.lang.corpus import Corpus
from webfoot.lang.identify import language_code
from webfoot.lang.languages import Languages, report_untagged
from webfoot.lang.lookup import picked
from webfoot.parallel import map_in_order
from webfoot.project.folder import Folder
from webfoot.selection import Selection
from webfoot.sources import Resource
from webfoot.sources.resource import well_formed

T = TypeVar("T")
U = TypeVar("U")
OnShard = Callable[[Iterator[Batch]], Iterable[T]]

_NUMBER = "webfoot:doc"
_SHARD_BYTES = 4 << 20
"""More than the analyser needs: counting does its work once for each distinct word and phrase of a batch."""
_DOCS_PER_PART = 1 << 44
"""Each part of a mixed input numbers its documents from a multiple of this, so that no two share a `doc`."""


def corpus_of(
    inputs: Inputs,
    selection: Selection,
    lang: str | None = None,
    model: File | None = None,
    grammar: File | None = None,
    workers: int = 1,
) -> Corpus:
    """`lang` declares the language of pages, and selects the documents of a project."""
    lang = lang and language_code(lang)
    if not (model or grammar) and (project := lone_project(inputs, workers)):
        return _stored(project, selection.in_language(lang))
    languages = Languages.of(lang, Path(model) if model else None, Path(grammar) if grammar else None)
    return _Streamed(parts(inputs, workers), selection, lang, languages, workers)


def _stored(project: Folder, selection: Selection) -> Corpus:
    from webfoot.project.stages import tokens
    from webfoot.project.stored import StoredCorpus

    project.require()
    if tokens.has_run(project):  # Otherwise tagging is still to come, and will say so.
        report_untagged(tokens.untagged(project, selection))
    return StoredCorpus(project, selection)


@dataclass
class _Streamed(Corpus):
    """Pages, and perhaps projects among them, that can be read once."""

    parts: Iterable[Part]
    selection: Selection
    lang: str | None
    languages: Languages
    workers: int
    batch_size: int = _SHARD_BYTES
    """A whole shard, since terms pool their evidence by batch."""

    def each(self, function: Callable[[Batch], Iterable[U]], join: Callable[[list[U]], T]) -> Iterator[T]:
        """Nothing is pooled here, so small batches give the same in less memory."""
        return Corpus.each(replace(self, batch_size=BATCH), function, join)

    def map_shards(self, function: OnShard[T]) -> Iterator[T]:
        untagged: Counter[str] = Counter()
        for number, part in enumerate(self.parts):
            shifted: OnShard[T] = partial(_shifted, function, number * _DOCS_PER_PART)
            if not isinstance(part, Folder):
                yield from self._tag(part, self.selection, shifted, untagged)
            elif self.languages == Languages():
                yield from _stored(part, self.selection.in_language(self.lang)).map_shards(shifted)
            else:  # The user's own model or grammar overrules the project's tokens.
                from webfoot.project.stages.documents import kept

                selection = self.selection.in_language(self.lang)
                yield from self._tag(kept(part, selection, whole=True), selection, shifted, untagged)
        report_untagged(untagged)

    def _tag(
        self, items: Iterable[Resource | Document], selection: Selection, function: OnShard[T], untagged: Counter[str]
    ) -> Iterator[T]:
        work = partial(_tag_shard, function, self.lang, self.languages, selection, self.batch_size)
        shards = batches(enumerate(items), lambda numbered: _size(numbered[1]), _SHARD_BYTES)
        for results, left_out in map_in_order(work, shards, self.workers):
            untagged.update(left_out)
            yield from results


def _size(item: Resource | Document) -> int:
    return len(item.content if isinstance(item, Resource) else item.text) + 200


def _tag_shard(
    function: OnShard[T],
    lang: str | None,
    languages: Languages,
    selection: Selection,
    batch_size: int,
    shard: list[tuple[int, Resource | Document]],
) -> list[tuple[list[T], list[str]]]:
    """The results of the shard, and the language of each document that no model could tag."""
    numbered = [(doc, one) for doc, one in shard if isinstance(one, Document)]
    pages = [replace(one, metadata={**one.metadata, _NUMBER: doc}) for doc, one in shard if isinstance(one, Resource)]
    numbered += [(one.metadata[_NUMBER], one) for one in read_batch(pages, TextSettings(), lang, selection, whole=True)]
    docs, documents = np.array([doc for doc, _ in numbered], np.int64), [one for _, one in numbered]
    columns = {name: [getattr(one, name) for one in documents] for name in DOCUMENTS.names[1:]}
    facts = ({key: value for key, value in one.metadata.items() if key != _NUMBER} for one in documents)
    columns["metadata"] = [well_formed(json.dumps(one, ensure_ascii=False, default=str)) for one in facts]
    lookup = partial(picked, pa.table({"doc": docs} | columns, schema=DOCUMENTS))
    langs = [one.langs for one in documents if not one.tags]
    analysed = languages.analyse(
        columns["text"],
        [one.langs or [one.lang] for one in documents],
        selection.langs or None,
        batch_size,
        [one.tags for one in documents],
    )
    results = list(function(Batch(docs[rows], analysis, lookup, languages) for rows, analysis in analysed))
    return [(results, languages.untagged(langs, selection.langs))]


def _shifted(function: OnShard[T], offset: int, shard: Iterator[Batch]) -> Iterable[T]:
    if offset:
        shard = (replace(one, docs=one.docs + offset, lookup=partial(_look_up, one.lookup, offset)) for one in shard)
    return function(shard)


def _look_up(lookup: Lookup, offset: int, docs: Ints, columns: Sequence[str]) -> pa.Table:
    table = lookup(docs - offset, columns)
    return table.set_column(list(columns).index("doc"), "doc", pa.array(docs)) if "doc" in columns else table
