"""A fetched page, or the reason why there is none."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from webfoot.web.http import Response


@dataclass(frozen=True, slots=True)
class Fetched:
    """What came of asking for one URL."""

    url: str
    """Where the page was found, after any redirects. It holds no password."""
    content: bytes = b""
    media_type: str | None = None
    charset: str | None = None
    error: str | None = None
    """Why there is no page."""
    warning: str | None = field(default=None, compare=False)
    """What the page may lack, if it needed a browser."""
    headers: Mapping[str, str] = field(default_factory=dict, compare=False, repr=False)
    """The header fields of the answer, by their lower-case names."""

    @classmethod
    def of(cls, url: str, page: Response) -> "Fetched":
        return cls(url, page.body, page.media_type, page.charset, None, page.reason or None, page.headers)
