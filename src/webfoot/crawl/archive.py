"""The crawl's WARC files. Only finished ones bear the name `crawl-NNNNN.warc.gz`, and those never change."""

import os
import re
from pathlib import Path
from typing import BinaryIO

from webfoot.crawl.frontier import Frontier
from webfoot.web.http import Response
from webfoot.web.warc.responses import page_records
from webfoot.web.warc.writing import record

PAGES = 1000
BYTES = 48 << 20

_OPEN = ".open"
_NAME = re.compile(r"crawl-(\d+)\.warc\.gz")


def warc_name(number: int) -> str:
    return f"crawl-{number:05}.warc.gz"


def recover(folder: Path, frontier: Frontier) -> None:
    """Finish the file that a crawl left open, cut back to the pages that the frontier knows of."""
    number, length = frontier.note("warc") or (0, 0)
    for path in folder.glob(f"crawl-*.warc.gz{_OPEN}"):
        if path.stem == warc_name(number):
            os.truncate(path, length)
            path.replace(path.with_suffix(""))
        else:
            path.unlink()


class WarcWriter:
    """Writes pages, and commits the frontier only once they are on disk."""

    def __init__(self, folder: Path, frontier: Frontier, user_agent: str) -> None:
        self._folder, self._frontier, self._user_agent = folder, frontier, user_agent
        recover(folder, frontier)
        numbers = [int(name[1]) for path in folder.glob("crawl-*") if (name := _NAME.fullmatch(path.name))]
        self._number = max([*numbers, (frontier.note("warc") or (0, 0))[0]])
        if missing := set(range(1, self._number + 1)).difference(numbers):
            frontier.lose(missing)
        self._file: BinaryIO | None = None
        self._pages = self._bytes = self._length = self._committed = 0

    @property
    def full(self) -> bool:
        return self._pages >= PAGES or self._bytes >= BYTES

    def write(self, url: str, response: Response) -> tuple[int, int, int]:
        """Add a page, and return the number of its file, its offset and its length."""
        file = self._file or self._open()
        offset = self._length
        self._length += file.write(page_records(url, response))
        self._pages += 1
        self._bytes += len(response.body)
        return self._number, offset, self._length - offset

    def commit(self) -> None:
        if self._file and self._length > self._committed:
            self._file.flush()
            os.fsync(self._file.fileno())
            self._frontier.set_note("warc", (self._number, self._length))
            self._committed = self._length
        self._frontier.commit()
        if self.full:
            self.close()

    def close(self) -> None:
        """Finish the open file. What was not committed is dropped, from it and from the frontier."""
        self._frontier.db.rollback()
        file, self._file = self._file, None
        self._pages = self._bytes = self._length = self._committed = 0
        try:
            if file:
                file.close()
        finally:
            recover(self._folder, self._frontier)

    def _open(self) -> BinaryIO:
        self._number += 1
        name = warc_name(self._number)
        self._folder.mkdir(parents=True, exist_ok=True)
        self._file = (self._folder / f"{name}{_OPEN}").open("xb", buffering=1 << 18)
        about = f"software: {self._user_agent}\r\nformat: WARC File Format 1.1\r\nrobots: obey\r\n"
        info = record("warcinfo", "application/warc-fields", about.encode(), {"WARC-Filename": name})
        self._length = self._file.write(info)
        return self._file
