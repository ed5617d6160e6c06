"""The URLs in a sitemap, a sitemap index, an RSS or Atom feed, or a text file that holds nothing else.

Real sitemaps are often not well-formed, so they are scanned and not parsed. No entity is ever expanded.
"""

import html
import re
import zlib
from dataclasses import dataclass

from webfoot.files import decode

MAX_BYTES = 50 << 20
"""The limit that sitemaps.org sets, after decompression."""

_ROOT = re.compile(rb"(?:\s|<!--.*?-->|<[?!][^<>]*>)*+<(?:\w+:)?(urlset|sitemapindex|rss|feed|RDF)[\s>]", re.S)
_FIRST_URL = re.compile(rb"\s*https?://")
_URL_LINE = re.compile(r"https?://\S+")
_CONTENT = r"\s*+(?:<!\[CDATA\[([^<>]*)\]\]>|([^<]+))"
_LOC = re.compile(rf"<(?!image:|video:)(?:\w+:)?(?:loc|sitemap)>{_CONTENT}")  # Some indexes leave <loc> out.
_RSS_LINK = re.compile(rf"<link>{_CONTENT}")
_ATOM_LINK = re.compile(r"<link\s[^<>]*>")
_ATTRIBUTE = re.compile(r"""\s(href|rel)\s*=\s*["']([^"']*)""")
_REFERENCE = re.compile(r"&(?:amp|lt|gt|quot|apos|#\d{1,7}|#x[0-9a-fA-F]{1,6});")


@dataclass(frozen=True, slots=True)
class Sitemap:
    urls: list[str]
    index: bool = False
    """Whether the URLs are those of further sitemaps."""


def read_sitemap(content: bytes) -> Sitemap | None:
    """Read `content`, gzipped or not, if it is a sitemap of any kind.

    >>> read_sitemap(b"<urlset><url><loc> http://example.org/?a&amp;b </loc></url></urlset>").urls
    ['http://example.org/?a&b']
    >>> read_sitemap(b"http://example.org/ is our new address.") is None
    True
    """
    if content.startswith(b"\x1f\x8b"):
        try:
            content = zlib.decompressobj(wbits=31).decompress(content, MAX_BYTES)
        except zlib.error:
            return None
    start = content[:4096].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe")
    if _FIRST_URL.match(start):
        lines = [line.strip() for line in decode(content).splitlines() if line.strip()]
        found = [line for line in lines if _URL_LINE.fullmatch(line)]
        return Sitemap(found) if len(found) > len(lines) / 2 else None
    if not (root := _ROOT.match(start)):
        return None
    if root[1] == b"feed":
        links = (dict(_ATTRIBUTE.findall(tag)) for tag in _ATOM_LINK.findall(decode(content)))
        return Sitemap([_unescape(a["href"]) for a in links if "href" in a and a.get("rel") in (None, "alternate")])
    elements = (_RSS_LINK if root[1] in (b"rss", b"RDF") else _LOC).findall(decode(content))
    return Sitemap([(raw or _unescape(text)).strip() for raw, text in elements], root[1] == b"sitemapindex")


def _unescape(text: str) -> str:
    return _REFERENCE.sub(lambda reference: html.unescape(reference[0]), text)
