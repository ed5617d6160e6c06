"""HTTP messages, apart from the library that carries them."""

import re
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import lru_cache
from urllib.parse import quote

_FIELD = re.compile(r"^([!#-'*+.^-z|~0-9A-Z-]+)[ \t]*:[ \t]*([^\r\n]*)", re.M)
_FOLD = re.compile(r"\r?\n[ \t]+")
_STATUS = re.compile(r"\S+\s+(\d{3})")
_CHARSET = re.compile(r"""charset\s*=\s*["']?([\w.:-]+)""", re.I | re.A)
_REFRESH = re.compile(r"\s*[\d.]+\s*[;, ]\s*(?:url\s*=\s*)?(\S.*)", re.I)
_MEDIA_TYPE = re.compile(r"[\w.+-]+/[\w.+-]+", re.A)


class FetchFault(Enum):
    """Why a request did not bring a whole answer."""

    UNWANTED = auto()
    """The request's own test turned the body down."""
    TOO_LARGE = auto()
    UNREACHABLE = auto()
    """No connection could be made. One may be, later."""
    UNSAFE = auto()
    """The host's address or certificate rules a connection out."""
    BROKEN = auto()
    """The answer was late, cut short or garbled."""
    REFUSED = auto()
    """One of our own rules, such as robots.txt, forbids the request."""
    BROWSER = auto()
    """The page hung or crashed the browser."""


@dataclass(slots=True)
class Response:
    """An answer, filled in as it arrives. The body is decoded; header bytes are read as Latin-1."""

    status: int = 0
    fields: list[tuple[str, str]] = field(default_factory=list)
    headers: dict[str, str] = field(default_factory=dict)
    """The last value of each field, by its lower-case name."""
    body: bytes = b""
    ip: str = ""
    fault: FetchFault | None = None
    reason: str = ""
    """The fault in words or, without a fault, what a rendered page may lack."""
    original: "Response | None" = None
    """If the body is what a browser made of the page: the server's own answer."""

    @classmethod
    def from_head(cls, head: bytes) -> "Response":
        r"""Read a status line and the fields after it. Lines that are no fields are left out.

        >>> Response.from_head(b"HTTP/1.0 200\nnonsense\nETag : a\n b\n\n").fields
        [('ETag', 'a b')]
        """
        status_line, _, lines = head.decode("latin-1").partition("\n")
        if "\n " in lines or "\n\t" in lines:
            lines = _FOLD.sub(" ", lines)
        fields = _FIELD.findall(lines)
        status = _STATUS.match(status_line)
        return cls(int(status[1]) if status else 0, fields, {name.lower(): value for name, value in fields})

    @property
    def media_type(self) -> str | None:
        return _media_type_in(self.headers.get("content-type", ""))

    def set_media_type(self, media_type: str) -> None:
        """Name the type that the server left out, or gave only as binary data."""
        value = f"{media_type}; charset={self.charset}" if self.charset else media_type
        self.fields = [*(one for one in self.fields if one[0].lower() != "content-type"), ("Content-Type", value)]
        self.headers["content-type"] = value

    @property
    def charset(self) -> str | None:
        return charset_in(self.headers.get("content-type", ""))

    @property
    def location(self) -> str | None:
        """Where a redirect leads. Bytes outside ASCII go back to the server as they came."""
        if self.status not in (301, 302, 303, 307, 308) or "location" not in self.headers:
            return None
        return re.sub(r"[\x80-\xff]", lambda byte: quote(byte[0], encoding="latin-1"), self.headers["location"])

    @property
    def refresh(self) -> str | None:
        """Where a `Refresh` field leads."""
        found = _REFRESH.match(self.headers.get("refresh", ""))
        return found[1].strip().strip("\"'") if found else None

    @property
    def retry_after(self) -> float | None:
        """The seconds that the server asks us to wait."""
        value = self.headers.get("retry-after", "").strip()
        if re.fullmatch(r"[0-9]{1,12}(\.[0-9]+)?", value):
            return float(value)
        if (until := _timestamp(value)) is None:
            return None
        # The server's own clock is the one that its date refers to.
        now = _timestamp(self.headers.get("date", ""))
        return max(0.0, until - (time.time() if now is None else now))

    @property
    def problem(self) -> str:
        return self.reason or f"HTTP {self.status}"


@dataclass(slots=True)
class HttpRequest:
    """A request. Redirects are never followed: the caller decides on each hop."""

    url: str
    headers: Sequence[str]
    limit: Callable[[Response], int]
    """Given the head of the answer, the most bytes that its decoded body may have, or 0 not to read it."""
    trusted: bool = False
    """Whether the host may have a private address."""
    method: str = "GET"
    body: bytes = b""
    cookies: bool = True
    """Whether to send the cookies of the jar, and to keep those that the answer sets."""
    render: Response | None = None
    """The answer that this request has already had, if what is wanted now is the page after its scripts have run."""
    sink: Callable[[bytes], None] | None = None
    """Takes the body piece by piece, as it was sent. The answer then has none."""


@lru_cache(256)
def _media_type_in(content_type: str) -> str | None:
    found = _MEDIA_TYPE.search(content_type.partition(";")[0])
    return found[0].lower() if found else None


def charset_in(content_type: str) -> str | None:
    found = _CHARSET.search(content_type)
    return found[1] if found else None


def _timestamp(date: str) -> float | None:
    from email.utils import mktime_tz, parsedate_tz  # Slow to import, and seldom needed.

    try:
        parts = parsedate_tz(date)
        return mktime_tz(parts) if parts else None
    except (ValueError, OverflowError):
        return None
