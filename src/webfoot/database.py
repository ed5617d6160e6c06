"""DuckDB, set up to work offline and within bounded memory."""

import datetime
import glob
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from webfoot.errors import WebfootError
from webfoot.files import scratch

if TYPE_CHECKING:
    import duckdb

MEMORY_LIMIT = "1GB"
SPILL = ".spill-"
"""How the name of a temporary folder begins."""


@contextmanager
def connect(spill: Path | None = None, threads: int = 1) -> Iterator["duckdb.DuckDBPyConnection"]:
    """A database in memory. What outgrows the limit goes to a temporary folder inside `spill`, or the system's."""
    import duckdb

    with scratch(spill, SPILL) as folder:
        settings: dict[str, str | bool | int | float | list[str]] = {
            "autoinstall_known_extensions": False,
            "autoload_known_extensions": False,
            "memory_limit": MEMORY_LIMIT,
            "temp_directory": str(folder),
            "threads": threads,
        }
        with duckdb.connect(config=settings) as connection:
            connection.execute("SET enable_progress_bar = false")
            try:
                yield connection
            except (duckdb.IOException, duckdb.OutOfMemoryException) as error:
                raise WebfootError(
                    f"DuckDB stopped while working in {folder.parent}: {str(error).splitlines()[0]}\n"
                    "Finished work is kept: make room on the disk if it is full, and run the same command again."
                ) from None


def stream_rows(query: str, parameters: Sequence[Any] | None = None) -> Iterator[dict[str, Any]]:
    """The rows of a query, of which memory holds only a few at a time."""
    with connect() as database:
        for batch in database.sql(query, params=parameters).to_arrow_reader(2048):
            yield from batch.to_pylist()


def literal(value: str | Path | datetime.date) -> str:
    """A value as SQL, for views and `COPY`, which take no parameters.

    >>> print(literal("l'eau"))
    'l''eau'
    """
    text = str(value).replace("'", "''").replace("\0", "")
    return f"DATE '{text}'" if isinstance(value, datetime.date) else f"'{text}'"


def parquet(paths: Iterable[Path]) -> str:
    """The files of a stage as a table expression. DuckDB reads a path as a pattern, so it is escaped."""
    return f"read_parquet([{', '.join(literal(glob.escape(str(path))) for path in paths)}], hive_partitioning = false)"


def copy_to(connection: "duckdb.DuckDBPyConnection", query: str, out: Path) -> None:
    """Write a query's result as a stage's file. Give the query an ORDER BY, so that equal results give equal bytes."""
    connection.execute(f"COPY ({query}) TO {literal(out)} (FORMAT parquet, COMPRESSION zstd, USE_TMP_FILE false)")
