"""`Resource`, an unparsed page from any source, and `Skips`, the count of input that was left out."""

import datetime
import logging
import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, count
from typing import Any

from webfoot.errors import UnreadableError, UsageError, WebfootError
from webfoot.files import decode
from webfoot.page import Page
from webfoot.page.readers import MAX_PAGE_BYTES, MEDIA_TYPES, read_page
from webfoot.page.readers.converted import SCANNED_PAGES
from webfoot.web import urls

NOT_A_PAGE = "not a page"
NOT_FETCHED = "not fetched"
UNREADABLE = "unreadable"
TOO_LARGE = "too large"
_MOST_NAMED = 100
_FILE_NAME = re.compile(r"(?=.{0,1000}\w)(?=.{0,1000}[./\\])[^\n<]{2,1000}")
_MOST_EXAMPLES = 10

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Resource:
    """A page before it is parsed, as `webfoot.read` and `Project.page` give it."""

    id: str
    content: bytes | str = field(repr=False)
    media_type: str
    """Such as "text/html", "text/plain", "application/json" or "application/pdf"."""
    url: str | None = None
    charset: str | None = None
    title: str | None = None
    """A title that came with the page, not from inside it."""
    metadata: Mapping[str, Any] = field(default_factory=dict)
    """The other keys of its JSON Lines row."""
    place: str = ""
    """Where it was read, for messages: "pages.jsonl, line 7"."""
    fetched: datetime.datetime | None = None
    """When a crawler fetched it, in UTC."""
    tags: str | None = field(default=None, repr=False)
    """What another tool made of its text: lines of form, tag and lemma, and a blank one between sentences."""

    @property
    def site(self) -> str | None:
        return (self.url and urls.site(self.url)) or None

    def page(self, *, with_menus: bool = True) -> Page:
        try:
            return read_page(self.content, self.media_type, self.url, self.charset, with_menus=with_menus)
        except UnreadableError as error:
            raise UnreadableError(error.cause, self.id) from None


def readable_pages(
    resources: Iterable[Resource], read: Callable[[Resource], Page] = Resource.page
) -> Iterator[tuple[Resource, Page]]:
    """Each resource with its page. One that cannot be read, such as a scan, is named in a warning and left out."""
    for resource in resources:
        try:
            page = read(resource)
        except UnreadableError as error:
            _log.warning("%s is skipped: %s.", resource.id, error.cause)
        else:
            if page.whole and (scanned := page.meta.get(SCANNED_PAGES)):
                _log.warning("%s: %s are images, as in a scan, and give no text. Run OCR on it.", resource.id, scanned)
            yield resource, page


def in_encoding(resource: Resource, encoding: str | None) -> Resource:
    """Decode a text with the user's `encoding`, unless its server named one."""
    if not encoding or resource.charset or isinstance(resource.content, str) or MEDIA_TYPES[resource.media_type].binary:
        return resource
    return replace(resource, content=decode(resource.content, encoding))


def with_free_id(resource: Resource, taken: set[int]) -> Resource:
    """Name a further capture of a URL by its time. `taken` holds the hash of each id in use, and gains this one."""
    if resource.fetched is None:
        return resource
    dated = f"{resource.id}#{resource.fetched:%Y%m%d%H%M%S}"
    names = chain([resource.id, dated], (f"{dated}-{number}" for number in count(2)))
    name = next(name for name in names if hash(name) not in taken)
    taken.add(hash(name))
    return resource if name == resource.id else replace(resource, id=name)


def with_distinct_ids(resources: Iterable[Resource]) -> Iterator[Resource]:
    """Tell the captures of one URL apart, and warn of the ids that the user gave twice."""
    taken, repeated = set[int](), []
    for resource in resources:
        if resource.fetched is None and hash(resource.id) in taken:
            repeated.append(resource.id)
        yield with_free_id(resource, taken)
        taken.add(hash(resource.id))
    warn_of_repeated_ids(repeated)


def warn_of_repeated_ids(ids: Sequence[str]) -> None:
    if ids:
        _log.warning(
            'Pages that have the id of an earlier page: %s, such as "%s". All are kept, '
            "but results cannot tell them apart.",
            f"{len(ids):,}",
            ids[0][:200],
        )


class Skips:
    """Counts, by reason, what a run leaves out. A fault is also named in a warning."""

    def __init__(self, quiet: bool = False) -> None:
        self.counts: Counter[str] = Counter()
        self._examples: list[str] = []
        self._faults = _MOST_NAMED + 1 if quiet else 0

    def count(self, reason: str, name: str | None = None) -> None:
        """Note something that is normal to leave out, such as an image in a folder."""
        if name and len(self._examples) <= _MOST_EXAMPLES:
            self._examples.append(name)
        self.counts[reason] += 1

    def fault(self, place: str, cause: str, reason: str = UNREADABLE) -> None:
        self.count(reason)
        self._faults += 1
        if self._faults <= _MOST_NAMED:
            _log.warning("%s is skipped: %s.", place, cause.rstrip("."))
        elif self._faults == _MOST_NAMED + 1:
            _log.warning("More input is skipped. From here on it is only counted.")

    def fits(self, content: bytes | str, place: str, limit: int = MAX_PAGE_BYTES) -> bool:
        """Whether a page is within the size limit. If not, that is a fault."""
        if len(content) > limit:
            self.fault(place, f"it is larger than the limit of {limit >> 20} MB for a page of its type", TOO_LARGE)
        return len(content) <= limit

    def nothing_read(self) -> WebfootError:
        return WebfootError(f"The sources hold no readable page{f' ({self})' if self.counts else ''}.")

    def __str__(self) -> str:
        counts = ", ".join(f"{total:,} {reason}" for reason, total in self.counts.most_common())
        names = [*self._examples[:_MOST_EXAMPLES], *(["…"] if len(self._examples) > _MOST_EXAMPLES else [])]
        return f"{counts}; among them {', '.join(names)}" if names else counts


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
    if text.isascii():
        return text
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
