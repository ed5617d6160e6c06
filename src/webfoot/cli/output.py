"""Data to standard output or a file; messages and progress to standard error."""

import itertools
import logging
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from webfoot.errors import UsageError
from webfoot.formats.compression import COMPRESSORS, format_suffix, writing
from webfoot.formats.rows import WRITERS, Row, printable, write_rows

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


def chosen_format(format: str | None, output: Path | None, **own: str) -> str:
    """The format asked for, else that of the file's suffix, else a table on a terminal and JSON Lines in a pipe.

    `own` gives the command's other formats, each under a suffix that stands for it.
    """
    by_suffix = {name: name for name in WRITERS} | {"ndjson": "jsonl"} | own
    known = ", ".join(dict.fromkeys(by_suffix.values()))
    if format:
        if (format := format.lower()) not in by_suffix.values():
            raise UsageError(f'"{format}" is not a format for this output. Choose from {known}.')
    elif output and (suffix := format_suffix(output)):
        if not (format := by_suffix.get(suffix)):
            raise UsageError(f"This command writes no .{suffix} file. Rename {output}, or choose a --format: {known}.")
    else:
        format = "table" if is_terminal(output) else "jsonl"
    check_destination(format, output)
    return format


def check_destination(format: str, output: Path | None) -> None:
    """Refuse a binary format where it cannot go."""
    if format in ("xlsx", "parquet") and is_terminal(output):
        raise UsageError(f"A terminal cannot show {format}. Add -o FILE.{format}")
    if format in ("xlsx", "sqlite") and output and output.suffix.lower() in COMPRESSORS:
        raise UsageError(f"A file of {format} is not written compressed. Leave out {output.suffix}.")


def file_of(output: Path | None) -> Path | None:
    """The file of `-o`, or None for standard output."""
    return None if str(output) == "-" else output


def is_terminal(output: Path | None) -> bool:
    return not file_of(output) and sys.stdout.isatty()


@contextmanager
def destination(output: Path | None) -> Iterator[IO[bytes]]:
    """The file of `-o`, which appears whole or not at all, or standard output."""
    if path := file_of(output):
        with writing(path) as file:
            yield file
    else:
        sys.stdout.flush()
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()


def emit(rows: Iterable[Row], format: str | None, output: Path | None, columns: Sequence[str] | None = None) -> None:
    """Write rows as `--format` and `-o` ask, and say how many if that cannot be seen."""
    format, counter = chosen_format(format, output), itertools.count()
    with destination(output) as stream:
        write_rows((row for row, _ in zip(rows, counter, strict=False)), stream, format, columns)
    count = next(counter)
    if file_of(output):
        say(f"Wrote {count:,} row{'s' * (count != 1)} to {output}.")
    elif not count:
        say("The result has no rows.")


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
