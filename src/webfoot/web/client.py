"""Many HTTP requests at once, on one thread. Only this module and `transfer` know libcurl."""

import os
import selectors
import sys
import time
from contextlib import suppress
from typing import Any, Generic, TypeVar

import pycurl

from webfoot.web import urls
from webfoot.web.addresses import is_local_name
from webfoot.web.http import FetchFault, HttpRequest, Response
from webfoot.web.transfer import PRIVATE, CookieJar, Transfer

Job = TypeVar("Job")

MOST_REQUESTS = 160 if sys.platform == "win32" else sys.maxsize
"""Under way at once. On Windows `select` watches at most 512 sockets, and a request may need three."""

_AT_ONCE = 16
"""Only so many answers are handed over together: hundreds may be large at once."""
_KEPT_CONNECTIONS = 1024
_EVENTS = {
    pycurl.POLL_IN: selectors.EVENT_READ,
    pycurl.POLL_OUT: selectors.EVENT_WRITE,
    pycurl.POLL_INOUT: selectors.EVENT_READ | selectors.EVENT_WRITE,
}


class CurlFetcher(Generic[Job]):
    """Sends requests, and hands each answer back with the job that asked for it.

    Connections, TLS sessions and the cookies that servers set are shared between requests.
    """

    def __init__(self, timeout: float, connections: int, proxy: str | None, jar: CookieJar) -> None:
        """`connections` is the most requests that the caller will have under way."""
        _allow_open_files(_KEPT_CONNECTIONS + 4 * connections + 256)
        self._timeout = timeout
        self._proxy = proxy
        self._proxy_in_environment = any(name.lower().endswith("_proxy") for name in os.environ)
        self._selector = selectors.DefaultSelector()
        self._alarm: float | None = None
        self._jar = jar
        self._multi = pycurl.CurlMulti()
        self._multi.setopt(pycurl.M_MAXCONNECTS, _KEPT_CONNECTIONS)
        self._multi.setopt(pycurl.M_SOCKETFUNCTION, self._watch)
        self._multi.setopt(pycurl.M_TIMERFUNCTION, self._set_alarm)
        self._backlog = 0
        self._idle: dict[bool, list[Transfer]] = {True: [], False: []}
        """The handles that are free, with the cookie jar and without."""
        self._active: dict[Any, tuple[Transfer, Job]] = {}
        self._refused: list[tuple[Job, Response]] = []

    def __len__(self) -> int:
        """How many answers are still to come."""
        return len(self._active) + len(self._refused)

    def send(self, request: HttpRequest, job: Job) -> None:
        proxy = self._proxy_for(request.url)
        # A proxy resolves names out of our sight, so the name is all that can be judged.
        if proxy and not request.trusted and is_local_name(urls.host_name(urls.split(request.url)[1])):
            self._refused.append((job, Response(fault=FetchFault.UNSAFE, reason=PRIVATE)))
            return
        idle = self._idle[request.cookies]
        transfer = idle.pop() if idle else Transfer(self._timeout, self._jar if request.cookies else None)
        transfer.begin(request, proxy)
        self._active[transfer.curl] = transfer, job
        self._multi.add_handle(transfer.curl)

    def receive(self, timeout: float) -> list[tuple[Job, Response]]:
        """Let the transfers advance, waiting at most `timeout` seconds, and return those that have ended."""
        self._advance(0.0 if self._backlog else timeout)
        answers, self._refused = self._refused, []
        self._backlog, succeeded, failed = self._multi.info_read(_AT_ONCE)
        for curl, code, message in [(curl, 0, "") for curl in succeeded] + failed:
            transfer, job = self._active.pop(curl)
            answers.append((job, transfer.end(code, message)))
            self._multi.remove_handle(curl)
            self._idle[transfer.request.cookies].append(transfer)
        return answers

    def close(self) -> None:
        for transfer in (*self._idle[True], *self._idle[False], *(transfer for transfer, _ in self._active.values())):
            transfer.close()
        self._multi.close()
        self._selector.close()

    def _advance(self, timeout: float) -> None:
        if self._alarm is not None:
            timeout = min(timeout, max(0.0, self._alarm - time.monotonic()))
        if self._selector.get_map():
            for key, events in self._selector.select(timeout):
                readable = pycurl.CSELECT_IN if events & selectors.EVENT_READ else 0
                writable = pycurl.CSELECT_OUT if events & selectors.EVENT_WRITE else 0
                self._multi.socket_action(key.fd, readable | writable)
        elif timeout:
            time.sleep(timeout)
        if self._alarm is not None and self._alarm <= time.monotonic():
            self._alarm = None
            self._multi.socket_action(pycurl.SOCKET_TIMEOUT, 0)

    def _watch(self, what: int, descriptor: int, _multi: object, _data: object) -> None:
        if descriptor in self._selector.get_map():
            self._selector.unregister(descriptor)
        if what in _EVENTS:
            self._selector.register(descriptor, _EVENTS[what])

    def _set_alarm(self, milliseconds: int) -> None:
        self._alarm = None if milliseconds < 0 else time.monotonic() + milliseconds / 1000

    def _proxy_for(self, url: str) -> str:
        """The proxy to use, or "". libcurl must not choose by itself: the address guard depends on the choice."""
        if self._proxy or not self._proxy_in_environment:
            return self._proxy or ""
        from urllib.request import getproxies, proxy_bypass  # Slow to import, and seldom needed.

        scheme, site, _ = urls.split(url)
        if is_local_name(urls.host_name(site)) or proxy_bypass(site):
            return ""
        proxies = getproxies()
        return proxies.get(scheme) or proxies.get("all", "")


def _allow_open_files(count: int) -> None:
    """Raise the soft limit, which on macOS is a mere 256. A request may hold two sockets and a resolver's pipe."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < count:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (count if hard < 0 else min(count, hard), hard))
