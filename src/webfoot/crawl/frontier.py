"""The crawl frontier, in SQLite: every URL seen, those still to fetch, and what came of the others.

One transaction holds the queue, the outcomes and the length of the open WARC file. So whenever a crawl stops,
they agree with each other.
"""

import json
import os
import sqlite3
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum, StrEnum
from functools import lru_cache
from hashlib import blake2b
from pathlib import Path
from typing import Any

from webfoot.web import urls

UNLIMITED = 1 << 62
_LAST = 1 << 46

_SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
PRAGMA cache_size = -65536;
PRAGMA wal_autocheckpoint = 16384;
BEGIN;
CREATE TABLE IF NOT EXISTS notes (name TEXT PRIMARY KEY, value TEXT);
CREATE TABLE IF NOT EXISTS seeds (url TEXT PRIMARY KEY);
CREATE TABLE IF NOT EXISTS hosts (
    id INTEGER PRIMARY KEY, site TEXT UNIQUE, seeded INT DEFAULT 0, pages INT DEFAULT 0, not_before REAL DEFAULT 0,
    has_text INT DEFAULT 0, trouble TEXT);
CREATE TABLE IF NOT EXISTS robots (origin TEXT PRIMARY KEY, time REAL, content BLOB);
CREATE TABLE IF NOT EXISTS seen (host INT, hash INT, turn INT, PRIMARY KEY (host, hash)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS queue (
    host INT, held INT, turn INT, url TEXT, depth INT, role INT, family TEXT, via TEXT, attempts INT, due REAL,
    PRIMARY KEY (host, held, turn)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS fetches (
    host INT, url TEXT, depth INT, role INT, outcome TEXT, detail TEXT, status INT, media_type TEXT, size INT,
    time REAL, warc INT, offset INT, length INT);
COMMIT;
"""


class Role(IntEnum):
    """How a URL was found. The target of a redirect has the role of its source."""

    SEED = 0
    SITEMAP = 1
    LINK = 2


class Hold(IntEnum):
    """Why a URL stays in the queue. It is kept, since another link or other settings may release it."""

    TRAP = 1
    EXCLUDED = 2


class Outcome(StrEnum):
    PAGE = "page"
    UNCHANGED = "unchanged"
    REDIRECT = "redirect"
    SITEMAP = "sitemap"
    NOINDEX = "noindex"
    NOT_TEXT = "not text"
    TOO_LARGE = "too large"
    ROBOTS = "robots"
    FAILED = "failed"


@dataclass(slots=True)
class QueuedUrl:
    """A URL in the queue."""

    url: str
    depth: int
    role: int
    family: str = ""
    """The possible trap that it belongs to, if any: see `traps`."""
    via: str = ""
    """The URLs that redirected to it, with a space after each."""
    attempts: int = 0
    due: float = 0.0
    """The earliest time for the next attempt."""
    turn: int = 0


class Frontier:
    """Changes last only once `commit` is called. Hosts are known by number, and each has a queue of its own."""

    def __init__(self, path: Path | None = None) -> None:
        """Without `path` the frontier is temporary."""
        self.db = _connect(path)
        self._run = self.db.cursor().execute
        self._turn: int = self.note("turn") or 0
        self.host_number = lru_cache(1 << 16)(self._host_number)

    def add(self, host: int, entry: QueuedUrl, first: bool = False) -> None:
        """Queue a URL unless it was seen before.

        One that is still waiting takes the lesser depth and role, and leaves its trap family if `entry` has none.
        """
        digest = blake2b(urls.canonical(entry.url).encode(), digest_size=8).digest()
        key = int.from_bytes(digest, signed=True)
        turn = self._next_turn(entry, first)
        if self._run("INSERT OR IGNORE INTO seen VALUES (?, ?, ?)", (host, key, turn)).rowcount:
            self._insert(host, turn, entry)
            return
        self._run(
            """UPDATE queue SET depth = min(depth, :depth), role = min(role, :role),
                family = CASE :family WHEN '' THEN '' ELSE family END, held = CASE :family WHEN '' THEN 0 ELSE held END
            WHERE host = :host AND held IN (0, 1, 2)
                AND turn = (SELECT turn FROM seen WHERE host = :host AND hash = :key)
                AND (depth > :depth OR role > :role OR (:family = '' AND family != ''))""",
            {"host": host, "key": key, "depth": entry.depth, "role": int(entry.role), "family": entry.family},
        )

    def add_again(self, host: int, entry: QueuedUrl, first: bool = False) -> None:
        self._insert(host, self._next_turn(entry, first), entry)

    def peek(self, host: int, busy: set[int], max_depth: int | None) -> QueuedUrl | None:
        """The host's next URL, apart from those whose turns are in `busy`. It stays queued until it is removed."""
        rows = self._run(
            """SELECT url, depth, role, family, via, attempts, due, turn FROM queue
            WHERE host = ? AND held = 0 AND depth <= ? ORDER BY turn LIMIT ?""",
            (host, UNLIMITED if max_depth is None else max_depth, len(busy) + 1),
        ).fetchall()
        return next((QueuedUrl(*row) for row in rows if row[-1] not in busy), None)

    def remove(self, host: int, entry: QueuedUrl) -> None:
        self._run("DELETE FROM queue WHERE host = ? AND held = 0 AND turn = ?", (host, entry.turn))

    def postpone(self, host: int, entry: QueuedUrl) -> None:
        """Send a URL to the back of its host's queue."""
        self.remove(host, entry)
        self.add_again(host, entry)

    def hold(self, host: int, entry: QueuedUrl, reason: Hold) -> None:
        self._run("UPDATE queue SET held = ? WHERE host = ? AND held = 0 AND turn = ?", (int(reason), host, entry.turn))

    def release(self, reason: Hold) -> None:
        self._run("UPDATE queue SET held = 0 WHERE held = ?", (int(reason),))

    def release_family(self, host: int, family: str) -> None:
        self._run(
            "UPDATE queue SET held = 0 WHERE host = ? AND held = ? AND family = ?", (host, int(Hold.TRAP), family)
        )

    def retry(self) -> None:
        """Queue again what failed or was refused, and forget each robots.txt."""
        self._undo("outcome IN ('failed', 'robots', 'too large')")
        self._run("DELETE FROM robots")

    def lose(self, warcs: Iterable[int]) -> None:
        """Queue again the pages of WARC files that are gone."""
        self._undo(f"warc IN ({', '.join(map(str, warcs))})")

    def forget(self) -> None:
        """Forget every URL, but not the hosts and their rules."""
        self._run("DELETE FROM seen")
        self._run("DELETE FROM queue")

    def log(self, row: tuple[object, ...]) -> None:
        """Add a row to the `fetches` table."""
        self._run("INSERT INTO fetches VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row)

    def hosts(self) -> Iterator[tuple[str, bool]]:
        """Each site that a link or a seed has named, and whether a seed leads there."""
        return iter(self.db.execute("SELECT site, seeded FROM hosts ORDER BY id").fetchall())

    def seeds(self) -> list[str]:
        return [url for (url,) in self.db.execute("SELECT url FROM seeds ORDER BY rowid")]

    def pages(self) -> int:
        return int(self._run("SELECT total(pages) FROM hosts").fetchone()[0])

    def note(self, name: str) -> Any:
        row = self._run("SELECT value FROM notes WHERE name = ?", (name,)).fetchone()
        return json.loads(row[0]) if row else None

    def set_note(self, name: str, value: object) -> None:
        self._run("REPLACE INTO notes VALUES (?, ?)", (name, json.dumps(value)))

    def commit(self) -> None:
        if self.db.in_transaction:
            self.set_note("turn", self._turn)
            self.set_note("committed", time.time())
            self.db.commit()

    def close(self) -> None:
        self.db.close()

    def _undo(self, condition: str) -> None:
        query = f"SELECT host, url, depth, role, warc IS NOT NULL FROM fetches WHERE {condition}"
        for host, url, depth, role, was_page in self.db.execute(query):
            self.add_again(host, QueuedUrl(url, depth, role))
            self._run("UPDATE hosts SET pages = pages - ? WHERE id = ?", (was_page, host))
        self._run(f"DELETE FROM fetches WHERE {condition}")

    def _host_number(self, site: str) -> int:
        if row := self._run("SELECT id FROM hosts WHERE site = ?", (site,)).fetchone():
            return int(row[0])
        return self._run("INSERT INTO hosts (site) VALUES (?)", (site,)).lastrowid or 0

    def _next_turn(self, entry: QueuedUrl, first: bool) -> int:
        """Sitemaps wait until the links run out: a limited crawl could otherwise spend hours on them alone."""
        self._turn += 1
        return -self._turn if first else self._turn + _LAST * (entry.role == Role.SITEMAP)

    def _insert(self, host: int, turn: int, entry: QueuedUrl) -> None:
        row = host, turn, entry.url, entry.depth, int(entry.role), entry.family, entry.via, entry.attempts, entry.due
        self._run("INSERT INTO queue VALUES (?, 0, ?, ?, ?, ?, ?, ?, ?, ?)", row)


def _connect(path: Path | None) -> sqlite3.Connection:
    if path and not os.access(path.parent, os.W_OK):  # Even a reader would otherwise create SQLite's side files.
        return sqlite3.connect(f"{path.resolve().as_uri()}?immutable=1", uri=True, check_same_thread=False)
    db = sqlite3.connect(path or "", check_same_thread=False)
    try:
        db.executescript(_SCHEMA)
    except sqlite3.Error:
        db.close()
        raise
    return db
