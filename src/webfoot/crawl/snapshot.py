"""An earlier crawl of the same sites, which spares a new one the pages that have not changed."""

from pathlib import Path

from webfoot.crawl.archive import warc_name
from webfoot.crawl.frontier import Frontier
from webfoot.web import urls
from webfoot.web.http import Response
from webfoot.web.warc.responses import read_response

_CONDITIONS = {"etag": "If-None-Match", "last-modified": "If-Modified-Since"}


class Snapshot:
    """Reads the frontier and the WARC files of another project, and changes neither."""

    def __init__(self, frontier: Frontier, folder: Path) -> None:
        self._folder = folder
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
        query = "SELECT warc, offset, length FROM pages WHERE url = ?"
        row = self.frontier.db.execute(query, (urls.clean(url),)).fetchone()
        if row is None or not (path := self._folder / warc_name(row[0])).is_file():
            return None
        with path.open("rb") as file:
            return read_response(file, row[1], row[2])
