"""Many HTTP requests at once, on one thread. This is the only module that knows libcurl."""

import os
import selectors
import socket
import sys
import time
from contextlib import suppress
from tempfile import SpooledTemporaryFile
from typing import Any, Generic, TypeVar

import pycurl

from webfoot.web import urls
from webfoot.web.addresses import is_local_name, is_public
from webfoot.web.http import FetchFault, HttpRequest, Response

Job = TypeVar("Job")

MOST_REQUESTS = 160 if sys.platform == "win32" else sys.maxsize
"""Under way at once. On Windows `select` watches at most 512 sockets, and a request may need three."""

_DRAINED = 64 << 10
"""Reading this much of a redirect or an error page costs less than the new connection that an abort would need."""
_IN_MEMORY = 512 << 10
_AT_ONCE = 16
"""Larger bodies wait on disk, and only so many answers are handed over together: hundreds may be large at once."""
_KEPT_CONNECTIONS = 1024
_COMPRESSIONS = ("gzip", "x-gzip", "deflate", "br", "zstd")
_PRIVATE = "its address is private, and no seed names it"
_BAD_PROXY = (
    "proxy: its address must be like http://HOST:PORT or socks5h://HOST:PORT, with any password percent-encoded"
)
_E_PROXY = 97
"""A SOCKS proxy turned the request down."""
_EVENTS = {
    pycurl.POLL_IN: selectors.EVENT_READ,
    pycurl.POLL_OUT: selectors.EVENT_WRITE,
    pycurl.POLL_INOUT: selectors.EVENT_READ | selectors.EVENT_WRITE,
}
_FAULTS = {
    pycurl.E_COULDNT_RESOLVE_HOST: (FetchFault.UNREACHABLE, "DNS"),
    pycurl.E_COULDNT_RESOLVE_PROXY: (FetchFault.UNREACHABLE, "proxy"),
    _E_PROXY: (FetchFault.UNREACHABLE, "proxy"),
    pycurl.E_COULDNT_CONNECT: (FetchFault.UNREACHABLE, "no connection"),
    pycurl.E_SSL_CONNECT_ERROR: (FetchFault.UNREACHABLE, "TLS"),
    pycurl.E_PEER_FAILED_VERIFICATION: (FetchFault.UNSAFE, "TLS"),
    pycurl.E_SSL_CACERT_BADFILE: (FetchFault.UNSAFE, "TLS"),
    pycurl.E_OPERATION_TIMEDOUT: (FetchFault.BROKEN, "timeout"),
}


class CurlFetcher(Generic[Job]):
    """Sends requests, and hands each answer back with the job that asked for it.

    Connections, TLS sessions and the cookies that servers set are shared between requests.
    """

    def __init__(self, timeout: float, connections: int, proxy: str | None = None) -> None:
        """`connections` is the most requests that the caller will have under way."""
        _allow_open_files(_KEPT_CONNECTIONS + 4 * connections + 256)
        self._timeout = timeout
        self._proxy = proxy
        self._proxy_in_environment = any(name.lower().endswith("_proxy") for name in os.environ)
        self._selector = selectors.DefaultSelector()
        self._alarm: float | None = None
        self._share = pycurl.CurlShare()
        self._share.setopt(pycurl.SH_SHARE, pycurl.LOCK_DATA_COOKIE)
        self._multi = pycurl.CurlMulti()
        self._multi.setopt(pycurl.M_MAXCONNECTS, _KEPT_CONNECTIONS)
        self._multi.setopt(pycurl.M_SOCKETFUNCTION, self._watch)
        self._multi.setopt(pycurl.M_TIMERFUNCTION, self._set_alarm)
        self._backlog = 0
        self._idle: list[_Transfer] = []
        self._active: dict[Any, tuple[_Transfer, Job]] = {}
        self._refused: list[tuple[Job, Response]] = []

    def __len__(self) -> int:
        """How many answers are still to come."""
        return len(self._active) + len(self._refused)

    def send(self, request: HttpRequest, job: Job) -> None:
        proxy = self._proxy_for(request.url)
        # A proxy resolves names out of our sight, so the name is all that can be judged.
        if proxy and not request.trusted and is_local_name(urls.host_name(urls.split(request.url)[1])):
            self._refused.append((job, Response(fault=FetchFault.UNSAFE, reason=_PRIVATE)))
            return
        transfer = self._idle.pop() if self._idle else _Transfer(self._timeout, self._share)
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
            self._idle.append(transfer)
        return answers

    def close(self) -> None:
        for transfer in self._idle + [transfer for transfer, _ in self._active.values()]:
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


