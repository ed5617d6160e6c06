"""Which URLs and answers are worth reading. The others are turned down as early as can be."""

import re

from webfoot.crawl.frontier import QueuedUrl, Role
from webfoot.crawl.settings import CrawlSettings
from webfoot.page.readers import DOCUMENT_SUFFIXES, HTML, JSON, PLAIN, may_be_readable, media_type_named
from webfoot.web import sitemaps
from webfoot.web.http import Response

_SITEMAPS = re.compile(r"xml|gzip|octet-stream|text/")
_DOWNLOAD = re.compile(r"""filename[^;]*(\.\w+)["']?\s*(?:;|$)""", re.I)
_MEDIA_FILE = re.compile(
    r"""\.(?: jpe?g | png | gif | webp | avif | svg | ico | bmp | tiff? | mp[34] | m4[av] | og[gv] | wav | flac | avi
    | mov | mkv | webm | wmv | doc | xlsx? | ppt | od[sp] | zip | rar | 7z | tar | t?gz | bz2 | xz
    | iso | exe | msi | dmg | deb | rpm | apk | jar | woff2? | ttf | css )""",
    re.I | re.X,
)


def is_media_file(url: str) -> bool:
    """Whether the name shows a file that is no page. A wiki's page about such a file has a colon in its name.

    >>> [is_media_file(f"http://example.org/{name}") for name in ("a.JPG", "wiki/File:a.jpg", "view?file=a.jpg")]
    [True, False, False]
    """
    name = url.rpartition("/")[2]
    return bool(_MEDIA_FILE.fullmatch(name, name.rfind("."))) and not re.search(r"[?#]|(?::|%3[aA])[^/]*$", url)


def is_named_as_document(url: str) -> bool:
    return url.lower().endswith(DOCUMENT_SUFFIXES) and "?" not in url and "#" not in url


def is_named_as_sitemap(url: str) -> bool:
    return ".xml" in url and "sitemap" in url.lower()


def is_success(response: Response) -> bool:
    return response.status in (200, 203)


def body_limit(settings: CrawlSettings, entry: QueuedUrl, follow: bool, guided: bool, head: Response) -> int:
    """The most bytes to read of an answer with this head, or 0 if it is not wanted."""
    label = head.media_type
    if not is_success(head):
        return 0
    if follow and not guided and (entry.role == Role.SITEMAP or is_named_as_sitemap(entry.url)):
        return sitemaps.MAX_BYTES if label is None or _SITEMAPS.search(label) else 0
    named = media_type_named(label or HTML)
    if named in (HTML, PLAIN) and label:
        return settings.max_size
    if named == JSON:  # A link to JSON is mostly a second form of the page that links to it.
        return settings.max_size if guided or entry.role in (Role.SEED, Role.NEXT) else 0
    if may_be_readable(label, _download_suffix(head) or entry.url):
        wanted = settings.documents or entry.role == Role.SEED
        return settings.max_document_size if wanted else 0 if label else settings.max_size
    return sitemaps.MAX_BYTES if follow and entry.role == Role.SEED and _SITEMAPS.search(label or "") else 0


def _download_suffix(head: Response) -> str:
    """The suffix of the name that the server gives a download."""
    found = _DOWNLOAD.search(head.headers.get("content-disposition", ""))
    return found[1] if found else ""
