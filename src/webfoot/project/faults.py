"""Saying why a job failed: the disk was full, or one page was too much for it."""

import errno
import json
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from webfoot.errors import WebfootError

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)

_page: ContextVar[str | None] = ContextVar("page", default=None)
_trail: ContextVar[Path | None] = ContextVar("trail", default=None)


@contextmanager
def needing_room(folder: Path) -> Iterator[None]:
    """Name `folder` if the disk fills up: the error of a write names no file."""
    try:
        yield
    except OSError as error:
        if error.errno not in _NO_ROOM:
            raise
        raise WebfootError(
            f"Cannot write to {folder}: {error.strerror}. Finished work is kept: "
            "make room on the disk, and run the same command again."
        ) from None


@contextmanager
def watching(stage: str, trail: Path | None) -> Iterator[None]:
    """Run a job, and name the page on which it raises. With a `trail`, that file names it even after a crash."""
    page, followed = _page.set(None), _trail.set(trail)
    try:
        yield
    except (WebfootError, OSError):
        raise
    except Exception as error:
        if (culprit := _page.get()) is None:
            raise
        raise WebfootError(f"The {stage} stage failed with {error!r}. {_blame(culprit)}") from error
    finally:
        _page.reset(page)
        _trail.reset(followed)


def reached(page: str | None) -> None:
    """Tell the running job which page it works on, or that it is past its last one."""
    _page.set(page)
    if trail := _trail.get():
        trail.write_text(page or "", encoding="utf-8")


def crash_message(stage: str, source: object, trail: Path) -> str:
    """The message for a job that killed its worker twice, the second time with a `trail`."""
    page = trail.read_text(encoding="utf-8") if trail.exists() else None
    mend = _blame(page) if page else "Free some memory and run the same command again."
    return f"A worker died twice in the {stage} stage, on {source}. Finished work is kept. {mend}"


def _blame(page: str) -> str:
    quoted = json.dumps(page, ensure_ascii=False)
    return f"It was reading {quoted}. To leave that out, add to webfoot.toml:\n[pages]\nskip = [{quoted}]"
