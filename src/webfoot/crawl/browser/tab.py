"""One page in the browser: load it, wait until it is still, scroll it to its end, and take its HTML."""

import asyncio
import json
import time
from collections.abc import Callable
from importlib.resources import files
from typing import Any

from playwright.async_api import Browser, CDPSession, Error

from webfoot.crawl.browser.interception import Interceptor, PageLoad
from webfoot.crawl.frontier import INCOMPLETE
from webfoot.crawl.settings import CrawlSettings
from webfoot.crawl.subresources import SubresourceLoader
from webfoot.page import links
from webfoot.page.readers.html import parse
from webfoot.web import urls
from webfoot.web.http import FetchFault, Response
from webfoot.web.warc.responses import rendered_response

_QUIET = 0.15
"""A page is still when neither a request nor its DOM has stirred for so many seconds."""
_STRAGGLER = 10.0
"""How long a page that already has text waits for a request. It may be one that is never meant to end."""
_ENOUGH_TEXT = 300
_SOME_TEXT = 25


class Tab:
    """The browser's only tab. Using it for page after page costs a third of opening one for each."""

    def __init__(
        self, root: CDPSession, session: CDPSession, interceptor: Interceptor, settings: CrawlSettings
    ) -> None:
        self._root, self._session, self._interceptor, self._settings = root, session, interceptor, settings
        self._arrived = asyncio.Event()
        self._document = ""
        self.pages = 0
        self.crashed = False
        session.on("Page.frameNavigated", lambda event: None if "parentId" in event["frame"] else self._arrived.set())
        session.on("Inspector.targetCrashed", lambda _: setattr(self, "crashed", True))

    @classmethod
    async def open(cls, browser: Browser, loader: SubresourceLoader, settings: CrawlSettings) -> "Tab":
        root = await browser.new_browser_cdp_session()
        context = await browser.new_context(accept_downloads=False, service_workers="block", reduced_motion="reduce")
        session = await context.new_cdp_session(await context.new_page())
        frame = (await session.send("Page.getFrameTree"))["frameTree"]["frame"]["id"]
        tab = cls(root, session, Interceptor(root, loader, frame), settings)
        await root.send("Fetch.enable", {"patterns": [{"urlPattern": "*"}]})
        await session.send("Page.enable")
        await session.send("Inspector.enable")
        source = files(__package__).joinpath("page.js").read_text(encoding="utf-8")
        await session.send("Page.addScriptToEvaluateOnNewDocument", {"source": source})
        return tab

    @property
    def committed(self) -> bool:
        """Whether the latest page got as far as replacing the one before."""
        return self._arrived.is_set()

    async def browser_pid(self) -> int:
        processes = (await self._root.send("SystemInfo.getProcessInfo"))["processInfo"]
        return int(next(process["id"] for process in processes if process["type"] == "browser"))

    async def unload(self) -> None:
        self._document = ""
        await self._session.send("Page.navigate", {"url": "about:blank"})

    async def render(self, url: str, answer: Response, signed_in: Callable[[str], bool]) -> Response:
        """What the server's `answer` becomes. A script that leads away from an empty page gives a redirect.

        If a site on which we are `signed_in` turned its scripts away, that is a 401.
        """
        deadline = time.monotonic() + self._settings.timeout
        self.pages += 1
        self._interceptor.current = page = PageLoad(url, answer)
        try:
            await self._load(url)
            size = await self._settle(page, deadline)
            if page.navigation and size < _ENOUGH_TEXT and urls.address(page.navigation) not in (None, url):
                return Response(302, headers={"location": page.navigation})
            lack = await self._scroll(page, size, deadline)
            html, size = await self._call(f"snapshot({json.dumps(url)}, {self._settings.max_size})")
        finally:
            self._interceptor.leave()
        if self._settings.detect_walls and _session_has_ended(page, answer, size, signed_in):
            return Response(401)
        body = str(html).encode(errors="replace")
        if html is None or len(body) > self._settings.max_size:
            return Response(fault=FetchFault.TOO_LARGE, reason=f"more than {self._settings.max_size:,} bytes, rendered")
        return _judged(rendered_response(answer, body), page, size, lack)

    async def _load(self, url: str) -> None:
        self._arrived.clear()
        document, self._document = self._document, url.partition("#")[0]
        # To go to another route of the same document would not load it afresh.
        reloading = "#" in url and document and await self._call(f"reload({json.dumps(url)})")
        if not reloading and (error := (await self._session.send("Page.navigate", {"url": url})).get("errorText")):
            self._arrived.set()
            raise Error(error)
        await self._arrived.wait()

    async def _settle(self, page: PageLoad, deadline: float) -> int:
        """Wait until the page is still, and return the length of its text."""
        started = time.monotonic()
        while True:
            size = int(await self._call(f"still({_QUIET * 1000}, {max(0.0, deadline - time.monotonic()) * 1000})"))
            until = deadline if size < _ENOUGH_TEXT else min(deadline, started + _STRAGGLER)
            if time.monotonic() >= until or (not page.pending and time.monotonic() - page.last_activity >= _QUIET):
                return size
            while page.pending and time.monotonic() < until:
                await asyncio.sleep(0.01)
            await asyncio.sleep(max(0.0, page.last_activity + _QUIET - time.monotonic()))

    async def _scroll(self, page: PageLoad, size: int, deadline: float) -> str:
        """Scroll until the page stops growing. Return the limit that ended this, if one did."""
        for _ in range(self._settings.max_scrolls):
            if time.monotonic() >= deadline:
                break
            if not await self._call("scroll()"):
                return ""
            size, before = await self._settle(page, deadline), size
            if size <= before and time.monotonic() < deadline:
                return ""
        if time.monotonic() >= deadline:
            return f"it was still loading after {self._settings.timeout:g} s; raise --timeout"
        scrolls = self._settings.max_scrolls
        return f"it was still growing after {scrolls:,} scrolls; raise --max-scrolls" if scrolls else ""

    async def _call(self, expression: str) -> Any:
        """Call a function of page.js."""
        call = {"expression": f"__webfoot.{expression}", "awaitPromise": True, "returnByValue": True}
        result = await self._session.send("Runtime.evaluate", call)
        if "exceptionDetails" in result:
            raise Error("the page's scripts got in the way")
        return result["result"].get("value")


