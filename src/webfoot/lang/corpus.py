"""Tagged documents in batches, wherever they come from: what terms and queries are computed on."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Protocol, TypeVar

from webfoot.lang.batch import Batch
from webfoot.lang.languages import Languages

T = TypeVar("T")
U = TypeVar("U")
Job = Sequence[Any]
ShardWriter = Callable[[Path, Iterator[Batch]], None]


class Store(Protocol):
    """Where a whole project keeps what was computed on it. Each result is worked out again when the tokens change."""

    def texts(self) -> list[Path]:
        """The files of the documents' texts."""

    def size(self) -> int:
        """The bytes that the tokens take on disk."""

    def map(self, stage: str, write: ShardWriter, revision: int, suffix: str) -> list[Path]:
        """A file for each shard, which `write` makes from the shard's batches."""

    def drop(self, stage: str) -> None:
        """Remove the files of a stage that has served."""

    def build(
        self, stage: str, write: Callable[..., None], jobs: Iterable[Job], needs: Callable[[], Job], revision: int
    ) -> list[Path]:
        """A file for each job, which `write(path, *job, *needs())` makes unless it is there already."""


class Corpus(ABC):
    """A project, a selection of it, or pages that are tagged as they stream by. Functions must be picklable."""

    languages: Languages

    @abstractmethod
    def map_shards(self, function: Callable[[Iterator[Batch]], Iterable[T]]) -> Iterator[T]:
        """All that `function` gives for each shard, in order. A shard's batches come language by language."""

    def map(self, function: Callable[[Batch], T]) -> Iterator[T]:
        """The result of `function` for each batch."""
        return self.map_shards(partial(map, function))

    def each(self, function: Callable[[Batch], Iterable[U]], join: Callable[[list[U]], T]) -> Iterator[T]:
        """A result for each document that has tags, in the order of `doc`.

        `function` gives a part for each document of a batch, and `join` puts together those of a document's languages.
        """
        return self.map_shards(partial(by_document, function, join))

    @property
    def store(self) -> Store | None:
        """None unless the corpus is a whole project."""
        return None

    def with_all_languages(self) -> tuple["Corpus", Sequence[str]]:
        """If only languages were selected from a project: the whole project, which has a store, and those languages."""
        return self, ()


def by_document(
    function: Callable[[Batch], Iterable[U]], join: Callable[[list[U]], T], batches: Iterator[Batch]
) -> list[T]:
    """What `Corpus.each` gives for one shard."""
    parts: dict[int, list[U]] = {}
    for batch in batches:
        for doc, part in zip(batch.docs.tolist(), function(batch), strict=True) if batch.has_tags else ():
            parts.setdefault(doc, []).append(part)
    return [join(parts.pop(doc)) for doc in sorted(parts)]
