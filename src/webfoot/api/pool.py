"""A streaming map that keeps its order, and starts processes only for a job that is worth them."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import closing
from typing import TypeVar

from webfoot.errors import WebfootError
from webfoot.lang.analyser import batches
from webfoot.project.executors import Workers
from webfoot.sources import Resource

T = TypeVar("T")

_ALONE_SECONDS = 1.5
"""Starting a pool takes about a second, so a shorter job never does."""


def map_batches(
    function: Callable[[list[Resource]], Iterable[T]],
    resources: Iterable[Resource],
    workers: int = 1,
    batch_bytes: int = 1 << 20,
) -> Iterator[T]:
    """Yield, in order, all that `function` gives for each batch of resources.

    With workers it must return a list, and be picklable: a module's function, or a `functools.partial` of one.
    """
    with closing(Workers(workers)) as pool:
        left = batches(resources, lambda resource: len(resource.content) + 200, batch_bytes)
        deadline = None
        for batch in left:
            yield from function(batch)
            deadline = deadline or time.monotonic() + _ALONE_SECONDS  # The first batch also loads the models.
            if workers > 1 and time.monotonic() > deadline:
                break
        try:
            pending = deque(pool.submit(function, batch) for _, batch in zip(range(2 * workers), left, strict=False))
            while pending:
                yield from pool.result(pending.popleft())
                if following := next(left, None):
                    pending.append(pool.submit(function, following))
        except BrokenExecutor:
            raise WebfootError("A worker died, perhaps for want of memory. Try again with --workers 1.") from None
