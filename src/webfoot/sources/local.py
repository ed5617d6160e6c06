"""Finding source files and opening them."""

import io
import logging
import os
import re
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, cast

from webfoot.errors import UsageError, WebfootError
from webfoot.outputs import ignored_in
from webfoot.sources import remote
from webfoot.sources.kinds import kind_by_name
from webfoot.sources.resource import NOT_A_PAGE, NOT_FETCHED, UNREADABLE, Resource, Skips, well_formed
from webfoot.sources.streams import StreamReader

if TYPE_CHECKING:
    from webfoot.web.download import Access

PROJECT_FILE = "webfoot.toml"
STDIN = Path("-")

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class SourceFile:
    path: Path
    named: bool
    """Whether the user named it. A file that merely lies in a folder is read only if it looks like a source."""
    encoding: str | None = None
    """Replaces the detector's guess."""
    depth: int = 0
    """How many levels it lies below the folder that the user named."""
    url: str | None = None
    """Where it is, if not on this machine. `path` then holds only its name."""
    access: "Access | None" = None

    @property
    def name(self) -> str:
        """For ids and messages."""
        if self.url:
            return remote.public_name(self.url)
        return "standard input" if self.path == STDIN else well_formed(self.path.as_posix())


def is_url(source: object) -> bool:
    """Whether it is the URL of a page, and not that of an archive to download."""
    return remote.is_http(source) and not remote.is_remote_file(source)


def check_source(source: object) -> None:
    """Refuse what is neither a path nor a URL. An empty string would stand for the current folder."""
    if not isinstance(source, str | os.PathLike):
        raise UsageError(f"A source is a path or a URL, and not a {type(source).__name__}.")
    if not source:
        raise UsageError("A source is empty. Give a path or a URL.")


def find_files(
    sources: Iterable[str | os.PathLike[str]],
    encoding: str | None = None,
    access: "Callable[[str], Access | None]" = lambda _: None,
) -> list[SourceFile]:
    """The files of `sources`: folders in name order, and lists of archives opened. A missing path is an error.

    `access` is asked about each HTTP URL that the user named, directly or in a local list.
    """
    found = []
    for source in sources:
        for file in _remote_files(str(source), access) if remote.is_remote_file(source) else _local_files(Path(source)):
            found += _listed_in(file, access) if file.named and remote.is_list(file.name) else [file]
    return [replace(file, encoding=encoding) for file in found] if encoding else found


def _local_files(path: Path) -> list[SourceFile]:
    if path != STDIN and not path.exists():
        is_file_name = kind_by_name(path.name) or path.suffix == ".gz"
        hint = " A URL starts with http:// or https://." if re.match(r"[\w-]+(\.[\w-]+)+", str(path)) else ""
        raise WebfootError(f"{path} does not exist.{'' if is_file_name else hint}")
    if path == STDIN or not path.is_dir():
        return [SourceFile(path, named=True)]
    return [SourceFile(file, False, depth=len(file.parts) - len(path.parts)) for file in _walk(path)]


def _remote_files(url: str, access: "Callable[[str], Access | None]") -> list[SourceFile]:
    if remote.is_http(url):
        return [_remote_file(url, True, access(url))]
    inside = remote.expanded(url)
    return [_remote_file(one, inside is None or "*" in url, None) for one in inside or [url]]


def _remote_file(url: str, named: bool, access: "Access | None") -> SourceFile:
    return SourceFile(Path(remote.public_name(url).rpartition("/")[2]), named, url=url, access=access)


def _listed_in(file: SourceFile, access: "Callable[[str], Access | None]") -> list[SourceFile]:
    """The entries of a remote list get that list's access, and so reach no private host but its own."""
    try:
        with _opened(file) as stream:
            entries = remote.listed(stream, file.url or str(file.path))
    except (OSError, EOFError, zlib.error) as error:
        raise WebfootError(f"The list {file.name} cannot be read: {error}.") from None
    found = []
    for entry in entries:
        if "://" not in entry:
            found += _local_files(Path(entry))
        else:
            found.append(
                _remote_file(entry, True, file.access if file.url or not remote.is_http(entry) else access(entry))
            )
    return found


def _walk(folder: Path) -> Iterator[Path]:
    """Leave out what is hidden, and projects: one may be growing inside the folder that feeds it."""
    for parent, folders, names in os.walk(folder, onerror=_warn_of_folder):
        folders[:] = sorted(f for f in folders if f[0] != "." and not Path(parent, f, PROJECT_FILE).exists())
        for link in filter(Path.is_symlink, (Path(parent, name) for name in folders)):
            _log.warning("The folder %s is skipped: it is a link. To read it, name it as a source.", link)
        ignored = ignored_in(Path(parent))
        visible = (name for name in sorted(names) if not name.startswith((".", "~$")))  # Word's mark of an open file.
        yield from (Path(parent, name) for name in visible if name not in ignored)


def _warn_of_folder(error: OSError) -> None:
    _log.warning("The folder %s is skipped: %s.", error.filename, error.strerror)


def read_file(source: SourceFile, skips: Skips) -> Iterator[Resource]:
    """Stream the pages of one file. A fault ends this file only."""
    is_no_file = not source.named and not source.url and not source.path.is_file()
    # A broken link is a fault only if it has the name of a source.
    if is_no_file and (source.path.exists() or (source.path.is_symlink() and not kind_by_name(source.name))):
        return skips.count(NOT_A_PAGE)
    try:
        with _opened(source) as file:
            yield from StreamReader(skips, source.encoding).read(file, source.name, source.named)
    except OSError as error:
        skips.fault(source.name, error.strerror or str(error), NOT_FETCHED if source.url else UNREADABLE)


def _opened(source: SourceFile) -> AbstractContextManager[io.BufferedReader]:
    if source.url:
        return remote.opened(source.url, source.access)
    if source.path == STDIN:
        return nullcontext(cast(io.BufferedReader, sys.stdin.buffer))
    return cast(io.BufferedReader, source.path.open("rb", 1 << 18))
