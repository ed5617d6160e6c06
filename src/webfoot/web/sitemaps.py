"""The URLs in a sitemap, a sitemap index, an RSS or Atom feed, or a text file that holds nothing else.

XML is read by expat. Real sitemaps are often not well-formed, so bare ampersands are escaped first, which also means
that no entity is ever expanded, and after any other error the parser starts again at the next entry.
"""

import re
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import urljoin
from xml.parsers import expat

from webfoot.files import decode
from webfoot.web.encodings import decode_body

MAX_BYTES = 50 << 20
"""The limit that sitemaps.org sets, after decompression."""

_ROOT = re.compile(
    rb"(?:\s|<!--.*?-->|<!DOCTYPE[^<>\[]*\[.*?\]\s*>|<[?!][^<>]*>)*+(<(?:\w+:)?(urlset|sitemapindex|rss|feed|RDF)[\s>])",
    re.S,
)
_FIRST_URL = re.compile(rb"\s*https?://")
_URL_LINE = re.compile(r"https?://\S+")
_BARE_AMPERSAND = re.compile(rb"<!\[CDATA\[.*?(?:\]\]>|\Z)|&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[0-9a-fA-F]+);)", re.S)
_CONTROLS = bytes(set(range(32)) - set(b"\t\n\r"))
_ENTRY = re.compile(rb"<(?:\w+:)?(?:url|sitemap|loc|item|entry|link)[\s>]")
_PARENTS = frozenset({"urlset", "url", "sitemapindex", "sitemap", "rss", "RDF", "channel", "item", "feed", "entry"})
"""The elements whose children name pages. Those of `<image>` or `<source>` do not."""
_PIECE = 8 << 10


@dataclass(frozen=True, slots=True)
class Sitemap:
    urls: list[str]
    index: bool = False
    """Whether the URLs are those of further sitemaps."""
    feed: bool = False


def read_sitemap(content: bytes, url: str = "") -> Sitemap | None:
    """Read `content`, gzipped or not, if it is a sitemap of any kind. `url` is where it was found.

    >>> read_sitemap(b"<urlset><url><loc> http://example.org/?a&amp;b </loc></url></urlset>").urls
    ['http://example.org/?a&b']
    >>> read_sitemap(b"http://example.org/ is our new address.") is None
    True
    """
    if content.startswith(b"\x1f\x8b"):
        try:
            content = decode_body(content, "gzip", MAX_BYTES)
        except ValueError:
            return None
    start = content[:4096].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe")
    if _FIRST_URL.match(start):
        lines = [line.strip() for line in decode(content).splitlines() if line.strip()]
        found = [line for line in lines if _URL_LINE.fullmatch(line)]
        return Sitemap(found) if len(found) > len(lines) / 2 else None
    if not _ROOT.match(start):
        return None
    xml = decode(content).encode(errors="replace").translate(None, _CONTROLS)
    if not (root := _ROOT.match(xml)):
        return None
    xml = _BARE_AMPERSAND.sub(lambda found: b"&amp;" if found[0] == b"&" else found[0], xml[root.start(1) :])
    return Sitemap(_UrlCollector(url).read(xml), root[2] == b"sitemapindex", root[2] in (b"rss", b"feed", b"RDF"))


class _UrlCollector:
    """Expat's handlers. Elements are known by their local names, since namespaces are often wrong or undeclared."""

    def __init__(self, url: str) -> None:
        self._found: list[str] = []
        self._open: list[tuple[str, str, dict[str, str]]] = [("", url, {})]
        """The name, the base URL and the attributes of each open element."""
        self._text: list[str] = []
        self._before_item = 0
        self._guid = ""

    def read(self, xml: bytes) -> list[str]:
        start, opening = 0, b""
        while True:
            parser = expat.ParserCreate("utf-8")
            parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
            parser.CharacterDataHandler = self._text.append
            try:
                parser.Parse(opening)
                for at in range(start, len(xml), _PIECE):
                    parser.Parse(xml[at : at + _PIECE])
                return self._found
            except expat.ExpatError:
                if not (entry := _ENTRY.search(xml, start + max(1, parser.ErrorByteIndex - len(opening)))):
                    return self._found
                start, opening = entry.start(), b"<urlset>"
                self._open = self._open[:2][-1:]  # The root's base URL still holds.

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        prefix, _, name = tag.rpartition(":")
        base = self._open[-1][1]
        if "xml:base" in attributes:
            base = _join(base, attributes["xml:base"])
        self._open.append(("" if prefix in ("image", "video", "xhtml") else name, base, attributes))
        self._text.clear()
        if name == "item":
            self._before_item, self._guid = len(self._found), ""

    def _end(self, _tag: str) -> None:
        name, base, attributes = self._open.pop()
        text = "".join(self._text).strip()
        self._text.clear()
        if self._open[-1][0] not in _PARENTS:
            return
        if name == "link" and "href" in attributes:
            text = attributes["href"].strip() if attributes.get("rel", "alternate") == "alternate" else ""
        if text and name in ("loc", "sitemap", "link"):  # Some indexes leave <loc> out.
            self._found.append(_join(base, text))
        elif name == "guid" and attributes.get("isPermaLink", "true") == "true" and text.startswith(("http", "/")):
            self._guid = _join(base, text)
        elif name == "item" and self._guid and len(self._found) == self._before_item:
            self._found.append(self._guid)


def _join(base: str, reference: str) -> str:
    if not reference.startswith(("http://", "https://")):
        with suppress(ValueError):
            return urljoin(base, reference)
    return reference
