"""The cost of a command, with all its processes, and results as a Markdown table."""

import ctypes
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import psutil

WEBFOOT = [sys.executable, "-m", "webfoot"]
_SET_CHILD_SUBREAPER = 36
_ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


@dataclass(frozen=True, slots=True)
class Cost:
    cpu: float
    """Seconds, user and system, start-up included."""
    wall: float
    peak_mb: float
    """The most resident memory that its processes held together."""
    output: str


def measure(
    command: Sequence[object], cwd: Path | None = None, statuses: Sequence[int] = (0,), orphans: bool = False
) -> Cost:
    """Run a command to its end. Any exit status but `statuses` stops the benchmark.

    `orphans` also counts the processes that outlive their parents, as a browser's do. It needs Linux.
    """
    if orphans:
        ctypes.CDLL(None).prctl(_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        started, peak = time.monotonic(), 0
        process = subprocess.Popen(
            list(map(str, command)), cwd=cwd, stdout=output, stderr=errors, env=os.environ | _ONE_THREAD
        )
        while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
            peak = max(peak, _resident(process.pid))
            time.sleep(min(0.2, 0.005 + (time.monotonic() - started) / 50))
        wall, (_, status, usage) = time.monotonic() - started, ended
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        if process.returncode not in statuses:
            raise SystemExit(f"{errors.read().decode()[-3000:]}\n{command} ended with status {process.returncode}")
        usages = [usage, *(os.wait4(child.pid, 0)[2] for child in (psutil.Process().children() if orphans else ()))]
        return Cost(sum(one.ru_utime + one.ru_stime for one in usages), wall, peak / 1e6, output.read().decode())


def _resident(pid: int) -> int:
    try:
        root = psutil.Process(pid)
        return sum(process.memory_info().rss for process in [root, *root.children(recursive=True)])
    except psutil.Error:
        return 0


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for line in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(map(str, line)) + " |", flush=True)
    print()
