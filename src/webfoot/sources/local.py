"""Finding source files and opening them."""

import io
import logging
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import cast

from webfoot.errors import UsageError, WebfootError
from webfoot.sources.kinds import kind_by_name
from webfoot.sources.resource import NOT_A_PAGE, Resource, Skips, well_formed
from webfoot.sources.streams import StreamReader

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


def is_url(source: object) -> bool:
    return isinstance(source, str) and source.lower().startswith(("http://", "https://"))


def check_source(source: object) -> None:
    """Refuse what is neither a path nor a URL. An empty string would stand for the current folder."""
    if not isinstance(source, str | os.PathLike):
        raise UsageError(f"A source is a path or a URL, and not a {type(source).__name__}.")
    if not source:
        raise UsageError("A source is empty. Give a path or a URL.")


def find_files(paths: Iterable[str | os.PathLike[str]], encoding: str | None = None) -> list[SourceFile]:
    """The files of `paths`, folders in name order. A missing path is an error."""
    found = []
    for path in map(Path, paths):
        if path != STDIN and not path.exists():
            is_file_name = kind_by_name(path.name) or path.suffix == ".gz"
            hint = " A URL starts with http:// or https://." if re.match(r"[\w-]+(\.[\w-]+)+", str(path)) else ""
            raise WebfootError(f"{path} does not exist.{'' if is_file_name else hint}")
        if path == STDIN or not path.is_dir():
            found.append(SourceFile(path, True, encoding))
        else:
            found += [SourceFile(file, False, encoding) for file in _walk(path)]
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
    try:
        with _opened(path) as file:
            yield from StreamReader(skips, source.encoding).read(file, name, source.named)
    except OSError as error:
        skips.fault(name, error.strerror or str(error))


def _opened(path: Path) -> AbstractContextManager[io.BufferedReader]:
    return cast(
        AbstractContextManager[io.BufferedReader],
        nullcontext(sys.stdin.buffer) if path == STDIN else path.open("rb", 1 << 18),
    )
