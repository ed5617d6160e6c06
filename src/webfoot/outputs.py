"""Writing to a path that the user named, so that nothing of theirs is lost.

A file is replaced only if its bytes are exactly those that Webfoot wrote. To know them, the user's cache folder holds
an empty file named after the hash of each output. Where that folder is lost or cannot be written, every file counts as
the user's, and is kept.
"""

import hashlib
import itertools
import logging
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from platformdirs import user_cache_path

from webfoot.errors import UsageError, WebfootError
from webfoot.files import read_text, replacing, scratch

_ADDRESS = re.compile(r"([a-z][a-z0-9+.-]+):/", re.IGNORECASE)
"""`Path` has folded the two slashes of an address into one. A single letter is a drive."""
_DESCRIPTOR = re.compile(r"/dev/(?:stdout|stderr|fd/\d+)|/proc/[^/]+/fd/\d+")
_IGNORED = ".webfootignore"
"""Names the files of its folder that are no sources, one a line."""

_log = logging.getLogger(__name__)
_in_source_folders: set[Path] = set()
"""The outputs that this process is about to write there."""


def refuse_address(path: str | os.PathLike[str]) -> None:
    """An address such as postgresql://host/base would become a folder. It is not repeated: it may hold a password."""
    if address := _ADDRESS.match(Path(path).as_posix()):
        raise UsageError(
            f"Webfoot writes to local files only, and not to a {address[1]}:// address. "
            "Write a file, such as CSV, Parquet or SQLite, and load that."
        )


@contextmanager
def publishing(path: Path) -> Iterator[Path]:
    """Yield a temporary path to write. It becomes `path` if the block ends well.

    A file there that we did not write, or that was edited since, is kept as `NAME.bak`, and a warning says so.
    """
    refuse_address(path)
    if path.is_dir():
        raise WebfootError(f"{path} is a folder. Name a file to write.")
    if path.exists() and not path.is_file():
        yield path  # A pipe or a device.
    elif _DESCRIPTOR.fullmatch(path.as_posix()):
        with scratch() as folder:  # The shell opened this file, and may have written to it.
            yield folder / "output"
            with (folder / "output").open("rb") as written, path.open("ab") as file:
                shutil.copyfileobj(written, file)
    else:
        path = path.resolve() if path.is_symlink() else path
        with replacing(path) as partial:
            if path.exists():  # A private file stays private.
                partial.touch()
                partial.chmod(path.stat().st_mode & 0o777 | 0o600)
            yield partial
            backup = _make_way(path, _receipt(partial))
            if path.resolve() in _in_source_folders and _ignore(path.resolve()) and backup:
                _log.warning("Neither is a source now. If you restore it, take its name out of %s.", _IGNORED)


def set_apart(output: Path) -> None:
    """Keep an output that lies in a source folder from being read as a source, now and once it is written."""
    _in_source_folders.add(output.resolve())
    if output.is_file() and not output.stat().st_size:  # A shell has opened it, and nothing will publish it.
        _ignore(output)


def _ignore(path: Path) -> bool:
    """List a file, and return whether it was not listed yet."""
    if is_new := path.name not in _listed_in(path.parent):
        with (path.parent / _IGNORED).open("a", encoding="utf-8", errors="replace") as listing:
            listing.write(f"\n{path.name}\n")
    return is_new


def ignored_in(folder: Path) -> set[str]:
    """The names of a folder's files that are no sources."""
    return _listed_in(folder) | {path.name for path in _in_source_folders if path.parent == folder.resolve()}


def _listed_in(folder: Path) -> set[str]:
    return {line.strip() for line in read_text(path).split("\n")} if (path := folder / _IGNORED).is_file() else set()


def disown(path: Path) -> None:
    """Have a file kept when it is next replaced, even if we wrote it."""
    with suppress(OSError):
        _receipt(path).unlink()


def _make_way(path: Path, new: Path) -> Path | None:
    """Move the user's file aside, if this is one, and return where to."""
    backup = None
    old = _receipt(path) if path.exists() and path.stat().st_size else new
    if old != new and not old.exists():
        names = (path.with_name(f"{path.name}{f'.{n}' if n else ''}.bak") for n in itertools.count())
        backup = path.rename(next(name for name in names if not name.exists()))
        _log.warning("%s is an input, was edited, or was not written by webfoot. It is kept as %s.", path, backup.name)
    with suppress(OSError):
        new.parent.mkdir(parents=True, exist_ok=True)
        new.touch()
    return backup


def _receipt(path: Path) -> Path:
    with path.open("rb") as file:
        return user_cache_path("webfoot") / "written" / hashlib.file_digest(file, "sha256").hexdigest()[:32]
