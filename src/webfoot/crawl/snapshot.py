"""The pages of a finished crawl, by URL. They spare a new crawl those that have not changed."""

from dataclasses import replace
from pathlib import Path

from webfoot.crawl.advice import explain
from webfoot.crawl.archive import warc_name
from webfoot.crawl.fetched import Fetched
from webfoot.crawl.frontier import Frontier, Outcome
from webfoot.crawl.links import MAX_REDIRECTS
from webfoot.crawl.session_ids import without_session
from webfoot.web import urls
from webfoot.web.http import Response
from webfoot.web.warc.responses import read_response

_CONDITIONS = {"etag": "If-None-Match", "last-modified": "If-Modified-Since"}
_OUTCOMES = """CREATE TEMP TABLE outcomes (key TEXT PRIMARY KEY, url TEXT, outcome TEXT, detail TEXT) WITHOUT ROWID;
    REPLACE INTO outcomes SELECT canonical(url), url, outcome, detail FROM fetches ORDER BY rowid;
    INSERT OR IGNORE INTO outcomes SELECT canonical(clean(url)), url, outcome, detail FROM fetches;"""
"""A page that needs its session id is also found without it."""


class Snapshot:
    """Reads the frontier and the WARC files of a project, and changes neither."""

    def __init__(self, frontier: Frontier, folder: Path) -> None:
        self._folder = folder
        self._indexed = False
        self.frontier = frontier
        self.frontier.db.executescript(
            """CREATE TEMP TABLE pages (url TEXT PRIMARY KEY, warc INT, offset INT, length INT) WITHOUT ROWID;
            REPLACE INTO pages SELECT url, warc, offset, length FROM fetches WHERE warc IS NOT NULL;"""
        )

    def conditions(self, url: str) -> list[str]:
        """The headers that ask for a page only if it has changed. There are none unless its old copy is sound."""
        headers = response.headers if (response := self.response(url)) else {}
        return [f"{condition}: {headers[name]}" for name, condition in _CONDITIONS.items() if headers.get(name)]

    def response(self, url: str) -> Response | None:
        """The server's own answer, also for a page that was rendered: its scripts may give something else today."""
        page = self._stored(url) or self._stored(urls.clean(url))
        return page and (page.original or page)

    def lookup(self, url: str) -> Fetched:
        """The page that a URL of the crawl led to, through any redirects, or why there is none."""
        if not self._indexed:
            self.frontier.db.create_function("canonical", 1, urls.canonical)
            self.frontier.db.create_function("clean", 1, urls.clean)
            self.frontier.db.executescript(_OUTCOMES)
            self._indexed = True
        url = urls.without_tracking(urls.routed_address(url) or url)
        for _ in range(MAX_REDIRECTS + 1):
            if not (row := self._outcome(url) or self._outcome(without_session(url))):
                return Fetched(url, error="it was not fetched")
            url, outcome, detail = row
            if outcome not in (Outcome.REDIRECT, Outcome.MERGED):
                break
            url = detail
        page = self._stored(url)
        if not page:
            return Fetched(url, error=explain(outcome, detail))
        return replace(Fetched.of(url, page), warning=detail or None)

    def _outcome(self, url: str) -> tuple[str, str, str] | None:
        query = "SELECT url, outcome, detail FROM outcomes WHERE key = ?"
        return next(iter(self.frontier.db.execute(query, (urls.canonical(url),)).fetchall()), None)

    def _stored(self, url: str) -> Response | None:
        row = self.frontier.db.execute("SELECT warc, offset, length FROM pages WHERE url = ?", (url,)).fetchone()
        if row is None or not (path := self._folder / warc_name(row[0])).is_file():
            return None
        with path.open("rb") as file:
            return read_response(file, row[1], row[2])
