"""The crawl frontier, in SQLite: every URL seen, those still to fetch, and what came of the others.

One transaction holds the queue, the outcomes and the length of the open WARC file. So whenever a crawl stops,
they agree with each other.
"""

import json
import os
import sqlite3
import time
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum, StrEnum
from functools import lru_cache
from hashlib import blake2b
from pathlib import Path
from typing import Any

from webfoot.web import urls

UNLIMITED = 1 << 62
UNRENDERED = "needs JavaScript"
"""How the `detail` of a page starts if it was stored empty."""
INCOMPLETE = "rendered in part"
"""How it starts if the browser did not get all that the page asked for."""
REPEATED_ANSWER = "it repeats the page before it"
"""The `detail` of an API's next page, if the API ignored the parameter that asks for it."""
_LAST = 1 << 46
"""Added to a turn, it puts a URL behind all others."""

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
    trouble TEXT);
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
    NEXT = 3
    """A link to the next page of a series, which may be JSON."""


class Hold(IntEnum):
    """Why a URL stays in the queue. It is kept, since another link or other settings may release it."""

    TRAP = 1
    EXCLUDED = 2
    SIGN_OUT = 3
    WALL = 4
    TOO_LONG = 5


_IS_SEED = f"role = {Role.SEED}"
_MAY_BE_RELEASED = f"held IN (0, {Hold.TRAP}, {Hold.EXCLUDED})"
_MET_AGAIN = f"""UPDATE queue SET depth = min(depth, :depth),
    role = CASE WHEN min(role, :role) >= {Role.LINK} THEN max(role, :role) ELSE min(role, :role) END,
    family = CASE :family WHEN '' THEN '' ELSE family END, held = CASE :family WHEN '' THEN 0 ELSE held END
WHERE host = :host AND {_MAY_BE_RELEASED} AND turn = (SELECT turn FROM seen WHERE host = :host AND hash = :key)
    AND (depth > :depth OR role > :role OR :role = {Role.NEXT} OR (:family = '' AND family != ''))"""


class Outcome(StrEnum):
    PAGE = "page"
    UNCHANGED = "unchanged"
    REDIRECT = "redirect"
    SITEMAP = "sitemap"
    MERGED = "merged"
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
    """Its place in the queue. No two URLs have the same."""


