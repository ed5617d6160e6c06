"""Tables in an SQLite file: a new one, or a dated snapshot added to one that is there."""

import datetime
import json
import os
import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing, nullcontext
from pathlib import Path
from typing import Any, NamedTuple

from webfoot.errors import WebfootError
from webfoot.outputs import disown, publishing, refuse_address

SNAPSHOT = "snapshot"


class SqliteTable(NamedTuple):
    name: str
    types: Mapping[str, str]
    """SQLite's type for each column."""
    rows: Iterable[Sequence[Any]]


def write_tables(
    path: str | os.PathLike[str], tables: Iterable[SqliteTable], snapshot: datetime.datetime | None = None
) -> None:
    """Write a new file or, with the time of a `snapshot`, add the rows under it to the file's tables.

    They gain the columns that they lack, and the rows of the same snapshot are replaced. It is all written or nothing.
    """
    path = Path(path)
    refuse_address(path)
    appends = snapshot is not None and path.is_file()
    stamp = f"{snapshot.astimezone(datetime.UTC):%Y-%m-%d %H:%M:%S.%f}"[:-3] if snapshot else None
    with nullcontext(path) if appends else publishing(path) as target:
        try:
            with closing(sqlite3.connect(target, isolation_level=None)) as database, database:
                if not appends:
                    database.execute("PRAGMA journal_mode = OFF")
                database.execute("BEGIN")
                for table in tables:
                    _write(database, table, stamp)
        except sqlite3.Error as error:
            raise WebfootError(f"{path} could not be written: {error}.") from None
    if stamp:
        disown(path)  # Its history cannot be made again, so a later export must not replace it without a copy.


def _write(database: sqlite3.Connection, table: SqliteTable, stamp: str | None) -> None:
    names = [f"{name}_" if stamp and name.lower() == SNAPSHOT else name for name in table.types]
    types = ({SNAPSHOT: "TEXT"} if stamp else {}) | dict(zip(names, table.types.values(), strict=True))
    columns = {name: f"{quoted(name)} {kind}" for name, kind in types.items()}
    database.execute(f"CREATE TABLE IF NOT EXISTS {table.name} ({', '.join(columns.values())})")
    present = {row[1].lower() for row in database.execute(f"PRAGMA table_info({table.name})")}
    for name, column in columns.items():
        if name.lower() not in present:
            database.execute(f"ALTER TABLE {table.name} ADD COLUMN {column}")
    if stamp:
        database.execute(f"DELETE FROM {table.name} WHERE {SNAPSHOT} = ?", [stamp])
    insert = f"INSERT INTO {table.name} ({', '.join(map(quoted, types))}) VALUES ({', '.join('?' * len(types))})"
    database.executemany(insert, ([stamp] * bool(stamp) + list(map(_cell, row)) for row in table.rows))


def _cell(value: Any) -> Any:
    """Lists become JSON arrays and dates ISO text, which SQLite's own functions read."""
    if isinstance(value, list):
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=str)
    return value.isoformat() if isinstance(value, datetime.date) else value


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""').replace("\0", "") + '"'
