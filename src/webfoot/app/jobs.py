"""Long work in the background, with its progress in users' words."""

import logging
import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, TypeVar

from webfoot import WebfootError
from webfoot.app.messages import plainly

T = TypeVar("T")

_REMEMBERED = 12
_PATIENCE = 0.6
"""A job that ends within this many seconds shows no progress page."""
_COUNTED = {"crawl": "Fetching pages", "sources": "Reading files", "items": "Reading the items' pages"}
"""The stages that count pages. The others count their shards, which mean nothing to users."""
_STEPS = {
    "Reading the pages": "pages fetches",
    "Finding each page's main text": "blocks templates texts",
    "Looking for duplicates": "sketches duplicates verdicts",
    "Analysing the sentences": "tokens",
    "Finding the terms": "postings compared-postings words vocabulary terms",
    "Preparing the search": "entries index search-index token-index",
    "Applying the rules": "records",
}
_STEP_OF = {stage: step for step, stages in _STEPS.items() for stage in stages.split()}

_log = logging.getLogger(__name__)
_current = threading.local()


@dataclass(slots=True)
class JobStatus:
    title: str = ""
    running: bool = False
    step: str = "Starting"
    share: float | None = None
    """How much of the step is done, if that is known."""
    stoppable: bool = False
    result: str = ""
    error: str = ""
    notes: list[str] = field(default_factory=list)
    """The warnings that the job logged."""


class Busy(Exception):
    """A view must wait for a running job."""

    def __init__(self, lane: "Lane") -> None:
        self.lane = lane


def progress(stage: str, done: int, total: int | None) -> None:
    """The `progress` of a project, which goes to the job of the calling thread."""
    if status := getattr(_current, "status", None):
        status.step = f"{_COUNTED[stage]}: {done:,} so far" if stage in _COUNTED else _STEP_OF.get(stage, "Counting")
        status.share = done / total if total and total > 1 else None


class _Notes(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        if (status := getattr(_current, "status", None)) and len(status.notes) < 20:
            status.notes.append(plainly(record.getMessage()))


logging.getLogger("webfoot").addHandler(_Notes(logging.WARNING))


@contextmanager
def noted() -> Iterator[list[str]]:
    """The warnings that the calling thread logs in the block."""
    outer = getattr(_current, "status", None)
    _current.status = status = outer or JobStatus()
    try:
        yield status.notes
    finally:
        _current.status = outer


class Lane:
    """Runs one job at a time. `stop` asks the running one to end early, if it can."""

    def __init__(self, name: str) -> None:
        self.name, self.status, self.stop = name, JobStatus(), threading.Event()
        self._lock = threading.Lock()
        self._outcomes: dict[Hashable, tuple[JobStatus, list[Any]]] = {}
        """The last jobs of `ensure` by title and key, each with a list that comes to hold its result."""

    def start(self, title: str, work: Callable[[], object], stoppable: bool = False) -> threading.Thread:
        """Begin `work`, or raise `Busy`. If it returns a string, that is its result."""
        with self._lock:
            if self.status.running:
                raise Busy(self)
            self.status = JobStatus(title, running=True, stoppable=stoppable)
            self.stop.clear()
            thread = threading.Thread(target=_run, args=(work, self.status), daemon=True)
        thread.start()
        return thread

    def ensure(self, key: Hashable, title: str, work: Callable[[], T]) -> T:
        """The result of `work`, which is done once for each title and `key`. Until then raise `Busy`, or its error."""
        if not (outcome := self._outcomes.get((title, key))):
            results: list[T] = []
            thread = self.start(title, lambda: results.append(work()))
            outcome = self.status, results
            self._outcomes = dict([*self._outcomes.items(), ((title, key), outcome)][-_REMEMBERED:])
            thread.join(_PATIENCE)
        status, results = outcome
        if status.running:
            raise Busy(self)
        if status.error:
            self._outcomes.pop((title, key), None)  # Reloading the view tries again.
            raise WebfootError(status.error)
        return results[0]


def _run(work: Callable[[], object], status: JobStatus) -> None:
    _current.status = status
    try:
        result = work()
        status.result = plainly(result) if isinstance(result, str) else ""
    except Exception as error:
        if not isinstance(error, WebfootError | OSError):
            _log.exception("%s failed", status.title)
        status.error = plainly(str(error)) or type(error).__name__
    finally:
        status.running = False
