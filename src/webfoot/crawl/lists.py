"""Files of seeds or of hosts: one a line, or a column of a sheet."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from webfoot.crawl.seeds import expand, read_seed
from webfoot.errors import UsageError, WebfootError
from webfoot.files import read_text
from webfoot.formats import sheets

_COLUMNS = ("url", "urls", "seed", "seeds", "site", "sites", "host", "hosts", "domain", "website", "address", "link")
_COMMENT = re.compile(r"(?:^|\s)#.*")
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u2060\ufeff\x1a]")
_MEANT_AS_ADDRESS = re.compile(r"://|^\S*(?:\.\w|:\d|localhost)")


def read_list(path: str | os.PathLike[str]) -> list[str]:
    """The addresses in a file, as typed. Comments, empty lines, and a title or a header above them are left out."""
    path = Path(path)
    addresses: list[str] = []
    for place, text in _cells(path):
        typed = _COMMENT.sub("", _INVISIBLE.sub("", text)).strip().strip("\"'“”<>").strip()
        if not typed or (not addresses and not _MEANT_AS_ADDRESS.search(typed)):
            continue
        try:
            read_seed(next(expand(typed)))
        except UsageError as error:
            raise WebfootError(f"{place}: {error}") from None
        if re.search(r"\s|[,;|]https?://", typed):
            raise WebfootError(
                f"{place} holds more than an address. Put each alone on its line, and a space in it as %20."
            )
        addresses.append(typed)
    if not addresses:
        raise WebfootError(f"{path} holds no web address. Put one on each line, such as https://example.org/")
    return addresses


def _cells(path: Path) -> Iterator[tuple[str, str]]:
    if path.suffix.lower() in sheets.SUFFIXES:
        sheet = sheets.read_sheet(path, _COLUMNS)
        if column := next((name for name in _COLUMNS if name in sheet.columns), None):
            return ((row.place, str(row.cells.get(column, ""))) for row in sheet.rows)
        if len(sheet.columns) > 1 or path.suffix.lower().startswith(".xls"):
            raise WebfootError(f"{path} has no column named 'url'. Write that above the addresses.")
    return ((f"{path}, line {number}", line) for number, line in enumerate(read_text(path).split("\n"), 1))
