"""SQL over a project's tables. A table is brought up to date when a statement first asks for it."""

import importlib
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import duckdb
import pyarrow as pa

from webfoot.database import connect, literal
from webfoot.errors import UsageError, WebfootError
from webfoot.project.folder import Folder
from webfoot.sources.resource import well_formed

Parameters = Sequence[Any] | Mapping[str, Any] | None


@dataclass(frozen=True, slots=True)
class Table:
    module: str
    """In this package. It is imported when a query needs it: together, the engines take a second to load."""
    view: str
    row: str
    """What a row stands for."""


TABLES = {
    "fetches": Table("crawling", "view", "a URL that the crawl met, with what came of it"),
    "pages": Table("stages.pages", "view", "a stored page"),
    "documents": Table("stages.documents", "view", "a page's main text; `dropped` is null if it is in the corpus"),
    "mirrors": Table("stages.documents", "mirrors_view", "a site that repeats another"),
    "tokens": Table("stages.tokens", "view", "a token of a document, with its tag and lemma"),
    "lexicon": Table("statistics.word_counts", "view", "a word of a language, with its frequency"),
    "terms": Table("stages.terms", "view", "a term of the corpus, with its score"),
    "phrases": Table("stages.terms", "phrases_view", "a term in a document"),
    "records": Table("stages.records", "view", "an extracted record, with a column for each slot"),
    "record_values": Table("stages.records", "values_view", "a value of a record, with its position and rule"),
}

_BATCH_ROWS = 2048
_MISSING = re.compile(r"Catalog Error: Table with name \"?(.*?)\"? does not exist")
_SHOW_TABLES = re.compile(r"\s*(show\s+(all\s+)?|\.)tables[\s;]*", re.IGNORECASE)
_SETTINGS = """
    SET python_enable_replacements = false;
    SET allowed_configs = ['memory_limit', 'threads', 'TimeZone', 'preserve_insertion_order'];
    SET lock_configuration = true;
"""


@contextmanager
def results(project: Folder, query: str, parameters: Parameters = None) -> Iterator[pa.RecordBatchReader]:
    """The result of a query as a stream of batches. Columns of the same name are told apart: `doc`, `doc_1`."""
    project.require()
    if _SHOW_TABLES.fullmatch(query):
        rows = ", ".join(f"({literal(name)}, {literal(table.row)})" for name, table in TABLES.items())
        query = f"FROM (VALUES {rows}) AS tables(name, a_row_is)"
    with connect(threads=project.workers.count) as database:
        database.execute(_SETTINGS)
        try:
            *first, last = _statements(database, query)
            for statement in first:
                _start(project, database, statement, None).read_all()
            reader = _start(project, database, last, parameters)
        except duckdb.Error as error:
            raise _explained(error) from None
        names = _distinct(reader.schema.names)
        schema = pa.schema(field.with_name(name) for field, name in zip(reader.schema, names, strict=True))
        yield pa.RecordBatchReader.from_batches(schema, _batches(reader, names))


def _statements(database: duckdb.DuckDBPyConnection, query: str) -> list[duckdb.Statement]:
    statements = database.extract_statements(well_formed(query))
    if not statements:
        raise UsageError('The query is empty. "SHOW TABLES" lists the tables.')
    if any(map(_fetches_extension, statements)):
        raise UsageError("Webfoot neither installs nor loads DuckDB's extensions. Export the rows to use one.")
    return statements


def _fetches_extension(statement: duckdb.Statement) -> bool:
    try:
        return statement.type.name == "LOAD"
    except ValueError:  # The Python client has no name for some types, among them that of UPDATE EXTENSIONS.
        return "extensions" in statement.query.lower()


def _start(
    project: Folder, database: duckdb.DuckDBPyConnection, statement: duckdb.Statement, parameters: Parameters
) -> pa.RecordBatchReader:
    """DuckDB's binder alone knows a table from a column, an alias or a CTE of that name, so let it ask for each."""
    left = dict(TABLES)
    while True:
        try:
            return database.sql(statement, params=parameters).to_arrow_reader(_BATCH_ROWS)
        except duckdb.CatalogException as error:
            name = missing[1].lower() if (missing := _MISSING.match(str(error))) else ""
            if name not in left:
                raise
        table = left.pop(name)
        view = getattr(importlib.import_module(f"webfoot.project.{table.module}"), table.view)
        database.execute(f"CREATE VIEW {name} AS {view(project)}")


def _batches(reader: pa.RecordBatchReader, names: list[str]) -> Iterator[pa.RecordBatch]:
    try:
        for batch in reader:
            yield batch.rename_columns(names)
    except (OSError, pa.ArrowException) as error:  # How Arrow passes on a fault in a later row.
        raise _explained(error) from None


def _explained(error: Exception) -> WebfootError:
    message = str(error).strip()
    if missing := _MISSING.match(message):
        return WebfootError(f'There is no table "{missing[1]}". The tables are {", ".join(TABLES)}.')
    if isinstance(error, duckdb.OutOfMemoryException):
        message = f"{message.splitlines()[0]}\nTo allow more, begin the query with: SET memory_limit = '4GB';"
    elif re.search(r"\bINSTALL \w+", message):
        message = f"{message.splitlines()[0]}\nWebfoot reads local files only, and loads no extension."
    return WebfootError(f"The query failed. {message}")


def _distinct(names: Sequence[str]) -> list[str]:
    """
    >>> _distinct(["doc", "doc", "doc_1"])
    ['doc', 'doc_2', 'doc_1']
    """
    taken: list[str] = []
    for name in names:
        others = (f"{name}_{n}" for n in range(1, len(names) + 1))
        taken.append(next(one for one in others if one not in (*taken, *names)) if name in taken else name)
    return taken
