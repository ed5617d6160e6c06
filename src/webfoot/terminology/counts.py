"""Counting a corpus in one pass over its tokens: the postings of its phrases, and from them `words` and `vocabulary`.

Postings take more room than all the other tables of a project's text, and serve only until the terms are scored. So a
project keeps them only for comparisons, which read them each time.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from webfoot.errors import WebfootError
from webfoot.files import scratch
from webfoot.lang import frequencies
from webfoot.lang.batch import DOCUMENTS, Batch
from webfoot.lang.corpus import Corpus, Job
from webfoot.tables import read_table, write_table
from webfoot.terminology.partitions import SUFFIX, read_words, write_postings
from webfoot.terminology.postings import postings

_REVISION = 19
"""Of these stages, and of those that `Counts.build` runs."""
_POSTINGS_PER_TOKENS = 6
"""Their usual sizes on disk."""
_SPOOL_BYTES = 128 << 20
_TEXT_ROWS = 64


@dataclass(frozen=True, slots=True)
class Counts:
    """The counted files of a corpus: kept in a project, or in a temporary folder."""

    postings: Callable[[], list[Path]]
    """A project makes them when they are first asked for."""
    weight: int
    """About how many bytes they take."""
    texts: list[Path]
    builder: Callable[[str, Callable[..., None], Iterable[Job], Callable[[], Job]], list[Path]]
    release: Callable[[], None] = lambda: None
    """Says that the postings have served."""

    def build(self, stage: str, write: Callable[..., None], jobs: Iterable[Job]) -> list[Path]:
        """A file for each job, which `write(path, *job)` makes."""
        return self.builder(stage, write, jobs, tuple)

    def reduce(self, stage: str, write: Callable[..., None], jobs: Iterable[Job]) -> list[Path]:
        """The same for `write(path, *job, postings)`."""
        return self.builder(stage, write, jobs, lambda: [self.postings()])

    def words(self) -> Path:
        """The counts of the whole corpus, in `frequencies.SCHEMA`."""
        return self.reduce("words", _sum_words, [()])[0]

    def vocabulary(self) -> Path:
        """The file of `frequencies.vocabulary`."""
        return self.build("vocabulary", _sum_forms, [(self.words(),)])[0]

    def languages(self) -> Counter[str]:
        """The number of words in each language."""
        groups = read_table(self.words(), ["lang", "frequency"]).group_by("lang", use_threads=False)
        return Counter(dict(zip(*groups.aggregate([("frequency", "sum")]).to_pydict().values(), strict=True)))

    def size(self, role: str) -> int:
        """The number of words of running text. A corpus without any cannot play its `role` in a comparison."""
        if size := int(np.sum(read_table(self.vocabulary(), ["frequency"])["frequency"])):
            return size
        raise WebfootError(f"The {role} has no running text, so there is nothing to compare.")


@contextmanager
def counted(corpus: Corpus, compared: bool = False) -> Iterator[Counts]:
    """Count a corpus. A whole project that is to be `compared` keeps its postings, and later adds to them."""
    if store := corpus.store:
        yield Counts(
            partial(store.map, "compared-postings" if compared else "postings", _post_shard, _REVISION, SUFFIX),
            _POSTINGS_PER_TOKENS * store.size(),
            store.texts(),
            partial(store.build, revision=_REVISION),
            partial(store.drop, "postings"),
        )
    else:
        with scratch() as folder:
            yield _spooled(corpus, folder)


def _post_shard(out: Path, batches: Iterator[Batch]) -> None:
    _write_counts(out, list(map(_count_batch, batches)), compressed=True)


def _count_batch(batch: Batch) -> tuple[pa.Table, pa.Table]:
    return postings(batch), frequencies.count_words(batch)


def _write_counts(out: Path, counts: Sequence[tuple[pa.Table, pa.Table]], compressed: bool) -> None:
    words = pa.concat_tables([frequencies.SCHEMA.empty_table(), *(words for _, words in counts)])
    write_postings(out, [rows for rows, _ in counts], words, compressed)


def _count_with_texts(batch: Batch) -> tuple[tuple[pa.Table, pa.Table], pa.Table]:
    return _count_batch(batch), batch.lookup(batch.docs, DOCUMENTS.names)


def _spooled(corpus: Corpus, folder: Path) -> Counts:
    paths: list[Path] = []
    texts: list[Path] = []
    held: list[tuple[tuple[pa.Table, pa.Table], pa.Table]] = []
    size = 0

    def flush(compressed: bool) -> None:
        paths.append(folder / f"postings-{len(paths)}")
        _write_counts(paths[-1], [counts for counts, _ in held], compressed)
        texts.append(folder / f"texts-{len(texts)}")
        _write_texts(texts[-1], [documents for _, documents in held])
        held.clear()

    for counts, documents in corpus.map(_count_with_texts):
        held.append((counts, documents))
        size += sum(table.nbytes for table in (*counts, documents))
        if size > _SPOOL_BYTES:
            flush(compressed=True)
            size = 0
    flush(compressed=False)  # Most corpora need no other file, and are done sooner so.
    return Counts(lambda: paths, sum(path.stat().st_size for path in paths), texts, partial(_build_unkept, folder))


def _build_unkept(
    folder: Path, stage: str, write: Callable[..., None], jobs: Iterable[Job], needs: Callable[[], Job]
) -> list[Path]:
    paths = []
    for number, job in enumerate(jobs):
        paths.append(folder / f"{stage}-{number}.parquet")
        if not paths[-1].exists():
            write(paths[-1], *job, *needs())
    return paths


def _write_texts(out: Path, tables: Iterable[pa.Table]) -> None:
    table = pa.concat_tables([DOCUMENTS.empty_table(), *tables])
    pq.write_table(table, out, _TEXT_ROWS, use_dictionary=False, write_statistics=False)


def _sum_words(out: Path, paths: Sequence[Path]) -> None:
    write_table(out, frequencies.summed(map(read_words, paths)))


def _sum_forms(out: Path, words: Path) -> None:
    write_table(out, frequencies.vocabulary(read_table(words)))
