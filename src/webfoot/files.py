"""Text from users' bytes, and files that appear whole or not at all."""

import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from turbohtml.detect import detect

from webfoot.errors import WebfootError

PARTIAL = ".partial"


def decode(data: bytes) -> str:
    r"""Decode a text file in whatever encoding it was saved, without its byte order mark.

    >>> decode("été".encode("utf-16")), decode("l'été est là".encode("cp1252"))
    ('été', "l'été est là")
    """
    return data.decode(detect(data).codec or "utf-8").removeprefix("\ufeff")


def read_text(path: Path, limit: int = 256 << 20) -> str:
    """Read a user's text file of at most `limit` bytes. Every line ends with a line feed alone."""
    with path.open("rb") as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise WebfootError(f"{path} is larger than the limit of {limit >> 20} MB for such a file.")
    return unix_lines(decode(data))


def unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a temporary path to write. It becomes `path` if the block ends well, and is removed if not."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{uuid.uuid4().hex[:8]}{PARTIAL}")
    try:
        yield partial
        with partial.open("r+b") as file:
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
