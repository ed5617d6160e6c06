"""Where work runs: in a pool of processes, or on a Dask cluster."""

import atexit
import gc
import logging
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ProcessPoolExecutor
from contextlib import closing
from itertools import islice
from typing import Any, TypeVar

from webfoot.errors import UsageError, WebfootError

T = TypeVar("T")
Item = TypeVar("Item")
Logged = tuple[T, list[tuple[int, str]]]
"""A result, with the level and text of each message logged while it was computed."""

_MOST_ON_WINDOWS = 61
"""`ProcessPoolExecutor` refuses more there."""
_ALONE_SECONDS = 1.5
"""Starting a pool takes about a second, so a shorter stream never does."""

_log = logging.getLogger("webfoot")


class Workers:
    """An executor that starts when it is first given work. Workers' warnings come back with their results."""

    def __init__(self, count: int = 1, cluster: str | None = None) -> None:
        if count < 1:
            raise UsageError(f"The number of workers must be at least 1, not {count}.")
        self.count, self.cluster = count, cluster
        self._executor: Executor | None = None
        self._client: Any = None

    def submit(self, function: Callable[..., T], *arguments: Any) -> Future[Logged[T]]:
        if self._executor is None:
            self._executor = self._connect(self.cluster) if self.cluster else self._start_pool()
        return self._executor.submit(_logged, function, *arguments)

    def result(self, future: Future[Logged[T]]) -> T:
        """Raises `BrokenExecutor` if the job's worker died, in a pool and on a cluster alike."""
        value, messages = self._from_cluster(future) if self.cluster else future.result()
        for level, message in messages:
            _log.log(level, "%s", message)
        return value

    def close(self) -> None:
        if self._client is not None:
            self._client.close()
        elif self._executor is not None:
            self._executor.shutdown(cancel_futures=True)
        self._executor = self._client = None

    def _from_cluster(self, future: Future[Logged[T]]) -> Logged[T]:
        from distributed import KilledWorker

        try:
            return future.result()
        except KilledWorker as error:
            raise BrokenExecutor from error
        except CancelledError:
            raise WebfootError(
                f"The Dask scheduler at {self.cluster} stopped, or cancelled the work. "
                "Finished work is kept: run the same command again."
            ) from None

    def _start_pool(self) -> Executor:
        count = min(self.count, _MOST_ON_WINDOWS) if sys.platform == "win32" else self.count
        # Not fork: DuckDB and Arrow have started threads by now.
        return ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _start_worker)

    def _connect(self, address: str) -> Executor:
        try:
            from distributed import Client
        except ImportError:
            raise WebfootError('A cluster needs Dask. In the checkout, run: pip install ".[cluster]"') from None
        try:
            self._client = Client(address, timeout=10, set_as_default=False)  # type: ignore[no-untyped-call]
        except (OSError, ValueError) as error:
            raise WebfootError(f"No Dask scheduler answers at {address}: {error}") from None
        executor: Executor = self._client.get_executor(pure=False)
        return executor


def map_in_order(function: Callable[[Item], Iterable[T]], items: Iterable[Item], workers: int) -> Iterator[T]:
    """Stream all that `function` gives for each item, and start processes only once the job proves worth them.

    With workers the function must be picklable: a module's own, or a `functools.partial` of one.
    """
    with closing(Workers(workers)) as pool:
        left, deadline = iter(items), None
        for item in left:
            yield from function(item)
            deadline = deadline or time.monotonic() + _ALONE_SECONDS  # The first item also loads the models.
            if workers > 1 and time.monotonic() > deadline:
                break
        try:
            futures = (pool.submit(_listed, function, item) for item in left)
            pending = deque(islice(futures, 2 * workers))
            while pending:
                yield from pool.result(pending.popleft())
                pending.extend(islice(futures, 1))
        except BrokenExecutor:
            raise WebfootError("A worker died, perhaps for want of memory. Try again with --workers 1.") from None


def _listed(function: Callable[[Item], Iterable[T]], item: Item) -> list[T]:
    return list(function(item))


def tune_process() -> None:
    """Set NumPy's threads and the use of memory for a process that only runs Webfoot. Call it before all else."""
    for name in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"):
        os.environ.setdefault(name, "1")  # Our matrices are small: more threads only burn CPU.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")  # So Arrow and NumPy reuse what the other has freed.
    gc.set_threshold(100_000, 50, 100)  # A page makes thousands of objects, and no cycles.
    atexit.register(gc.freeze)  # Seeking cycles among all that is left would delay the exit by a tenth of a second.


def _start_worker() -> None:
    tune_process()
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """After `kill -9` of the main process, an orphan would write on into a project that is no longer locked."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _logged(function: Callable[..., T], *arguments: Any) -> Logged[T]:
    messages = []
    thread = threading.get_ident()

    class Keeper(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            if record.thread == thread:
                messages.append((record.levelno, record.getMessage()))

    _log.addHandler(keeper := Keeper())
    try:
        return function(*arguments), messages
    finally:
        _log.removeHandler(keeper)
