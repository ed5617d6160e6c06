"""Source files that are not on this machine: archives at URLs, lists of them, and whatever fsspec can open."""

import gzip
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from webfoot.errors import WebfootError
from webfoot.files import decode
from webfoot.sources import kinds

if TYPE_CHECKING:
    from webfoot.web.download import Access

MAX_LIST_BYTES = 64 << 20
COMMON_CRAWL = "https://data.commoncrawl.org/"

_SCHEME = re.compile(r"[a-z][a-z0-9+]+://", re.IGNORECASE)
_DOWNLOADS = (*kinds.WEB_ARCHIVES, kinds.ZIP, kinds.TAR, kinds.ROWS)


def is_http(source: object) -> bool:
    return isinstance(source, str) and source.lower().startswith(("http://", "https://"))


def is_remote_file(source: object) -> bool:
    """Whether it names a file to download, and not a page to fetch or to crawl from.

    >>> [is_remote_file(url) for url in ("https://a.test/1.warc.gz?key=2", "s3://bucket/a.pdf", "https://example.zip")]
    [True, True, False]
    """
    if not isinstance(source, str) or not is_http(source):
        return isinstance(source, str) and bool(_SCHEME.match(source))
    name = public_name(source)
    return name.count("/") > 2 and (
        kinds.kind_by_name(name) in _DOWNLOADS or kinds.suffix_of(name) in (".paths", ".parquet")
    )


def public_name(url: str) -> str:
    """The URL without what may be secret: a password, or the query that signs it."""
    scheme, _, rest = url.partition("://")
    return f"{scheme}://{re.sub(r'^[^/]*@', '', re.split('[?#]', rest)[0] if is_http(url) else rest)}"


def is_list(name: str) -> bool:
    return kinds.suffix_of(name) == ".paths"


def listed(file: IO[bytes], name: str) -> list[str]:
    """The URLs and paths in a list of archives. One that came from afar cannot name a local file."""
    data = file.read(MAX_LIST_BYTES + 1)
    if data.startswith(b"\x1f\x8b"):
        data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_LIST_BYTES + 1)
    if len(data) > MAX_LIST_BYTES:
        raise OSError(f"it is larger than the limit of {MAX_LIST_BYTES >> 20} MB")
    lines = [line for line in map(str.strip, decode(data).splitlines()) if line and line[0] != "#"]
    if _SCHEME.match(name):
        root = "/".join(name.split("/")[:3])
        return [line if is_http(line) else f"{root}/{line.lstrip('/')}" for line in lines]
    return [line if _SCHEME.match(line) else _from_folder(Path(name).parent, line) for line in lines]


def _from_folder(folder: Path, line: str) -> str:
    return (
        COMMON_CRAWL + line if line.startswith("crawl-data/") and not (folder / line).exists() else str(folder / line)
    )


def expanded(url: str) -> list[str] | None:
    """The files of a folder or a pattern of fsspec, in name order. None if `url` names one file."""
    with _faults_of(url):
        system, path = _file_system(url)
        if system.isfile(path):
            return None
        found = system.find(path) if system.isdir(path) else [one for one in system.glob(path) if system.isfile(one)]
    if not found:
        raise WebfootError(f"{public_name(url)} does not exist, or holds no file.")
    # Some file systems leave the host out of their paths.
    head, held, _ = url.rpartition(path.strip("/")) if path.strip("/") else (url.rstrip("/") + "/", "/", "")
    visible = (one for one in sorted(found) if "/." not in one[len(path) :])
    return [head + one.lstrip("/") if held else system.unstrip_protocol(one) for one in visible]


@contextmanager
def opened(url: str, access: "Access | None") -> Iterator[io.BufferedReader]:
    """A failure of the transfer is raised as `OSError` at the end, even if a reader took it for damage and went on."""
    if not is_http(url):
        with _faults_of(url):
            system, path = _file_system(url)
            file = system.open(path, "rb")
    else:
        from webfoot.web.download import Access, Download

        file = io.BufferedReader(Download(url, access or Access()), 1 << 18)
    with file:
        stream: io.BufferedReader = io.BufferedReader(watched := _Watched(file), 1 << 16)
        stream.peek(1)
        yield stream
    if watched.failure:
        raise watched.failure


class _Watched(io.RawIOBase):
    """Remembers why a transfer failed."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self.failure: OSError | None = None

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            data = self._file.read(len(buffer))
        except Exception as error:
            self.failure = self.failure or OSError(f"the download failed ({error})")
            raise self.failure from None
        buffer[: len(data)] = data
        return len(data)


def _file_system(url: str) -> tuple[Any, str]:
    try:
        from fsspec.core import url_to_fs
    except ImportError:
        raise WebfootError(f'{public_name(url)} needs fsspec. In the checkout, run: pip install ".[remote]"') from None
    system, path = url_to_fs(url)
    return system, path


@contextmanager
def _faults_of(url: str) -> Iterator[None]:
    """Each of fsspec's plug-ins has errors of its own, for a missing package, wrong credentials and the like."""
    try:
        yield
    except WebfootError:
        raise
    except Exception as error:
        raise WebfootError(f"{public_name(url)} cannot be opened: {str(error).rstrip('.')}.") from None
