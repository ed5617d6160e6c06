"""Data to standard output or a file; messages and progress to standard error."""

import logging
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from webfoot.errors import UsageError
from webfoot.files import publishing
from webfoot.formats.rows import Row, format_of, printable, write_rows

if TYPE_CHECKING:
    from webfoot.project.folder import Folder


def say(message: object) -> None:
    print(printable(str(message)), file=sys.stderr)


def show(text: object) -> None:
    """Print text for people to read on standard output."""
    print(printable(str(text)))


class Messages(logging.Handler):
    """Prints what the library logs."""

    def emit(self, record: logging.LogRecord) -> None:
        say(f"{'Warning: ' if record.levelno >= logging.WARNING else ''}{record.getMessage()}")


def chosen_format(format: str | None, output: Path | None) -> str:
    """The format asked for, else that of the file's suffix, else a table on a terminal and JSON Lines in a pipe."""
    if format:
        return format.lower()
    if output:
        return format_of(output) or "jsonl"
    return "table" if sys.stdout.isatty() else "jsonl"


@contextmanager
def destination(output: Path | None) -> Iterator[IO[bytes]]:
    """The file of `-o`, which appears whole or not at all, or standard output."""
    if output is None or str(output) == "-":
        sys.stdout.flush()
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    else:
        with publishing(output) as partial, partial.open("wb") as file:
            yield file


def emit(rows: Iterable[Row], format: str | None, output: Path | None, columns: Sequence[str] | None = None) -> None:
    """Write rows as `--format` and `-o` ask."""
    format = chosen_format(format, output)
    if format in ("xlsx", "parquet") and output is None and sys.stdout.isatty():
        raise UsageError(f"A terminal cannot show {format}. Add -o FILE.{format}")
    with destination(output) as stream:
        write_rows(rows, stream, format, columns)


def open_project(path: Path, workers: int = 1, cluster: str | None = None) -> "Folder":
    """A project whose stages show their progress."""
    from webfoot.project.folder import Folder

    return Folder(path, workers=workers, cluster=cluster, progress=progress)


def progress(stage: str, done: int, total: int | None) -> None:
    """Show a bar for the running stage, on a terminal only. It goes when the stage ends."""
    if not sys.stderr.isatty():
        return
    bar = _bar()
    if done == total:
        end_progress()
        return
    bar.start()
    bar.update(bar.task_ids[0], description=printable(stage), completed=done, total=total)


def end_progress() -> None:
    if _bar.cache_info().currsize:
        _bar().stop()
        _bar.cache_clear()


@cache
def _bar() -> Any:
    from rich import progress as parts
    from rich.console import Console

    bar = parts.Progress(
        parts.TextColumn("{task.description}", markup=False),
        parts.BarColumn(),
        parts.MofNCompleteColumn(),
        parts.TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
    bar.add_task("", total=None)
    return bar