def _session_has_ended(page: PageLoad, answer: Response, size: int, signed_in: Callable[[str], bool]) -> bool:
    """Whether a page lacks its data for want of credentials. Its menus alone may be long.

    A 403 may also mean that one part is closed to this user, so it counts only if little else came.
    """
    refused = {failure.status for url, failure in page.failures if signed_in(urls.site(url))} & {401, 403}
    if not refused or not signed_in(urls.site(page.url)):
        return False
    if size < _ENOUGH_TEXT:
        return True
    return (401 in refused or not page.has_data) and links.needs_scripts(parse(answer.body, answer.charset))


def _judged(response: Response, page: PageLoad, size: int, lack: str) -> Response:
    """Note what the page may lack. Other sites' scripts fail all the time, and matter only if the page stays empty."""
    site = urls.site(page.url)
    failures = sorted(page.failures, key=lambda failure: urls.site(failure[0]) != site)
    if failures and (size < _ENOUGH_TEXT or urls.site(failures[0][0]) == site):
        url, failure = failures[0]
        lack = f"{url.partition('?')[0]} was not loaded ({failure.problem})"
        passing = failure.status == 429 or failure.status >= 500 or failure.fault is FetchFault.BROKEN
        if passing and size < _ENOUGH_TEXT and urls.site(url) == site:
            return Response(fault=FetchFault.BROKEN, reason=f"rendering: {lack}")
    elif not lack and size < (_SOME_TEXT if page.navigation else 1):
        lack = "it stays empty after its scripts have run"
    response.reason = lack and f"{INCOMPLETE}: {lack}"
    return response
