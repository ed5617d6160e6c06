"""The `token-index` stage: one file over all the tokens, which concordances, word lists and sketches read."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from webfoot.lang.languages import Languages
from webfoot.parallel import map_in_order
from webfoot.project.folder import Folder
from webfoot.project.open_indexes import kept_open
from webfoot.project.runner import build
from webfoot.project.stages import tokens
from webfoot.project.stored import batches
from webfoot.queries.index import Subcorpus, TokenIndex
from webfoot.queries.indexing import IndexedBatch, index_batch, write_index
from webfoot.selection import Selection


def subcorpus(project: Folder, selection: Selection) -> Subcorpus:
    return Subcorpus(kept_open(project, _update), selection)


def _update(project: Folder) -> TokenIndex:
    languages, workers = tokens.languages(project), 1 if project.workers.cluster else project.workers.count
    jobs = [(tokens.shards(project), languages)]
    (path,) = build(project, "token-index", partial(_write, workers), jobs, 3, ".index")
    return TokenIndex(path, languages)


def _write(workers: int, out: Path, shards: Sequence[tokens.TokenShard], languages: Languages) -> None:
    write_index(out, map_in_order(partial(_index_shard, languages), shards, workers))


def _index_shard(languages: Languages, shard: tokens.TokenShard) -> Iterator[IndexedBatch]:
    return map(index_batch, batches(shard, languages))
