"""The fetcher that a spider is usually given: libcurl, and a browser for the pages that the spider asks to render."""

import os
import sys
from dataclasses import replace
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from webfoot.crawl.credentials import Credentials
from webfoot.crawl.frontier import UNRENDERED
from webfoot.crawl.settings import CrawlSettings
from webfoot.errors import WebfootError
from webfoot.web.client import CurlFetcher
from webfoot.web.http import HttpRequest, Response
from webfoot.web.transfer import CookieJar

if TYPE_CHECKING:
    from webfoot.crawl.browser.renderer import Renderer

Job = TypeVar("Job")

NO_SANDBOX = (
    "the browser's sandbox cannot start here. Run as an ordinary user or, if you trust the sites' scripts with this "
    "machine, give --no-browser-sandbox"
)
_NOT_INSTALLED = 'that takes Chrome or Chromium, and webfoot[browser]. In the checkout: pip install ".[browser]"'
_POLL = 0.02


class BrowserFetcher(Generic[Job]):
    """A `Fetcher`. The browser starts with the first page that needs it, and renders one page at a time.

    If there is no browser, a page to be rendered comes back as the server sent it, with the cause as its `reason`.
    """

    def __init__(self, credentials: Credentials, settings: CrawlSettings) -> None:
        self._credentials, self._settings = credentials, settings
        self._jar = CookieJar(credentials.cookies)
        self._plain: CurlFetcher[Job] = CurlFetcher(settings.timeout, settings.connections, settings.proxy, self._jar)
        self._renderer: Renderer[Job] | None = None
        self._obstacle: str | None = None
        self._unrendered: list[tuple[Job, Response]] = []

    def __len__(self) -> int:
        return len(self._plain) + len(self._unrendered) + (self._renderer.pending if self._renderer else 0)

    def obstacle(self) -> str | None:
        """Start the browser if need be. Return why nothing can be rendered, or None."""
        if self._renderer is None and self._obstacle is None:
            if self._settings.render == "never":
                self._obstacle = "rendering is off; give --render auto"
            elif not (find_spec("playwright") and find_spec("psutil")):
                self._obstacle = _NOT_INSTALLED
            elif self._settings.browser_sandbox and sys.platform == "linux" and os.geteuid() == 0:
                self._obstacle = NO_SANDBOX.replace("here", "under root")
            else:
                from webfoot.crawl.browser.renderer import Renderer

                try:
                    self._renderer = Renderer(self._credentials, self._settings, self._jar)
                except WebfootError as error:
                    self._obstacle = str(error)
        return self._obstacle

    def send(self, request: HttpRequest, job: Job) -> None:
        if request.render is None:
            self._plain.send(request, job)
        elif obstacle := self.obstacle():
            self._unrendered.append((job, replace(request.render, reason=f"{UNRENDERED}: {obstacle}")))
        elif self._renderer:
            self._renderer.submit(request.url, request.render, job)

    def receive(self, timeout: float) -> list[tuple[Job, Response]]:
        answers, self._unrendered = self._unrendered, []
        if self._renderer and self._renderer.pending:
            answers += self._renderer.results(0.0 if self._plain or answers else timeout)
            timeout = min(timeout, _POLL) if self._plain else 0.0
        return answers + self._plain.receive(0.0 if answers else timeout)

    def close(self) -> None:
        try:
            if self._renderer:
                self._renderer.close()
        finally:
            self._plain.close()


def open_fetcher(credentials: Credentials, settings: CrawlSettings) -> BrowserFetcher[Any]:
    """A fetcher. If the user has insisted on a browser and there is none, that is an error before any request."""
    fetcher: BrowserFetcher[Any] = BrowserFetcher(credentials, settings)
    insisted = settings.render == "always" or (settings.browser and settings.render != "never")
    if insisted and (obstacle := fetcher.obstacle()):
        fetcher.close()
        raise WebfootError(f"No page can be rendered: {obstacle}.")
    return fetcher