class Frontier:
    """Changes last only once `commit` is called. Hosts are known by number, and each has a queue of its own."""

    def __init__(self, path: Path | None = None) -> None:
        """Without `path` the frontier is temporary."""
        self.db = _connect(path)
        self._run = self.db.cursor().execute
        self._turn: int = self.note("turn") or 0
        self._cursors: dict[int, int] = {}
        """For each host, a turn before which every URL is under way or too deep. It spares `peek` passing over them."""
        self.host_number = lru_cache(1 << 16)(self._host_number)

    def add(self, host: int, entry: QueuedUrl, first: bool = False) -> None:
        """Queue a URL unless it was seen before.

        One that is still waiting takes the lesser depth and role, and leaves its trap family if `entry` has none.
        Of the roles `LINK` and `NEXT`, the second prevails.
        """
        key = _key(entry.url)
        turn = self._next_turn(entry, first)
        if self._run("INSERT OR IGNORE INTO seen VALUES (?, ?, ?)", (host, key, turn)).rowcount:
            self._insert(host, turn, entry)
            return
        changed = self._run(
            _MET_AGAIN,
            {"host": host, "key": key, "depth": entry.depth, "role": int(entry.role), "family": entry.family},
        )
        if changed.rowcount:
            self._cursors.pop(host, None)

    def add_again(self, host: int, entry: QueuedUrl, first: bool = False) -> None:
        self._insert(host, self._next_turn(entry, first), entry)

    def peek(self, host: int, busy: Container[int], max_depth: int | None) -> QueuedUrl | None:
        """The host's next URL, apart from those whose turns are in `busy`. It stays queued until it is removed."""
        rows = self._run(
            """SELECT url, depth, role, family, via, attempts, due, turn FROM queue
            WHERE host = ? AND held = 0 AND turn >= ? AND depth <= ? ORDER BY turn""",
            (host, self._cursors.get(host, -UNLIMITED), UNLIMITED if max_depth is None else max_depth),
        )
        for row in rows:
            if row[-1] not in busy:
                self._cursors[host] = row[-1]
                return QueuedUrl(*row)
        return None

    def remove(self, host: int, entry: QueuedUrl) -> None:
        self._run("DELETE FROM queue WHERE host = ? AND held = 0 AND turn = ?", (host, entry.turn))

    def postpone(self, host: int, entry: QueuedUrl, reason: Hold | None = None) -> None:
        """Send a URL to the back of its host's queue."""
        self.remove(host, entry)
        self._insert(host, self._next_turn(entry, False), entry, reason or 0)

    def hold(self, host: int, entry: QueuedUrl, reason: Hold) -> None:
        self._run("UPDATE queue SET held = ? WHERE host = ? AND held = 0 AND turn = ?", (int(reason), host, entry.turn))

    def bar(self, host: int, entry: QueuedUrl, reason: Hold) -> None:
        """Hold a URL, whether it is new or already waiting."""
        self.add(host, entry)
        self._run(
            f"""UPDATE queue SET held = ?1 WHERE host = ?2 AND {_MAY_BE_RELEASED} AND role != {Role.SEED}
                AND turn = (SELECT turn FROM seen WHERE host = ?2 AND hash = ?3)""",
            (int(reason), host, _key(entry.url)),
        )

    def release(self, reason: Hold) -> None:
        self._cursors.clear()
        self._run("UPDATE queue SET held = 0 WHERE held = ?", (int(reason),))

    def release_family(self, host: int, family: str) -> None:
        self._cursors.pop(host, None)
        self._run(
            "UPDATE queue SET held = 0 WHERE host = ? AND held = ? AND family = ?", (host, int(Hold.TRAP), family)
        )

    def retry(self) -> None:
        """Queue again what failed or was refused, and forget each robots.txt."""
        self._undo("outcome IN ('failed', 'robots', 'too large')")
        self._run("DELETE FROM robots")

    def ask_again(self, seeds: Iterable[str]) -> None:
        """Queue again the seeds that were held back or gave no page, and the feeds among them."""
        ends = set(self.destinations(seeds).values())
        hosts = {self.host_number(urls.split(url)[1]) for url in ends}
        values = json.dumps(list(hosts)), json.dumps(list(ends))
        listed = "host IN (SELECT value FROM json_each(?)) AND url IN (SELECT value FROM json_each(?))"
        read = f"(outcome IN ('sitemap', 'noindex') AND detail IS NULL) OR (outcome = 'merged' AND {_IS_SEED})"
        self._undo(f"{listed} AND warc IS NULL AND NOT ({read})", *values)
        self._cursors.clear()
        self._run(f"UPDATE queue SET held = 0, role = {Role.SEED}, depth = 0, family = '' WHERE {listed}", values)

    def destinations(self, seeds: Iterable[str]) -> dict[str, str]:
        """Where the redirects of each seed have led."""
        redirects = dict(self.db.execute(f"SELECT url, detail FROM fetches WHERE outcome = 'redirect' AND {_IS_SEED}"))
        ends = {}
        for seed in seeds:
            chain = [seed]
            while (target := redirects.get(chain[-1])) and target not in chain:
                chain.append(target)
            ends[seed] = chain[-1]
        return ends

    def poll_feeds(self) -> None:
        self._undo(f"{_IS_SEED} AND outcome = 'sitemap' AND detail = 'feed'")

    def unmerge(self, bare: str | None = None) -> None:
        """Queue again the URLs that were merged with `bare`, or with any URL."""
        self._undo("outcome = 'merged' AND detail = coalesce(?, detail)", bare)

    def unrendered(self) -> list[str]:
        """The pages that were stored without their scripts having run, for want of a browser."""
        return [url for (url,) in self.db.execute("SELECT url FROM fetches WHERE detail LIKE ?", (f"{UNRENDERED}%",))]

    def render_again(self) -> None:
        self._undo("detail LIKE ?", f"{UNRENDERED}%")

    def render_site(self, site: str) -> list[str]:
        """Queue again a site's stored HTML pages, and return their URLs."""
        which, host = "host = ? AND warc IS NOT NULL AND media_type LIKE '%html%'", self.host_number(site)
        found = [url for (url,) in self.db.execute(f"SELECT url FROM fetches WHERE {which}", (host,))]
        self._undo(which, host)
        return found

    def last_page(self, host: int) -> str | None:
        query = "SELECT url FROM fetches WHERE host = ? AND warc IS NOT NULL ORDER BY rowid DESC LIMIT 1"
        return next((str(url) for (url,) in self._run(query, (host,)).fetchall()), None)

    def has_queue(self, site: str) -> bool:
        query = "SELECT 1 FROM queue WHERE host = ? AND held = 0 LIMIT 1"
        return bool(self._run(query, (self.host_number(site),)).fetchall())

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

    def _undo(self, condition: str, *values: object) -> None:
        query = f"SELECT host, url, depth, role, warc IS NOT NULL FROM fetches WHERE {condition}"
        for host, url, depth, role, was_page in self.db.execute(query, values):
            self.add_again(host, QueuedUrl(url, depth, role))
            self._run("UPDATE hosts SET pages = pages - ? WHERE id = ?", (was_page, host))
        self._run(f"DELETE FROM fetches WHERE {condition}", values)

    def _host_number(self, site: str) -> int:
        if row := self._run("SELECT id FROM hosts WHERE site = ?", (site,)).fetchone():
            return int(row[0])
        return self._run("INSERT INTO hosts (site) VALUES (?)", (site,)).lastrowid or 0

    def _next_turn(self, entry: QueuedUrl, first: bool) -> int:
        """Sitemaps wait until the links run out: a limited crawl could otherwise spend hours on them alone."""
        self._turn += 1
        return -self._turn if first else self._turn + _LAST * (entry.role == Role.SITEMAP)

    def _insert(self, host: int, turn: int, entry: QueuedUrl, held: int = 0) -> None:
        if turn < self._cursors.get(host, turn):
            del self._cursors[host]
        row = turn, entry.url, entry.depth, int(entry.role), entry.family, entry.via, entry.attempts, entry.due
        self._run("INSERT INTO queue VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", (host, int(held), *row))


def _key(url: str) -> int:
    return int.from_bytes(blake2b(urls.canonical(url).encode(), digest_size=8).digest(), signed=True)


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
