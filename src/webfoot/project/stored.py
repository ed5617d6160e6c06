"""A project's kept documents as a `Corpus`, read from its `tokens` stage."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import TypeVar

from webfoot.lang.batch import Batch
from webfoot.lang.corpus import Corpus, Job, ShardWriter, Store
from webfoot.lang.languages import Languages
from webfoot.lang.lookup import TextFiles
from webfoot.parallel import map_in_order
from webfoot.project.folder import Folder
from webfoot.project.runner import build, drop
from webfoot.project.stages import tokens
from webfoot.selection import Selection

T = TypeVar("T")


class StoredCorpus(Corpus):
    def __init__(self, project: Folder, selection: Selection | None = None) -> None:
        self.project, self.selection, self.languages = project, selection, tokens.languages(project)

    def map_shards(self, function: Callable[[Iterator[Batch]], Iterable[T]]) -> Iterator[T]:
        work = partial(_map_shard, function, self.languages, self.selection)
        return map_in_order(work, tokens.shards(self.project), self.project.workers.count)

    @property
    def store(self) -> Store | None:
        return None if self.selection else _Stages(self.project, self.languages)

    def with_all_languages(self) -> tuple[Corpus, Sequence[str]]:
        if self.selection and not replace(self.selection, langs=()):
            return StoredCorpus(self.project), self.selection.langs
        return self, ()


class _Stages:
    """The `Store` of a project: its runner, on the shards of its `tokens` stage."""

    def __init__(self, project: Folder, languages: Languages) -> None:
        self._project, self._languages = project, languages

    @cached_property
    def _shards(self) -> list[tokens.TokenShard]:
        return tokens.shards(self._project)

    def texts(self) -> list[Path]:
        return [shard.documents.texts for shard in self._shards]

    def size(self) -> int:
        return sum(shard.path.stat().st_size for shard in self._shards)

    def map(self, stage: str, write: ShardWriter, revision: int, suffix: str) -> list[Path]:
        jobs = [(shard, self._languages) for shard in self._shards]
        return build(self._project, stage, partial(_write_shard, write), jobs, revision, suffix)

    def drop(self, stage: str) -> None:
        drop(self._project, stage)

    def build(
        self, stage: str, write: Callable[..., None], jobs: Iterable[Job], needs: Callable[[], Job], revision: int
    ) -> list[Path]:
        keyed = [(self._shards, self._languages, *job) for job in jobs]
        return build(self._project, stage, partial(_write_job, write), keyed, revision, needs=needs)


def batches(shard: tokens.TokenShard, languages: Languages, selection: Selection | None = None) -> Iterator[Batch]:
    lookup = TextFiles([shard.documents.texts])
    return (Batch(docs, analysis, lookup, languages) for docs, analysis in shard.read(selection))


def _map_shard(
    function: Callable[[Iterator[Batch]], Iterable[T]],
    languages: Languages,
    selection: Selection | None,
    shard: tokens.TokenShard,
) -> Iterable[T]:
    return function(batches(shard, languages, selection))


def _write_shard(write: ShardWriter, out: Path, shard: tokens.TokenShard, languages: Languages) -> None:
    write(out, batches(shard, languages))


def _write_job(write: Callable[..., None], out: Path, _shards: object, _languages: Languages, *job: object) -> None:
    """The shards and languages are in the job only so that it is redone when they change."""
    write(out, *job)
