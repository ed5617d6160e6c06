"""Waiting for the children of a killed command."""

import time
from contextlib import suppress

import psutil


def still_running(pids, seconds=10):
    """Those that have not ended after so long. In a container nobody may reap an orphan, so a zombie has ended."""
    deadline = time.monotonic() + seconds
    while (pids := list(filter(_runs, pids))) and time.monotonic() < deadline:
        time.sleep(0.05)
    return pids


def _runs(pid):
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    return False
