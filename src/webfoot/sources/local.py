"""Finding source files, telling their formats, and reading them or standard input."""

import bz2
import gzip
import io
import logging
import lzma
import os
import re
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, cast

from webfoot.errors import UsageError, WebfootError
from webfoot.files import decode, is_binary
from webfoot.page.readers import HTML, MAX_PAGE_BYTES, SUFFIXES, guess_media_type
from webfoot.sources.resource import NOT_A_PAGE, Resource, Skips, well_formed
from webfoot.sources.rows import read_rows

PROJECT_FILE = "webfoot.toml"
STDIN = Path("-")

_WARC, _ROWS = "warc", "rows"
_KINDS = {
    **SUFFIXES,
    **dict.fromkeys((".warc", ".wet"), _WARC),
    **dict.fromkeys((".jsonl", ".ndjson"), _ROWS),
}
_SHEETS = (".csv", ".tsv", ".xlsx", ".xlsm")
_ADDRESSES = re.compile(rb"\s*+(?:https?://\S++\s*+)++")
_WHOLE_PAGE = re.compile(r"\s*(?:<[?!][^>]*>\s*){0,20}<(?:!doctype\s+html|html|head|title|body)\b", re.IGNORECASE)

_log = logging.getLogger(__name__)


def _open_zstd(file: IO[bytes]) -> Any:
    import pyarrow as pa

    return pa.CompressedInputStream(file, "zstd")


_UNPACKERS: dict[str, Callable[[Any], Any]] = {".gz": gzip.open, ".xz": lzma.open, ".bz2": bz2.open, ".zst": _open_zstd}


@dataclass(frozen=True, slots=True)
class SourceFile:
    path: Path
    named: bool
    """Whether the user named it. A file that merely lies in a folder is read only if it looks like a source."""


def is_url(source: object) -> bool:
    return isinstance(source, str) and source.lower().startswith(("http://", "https://"))


def check_source(source: object) -> None:
    """Refuse what is neither a path nor a URL. An empty string would stand for the current folder."""
    if not isinstance(source, str | os.PathLike):
        raise UsageError(f"A source is a path or a URL, and not a {type(source).__name__}.")
    if not source:
        raise UsageError("A source is empty. Give a path or a URL.")


def find_files(paths: Iterable[Path]) -> list[SourceFile]:
    """The files of `paths`, folders in name order. A missing path is an error."""
    found = []
    for path in paths:
        if path != STDIN and not path.exists():
            is_file_name = path.suffix.lower() in {*_KINDS, *_UNPACKERS, *_SHEETS, ".json"}
            hint = " A URL starts with http:// or https://." if re.match(r"[\w-]+(\.[\w-]+)+", str(path)) else ""
            raise WebfootError(f"{path} does not exist.{'' if is_file_name else hint}")
        if path == STDIN or not path.is_dir():
            found.append(SourceFile(path, named=True))
        else:
            found += [SourceFile(file, named=False) for file in _walk(path)]
    return found


def _walk(folder: Path) -> Iterator[Path]:
    """Leave out what is hidden, and projects: one may be growing inside the folder that feeds it."""
    for parent, folders, names in os.walk(folder, onerror=_warn_of_folder):
        folders[:] = sorted(f for f in folders if f[0] != "." and not Path(parent, f, PROJECT_FILE).exists())
        for link in filter(Path.is_symlink, (Path(parent, name) for name in folders)):
            _log.warning("The folder %s is skipped: it is a link. To read it, name it as a source.", link)
        yield from (Path(parent, name) for name in sorted(names) if name[0] != ".")


def _warn_of_folder(error: OSError) -> None:
    _log.warning("The folder %s is skipped: %s.", error.filename, error.strerror)


def read_file(source: SourceFile, skips: Skips) -> Iterator[Resource]:
    """Stream the pages of one file. A fault ends this file only."""
    path = source.path
    name = "standard input" if path == STDIN else well_formed(path.as_posix())
    if not source.named and path.exists() and not path.is_file():
        return skips.count(NOT_A_PAGE)
    if source.named and path.suffix.lower() in _SHEETS:
        return skips.fault(name, "it is a sheet. Save texts as JSON Lines; give a list of URLs to `crawl --seeds`")
    try:
        with ExitStack() as stack:
            file = cast(
                io.BufferedReader, sys.stdin.buffer if path == STDIN else stack.enter_context(path.open("rb", 1 << 18))
            )
            unpack = _UNPACKERS.get(path.suffix.lower())
            kind = _KINDS.get((path.with_suffix("") if unpack else path).suffix.lower())
            if unpack and not (kind == _WARC and unpack is gzip.open):  # The WARC reader inflates record by record.
                file = io.BufferedReader(_Unseekable(stack.enter_context(unpack(file))), 1 << 16)
            yield from _read(file, kind or _sniff(file.peek(4096)[:4096], source.named), name, source.named, skips)
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        skips.fault(f"The rest of {name}", getattr(error, "strerror", None) or str(error))


def _read(file: io.BufferedReader, kind: str | None, name: str, named: bool, skips: Skips) -> Iterator[Resource]:
    if kind == _ROWS:
        yield from read_rows(file, name, skips)
    elif kind == _WARC:
        from webfoot.sources.archives import read_archive

        yield from (resource for _, resource in read_archive(file, name, skips))
    elif kind is None and not named:
        skips.count(NOT_A_PAGE)
    elif kind is None or is_binary(file.peek(4096)):
        skips.fault(name, "it is not HTML, text, WARC or JSON Lines")
    elif skips.fits(content := file.read(MAX_PAGE_BYTES + 1), name):
        if named and _ADDRESSES.fullmatch(content):
            _log.warning("%s is read as a text. To fetch the URLs that it lists, give it to `crawl --seeds`.", name)
        yield Resource(name, content, kind or guess_media_type(content), place=name)


def _sniff(head: bytes, named: bool) -> str | None:
    """The kind of a file whose name does not tell; "" for a page that may be HTML or text."""
    text = decode(head)
    if _WHOLE_PAGE.match(text):
        return HTML
    if not named:
        return None
    if head.startswith(b"WARC/") or (head.startswith(b"\x1f\x8b") and _inflated(head).startswith(b"WARC/")):
        return _WARC
    return _ROWS if not head or re.match(r'\s*(\[\s*)?\{\s*"', text) else ""


def _inflated(head: bytes) -> bytes:
    return zlib.decompressobj(wbits=31).decompress(head, 5)


class _Unseekable(io.RawIOBase):
    """An unpacked stream. Its positions are not those of its file, so readers must not seek in it."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream, self._position = stream, 0

    def readable(self) -> bool:
        return True

    def tell(self) -> int:
        return self._position

    def readinto(self, buffer: Any) -> int:
        # Small reads, so that the rows before the damage in a cut file are not lost with it.
        data = self._stream.read(min(len(buffer), 1 << 13))
        buffer[: len(data)] = data
        self._position += len(data)
        return len(data)
