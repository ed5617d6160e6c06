"""Long work in the background, one job at a time, with its progress."""

import logging
import threading
from collections.abc import Callable, Hashable
from dataclasses import dataclass

from webfoot import WebfootError

_PATIENCE = 0.6
"""A job that ends within this many seconds shows no progress page."""

_log = logging.getLogger(__name__)


@dataclass(slots=True)
class Status:
    title: str = ""
    running: bool = False
    stage: str = ""
    done: int = 0
    total: int | None = None
    result: str = ""
    error: str = ""


class Busy(Exception):
    """A view must wait for the running job."""


class Jobs:
    def __init__(self) -> None:
        self.status = Status()
        self._lock = threading.Lock()
        self._finished: set[Hashable] = set()
        self._failed: dict[Hashable, str] = {}

    def progress(self, stage: str, done: int, total: int | None) -> None:
        self.status.stage, self.status.done, self.status.total = stage, done, total

    def start(self, title: str, work: Callable[[], object], key: Hashable = None) -> threading.Thread:
        """Begin `work`, or raise `Busy`. A job without a `key` may change anything, so all others are due again."""
        with self._lock:
            if self.status.running:
                raise Busy
            self.status = Status(title, running=True)
            if key is None:
                self._finished.clear()
        thread = threading.Thread(target=self._run, args=(work, key), daemon=True)
        thread.start()
        return thread

    def ensure(self, key: Hashable, title: str, work: Callable[[], object]) -> None:
        """Return once `work` has been done for this `key`. Until then raise `Busy`; if it failed, its error, once."""
        if key not in self._finished and key not in self._failed:
            self.start(title, work, key).join(_PATIENCE)
        if key in self._failed:
            raise WebfootError(self._failed.pop(key))
        if key not in self._finished:
            raise Busy

    def _run(self, work: Callable[[], object], key: Hashable) -> None:
        try:
            result = work()
        except Exception as error:
            if not isinstance(error, WebfootError | OSError):
                _log.exception("%s failed", self.status.title)
            self.status.error = self._failed[key] = str(error) or type(error).__name__
        else:
            self.status.result = str(result) if key is None else ""
            self._finished.add(key)
        finally:
            self.status.running = False
