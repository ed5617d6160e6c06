"""Which URLs and answers are worth reading. Anything but text is turned down as early as can be."""

import re

from webfoot.page.reading import HTML, PLAIN, guess_media_type
from webfoot.web.http import Response

_PAGES = frozenset({HTML, PLAIN, "application/xhtml+xml", None})
_SITEMAPS = re.compile(r"xml|gzip|octet-stream")
_MEDIA_FILE = re.compile(
    r"""\.(?: jpe?g | png | gif | webp | avif | svg | ico | bmp | tiff? | mp[34] | m4[av] | og[gv] | wav | flac | avi
    | mov | mkv | webm | wmv | pdf | docx? | xlsx? | pptx? | od[tsp] | epub | zip | rar | 7z | tar | t?gz | bz2 | xz
    | iso | exe | msi | dmg | deb | rpm | apk | jar | woff2? | ttf | css )""",
    re.I | re.X,
)
_BINARY = re.compile(rb"[\x00-\x08\x0e-\x19]")


def is_media_file(url: str) -> bool:
    """Whether the name shows a file that is no page. A wiki's page about such a file has a colon in its name.

    >>> [is_media_file(f"http://example.org/{name}") for name in ("a.JPG", "wiki/File:a.jpg", "view?file=a.jpg")]
    [True, False, False]
    """
    name = url.rpartition("/")[2]
    return bool(_MEDIA_FILE.fullmatch(name, name.rfind("."))) and "?" not in url and not re.search(":|%3[aA]", name)


def is_named_as_sitemap(url: str) -> bool:
    return ".xml" in url and "sitemap" in url.lower()


def is_success(response: Response) -> bool:
    return response.status in (200, 203)


def may_be_page(response: Response) -> bool:
    return is_success(response) and response.media_type in _PAGES


def may_be_page_or_sitemap(response: Response) -> bool:
    return may_be_page(response) or (is_success(response) and bool(_SITEMAPS.search(response.media_type or "")))


def page_type(response: Response) -> str | None:
    """The media type of a page, guessed if the server named none. None if the body is not text after all."""
    if response.media_type not in _PAGES:
        return None
    start = response.body[:512]
    utf16 = start.startswith((b"\xff\xfe", b"\xfe\xff")) or (response.charset or "").lower().startswith("utf-16")
    # A stray control character is common in old pages; compressed data has one in every twelve bytes.
    if not utf16 and (start.startswith(b"%PDF-") or len(_BINARY.findall(start)) > 2 + len(start) // 50):
        return None
    return response.media_type or guess_media_type(response.body)
