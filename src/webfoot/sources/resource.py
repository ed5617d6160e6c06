"""`Resource`, an unparsed page from any source, and `Skips`, the count of input that was left out."""

import logging
import os
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from webfoot.errors import UsageError, WebfootError
from webfoot.page import MAX_PAGE_BYTES, Page, read_page
from webfoot.web import urls

NOT_A_PAGE = "not a page"
UNREADABLE = "unreadable"
TOO_LARGE = "too large"
_MOST_NAMED = 100
_FILE_NAME = re.compile(r"(?=.{0,1000}\w)(?=.{0,1000}[./\\])[^\n<]{2,1000}")

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Resource:
    """A page before it is parsed, as `webfoot.read` and `Project.page` give it."""

    id: str
    content: bytes | str = field(repr=False)
    media_type: str
    """Either "text/html" or "text/plain"."""
    url: str | None = None
    charset: str | None = None
    title: str | None = None
    """A title that came with the page, not from inside it."""
    metadata: Mapping[str, Any] = field(default_factory=dict)
    """The other keys of its JSON Lines row."""
    place: str = ""
    """Where it was read, for messages: "pages.jsonl, line 7"."""

    @property
    def site(self) -> str | None:
        return (self.url and urls.site(self.url)) or None

    def page(self, *, with_menus: bool = True) -> Page:
        return read_page(self.content, self.media_type, self.url, self.charset, with_menus=with_menus)


class Skips:
    """Counts, by reason, what a run leaves out. A fault is also named in a warning."""

    def __init__(self, quiet: bool = False) -> None:
        self.counts: Counter[str] = Counter()
        self._faults = _MOST_NAMED + 1 if quiet else 0

    def count(self, reason: str) -> None:
        """Note something that is normal to leave out, such as an image in a folder."""
        self.counts[reason] += 1

    def fault(self, place: str, cause: str, reason: str = UNREADABLE) -> None:
        self.count(reason)
        self._faults += 1
        if self._faults <= _MOST_NAMED:
            _log.warning("%s is skipped: %s.", place, cause.rstrip("."))
        elif self._faults == _MOST_NAMED + 1:
            _log.warning("More input is skipped. From here on it is only counted.")

    def fits(self, content: bytes | str, place: str) -> bool:
        """Whether a page is within the size limit. If not, that is a fault."""
        if len(content) > MAX_PAGE_BYTES:
            self.fault(place, f"it is larger than the limit of {MAX_PAGE_BYTES >> 20} MB for a page", TOO_LARGE)
        return len(content) <= MAX_PAGE_BYTES

    def nothing_read(self) -> WebfootError:
        return WebfootError(f"The sources hold no readable page{f' ({self})' if self.counts else ''}.")

    def __str__(self) -> str:
        return ", ".join(f"{count:,} {reason}" for reason, count in self.counts.most_common())


def not_a_page(given: object) -> UsageError:
    return UsageError(
        f"A page is its content, as a string or bytes, and not a {type(given).__name__}. "
        "webfoot.read gives the pages of files and URLs."
    )


def well_formed(text: str) -> str:
    r"""Replace lone surrogates, which JSON escapes and file names can hold but no file format can.

    >>> well_formed("caf\udce9")
    'caf�'
    """
    try:
        text.encode("utf-32-le")  # The cheapest codec that refuses them.
    except UnicodeEncodeError:
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return text


def refuse_file_name(content: object) -> None:
    """A file's name, given where a page's content belongs, would be read as a page of one word.

    A bare word, without a dot or a slash, stays a text whatever the current folder holds.
    """
    if isinstance(content, str) and _FILE_NAME.fullmatch(content) and os.path.exists(content):  # noqa: PTH110
        raise UsageError(
            f"{content!r} names a file or folder, but a string is taken as a page's content. "
            f"To read it, write webfoot.read({content!r})."
        )
