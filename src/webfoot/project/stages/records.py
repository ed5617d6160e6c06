"""The `records` stage: every rule set applied to every page that it is bound to, near-duplicates included.

A page whose labelling was finished in the app gives its labels, whatever the rules make of it.

The stage's files have a row for each record, which holds a list of its values, and a row without a `record` number
for each page that gave none. The tables `records` and `record_values` are views of them.
"""

import os
from collections import defaultdict
from collections.abc import Iterator
from itertools import starmap
from pathlib import Path
from typing import Any

import pyarrow as pa

from webfoot.database import connect, literal, parquet, stream_rows
from webfoot.errors import WebfootError
from webfoot.extraction.fill_rates import FillCounts, falls
from webfoot.extraction.rows import value_rows
from webfoot.extraction.rules import TYPED_PARTS, presented
from webfoot.extraction.summary import ConfidenceCounts, check_minimum, report_misfits, summarise
from webfoot.formats.sqlite import SqliteTable, quoted, write_tables
from webfoot.project import crawling
from webfoot.project.folder import Folder
from webfoot.project.labelling.answers import LabelledRecords, finished_files
from webfoot.project.rule_sets import load, matches, rule_file, rule_files, rule_sets
from webfoot.project.runner import build
from webfoot.project.stages import pages
from webfoot.selection import Selection
from webfoot.sources import readable_pages
from webfoot.tables import write_table

_VALUE = pa.struct(
    {
        "slot": pa.string(),
        "item": pa.int32(),
        "text": pa.string(),
        "start": pa.int32(),
        "end": pa.int32(),
        "origin": pa.string(),
        "rule": pa.string(),
        "confidence": pa.float64(),
        "rival": pa.string(),
        "type": pa.string(),
        **dict.fromkeys(("number", "low", "high"), pa.float64()),
        "currency": pa.string(),
        "date": pa.date32(),
    }
)
_KEYS = {"doc": pa.int64(), "page": pa.string(), "rules": pa.string(), "record": pa.int32()}
_SCHEMA = pa.schema(_KEYS | {"found": pa.list_(_VALUE)})
_SQLITE_TYPES = {"BIGINT": "INTEGER", "INTEGER": "INTEGER", "DOUBLE": "REAL"}


def extract(project: Folder, minimum: float = 0.0, strict: bool = False, only: str | None = None) -> int:
    """Bring the records up to date and return their number. Warns of doubtful values, and of rules that do not fit."""
    check_minimum(minimum)
    fills, signs = _fills(project, only), []
    for name, rules in rule_sets(project).items():
        if only in (None, name):
            if not fills[name].pages:
                signs.append(f'The rules "{name}" are bound to {rules.match}, which no page matches.')
            fallen = falls(fills[name], rules.training, whole_site=True)
            signs += summarise(_confidences(project, name, minimum), fallen, f'Rules "{name}": ')
    report_misfits(signs, strict)
    return sum(one.records for one in fills.values())


def records(
    project: Folder, rules: str | None, details: bool, selection: Selection, minimum: float = 0.0
) -> Iterator[dict[str, Any]]:
    """Stream the rows of `records` or, with `details`, of `record_values`, without values under `minimum`."""
    return stream_rows(_query(project, rules, details, selection, minimum))


def column_names(project: Folder, rules: str | None = None, details: bool = False) -> list[str]:
    """The keys of the rows of `records`, which a sheet needs even if there are none."""
    query = _query(project, rules, details, Selection())
    with connect() as database:
        return database.sql(query).columns


def fill_rates(project: Folder) -> list[dict[str, Any]]:
    """A row for each slot of each rule set: the share of records that have it, here (`rate`) and in `training`."""
    fills = _fills(project)
    return [
        {"rules": name, "slot": slot, "pages": fills[name].pages, "records": fills[name].records}
        | {"filled": fills[name].slots[slot], "rate": fills[name].rate(slot), "training": rules.training.rate(slot)}
        for name, rules in rule_sets(project).items()
        for slot in rules.slots
    ]


def export_records(
    project: Folder, path: str | os.PathLike[str], rules: str | None, selection: Selection, minimum: float, append: bool
) -> None:
    """Write an SQLite database with the tables `records` and `record_values`, or `append` a snapshot to one."""
    queries = {
        name: _query(project, rules, name != "records", selection, minimum) for name in ("records", "record_values")
    }
    write_tables(path, starmap(_sqlite_table, queries.items()), crawling.snapshot_time(project) if append else None)


def view(project: Folder, rules: str | None = None, minimum: float = 0.0) -> str:
    """A row for each record: `doc`, `page`, `rules`, `record`, and a column for each slot and each typed reading."""
    source = _source(project, rules)
    with connect() as database:
        query = f"SELECT DISTINCT slot FROM (SELECT unnest(found, max_depth := 2) FROM {source}) WHERE item IS NOT NULL"
        lists = {slot for (slot,) in database.execute(query).fetchall()}
    sets = [one for name, one in rule_sets(project).items() if rules in (None, name)]
    slots = {slot: "text" for one in sets for slot in one.slots}
    wanted = [(slot, part) for one in sets for slot in one.slots for part in ("text", *TYPED_PARTS[one.types[slot]])]
    # Slots are named before readings, so that a slot called "price_number" keeps its name.
    names = _distinct({key: key[0] for key in slots.items()} | {k: "_".join(k) for k in wanted if k[1] != "text"})
    columns = list(_KEYS)
    for slot, part in dict.fromkeys(wanted):
        values = f"[v.{part} FOR v IN found IF v.slot = {literal(slot)}]"
        columns.append(f"{f'nullif({values}, [])' if slot in lists else f'{values}[1]'} AS {quoted(names[slot, part])}")
    return f"SELECT {', '.join(columns)} FROM {_confident(source, minimum)} WHERE record IS NOT NULL"


