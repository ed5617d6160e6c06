"""The stages that count words, tags and noun phrases: `word-counts` maps each shard, and `lexicon` adds them up.

Both write rows of `kind`, `lang`, `item`, `frequency` and `documents`. The item of a "word" is its lower-case form, and
that of a "tag" its name; "sentences", "phrases" and "distinct phrases" have none. In place of the last, a shard lists
the `key` of each of its phrases.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import regex

from webfoot.database import connect, copy_to, parquet
from webfoot.lang.analysis import TAGS, Analysis, Flags, bounds_of, owners, ranges, tagged
from webfoot.lang.batch import Batch
from webfoot.lang.groups import distinct
from webfoot.lang.hashing import Hashes, Spellings, mix, normalised
from webfoot.lang.languages import Languages
from webfoot.project.folder import Folder
from webfoot.project.runner import build
from webfoot.project.stages import tokens
from webfoot.project.stored import batches
from webfoot.selection import Selection
from webfoot.tables import write_table

_SCHEMA = pa.schema(
    dict.fromkeys(("kind", "lang", "item"), pa.string())
    | {"frequency": pa.int64(), "documents": pa.int64(), "key": pa.uint64()}
)
_LETTER = regex.compile(r"\p{L}")


def file(project: Folder, selection: Selection) -> Path:
    """Bring both stages up to date, and return the file that holds the counts of the whole selection."""
    languages = tokens.languages(project)
    jobs = [(shard, languages, selection) for shard in tokens.shards(project)]
    parts = build(project, stage_name("word-counts", selection), _count_shard, jobs, revision=2)
    return build(project, stage_name("lexicon", selection), _add_up, [(parts,)])[0]


def view(project: Folder, selection: Selection | None = None) -> str:
    """The lexicon, commonest first: `word`, `lang`, `frequency`, `documents`, and `per_million` words of `lang`."""
    words = f"(FROM {parquet([file(project, selection or Selection())])} WHERE kind = 'word')"
    return f"""
        SELECT item AS word, lang, frequency, documents, frequency * 1e6 / total AS per_million
        FROM {words} JOIN (SELECT lang, sum(frequency) AS total FROM {words} GROUP BY lang) USING (lang)
        ORDER BY frequency DESC, word, lang
    """


def stage_name(stage: str, selection: Selection) -> str:
    """A selection is counted in a stage of its own, so that its files do not replace those of the whole corpus."""
    return f"{stage}-selected" if selection else stage


def is_word(form: str) -> bool:
    """A word holds a letter: numbers and punctuation are not words."""
    return bool(_LETTER.search(form))


def _count_shard(out: Path, shard: tokens.TokenShard, languages: Languages, selection: Selection) -> None:
    tables = [_SCHEMA.empty_table()]
    keys = defaultdict(list)
    for batch in batches(shard, languages, selection):
        keys[batch.analysis.lang].append(_phrase_keys(batch.analysis, batch.prose))
        tables += _count_batch(batch)
    for lang, parts in keys.items():
        tables.append(_rows("phrases", lang, frequency=[sum(map(len, parts))]))
    sums = pa.concat_tables(tables).group_by(["kind", "lang", "item"], use_threads=False)
    table = sums.aggregate([("frequency", "sum"), ("documents", "sum")]).rename_columns(_SCHEMA.names[:5])
    listed = [_rows("key", lang, key=distinct(np.concatenate(parts))) for lang, parts in keys.items()]
    write_table(out, pa.concat_tables([table, *listed, _SCHEMA.empty_table()], promote_options="default"))


def _rows(kind: str, lang: str, **columns: Any) -> pa.Table:
    size = len(next(iter(columns.values())))
    columns |= {"kind": pa.repeat(kind, size), "lang": pa.repeat(lang, size)}
    return pa.table({field.name: columns.get(field.name, pa.nulls(size, field.type)) for field in _SCHEMA}, _SCHEMA)


def _count_batch(batch: Batch) -> Iterator[pa.Table]:
    analysis, counted = batch.analysis, batch.counted
    encoded = pa.array([form.lower() for form in normalised(analysis.forms)], pa.string()).dictionary_encode()
    words, word = encoded.dictionary, np.asarray(encoded.indices)[analysis.form]
    word, texts = word[counted], len(analysis.documents)
    pairs = np.sort(word * np.int64(texts) + owners(analysis.documents)[counted])
    held = pairs[np.diff(pairs, prepend=-1) > 0] // texts
    frequency, documents = (np.bincount(numbers, minlength=len(words)) for numbers in (word, held))
    yield _rows("word", analysis.lang, item=words, frequency=frequency, documents=documents).filter(frequency > 0)
    tags = np.bincount(analysis.tag[counted & batch.prose & batch.has_tags], minlength=len(TAGS))
    yield _rows("tag", analysis.lang, item=list(TAGS), frequency=tags)
    if batch.has_tags:
        main = batch.lookup(batch.docs, ["lang"])["lang"].to_pylist().count(analysis.lang)
        yield _rows("sentences", analysis.lang, frequency=[len(analysis.sentences) - 1], documents=[main])


def _phrase_keys(analysis: Analysis, prose: Flags) -> Hashes:
    """A hash of the lemmas of each maximal noun phrase that is longer than one token."""
    phrases = analysis.phrases
    sizes = phrases.end - phrases.start
    chosen = phrases.maximal & (sizes > 1) & prose[phrases.head] & tagged(analysis.tag[phrases.head], "NOUN", "PROPN")
    starts, sizes = phrases.start[chosen], sizes[chosen]
    members = ranges(starts, sizes)
    lemmas = Spellings([lemma.lower() for lemma in analysis.lemmas]).whole()
    placed = mix(lemmas[analysis.lemma[members]], members - np.repeat(starts, sizes))
    return np.add.reduceat(placed, bounds_of(sizes)[:-1])


def _add_up(out: Path, parts: Sequence[Path]) -> None:
    counts = parquet(parts)
    with connect(out.parent) as database:
        # One after the other, so that each has all the memory.
        database.execute(f"""
            CREATE TABLE phrases AS SELECT 'distinct phrases' AS kind, lang, count(DISTINCT key) AS frequency
            FROM {counts} WHERE kind = 'key' GROUP BY lang
        """)
        query = f"""
            SELECT kind, lang, item, sum(frequency)::BIGINT AS frequency, sum(documents)::BIGINT AS documents
            FROM {counts} WHERE kind <> 'key' GROUP BY ALL
            UNION ALL BY NAME FROM phrases ORDER BY kind, lang, item
        """
        copy_to(database, query, out)
