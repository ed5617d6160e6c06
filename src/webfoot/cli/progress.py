"""The progress bar of the running stage."""

import sys
from functools import cache
from typing import Any

import webfoot


def progress(stage: str, done: int, total: int | None) -> None:
    """Show a bar for the running stage, on a terminal only. It goes when the stage ends."""
    if not sys.stderr.isatty():
        return
    bar = _bar()
    if done == total:
        end_progress()
        return
    bar.start()
    bar.update(bar.task_ids[0], description=webfoot.printable(stage), completed=done, total=total)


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
