"""Answers every request of the browser from our own client.

This uses the DevTools Fetch domain on the whole browser. Playwright's own routing misses the targets of redirects and
the requests of shared workers.
"""

import asyncio
import time
from base64 import b64decode, b64encode
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from playwright.async_api import CDPSession, Error

from webfoot.crawl.subresources import SubresourceLoader
from webfoot.page.readers.html import parse
from webfoot.web import urls
from webfoot.web.http import FetchFault, Response

MAX_REQUESTS = 2000
MAX_BYTES = 256 << 20
"""For one page."""

_CACHED = ("Script", "Stylesheet")
_LOADED = (*_CACHED, "XHR", "Fetch", "Preflight", "Other")
"""Frames, images, fonts, media, beacons and event streams add nothing to the page's text."""
_CACHE_BYTES = 64 << 20
_NOT_PASSED_ON = (
    "content-encoding",
    "content-length",
    "transfer-encoding",
    "content-disposition",
    "alt-svc",
    "refresh",
)
_POLL = 0.004
_POLLING = 3
"""A request that a page repeats this often is polling, and is not waited for."""


@dataclass(slots=True)
class PageLoad:
    """The requests of one page."""

    url: str
    answer: Response | None
    """The server's answer, until the browser has been given it."""
    pending: int = 0
    last_activity: float = 0.0
    size: int = 0
    asked: list[tuple[str, bytes]] = field(default_factory=list)
    navigation: str | None = None
    """Where its scripts wanted to go."""
    failures: list[tuple[str, Response]] = field(default_factory=list)
    """The requests that failed, and did not succeed at a second try."""
    has_data: bool = False
    """Whether a script's own request has succeeded."""


class Interceptor:
    """Serves the requests of the `current` page, and refuses any other."""

    def __init__(self, session: CDPSession, loader: SubresourceLoader, main_frame: str) -> None:
        self.current: PageLoad | None = None
        self._session, self._loader, self._main_frame = session, loader, main_frame
        self._cache: dict[tuple[str, str], dict[str, Any]] = {}
        self._cached_bytes = 0
        self._tasks: set[asyncio.Task[None]] = set()
        self._pump: asyncio.Task[None] | None = None
        session.on("Fetch.requestPaused", self._paused)

    def leave(self) -> None:
        self.current = None
        self._loader.cancel()

    def _paused(self, event: dict[str, Any]) -> None:
        page, request, kind = self.current, event["request"], event["resourceType"]
        if page and kind == "Document" and event.get("frameId") == self._main_frame:
            self._navigate(page, event)
        elif not page or page.answer or not _is_wanted(kind, request):
            self._reply(event, None)
        elif kind in _CACHED and (cached := self._cache.get(_cache_key(page, event))):
            page.last_activity = time.monotonic()
            self._reply(event, cached)
        elif len(page.asked) >= MAX_REQUESTS or page.size > MAX_BYTES:
            limit = f"the page is past the limit of {MAX_REQUESTS:,} requests or {MAX_BYTES >> 20} MB"
            self._loaded(page, event, False, Response(fault=FetchFault.REFUSED, reason=limit))
        else:
            body = b"".join(b64decode(entry.get("bytes", "")) for entry in request.get("postDataEntries", ()))
            awaited = page.asked.count((request["url"], body)) < _POLLING
            page.asked.append((request["url"], body))
            page.pending += awaited
            then = partial(self._loaded, page, event, awaited)
            self._loader.load(page.url, request["url"], then, request["method"], request["headers"], body)
            if self._pump is None or self._pump.done():
                self._pump = asyncio.ensure_future(self._poll())

    def _navigate(self, page: PageLoad, event: dict[str, Any]) -> None:
        """Give the browser the page. After that, the status 204 makes it stay there."""
        request = event["request"]
        if page.answer and urls.address(request["url"]) == page.url.partition("#")[0]:
            fulfilment, page.answer = _fulfilment(_with_charset(page.answer)), None
            return self._reply(event, fulfilment | {"responseCode": 200})
        if not page.answer and request["method"] == "GET":
            page.navigation = page.navigation or request["url"] + request.get("urlFragment", "")
        return self._reply(event, {"responseCode": 204, "body": ""})

    def _loaded(self, page: PageLoad, event: dict[str, Any], awaited: bool, response: Response) -> None:
        if awaited:
            page.pending -= 1
            page.last_activity = time.monotonic()
        page.size += len(response.body)
        kind = event["resourceType"]
        if (response.fault or response.status in (401, 403, 429) or response.status >= 500) and kind != "Stylesheet":
            if len(page.failures) < MAX_REQUESTS:
                page.failures.append((event["request"]["url"], response))
        elif response.status == 200 and kind in ("XHR", "Fetch"):
            page.failures = [failure for failure in page.failures if failure[0] != event["request"]["url"]]
            page.has_data = True
        if response.fault or not 200 <= response.status < 600:
            return self._reply(event, None)
        fulfilment = _fulfilment(response)
        if kind in _CACHED and response.status == 200 and _may_be_cached(response):
            if self._cached_bytes > _CACHE_BYTES:
                self._cache, self._cached_bytes = {}, 0
            # With this field the browser keeps the script compiled, and does not even ask.
            fields = [one for one in fulfilment["responseHeaders"] if one["name"].lower() not in ("date", "set-cookie")]
            fulfilment["responseHeaders"] = [*fields, {"name": "Cache-Control", "value": "max-age=3600"}]
            self._cache[_cache_key(page, event)] = fulfilment
            self._cached_bytes += len(response.body)
        return self._reply(event, fulfilment)

    def _reply(self, event: dict[str, Any], fulfilment: dict[str, Any] | None) -> None:
        async def send() -> None:
            command = "Fetch.fulfillRequest" if fulfilment else "Fetch.failRequest"
            arguments = fulfilment or {"errorReason": "BlockedByClient"}
            with suppress(Error):  # The page has given up the request, or is gone.
                await self._session.send(command, arguments | {"requestId": event["requestId"]})

        self._tasks.add(task := asyncio.ensure_future(send()))
        task.add_done_callback(self._tasks.discard)

    async def _poll(self) -> None:
        while self._loader:
            self._loader.poll(_POLL)
            await asyncio.sleep(0)


