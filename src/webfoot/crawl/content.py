"""Which URLs and answers are worth reading. Anything but text is turned down as early as can be."""

import re

from webfoot.page.readers import may_be_readable
from webfoot.web.http import Response

_SITEMAPS = re.compile(r"xml|gzip|octet-stream")
_MEDIA_FILE = re.compile(
    r"""\.(?: jpe?g | png | gif | webp | avif | svg | ico | bmp | tiff? | mp[34] | m4[av] | og[gv] | wav | flac | avi
    | mov | mkv | webm | wmv | pdf | docx? | xlsx? | pptx? | od[tsp] | epub | zip | rar | 7z | tar | t?gz | bz2 | xz
    | iso | exe | msi | dmg | deb | rpm | apk | jar | woff2? | ttf | css )""",
    re.I | re.X,
)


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
    return is_success(response) and may_be_readable(response.media_type)


def may_be_page_or_sitemap(response: Response) -> bool:
    return may_be_page(response) or (is_success(response) and bool(_SITEMAPS.search(response.media_type or "")))
