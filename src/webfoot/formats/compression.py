"""Output files, compressed if their names ask for it."""

import bz2
import gzip
import lzma
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import IO, Any

from webfoot.outputs import publishing


def _zstd(file: IO[bytes]) -> Any:
    import pyarrow as pa

    return pa.CompressedOutputStream(file, "zstd")


COMPRESSORS: dict[str, Callable[[IO[bytes]], Any]] = {
    ".gz": lambda file: gzip.GzipFile("", "wb", 6, file, mtime=0),
    ".xz": lambda file: lzma.LZMAFile(file, "wb", preset=3),  # noqa: SIM115
    ".bz2": lambda file: bz2.BZ2File(file, "wb"),
    ".zst": _zstd,
}


def format_suffix(path: Path) -> str:
    """The suffix that names a file's format.

    >>> format_suffix(Path("Terms.CSV.gz")), format_suffix(Path("terms"))
    ('csv', '')
    """
    return (path.with_suffix("") if path.suffix.lower() in COMPRESSORS else path).suffix.lower()[1:]


@contextmanager
def open_output(path: str | os.PathLike[str]) -> Iterator[IO[bytes]]:
    """In a `with` block, open a file to write. It appears whole or not at all, compressed if its suffix says so."""
    path = Path(path)
    compressor = COMPRESSORS.get(path.suffix.lower(), nullcontext)
    with publishing(path) as partial, partial.open("wb") as file, compressor(file) as stream:
        yield stream
