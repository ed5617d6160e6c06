"""The stages that count: `postings` and `words` map the shards, and `vocabulary` sums the words."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from webfoot.database import connect, copy_to, parquet
from webfoot.errors import WebfootError
from webfoot.files import scratch
from webfoot.lang import frequencies as words
from webfoot.lang.batch import DOCUMENTS, Batch
from webfoot.lang.corpus import Corpus
from webfoot.tables import read_table
from webfoot.terminology import postings
from webfoot.terminology.partitions import SUFFIX, write_postings

Builder = Callable[[str, Callable[..., None], Iterable[Sequence[Any]]], list[Path]]

_REVISION = 13
"""Of these stages, and of those that `Counts.build` runs."""
_SPOOL_BYTES = 64 << 20
_TEXT_ROWS = 64


@dataclass(frozen=True, slots=True)
class Counts:
    """The counted files of a corpus. `build` runs a stage on them: kept in a project, or in a temporary folder."""

    postings: list[Path]
    words: list[Path]
    texts: list[Path]
    build: Builder

    def vocabulary(self) -> Path:
        """The sorted keys `word`, with `frequency` and `general`, in sum over the forms of each."""
        return self.build("vocabulary", _sum_words, [(self.words,)])[0]

    def languages(self) -> Counter[str]:
        """The number of words in each language."""
        sizes = Counter[str]()
        for path in self.words:
            sums = read_table(path, ["lang", "frequency"]).group_by("lang").aggregate([("frequency", "sum")])
            sizes.update(dict(zip(sums["lang"].to_pylist(), sums["frequency_sum"].to_pylist(), strict=True)))
        return sizes

    def size(self, role: str) -> int:
        """The number of words of running text. A corpus without any cannot play its `role` in a comparison."""
        if size := int(np.sum(read_table(self.vocabulary(), ["frequency"])["frequency"])):
            return size
        raise WebfootError(f"The {role} has no running text, so there is nothing to compare.")


@contextmanager
def counted(corpus: Corpus) -> Iterator[Counts]:
    """Count a corpus. A whole project keeps the files, so that only its new shards are counted again."""
    if store := corpus.store:
        yield Counts(
            store.map("postings", _post_shard, _REVISION, SUFFIX),
            words.word_files(store),
            store.texts(),
            partial(store.build, revision=_REVISION),
        )
    else:
        with scratch() as folder:
            yield _spooled(corpus, folder)


def _post_shard(out: Path, batches: Iterator[Batch]) -> None:
    write_postings(out, map(postings.postings, batches), "zstd")


def _count_batch(batch: Batch) -> tuple[pa.Table, pa.Table, pa.Table]:
    return postings.postings(batch), words.count_words(batch), batch.lookup(batch.docs, DOCUMENTS.names)


def _spooled(corpus: Corpus, folder: Path) -> Counts:
    counts = Counts([], [], [], partial(_build_unkept, folder))
    held: list[tuple[pa.Table, ...]] = []
    size = 0

    def flush() -> None:
        writers: list[Callable[[Path, list[pa.Table]], None]] = [write_postings, words.write_words, _write_texts]
        for index, paths in enumerate((counts.postings, counts.words, counts.texts)):
            paths.append(folder / f"{len(paths)}-{index}")
            writers[index](paths[-1], [tables[index] for tables in held])
        held.clear()

    for tables in corpus.map(_count_batch):
        held.append(tables)
        size += sum(table.nbytes for table in tables)
        if size > _SPOOL_BYTES:
            flush()
            size = 0
    flush()
    return counts


def _build_unkept(folder: Path, stage: str, function: Callable[..., None], jobs: Iterable[Sequence[Any]]) -> list[Path]:
    paths = []
    for number, job in enumerate(jobs):
        paths.append(folder / f"{stage}-{number}.parquet")
        function(paths[-1], *job)
    return paths


def _write_texts(out: Path, tables: Iterable[pa.Table]) -> None:
    table = pa.concat_tables([DOCUMENTS.empty_table(), *tables])
    pq.write_table(table, out, _TEXT_ROWS, use_dictionary=False, write_statistics=False)


def _sum_words(out: Path, paths: Sequence[Path]) -> None:
    # Decimals add up to the same sum in any order.
    query = f"""
        SELECT word, sum(frequency)::BIGINT AS frequency, sum(general::DECIMAL(18, 4))::DOUBLE AS general
        FROM (SELECT word, sum(frequency) AS frequency, max(general) AS general
              FROM {parquet(paths)} GROUP BY word, hash(form))
        GROUP BY word ORDER BY word
    """
    with connect(out.parent) as database:
        copy_to(database, query, out)
