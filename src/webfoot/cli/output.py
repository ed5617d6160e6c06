"""Data to standard output or a file; messages to standard error."""

import logging
import sys
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import fields
from pathlib import Path
from typing import IO, Any

import webfoot

_WARNINGS_REMEMBERED = 20


def say(message: object) -> None:
    print(webfoot.printable(str(message)), file=sys.stderr)


def show(text: object) -> None:
    """Print text for people to read on standard output."""
    print(webfoot.printable(str(text)))


class Messages(logging.Handler):
    """Prints what the library logs. Several stages may meet one fault, so a recent warning is not repeated."""

    def __init__(self) -> None:
        super().__init__()
        self._warnings: deque[str] = deque(maxlen=_WARNINGS_REMEMBERED)

    def emit(self, record: logging.LogRecord) -> None:
        message = record.getMessage()
        if record.levelno < logging.WARNING:
            say(message)
        elif message not in self._warnings:
            self._warnings.append(message)
            say(f"Warning: {message}")


def chosen_format(format: str | None, output: Path | None, **others: str) -> str:
    """The format asked for, else that of the file's suffix, else a table on a terminal and JSON Lines in a pipe.

    `others` gives the command's other formats, each under a suffix that stands for it.
    """
    format = webfoot.output_format(file_of(output), format, **others) or ("table" if is_terminal(output) else "jsonl")
    check_destination(format, output)
    return format


def check_destination(format: str, output: Path | None) -> None:
    """Refuse a binary format where it cannot go."""
    if format in ("xlsx", "parquet") and is_terminal(output):
        raise webfoot.UsageError(f"A terminal cannot show {format}. Add -o FILE.{format}")


def file_of(output: Path | None) -> Path | None:
    """The file of `-o`, or None for standard output."""
    return None if str(output) in ("-", "/dev/stdout") else output


def is_terminal(output: Path | None) -> bool:
    return not file_of(output) and sys.stdout.isatty()


@contextmanager
def destination(output: Path | None) -> Iterator[IO[bytes]]:
    """The file of `-o`, which appears whole or not at all, or standard output."""
    if path := file_of(output):
        with webfoot.open_output(path) as file:
            yield file
    else:
        sys.stdout.flush()
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()


def emit(rows: Iterable[Any], format: str | None, output: Path | None, columns: Sequence[str] | None = None) -> None:
    """Write rows as `--format` and `-o` ask, and say how many if that cannot be seen."""
    format = chosen_format(format, output)
    with destination(output) as stream:
        count = webfoot.write_rows(rows, stream, format, columns)
    say_written(count, output)


def say_written(count: int, output: Path | None) -> None:
    if file_of(output):
        say(f"Wrote {count:,} row{'s' * (count != 1)} to {output}.")
    elif not count:
        say("The result has no rows.")


def emit_text(pieces: Iterable[str], output: Path | None) -> None:
    """Write text for people to read."""
    with destination(output) as stream:
        stream.writelines(webfoot.printable(piece).encode() for piece in pieces)


def emit_rules(rules: "webfoot.Rules", output: Path, verb: str) -> None:
    if file_of(output):
        rules.save(output)
    else:
        with destination(None) as stream:
            stream.write(rules.to_yaml().encode())
    say(f"{verb} {', '.join(rules.slots)}. Pages: {rules.training.pages:,}. Records: {rules.training.records:,}.")


def columns_of(result: Any, *left_out: str) -> list[str]:
    """The fields of a type of result, such as `webfoot.Term`."""
    return [field.name for field in fields(result) if field.name not in left_out]