def values_view(project: Folder, rules: str | None = None, minimum: float = 0.0) -> str:
    """The `record_values` table: a row for each value, with its position, rule, confidence and reading."""
    return (
        f"SELECT {', '.join(_KEYS)}, unnest(found, max_depth := 2) FROM {_confident(_source(project, rules), minimum)}"
    )


def _query(project: Folder, rules: str | None, details: bool, selection: Selection, minimum: float = 0.0) -> str:
    check_minimum(minimum)
    if not rule_files(project):
        raise WebfootError(f"{project.path} has no rules. Add some with: webfoot add-rules FILE -p {project.path}")
    query = (values_view if details else view)(project, rules, minimum)
    if not selection:
        return query
    from webfoot.project.stages import documents

    listed = pages.view(project) if selection == Selection(selection.sites) else documents.view(project)
    order = f"doc, rules, record{', start, slot, item' * details}"
    return f"FROM ({query}) WHERE doc IN (SELECT doc FROM ({listed}) WHERE {selection.where()}) ORDER BY {order}"


def _confident(source: str, minimum: float) -> str:
    """The stage's rows without the values under `minimum`, and without the records that had no others."""
    kept = f"[v FOR v IN found IF v.confidence >= {float(minimum)!r}::DOUBLE]"
    return f"(FROM (SELECT * REPLACE ({kept} AS found) FROM {source}) WHERE len(found) > 0)" if minimum else source


def _source(project: Folder, only: str | None = None) -> str:
    """The stage's rows as a table expression."""
    paths = rule_files(project)
    if only is not None:
        rule_file(project, only)
    for path in paths:
        load(path)  # A fault in a file is reported once, and before any worker starts.
    labels = finished_files(project)
    jobs = [(shard, path.stem, path, labels) for shard in (pages.shards(project) if paths else ()) for path in paths]
    files = build(project, "records", _extract_shard, jobs, revision=10)
    if files:
        return parquet(file for file, (_, name, *_) in zip(files, jobs, strict=True) if only in (None, name))
    with connect() as database:
        types = database.from_arrow(_SCHEMA.empty_table()).types
    nulls = (f"NULL::{kind} AS {name}" for name, kind in zip(_SCHEMA.names, types, strict=True))
    return f"(SELECT {', '.join(nulls)} LIMIT 0)"


def _extract_shard(out: Path, shard: pages.Shard, name: str, path: Path, labels: list[Path]) -> None:
    rules, rows = load(path), []
    labelled = LabelledRecords(labels, name, rules)
    for doc, resource in shard.resources():
        if matches(rules.match, resource):
            page = {"doc": doc, "page": resource.id, "rules": name}
            read = [record for _, one in readable_pages([resource]) for record in labelled.records(resource.id, one)]
            found = presented(rules, read, typed=False, details=True)
            rows += [page | {"record": n, "found": value_rows(one)} for n, one in enumerate(found, 1)] or [page]
    write_table(out, pa.Table.from_pylist(rows, _SCHEMA))


def _fills(project: Folder, only: str | None = None) -> dict[str, FillCounts]:
    fills: dict[str, FillCounts] = defaultdict(FillCounts)
    source = _source(project, only)
    with connect() as database:
        query = f"""SELECT rules, count(*) FILTER (coalesce(record, 1) = 1), count(*) FILTER (record = 1), count(record)
                    FROM {source} GROUP BY rules"""
        fills |= {name: FillCounts(*counts) for name, *counts in database.execute(query).fetchall()}
        query = (
            f"SELECT rules, slot, count(*) FROM ({values_view(project, only)}) WHERE coalesce(item, 1) = 1 GROUP BY ALL"
        )
        for name, slot, count in database.execute(query).fetchall():
            fills[name].slots[slot] = count
    return fills


def _confidences(project: Folder, rules: str, minimum: float) -> ConfidenceCounts:
    counts = ConfidenceCounts()
    query = (
        f"SELECT page, list(confidence) AS scores FROM ({values_view(project, rules)}) GROUP BY doc, page ORDER BY doc"
    )
    for row in stream_rows(query):
        counts.add(row["page"], row["scores"], minimum)
    return counts


def _distinct(wishes: dict[tuple[str, str], str]) -> dict[tuple[str, str], str]:
    """Column names that differ whatever their case. One that is taken gets an underscore: `page_`."""
    taken, names = set(_KEYS), {}
    for key, name in wishes.items():
        while name.lower() in taken:
            name += "_"
        taken.add(name.lower())
        names[key] = name
    return names


def _sqlite_table(name: str, query: str) -> SqliteTable:
    with connect() as database:
        described = database.execute(f"DESCRIBE {query}").fetchall()
    types = {column: _SQLITE_TYPES.get(kind, "TEXT") for column, kind, *_ in described}
    return SqliteTable(name, types, (list(row.values()) for row in stream_rows(query)))