def _is_wanted(kind: str, request: dict[str, Any]) -> bool:
    """Some icons and event streams come as other kinds."""
    stream = request["headers"].get("Accept") == "text/event-stream"
    return kind in _LOADED and not stream and not request["url"].endswith("/favicon.ico")


def _with_charset(answer: Response) -> Response:
    """Have the browser decode the page as we would. It takes undeclared UTF-8 for Windows-1252."""
    encoding = parse(answer.body, answer.charset).encoding or "utf-8"
    if answer.body.isascii() and not answer.charset and encoding.lower() == "windows-1252":
        encoding = "utf-8"  # Its scripts are decoded as it is, and today's are in UTF-8.
    fields = [one for one in answer.fields if one[0].lower() != "content-type"]
    return replace(answer, fields=[*fields, ("Content-Type", f"{answer.media_type}; charset={encoding}")])


def _cache_key(page: PageLoad, event: dict[str, Any]) -> tuple[str, str]:
    """What one site's page was allowed to load, another's may not be."""
    return urls.origin(page.url), event["request"]["url"]


def _may_be_cached(response: Response) -> bool:
    return "no-store" not in response.headers.get("cache-control", "").lower()


def _fulfilment(response: Response) -> dict[str, Any]:
    """The browser gets only those cookies that scripts may read. Our client sends the others itself."""
    fields = [
        {"name": name, "value": value}
        for name, value in response.fields
        if name.lower() not in _NOT_PASSED_ON
        and value.isprintable()
        and not (name.lower() == "set-cookie" and "httponly" in value.lower())
    ]
    body = b64encode(response.body).decode()
    return {"responseCode": response.status, "responsePhrase": "OK", "responseHeaders": fields, "body": body}
