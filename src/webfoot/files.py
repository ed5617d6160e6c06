"""Text from users' bytes, and files that appear whole or not at all."""

import errno
import os
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE

from turbohtml.detect import Detection, detect

from webfoot.errors import UsageError, WebfootError

PARTIAL = ".partial"
_CONTROLS = bytes([*range(0x09), *range(0x0E, 0x1B)])


def decode(data: bytes, encoding: str | None = None, hint: Detection | None = None) -> str:
    r"""Decode a text file in whatever encoding it was saved, without its byte order mark.

    `encoding` replaces a guess. A byte order mark or well-formed UTF-8 is no guess, so one option serves mixed files.

    >>> decode("été".encode("utf-16")), decode("l'été est là".encode("cp1252")), decode(b"\xa35", "cp1250")
    ('été', "l'été est là", 'Ł5')
    """
    # This is text, not a page: a <meta charset> quoted in it declares nothing.
    codec = detect(data.replace(b"<", b" "), hint).codec or "utf-8"
    if encoding and (data.isascii() or "utf-" not in codec):
        return data.decode(encoding, "replace").removeprefix("\ufeff")
    return data.decode(codec).removeprefix("\ufeff")


def checked_encoding(name: str | None) -> str | None:
    """Refuse a name that is no text encoding."""
    try:
        b" ".decode(name or "utf-8", "replace")
    except (LookupError, ValueError):
        raise UsageError(f'"{name}" is not an encoding. Give a name such as utf-8, cp1250 or shift_jis.') from None
    return name


def is_binary(head: bytes) -> bool:
    """Whether data that starts so is not text. A stray NUL is tolerated; a tenth of compressed data is controls."""
    head = head[:4096]
    if b"\0" in head or head.startswith((b"\xff\xfe", b"\xfe\xff")):  # It may be UTF-16.
        head = decode(head).encode("latin-1", "replace")
    controls = len(head) - len(head.translate(None, _CONTROLS))
    return head.startswith((b"%PDF-", b"{\\rtf")) or controls > max(2, len(head) // 30)


def read_text(path: Path, limit: int = 256 << 20) -> str:
    """Read a user's text file of at most `limit` bytes. Every line ends with a line feed alone."""
    with path.open("rb") as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise WebfootError(f"{path} is larger than the limit of {limit >> 20} MB for such a file.")
    if is_binary(data):
        raise WebfootError(f"{path} is not a text file. Save it as plain text in UTF-8, or a sheet as CSV or xlsx.")
    return unix_lines(decode(data))


def unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def partial_name(path: Path) -> Path:
    """A fresh hidden name beside `path`, for a file that is still being written."""
    return path.with_name(f".{path.name[:100]}.{os.urandom(4).hex()}{PARTIAL}")


def settle(partial: Path, path: Path) -> None:
    """Give a finished file its name, once its bytes are on the disk."""
    with partial.open("r+b") as file:
        os.fsync(file.fileno())
    partial.replace(path)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a temporary path to write. It becomes `path` if the block ends well, and is removed if not."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except FileExistsError as error:
        raise WebfootError(f"{path} cannot be written: {error.filename} is a file, not a folder.") from None
    partial = partial_name(path)
    try:
        yield partial
        settle(partial, path)
    except OSError as error:
        # The user has never seen the temporary name, and a write to a full disk names no file.
        if error.filename == str(partial) or (error.filename is None and error.errno == errno.ENOSPC):
            error.filename = str(path)
        raise
    finally:
        partial.unlink(missing_ok=True)


@contextmanager
def scratch(inside: Path | None = None, prefix: str = "webfoot-") -> Iterator[Path]:
    """A temporary folder for the length of a block. Outside Windows, it also goes if the process is killed."""
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix=prefix, dir=inside, ignore_cleanup_errors=True))
        with suppress(OSError):  # There may be no shell.
            # Its input ends when we do. The pause lets our other children end, which may still be writing.
            command = ["/bin/sh", "-c", 'read _; sleep 1; rm -rf -- "$0" || { sleep 9; rm -rf -- "$0"; }', folder]
            janitor = subprocess.Popen(command, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, start_new_session=True)
            stack.enter_context(janitor)
            stack.callback(janitor.kill)
        yield Path(folder)
