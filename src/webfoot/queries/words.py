"""Word frequencies: in a whole corpus, and within a window around a phrase."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from webfoot.database import connect, parquet
from webfoot.errors import UsageError
from webfoot.files import scratch
from webfoot.lang import frequencies as words
from webfoot.lang.analysis import TAGS
from webfoot.lang.batch import Batch
from webfoot.lang.corpus import Corpus
from webfoot.queries.concordance import Query, window
from webfoot.selection import Names, names

CONTENT = ("NOUN", "PROPN", "ADJ", "VERB")


@dataclass(frozen=True, slots=True)
class Word:
    """A lemma and how often it occurs, from `frequencies`."""

    lemma: str
    lang: str
    tag: str
    """Its commonest tag."""
    frequency: int
    per_million: float


@dataclass(frozen=True, slots=True)
class Collocate:
    """A lemma that occurs near a phrase, from `collocates`."""

    lemma: str
    lang: str
    tag: str
    frequency: int
    """Within the window."""
    total: int
    """In the whole corpus."""
    score: float
    """G² of `frequency` against what chance would put in the windows; negative if it is less."""


def list_words(corpus: Corpus, top: int | None, tags: Names) -> list[Word]:
    wanted, limit = _tags(tags, TAGS), _limit(top)
    with scratch() as folder:
        paths = [_spool(folder / "words.parquet", corpus.map(_count_all))]
        query = f"""
            SELECT lemma, lang, tag, frequency,
                   round(1e6 * frequency / (SELECT sum(frequency) FROM {parquet(paths)} WHERE lang = l.lang), 2)
            FROM ({_by_lemma(paths, wanted)}) AS l ORDER BY frequency DESC, lemma, lang {limit}
        """
        with connect(folder) as database:
            return [Word(*row) for row in database.sql(query).fetchall()]


def list_collocates(corpus: Corpus, query: Query, top: int | None, size: int, tags: Names) -> list[Collocate]:
    wanted, limit = _tags(tags, CONTENT), _limit(top)
    if not 1 <= size <= 1000:
        raise UsageError(f"The window must be from 1 to 1,000 words, not {size}.")
    with scratch() as folder:
        near, everywhere = folder / "near.parquet", folder / "words.parquet"
        with pq.ParquetWriter(near, words.SCHEMA) as inside, pq.ParquetWriter(everywhere, words.SCHEMA) as whole:
            for around, total in corpus.map(partial(_count_around, query, size)):
                inside.write_table(around)
                whole.write_table(total)
        sql = _collocates([near], [everywhere], wanted) + limit
        with connect(folder) as database:
            return [Collocate(*row) for row in database.sql(sql).fetchall()]


def _count_around(query: Query, size: int, batch: Batch) -> tuple[pa.Table, pa.Table]:
    start, end = query.find(batch)
    nothing = words.SCHEMA.empty_table()
    around = words.count_words(batch, batch.counted & window(batch, start, end, size)) if len(start) else nothing
    return around, _count_all(batch)


def _count_all(batch: Batch) -> pa.Table:
    return words.count_words(batch, batch.counted)


def _collocates(near: list[Path], everywhere: list[Path], tags: list[str]) -> str:
    return f"""
        WITH totals AS (
            SELECT word, sum(frequency) AS total,
                   total * (SELECT sum(frequency) FROM {parquet(near)})
                         / (SELECT sum(frequency) FROM {parquet(everywhere)}) AS expected
            FROM {parquet(everywhere)} WHERE tag IN {tags} AND word IN (SELECT word FROM {parquet(near)}) GROUP BY word)
        SELECT lemma, lang, tag, frequency, total,
               round(2 * sign(frequency - expected) * (frequency * (ln(frequency / expected) - 1) + expected), 2)
               AS score
        FROM ({_by_lemma(near, tags)}) JOIN totals USING (word)
        ORDER BY score DESC, frequency DESC, lemma, lang
    """


def _by_lemma(paths: list[Path], tags: list[str]) -> str:
    """A row for each word, spelt and tagged as it most often is."""
    return f"""
        SELECT word, lang, best.lemma, best.tag, frequency FROM (
            SELECT word, lang, max({{'n': n, 'lemma': lemma, 'tag': tag}}) AS best, sum(n) AS frequency
            FROM (SELECT word, lang, lemma, tag, sum(frequency) AS n FROM {parquet(paths)}
                  WHERE tag IN {tags} GROUP BY ALL)
            GROUP BY word, lang)
    """


def _tags(given: Names, default: Iterable[str]) -> list[str]:
    tags = [name.upper() for name in names(given)]
    if unknown := [tag for tag in tags if tag not in TAGS]:
        raise UsageError(f'"{unknown[0]}" is not a Universal tag. Choose from {", ".join(TAGS)}.')
    return tags or list(default)


def _limit(top: int | None) -> str:
    if top is not None and top < 0:
        raise UsageError("The number of words to list cannot be negative.")
    return "" if top is None else f"LIMIT {min(top, 1 << 60):d}"


def _spool(path: Path, tables: Iterable[pa.Table]) -> Path:
    with pq.ParquetWriter(path, words.SCHEMA) as writer:
        for table in tables:
            writer.write_table(table)
    return path
