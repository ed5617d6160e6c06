"""From an open file of any kind, compressed or not, to its pages."""

import bz2
import gzip
import io
import logging
import lzma
import re
import shutil
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from dataclasses import dataclass, replace
from typing import IO, Any, cast

from webfoot.errors import UnreadableError
from webfoot.page.readers import HTML, JSON, MAX_DOCUMENT_BYTES, MEDIA_TYPES, media_type_of, size_limit
from webfoot.sources import kinds
from webfoot.sources.resource import NOT_A_PAGE, Resource, Skips, in_encoding, well_formed
from webfoot.sources.rows import is_rows, read_rows

MAX_NESTING = 3
MAX_EXPANSION = 1000
"""How many times its own size a zip file may unpack to. Text shrinks only about tenfold."""

_ADDRESSES = re.compile(rb"\s*+(?:https?://\S++\s*+)++")
_READ_ERRORS = (OSError, EOFError, lzma.LZMAError, zlib.error, tarfile.TarError, zipfile.BadZipFile)
_HEAD = 4096

_log = logging.getLogger(__name__)


def _open_zstd(file: IO[bytes]) -> Any:
    import pyarrow as pa

    return pa.CompressedInputStream(file, "zstd")


def _open_zip(file: IO[bytes]) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(file)
    except zipfile.BadZipFile:
        raise UnreadableError("it is a damaged or incomplete zip file") from None


_UNPACKERS: dict[bytes, Callable[[Any], Any]] = {
    b"\x1f\x8b\x08": gzip.open,
    b"\xfd7zXZ\0": lzma.open,
    **dict.fromkeys((b"BZh%d1AY&SY" % level for level in range(1, 10)), bz2.open),
    b"\x28\xb5\x2f\xfd": _open_zstd,
}


