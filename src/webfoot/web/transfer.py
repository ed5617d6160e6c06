"""One HTTP request through libcurl, with the guards on its address and on the size of its answer."""

import os
import socket
import sys
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from typing import IO, Any

import pycurl

from webfoot.web.addresses import is_public
from webfoot.web.cookies import Cookie
from webfoot.web.encodings import ACCEPTED, decode_body
from webfoot.web.http import FetchFault, HttpRequest, Response

_DRAINED = 64 << 10
"""Reading this much of a redirect or an error page costs less than the new connection that an abort would need."""
_IN_MEMORY = 512 << 10
"""Larger bodies wait on disk."""
PRIVATE = "its address is private, and no seed names it: give it as a seed if you trust it"
_BAD_PROXY = (
    "proxy: its address must be like http://HOST:PORT or socks5h://HOST:PORT, with any password percent-encoded"
)
_E_PROXY = 97
"""A SOCKS proxy turned the request down."""
_CERTIFICATES = {
    "SSL_CERT_FILE": (pycurl.CAINFO, pycurl.PROXY_CAINFO),
    "SSL_CERT_DIR": (pycurl.CAPATH, pycurl.PROXY_CAPATH),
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


class CookieJar:
    """The user's cookies and those that servers set. Fetchers on several threads may share one."""

    def __init__(self, cookies: Iterable[Cookie] = ()) -> None:
        self.share = pycurl.CurlShare()
        self.share.setopt(pycurl.SH_SHARE, pycurl.LOCK_DATA_COOKIE)
        curl = pycurl.Curl()
        curl.setopt(pycurl.SHARE, self.share)
        for cookie in cookies:
            curl.setopt(pycurl.COOKIELIST, cookie.line.encode())
        curl.close()


class Transfer:
    """A libcurl handle, and the state of the request that it is carrying."""

    def __init__(self, timeout: float, jar: CookieJar | None) -> None:
        self._lines: list[bytes] = []
        self._chunks: list[bytes] = []
        self._spilled: IO[bytes] | None = None
        self._options: tuple[object, ...] = ()
        self.curl = curl = pycurl.Curl()
        curl.setopt(pycurl.PROTOCOLS, pycurl.PROTO_HTTP | pycurl.PROTO_HTTPS)
        curl.setopt(pycurl.NOSIGNAL, True)
        curl.setopt(pycurl.TIMEOUT_MS, max(1, round(timeout * 1000)))
        curl.setopt(pycurl.BUFFERSIZE, 128 << 10)
        curl.setopt(pycurl.NOPROXY, "")
        # libcurl's own decoder fails a whole body for a stray byte after it.
        curl.setopt(pycurl.ACCEPT_ENCODING, ACCEPTED)
        curl.setopt(pycurl.HTTP_CONTENT_DECODING, False)
        if jar:
            curl.setopt(pycurl.SHARE, jar.share)
            curl.setopt(pycurl.COOKIEFILE, "")
        curl.setopt(pycurl.HEADERFUNCTION, self._lines.append)
        curl.setopt(pycurl.WRITEFUNCTION, self._write)
        curl.setopt(pycurl.OPENSOCKETFUNCTION, self._open_socket)
        if sys.platform == "win32":  # There is no file of trusted certificates for libcurl to find.
            curl.setopt(pycurl.SSL_OPTIONS, pycurl.SSLOPT_NATIVE_CA)
        for variable, options in _CERTIFICATES.items():
            for option in options if os.environ.get(variable) else ():
                with suppress(pycurl.error):  # Windows' own TLS library takes no folder.
                    curl.setopt(option, os.fsencode(os.environ[variable]))

    def begin(self, request: HttpRequest, proxy: str) -> None:
        self.request = request
        self._proxied = bool(proxy)
        self._response: Response | None = None
        self._stopped: tuple[FetchFault, str] | None = None
        self._barred = False
        self._size = self._limit = 0
        self._lines.clear()
        self.curl.setopt(pycurl.URL, request.url)
        if self._options != (options := (proxy, request.headers, request.method, request.body)):
            self._options = options
            self._configure(request, proxy)

    def _configure(self, request: HttpRequest, proxy: str) -> None:
        curl = self.curl
        curl.setopt(pycurl.PROXY, proxy.encode())
        # Sent as a plain header, the user's cookies would displace those that the server sets.
        cookies = [header[7:].strip() for header in request.headers if header[:7].lower() == "cookie:"]
        curl.setopt(pycurl.COOKIE, "; ".join(cookies).encode() or None)
        curl.setopt(pycurl.HTTPHEADER, [h.encode() for h in request.headers if h[:7].lower() != "cookie:"])
        curl.setopt(pycurl.HTTPGET, True)
        if request.method == "HEAD":
            curl.setopt(pycurl.NOBODY, True)
        elif request.body or request.method == "POST":
            curl.setopt(pycurl.POSTFIELDS, request.body)
        curl.setopt(pycurl.CUSTOMREQUEST, None if request.method in ("GET", "HEAD") else request.method)

    def end(self, code: int, message: str) -> Response:
        response = self._response or self._read_head()
        if self._spilled:
            self._spilled.seek(0)
        response.body = self._spilled.read() if self._spilled else b"".join(self._chunks)
        self._drop_body()
        if coding := response.headers.get("content-encoding"):
            try:
                response.body = decode_body(response.body, coding, self._limit)
            except ValueError as error:
                response.body, response.fault, response.reason = b"", FetchFault.BROKEN, f"bad answer: {error}"
        if max(self._size, len(response.body)) > self._limit > 0:
            self._stopped = self._stopped or (FetchFault.TOO_LARGE, f"more than {self._limit:,} bytes")
        response.ip = "" if self._proxied else self.curl.getinfo(pycurl.PRIMARY_IP)
        if self._proxied and (refusal := self._proxy_refusal(response)):
            response.fault, response.reason = FetchFault.UNREACHABLE, f"proxy: it answers HTTP {refusal}"
        elif message.startswith("Unsupported proxy"):  # libcurl goes on to quote the address, password and all.
            response.fault, response.reason = FetchFault.UNSAFE, _BAD_PROXY
        elif self._stopped:
            response.fault, response.reason = self._stopped
        elif code == pycurl.E_COULDNT_CONNECT and self._barred:
            response.fault, response.reason = FetchFault.UNSAFE, PRIVATE
        elif code:
            response.fault, cause = _FAULTS.get(code, (FetchFault.BROKEN, "bad answer"))
            response.reason = f"{cause}: {message.encode('ascii', 'replace').decode()}"
            if code == pycurl.E_OPERATION_TIMEDOUT and not self.curl.getinfo(pycurl.REQUEST_SIZE):
                response.fault = FetchFault.UNREACHABLE
        return response

    def close(self) -> None:
        self.curl.close()
        self._drop_body()

    def _drop_body(self) -> None:
        self._chunks.clear()
        if self._spilled:
            with suppress(OSError):
                self._spilled.close()
        self._spilled = None

    def _proxy_refusal(self, response: Response) -> int | None:
        """The status with which the proxy turned the request down. It says nothing of the page, or of robots.txt."""
        tunnel: int = self.curl.getinfo(pycurl.HTTP_CONNECTCODE)
        return tunnel if tunnel >= 300 else 407 if response.status == 407 else None

    def _open_socket(self, _purpose: int, address: Any) -> socket.socket | int:
        """Judge the very address that is about to be connected to: a second look-up could give another."""
        if not (self.request.trusted or self._proxied or is_public(address.addr[0])):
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
        """Take a piece of the body. Returning 0 makes libcurl abort the transfer."""
        if self._response is None:
            self._response = self._read_head()
            self._limit = self.request.limit(self._response)
            if not self._limit:
                self._stopped = FetchFault.UNWANTED, ""
        self._size += len(chunk)
        if self._stopped:
            return None if self._response.status >= 300 and self._size <= _DRAINED else 0
        if self.request.sink:
            return self.request.sink(chunk)
        self._chunks.append(chunk)
        if self._size > _IN_MEMORY:
            try:
                self._spilled = self._spilled or tempfile.TemporaryFile()  # noqa: SIM115 (`end` closes it)
                self._spilled.writelines(self._chunks)
                self._spilled.flush()
                self._chunks.clear()
            except OSError as error:  # The page is not to blame, so it must stay in the queue.
                self._stopped = FetchFault.UNREACHABLE, f"no room for a temporary file: {error.strerror}"
                self._drop_body()
                return 0
        return 0 if self._size > self._limit else None