class _Transfer:
    """A libcurl handle, and the state of the request that it is carrying."""

    def __init__(self, timeout: float, share: Any) -> None:
        self._lines: list[bytes] = []
        self.curl = curl = pycurl.Curl()
        curl.setopt(pycurl.PROTOCOLS, pycurl.PROTO_HTTP | pycurl.PROTO_HTTPS)
        curl.setopt(pycurl.NOSIGNAL, True)
        curl.setopt(pycurl.TIMEOUT_MS, max(1, round(timeout * 1000)))
        curl.setopt(pycurl.BUFFERSIZE, 128 << 10)
        curl.setopt(pycurl.NOPROXY, "")
        curl.setopt(pycurl.SHARE, share)
        curl.setopt(pycurl.COOKIEFILE, "")
        curl.setopt(pycurl.HEADERFUNCTION, self._lines.append)
        curl.setopt(pycurl.WRITEFUNCTION, self._write)
        curl.setopt(pycurl.OPENSOCKETFUNCTION, self._open_socket)
        if sys.platform == "win32":  # There is no file of trusted certificates for libcurl to find.
            curl.setopt(pycurl.SSL_OPTIONS, pycurl.SSLOPT_NATIVE_CA)
        if certificates := os.environ.get("SSL_CERT_FILE"):
            curl.setopt(pycurl.CAINFO, os.fsencode(certificates))

    def begin(self, request: HttpRequest, proxy: str) -> None:
        self._request = request
        self._proxied = bool(proxy)
        self._response: Response | None = None
        self._stopped: tuple[FetchFault, str] | None = None
        self._barred = False
        self._size = 0
        self._body = SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115 (`end` closes it)
        self._lines.clear()
        self.curl.setopt(pycurl.URL, request.url)
        self.curl.setopt(pycurl.PROXY, proxy.encode())
        # Sent as a plain header, the user's cookies would displace those that the server sets.
        cookies = [header[7:].strip() for header in request.headers if header[:7].lower() == "cookie:"]
        self.curl.setopt(pycurl.COOKIE, "; ".join(cookies).encode() or None)
        self.curl.setopt(pycurl.HTTPHEADER, [h.encode() for h in request.headers if h[:7].lower() != "cookie:"])
        self.curl.setopt(pycurl.ACCEPT_ENCODING, "" if request.compressed else None)

    def end(self, code: int, message: str) -> Response:
        response = self._response or self._read_head()
        with self._body:
            self._body.seek(0)
            response.body = self._body.read()
        response.ip = "" if self._proxied else self.curl.getinfo(pycurl.PRIMARY_IP)
        if self._proxied and (refusal := self._proxy_refusal(response)):
            response.fault, response.reason = FetchFault.UNREACHABLE, f"proxy: it answers HTTP {refusal}"
        elif message.startswith("Unsupported proxy"):  # libcurl goes on to quote the address, password and all.
            response.fault, response.reason = FetchFault.UNSAFE, _BAD_PROXY
        elif self._stopped:
            response.fault, response.reason = self._stopped
        elif code == pycurl.E_COULDNT_CONNECT and self._barred:
            response.fault, response.reason = FetchFault.UNSAFE, _PRIVATE
        elif code:
            response.fault, cause = _FAULTS.get(code, (FetchFault.BROKEN, "bad answer"))
            response.reason = f"{cause}: {message.encode('ascii', 'replace').decode()}"
            if code == pycurl.E_OPERATION_TIMEDOUT and not self.curl.getinfo(pycurl.REQUEST_SIZE):
                response.fault = FetchFault.UNREACHABLE
        elif not self._request.compressed and response.headers.get("content-encoding") in _COMPRESSIONS:
            response.fault, response.reason = FetchFault.BROKEN, "bad answer: its compressed body is damaged"
        return response

    def close(self) -> None:
        self.curl.close()
        self._body.close()

    def _proxy_refusal(self, response: Response) -> int | None:
        """The status with which the proxy turned the request down. It says nothing of the page, or of robots.txt."""
        tunnel: int = self.curl.getinfo(pycurl.HTTP_CONNECTCODE)
        return tunnel if tunnel >= 300 else 407 if response.status == 407 else None

    def _open_socket(self, _purpose: int, address: Any) -> socket.socket | int:
        """Judge the very address that is about to be connected to: a second look-up could give another."""
        if not (self._request.trusted or self._proxied or is_public(address.addr[0])):
            self._barred = True
            return int(pycurl.SOCKET_BAD)
        try:
            return socket.socket(address.family, address.socktype, address.protocol)
        except OSError:
            return int(pycurl.SOCKET_BAD)

    def _read_head(self) -> Response:
        """The last head: those of a proxy and of interim answers, such as 103, come before it."""
        head = b"".join(self._lines)
        return Response.from_head(head[head.rfind(b"\nHTTP/") + 1 :])

    def _write(self, chunk: bytes) -> int | None:
        """Take a piece of the decoded body. Returning 0 makes libcurl abort the transfer."""
        if self._response is None:
            self._response = self._read_head()
            if not self._request.wanted(self._response):
                self._stopped = FetchFault.UNWANTED, ""
        self._size += len(chunk)
        if self._stopped:
            return None if self._response.status >= 300 and self._size <= _DRAINED else 0
        try:
            self._body.write(chunk)
            self._body.flush()
        except OSError as error:  # The page is not to blame, so it must stay in the queue.
            self._stopped = FetchFault.UNREACHABLE, f"no room for a temporary file: {error.strerror}"
            with suppress(OSError):
                self._body.close()
            self._body = SpooledTemporaryFile()  # noqa: SIM115
            return 0
        if self._size > self._request.limit:
            self._stopped = FetchFault.TOO_LARGE, f"more than {self._request.limit:,} bytes"
            return 0
        return None


def _allow_open_files(count: int) -> None:
    """Raise the soft limit, which on macOS is a mere 256. A request may hold two sockets and a resolver's pipe."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < count:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (count if hard < 0 else min(count, hard), hard))
