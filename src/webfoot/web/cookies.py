"""A cookies.txt file, as browser extensions, curl and wget write it (the Netscape format)."""

import re
import time
from dataclasses import dataclass, field
from pathlib import Path

from webfoot.errors import WebfootError
from webfoot.files import read_text

_HTTP_ONLY = "#HttpOnly_"
_LARGEST = 16 << 20
_LINE = re.compile(r"(\S+)\t(true|false)\t(/[^\t]*)\t(true|false)\t(-?\d{1,20})?\t([^\t]*)\t([^\t]*)", re.I)
_PASTED_LINE = re.compile(
    r"(\S+)\s++(true|false)\s++(/\S*)\s++(true|false)\s++(?:(-?\d{1,20})(?:\.\d*)?\s++)?([^\s=;]+)(?:\s++([^\t]*))?",
    re.I,
)
"""Tabs turn into spaces when the file is pasted from a terminal or a message, and an editor may trim the last."""
_INVISIBLE = "\ufeff\u200b\u2060\x1a"
_CONTROL = re.compile(r"[\x00-\x08\x0a-\x1f\x7f]")
_FAR_FUTURE = 1 << 33


@dataclass(frozen=True, slots=True)
class Cookie:
    domain: str
    subdomains: bool
    path: str
    secure: bool
    expires: int
    """In seconds since 1970, or 0 for a cookie that lasts for the session."""
    name: str
    value: str = field(repr=False)

    def is_for(self, host: str) -> bool:
        """Whether it belongs to a host, or to the same with or without "www.", to which that host may redirect."""
        same = host.removeprefix("www.") == self.domain.removeprefix("www.")
        return same or (self.subdomains and host.endswith(f".{self.domain}"))

    @property
    def expired(self) -> bool:
        return 0 < self.expires < time.time()

    @property
    def line(self) -> str:
        """As libcurl reads it."""
        flags = [str(flag).upper() for flag in (self.subdomains, self.secure)]
        return "\t".join((self.domain, flags[0], self.path, flags[1], str(self.expires), self.name, self.value))


def read_cookies(path: Path) -> list[Cookie]:
    """Every cookie of the file. An error names the line, and never quotes it."""
    cookies = []
    for number, line in enumerate(read_text(path, _LARGEST).split("\n"), 1):
        line = line.strip().strip(_INVISIBLE).strip().removeprefix(_HTTP_ONLY)
        if not line or line.startswith("#"):
            continue
        if not (found := _LINE.fullmatch(line) or _PASTED_LINE.fullmatch(line)) or _CONTROL.search(line):
            raise WebfootError(
                f"{path}, line {number} is not a cookie in the Netscape format, which has seven fields between tabs. "
                "Export the cookies from your browser as cookies.txt, not as JSON; or give one as --cookie NAME=VALUE."
            )
        domain, subdomains, folder, secure, expires, name, value = found.groups("")
        wide = subdomains.lower() == "true" or domain.startswith(".")
        until = min(max(0, int(expires or 0)), _FAR_FUTURE)
        host = re.sub(r"(?<!:):\d+$", "", domain.lstrip(".").lower())  # wget adds the port.
        cookies.append(Cookie(host, wide, folder, secure.lower() == "true", until, name.strip(), value.strip()))
    if not cookies:
        raise WebfootError(f"{path} holds no cookie. Sign in with your browser, then export its cookies.txt again.")
    return cookies
