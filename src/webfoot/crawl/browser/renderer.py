"""The thread that owns the browser, and the limits that keep a page from taking the crawl down with it.

Playwright needs an event loop. One on a thread of its own also works where the caller has a loop, as in a notebook.
"""

import asyncio
import queue
import socket
import threading
from contextlib import AsyncExitStack, closing, suppress
from typing import Generic, TypeVar

import psutil
from playwright.async_api import Browser, Error, async_playwright

from webfoot.crawl.browser.launch import launch, temporary_files_in
from webfoot.crawl.browser.tab import Tab
from webfoot.crawl.credentials import Credentials
from webfoot.crawl.settings import CrawlSettings
from webfoot.crawl.subresources import SubresourceLoader
from webfoot.errors import WebfootError
from webfoot.files import scratch
from webfoot.web.http import FetchFault, Response
from webfoot.web.transfer import CookieJar

Job = TypeVar("Job")

MAX_MEMORY = 2 << 30
"""Of the browser's largest process."""
_GRACE = 3.0
"""The seconds past the timeout after which a page counts as hung."""
_CHECK_EVERY = 0.5
_IDLE = 3.0
"""After so many seconds without work, the last page is unloaded so that its scripts stop."""
_PAGES_PER_BROWSER = 500


class Renderer(Generic[Job]):
    """Renders pages in the order given. Raises `WebfootError` if the browser cannot start."""

    def __init__(self, credentials: Credentials, settings: CrawlSettings, jar: CookieJar) -> None:
        self.pending = 0
        self._credentials, self._settings, self._jar = credentials, settings, jar
        self._jobs: asyncio.Queue[tuple[str, Response, Job]] = asyncio.Queue()
        self._results: queue.SimpleQueue[tuple[Job, Response] | Exception | None] = queue.SimpleQueue()
        self._browser: Browser | None = None
        self._processes: list[psutil.Process] = []
        self._loop = asyncio.new_event_loop()
        self._task = self._loop.create_task(self._serve())
        self._thread = threading.Thread(target=self._run, name="renderer", daemon=True)
        self._thread.start()
        try:
            if isinstance(started := self._results.get(), Exception):
                raise started
        except BaseException:
            self.close()
            raise

    def submit(self, url: str, answer: Response, job: Job) -> None:
        self.pending += 1
        self._loop.call_soon_threadsafe(self._jobs.put_nowait, (url, answer, job))

    def results(self, timeout: float) -> list[tuple[Job, Response]]:
        try:
            result = self._results.get(timeout=timeout)
        except queue.Empty:
            return []
        if isinstance(result, Exception):
            raise result
        self.pending -= 1
        return [result] if result else []

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._task.cancel)
        self._thread.join()
        self._loop.close()

    def _run(self) -> None:
        with suppress(asyncio.CancelledError):
            try:
                self._loop.run_until_complete(self._task)
            except Exception as error:
                self._results.put(error)
        for task in (left := asyncio.all_tasks(self._loop)):
            task.cancel()
        if left:
            self._loop.run_until_complete(asyncio.wait(left))

    async def _serve(self) -> None:
        async with AsyncExitStack() as stack:
            self._scratch = stack.enter_context(scratch())
            self._dead_proxy = stack.enter_context(socket.socket())
            self._dead_proxy.bind(("127.0.0.1", 0))
            self._loader = stack.enter_context(closing(SubresourceLoader(self._credentials, self._settings, self._jar)))
            with temporary_files_in(self._scratch):
                self._playwright = await stack.enter_async_context(async_playwright())
            stack.push_async_callback(self._quit)
            await self._start()
            self._results.put(None)
            while True:
                try:
                    url, answer, job = await asyncio.wait_for(self._jobs.get(), _IDLE)
                except TimeoutError:
                    await self._unload()
                    url, answer, job = await self._jobs.get()
                self._results.put((job, await self._render(url, answer)))

    async def _start(self) -> None:
        self._browser = await launch(self._playwright, self._settings, self._dead_proxy.getsockname()[1])
        try:
            self._tab = await Tab.open(self._browser, self._loader, self._settings)
            self._processes = [psutil.Process(await self._tab.browser_pid())]
        except (Error, psutil.Error) as error:
            raise WebfootError(f"the browser did not start ({str(error).splitlines()[0]})") from None

    async def _quit(self) -> None:
        """Kill the browser: its profile is thrown away, and one that hangs would not obey."""
        for process in self._family():
            with suppress(psutil.Error):
                process.kill()
        browser, self._browser, self._processes = self._browser, None, []
        if browser:
            with suppress(Exception):  # After Ctrl-C, Playwright's driver is gone too.
                await asyncio.wait_for(browser.close(), _GRACE)

    async def _unload(self) -> None:
        if self._browser:
            try:
                await asyncio.wait_for(self._tab.unload(), _GRACE)
            except (Error, TimeoutError):
                await self._quit()

    async def _render(self, url: str, answer: Response) -> Response:
        if self._browser and self._tab.pages >= _PAGES_PER_BROWSER:
            await self._quit()
        if fresh := self._browser is None:
            await self._start()
        task = asyncio.ensure_future(self._tab.render(url, answer, self._credentials.signed_in))
        try:
            if not (problem := await self._watch(task)):
                return task.result()
        except Error:
            problem = "it crashed the browser"
        finally:
            task.cancel()
            await asyncio.gather(task, return_exceptions=True)
        await self._quit()
        if not fresh and not self._tab.committed:  # The page before it is to blame.
            return await self._render(url, answer)
        return Response(fault=FetchFault.BROWSER, reason=f"rendering: {problem}")

    async def _watch(self, task: asyncio.Future[Response]) -> str | None:
        """Wait for a page, and return the limit that it broke, if any."""
        deadline = self._loop.time() + self._settings.timeout + _GRACE
        while not (await asyncio.wait([task], timeout=_CHECK_EVERY))[0]:
            if self._tab.crashed:
                return "it crashed the browser"
            if self._loop.time() > deadline:
                return f"its scripts kept the browser busy for {self._settings.timeout:g} s"
            with suppress(psutil.Error):
                if max((process.memory_info().rss for process in self._family()), default=0) > MAX_MEMORY:
                    return f"it took more than {MAX_MEMORY >> 20:,} MB of memory"
        return None

    def _family(self) -> list[psutil.Process]:
        try:
            return [one for process in self._processes for one in (*process.children(recursive=True), process)]
        except psutil.Error:
            return []