@dataclass(frozen=True, slots=True)
class StreamReader:
    skips: Skips
    encoding: str | None = None
    depth: int = 0
    """How many zip or tar files lie around the stream."""

    def read(self, file: io.BufferedReader, name: str, named: bool) -> Iterator[Resource]:
        """Stream the pages of one file. `named` is that of `SourceFile`. A fault ends this file only."""
        try:
            with ExitStack() as stack:
                file = file if file.seekable() else unseekable(file)
                kind, head = kinds.kind_by_name(name), file.peek(_HEAD)[:_HEAD]
                unpack = next((opener for magic, opener in _UNPACKERS.items() if head.startswith(magic)), None)
                # The WARC reader inflates a file record by record, and so can go on after damage.
                if unpack and not (kind == kinds.WARC and unpack is gzip.open):
                    file = unseekable(stack.enter_context(unpack(file)))
                    head = file.peek(_HEAD)[:_HEAD]
                kind = kind or kinds.kind_by_content(head, name, named)
                kind = kinds.MHTML if kind == HTML and kinds.is_mhtml(head) else kind
                for resource in self._read_as(kind, file, name, named):
                    yield in_encoding(resource, self.encoding)
        except UnreadableError as error:
            self.skips.fault(name, error.cause)
        except _READ_ERRORS as error:
            self.skips.fault(f"The rest of {name}", getattr(error, "strerror", None) or str(error))

    def _read_as(self, kind: str | None, file: io.BufferedReader, name: str, named: bool) -> Iterator[Resource]:
        if kind == kinds.ROWS or (kind == JSON and is_rows(file.peek(1 << 16))):
            yield from read_rows(file, name, self.skips, self.encoding)
        elif kind in (kinds.WARC, kinds.ARC):
            from webfoot.sources.archives import read_archive

            yield from (resource for _, resource in read_archive(file, name, self.skips, arc=kind == kinds.ARC))
        elif kind in (kinds.ZIP, kinds.WACZ, kinds.TAR):
            if self.depth == MAX_NESTING:
                raise UnreadableError(f"it is past the limit of {MAX_NESTING} archives inside one another")
            yield from self._tar(file, name) if kind == kinds.TAR else self._zip(file, name, kind == kinds.WACZ)
        elif kind == kinds.TABLE and named:
            from webfoot.sources.tables import read_table

            with nullcontext(file) if kinds.suffix_of(name) in (".csv", ".tsv") else _seekable(file) as whole:
                yield from read_table(whole, name, self.skips, self.encoding)
        elif kind == kinds.CONLLU:
            from webfoot.sources.treebanks import read_conllu

            yield from read_conllu(file, name, self.skips, self.encoding)
        elif kind == kinds.MHTML:
            from webfoot.sources.mhtml import read_mhtml

            if self.skips.fits(content := file.read(MAX_DOCUMENT_BYTES + 1), name, MAX_DOCUMENT_BYTES):
                yield read_mhtml(content, name)
        elif kind in MEDIA_TYPES or kind == kinds.ANY_TEXT:
            yield from self._page(file, name, None if kind == kinds.ANY_TEXT else kind, named)
        elif named and kinds.suffix_of(name) in kinds.UNREAD_SHEETS:
            self.skips.fault(name, "its format is not read. Save it as xlsx or CSV", NOT_A_PAGE)
        elif kinds.suffix_of(name) in kinds.UNREAD_DOCUMENTS:
            self.skips.fault(name, "its format is not read. Save it as PDF, DOCX or ODT", NOT_A_PAGE)
        elif named:
            self.skips.fault(name, _NO_SOURCE, NOT_A_PAGE)
        else:
            self.skips.count(NOT_A_PAGE, name)

    def _page(self, file: io.BufferedReader, name: str, label: str | None, named: bool) -> Iterator[Resource]:
        limit = size_limit(label)
        if self.skips.fits(content := file.read(limit + 1), name, limit):
            if not (media_type := media_type_of(content, label, self.encoding)):
                raise UnreadableError(_NO_SOURCE)
            if named and _ADDRESSES.fullmatch(content):
                _log.warning("%s is read as a text. To fetch the URLs that it lists, give it to `crawl --seeds`.", name)
            yield Resource(name, content, media_type, place=name)

    def _zip(self, file: io.BufferedReader, name: str, wacz: bool) -> Iterator[Resource]:
        with _seekable(file) as whole, _open_zip(whole) as archive:
            members = sorted(archive.infolist(), key=lambda member: member.filename)
            size = whole.seek(0, 2)
            if sum(member.file_size for member in members) > max(MAX_EXPANSION * size, MAX_DOCUMENT_BYTES):
                raise UnreadableError(f"it unpacks to more than the limit of {MAX_EXPANSION:,} times its size")
            names = {member.filename for member in members}
            if names & {"mimetype", "[Content_Types].xml"}:  # An office file that has lost its name.
                whole.seek(0)
                yield from self._page(cast(io.BufferedReader, whole), name, None, True)
                return
            wacz = wacz or ("datapackage.json" in names and any(inner.startswith("archive/") for inner in names))
            for member in members:
                if member.is_dir() or _is_hidden(member.filename) or (wacz and member.filename[:8] != "archive/"):
                    continue
                try:
                    stream = archive.open(member)
                except (RuntimeError, zipfile.BadZipFile) as error:
                    cause = "it is locked with a password" if member.flag_bits & 1 else str(error)
                    self.skips.fault(f"{name}/{member.filename}", cause)
                else:
                    yield from self._member(stream, name, member.filename)

    def _tar(self, file: io.BufferedReader, name: str) -> Iterator[Resource]:
        with tarfile.open(fileobj=file, mode="r|") as archive:
            for member in archive:
                if member.isfile() and not _is_hidden(member.name) and (stream := archive.extractfile(member)):
                    yield from self._member(stream, name, member.name)

    def _member(self, stream: IO[bytes], archive: str, member: str) -> Iterator[Resource]:
        """Members are read as the files of a folder are. None is written to the disk under its own name."""
        name = f"{archive}/{well_formed(member).removeprefix('./')}"
        with stream:
            yield from replace(self, depth=self.depth + 1).read(unseekable(stream), name, named=False)


_NO_SOURCE = "it is not HTML, text, a document or an archive of a kind that is read. If it is prose, name it .txt"


def _is_hidden(member: str) -> bool:
    return bool(re.search(r"(?:^|/)(?:\.[^./]|__MACOSX/|~\$)", member))


@contextmanager
def _seekable(file: io.BufferedReader) -> Iterator[IO[bytes]]:
    """Zip, xlsx and Parquet files have their index at the end, so a stream of one is first copied to the disk."""
    if file.seekable():
        yield file
    else:
        with tempfile.TemporaryFile() as copy:
            shutil.copyfileobj(file, copy)
            copy.seek(0)
            yield copy


def unseekable(stream: Any) -> io.BufferedReader:
    return io.BufferedReader(_Unseekable(stream), 1 << 16)


class _Unseekable(io.RawIOBase):
    """A pipe or an unpacked stream. It knows how far it has been read, but readers must not seek in it."""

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
