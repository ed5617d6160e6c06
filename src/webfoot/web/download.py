"""A large file at a URL, as a stream that picks up where it was cut."""

import io
import re
import sys
import time
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from webfoot.web import urls
from webfoot.web.client import CurlFetcher
from webfoot.web.cookies import Cookie
from webfoot.web.http import FetchFault, HttpRequest, Response
from webfoot.web.transfer import CookieJar

STALL_SECONDS = 60
PAUSES = (0.0, 1.0, 2.0, 5.0, 15.0, 30.0)
"""The seconds to wait before each new try that follows one without progress."""
_MOST_REDIRECTS = 10
_A_DAY = 86_400
_RANGE = re.compile(r"bytes (\d+)-")


@dataclass(frozen=True, slots=True)
class Access:
    """What the user's options allow a download. Only the site of `url` gets the secret headers."""

    url: str = ""
    """The address that the user named. Its host alone may be private."""
    headers: Sequence[str] = ()
    secret_headers: Sequence[str] = field(default=(), repr=False)
    cookies: Sequence[Cookie] = field(default=(), repr=False)
    proxy: str | None = field(default=None, repr=False)


class Download(io.RawIOBase):
    """The transfer advances only while the stream is read, so memory holds little of the file. Faults are `OSError`."""

    _fetcher: CurlFetcher[None] | None = None

    def __init__(self, url: str, access: Access) -> None:
        if not (address := urls.address(url)):
            raise OSError("it is not a web address")
        self._first = self._url = address
        self._access = access
        self._chunks: deque[bytes] = deque()
        self._received = self._to_skip = self._tries = self._redirects = 0
        self._version: tuple[str | None, str | None] | None = None
        self._changed = self._ended = False

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        deadline = time.monotonic() + STALL_SECONDS
        while not self._chunks and not self._ended:
            if self._fetcher is None:
                self._fetcher = self._connect()
            answers = self._fetcher.receive(1)
            if answers or (not self._chunks and time.monotonic() > deadline):
                self._finish(answers[0][1] if answers else Response(fault=FetchFault.BROKEN, reason="timeout"))
                deadline = time.monotonic() + STALL_SECONDS
        chunk = self._chunks.popleft() if self._chunks else b""
        if len(chunk) > len(buffer):
            self._chunks.appendleft(chunk[len(buffer) :])
            chunk = chunk[: len(buffer)]
        buffer[: len(chunk)] = chunk
        return len(chunk)

    def close(self) -> None:
        self._disconnect()
        super().close()

    def _connect(self) -> CurlFetcher[None]:
        access, url = self._access, self._url
        own = access.url.startswith(f"{urls.origin(url)}/")
        trusted = urls.host_name(urls.site(url)) == urls.host_name(urls.site(access.url))
        headers = [*access.headers, *(access.secret_headers if own else ()), "Accept-Encoding: identity"]
        headers += [f"Range: bytes={self._received}-"] if self._received else []
        fetcher = CurlFetcher[None](_A_DAY, 1, access.proxy, CookieJar(access.cookies))
        fetcher.send(HttpRequest(url, headers, self._accept, trusted, sink=self._take), None)
        return fetcher

    def _disconnect(self) -> None:
        if self._fetcher is not None:
            self._fetcher.close()
        self._fetcher = None

    def _accept(self, head: Response) -> int:
        """A server that knows no ranges starts again from the first byte."""
        if head.status not in (200, 206):
            return 0
        version = head.headers.get("etag"), head.headers.get("last-modified")
        start = _RANGE.match(head.headers.get("content-range", "")) if head.status == 206 else None
        self._to_skip = self._received - (int(start[1]) if start else 0)
        self._version = self._version or version
        self._changed = version != self._version or self._to_skip < 0
        return 0 if self._changed else sys.maxsize

    def _take(self, chunk: bytes) -> None:
        chunk, self._to_skip = chunk[self._to_skip :], max(0, self._to_skip - len(chunk))
        if chunk:
            self._chunks.append(chunk)
            self._received += len(chunk)
            self._tries = 0

    def _finish(self, response: Response) -> None:
        """End the stream, follow a redirect, get ready for another try, or give up."""
        self._disconnect()
        transient = response.fault in (FetchFault.BROKEN, FetchFault.UNREACHABLE) and (
            response.status or self._received
        )
        if self._changed:
            raise OSError("the file changed while it was being read")
        if response.status in (200, 206) and not response.fault:
            self._ended = True
        elif response.location and self._redirects < _MOST_REDIRECTS:
            self._url, self._redirects = urls.address(response.location, self._url) or self._url, self._redirects + 1
        elif (transient or response.status in (429, 500, 502, 503, 504)) and self._tries < len(PAUSES):
            time.sleep(max(PAUSES[self._tries], min(response.retry_after or 0, STALL_SECONDS)))
            self._url, self._redirects, self._tries = self._first, 0, self._tries + 1
        else:
            raise OSError(response.problem)
