"""Filling the project in the background, and saying what came of it."""

import re
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlsplit

from webfoot import Project, is_url

_FIRST_SECONDS, _MOST_SECONDS = 10, 600
_HOST = re.compile(r"(?:localhost|[\w-]+(?:\.[\w-]+)+)(?::\d+)?(?:/\S*)?")


def as_address(typed: str) -> str | None:
    """What was typed as a URL, if it is one or a host's name."""
    return typed if is_url(typed) else f"https://{typed}" if _HOST.fullmatch(typed) else None


def add_files(project: Project, paths: Sequence[Path]) -> str:
    before = _count(project)
    skipped = project.corpus(paths).skipped
    others = "".join(f" Left out: {count:,} ({reason})." for reason, count in skipped.items())
    return _added(project, before) + others


def add_site(project: Project, stop: threading.Event, address: str, most: int) -> str:
    """Crawl up to `most` more pages, at or below the address."""
    return crawl(project, stop, most, [address], hosts=[address], include=_below(address))


def crawl(project: Project, stop: threading.Event, most: int, seeds: Sequence[str] = (), **options: Any) -> str:
    """Fetch up to `most` more pages. The views see a crawl's pages when it pauses, so it does, at growing intervals."""
    before, earlier, seconds = _count(project), project.crawl_summary(), _FIRST_SECONDS
    options["max_pages"] = (earlier.pages if earlier else 0) + most
    while True:
        with _Pause(stop, seconds) as pause:
            summary = project.crawl(seeds, stop=pause, **options)
        if stop.is_set() or not pause.is_set():
            break
        seconds = min(2 * seconds, _MOST_SECONDS)
        options.pop("retry", None)
    problems = "".join(f"\n{site}: {problem}." for site, problem in list(summary.problems.items())[:3])
    return f"{'Stopped. ' * stop.is_set()}{_added(project, before)}{problems}"


class _Pause(threading.Event):
    """Is set after some seconds of a `with` block, or when the user stops the crawl."""

    def __init__(self, stop: threading.Event, seconds: float) -> None:
        super().__init__()
        self._stop, self._timer = stop, threading.Timer(seconds, self.set)

    def is_set(self) -> bool:
        return super().is_set() or self._stop.is_set()

    def __enter__(self) -> "_Pause":
        self._timer.daemon = True
        self._timer.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._timer.cancel()


def _below(address: str) -> list[str]:
    r"""A pattern for the links below an address. A last part with a dot is a page, and stands for its folder.

    >>> _below("https://example.org/"), _below("https://example.org/blog/index.html")
    (['.'], ['^[^/]*//[^/]*/blog(?:[/?#.]|$)'])
    """
    path = re.sub(r"/[^/]*\.[^/]*$", "", quote(urlsplit(address).path, safe="/%:@!$&'()*+,;=")).rstrip("/")
    return [f"^[^/]*//[^/]*{re.escape(path)}(?:[/?#.]|$)" if path else "."]


def _count(project: Project) -> int:
    return int(project.sql("SELECT count(*) AS n FROM pages")["n"][0].as_py()) if project.has_pages() else 0


def _added(project: Project, before: int) -> str:
    added = _count(project) - before
    return f"Added {added:,} page{'s' * (added != 1)}." if added > 0 else "No new page was found."
