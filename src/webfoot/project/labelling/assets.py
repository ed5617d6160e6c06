"""The style sheets, pictures and fonts of a project's pages. Each is a file: a line of JSON, then its bytes."""

import hashlib
import json
import re
import time
from collections.abc import Iterator, Sequence
from urllib.parse import urldefrag, urljoin

from webfoot.crawl.fetched import Fetched
from webfoot.files import decode, replacing
from webfoot.project.folder import Folder

_CSS = "text/css"
_WRITTEN = r"""\s*+(?:"([^"\n]*+)"|'([^'\n]*+)'|([^\s"'()]++))\s*+"""
_REFERENCE = re.compile(rf"""url\({_WRITTEN}\)|@import\s*+(?=["']){_WRITTEN}""", re.I)
_IMPORT = re.compile(rf"@import\s*+(?:url\()?{_WRITTEN}", re.I)
_SELECTED = re.compile(r"[.#]([\w-]+)")
_BATCH, _MAX_SHEETS, _MAX_IN_STYLES = 60, 60, 100
_RETRY_SECONDS = 3600


class AssetStore:
    def __init__(self, project: Folder, prefix: str) -> None:
        self._folder, self._prefix = project.assets, prefix

    def local(self, url: str) -> str:
        """The address under which an asset is served, or "" if there can be none."""
        if url.startswith("data:"):
            return url
        return self._prefix + _name(url) if url.startswith(("http://", "https://")) else ""

    def rewritten(self, css: str, base: str) -> str:
        """Styles that name only local assets, and hold no "<"."""

        def localised(match: re.Match[str]) -> str:
            written = next(filter(None, match.groups()), "")
            if written.startswith(("#", "data:")):
                return match[0]
            return "@import " * (match[0][0] == "@") + f'url("{self.local(absolute(written, base))}")'

        return _REFERENCE.sub(localised, css).replace("<!--", "").replace("-->", "").replace("<", "\\3c ")

    def served(self, name: str) -> tuple[bytes, str] | None:
        if not re.fullmatch(r"[0-9a-f]{32}", name) or not (found := self._read(name)):
            return None
        content, media_type, url = found
        return self.rewritten(decode(content), url).encode() if media_type == _CSS else content, media_type

    def keep(self, url: str, got: Fetched) -> None:
        """A failure is an empty file."""
        head = json.dumps([got.media_type, got.url]).encode() + b"\n"
        with replacing(self._folder / _name(url)) as partial:
            partial.write_bytes(b"" if got.error else head + got.content)

    def missing(
        self, sheets: Sequence[str], styles: Sequence[tuple[str, str]], pictures: Sequence[str], names: set[str]
    ) -> list[str]:
        """What to fetch next, for a page with these style sheets, styles (with their base), pictures and classes."""
        queue, styles = list(sheets), list(styles)
        queue += [url for css, base in styles for url in _imports(css, base)]
        for url in (url for rank, url in enumerate(queue) if rank < _MAX_SHEETS):
            if (found := self._read(_name(url))) and found[1] == _CSS:
                styles.append((decode(found[0]), found[2]))
                queue += [one for one in _imports(*styles[-1]) if one not in queue]
        in_styles = list(dict.fromkeys(url for css, base in styles for url in _used(css, base, names)))
        return (self._lacking(queue[:_MAX_SHEETS]) or self._lacking([*pictures, *in_styles[:_MAX_IN_STYLES]]))[:_BATCH]

    def _lacking(self, urls: Sequence[str]) -> list[str]:
        def is_due(url: str) -> bool:
            path = self._folder / _name(url)
            return not path.exists() or (
                not path.stat().st_size and time.time() - path.stat().st_mtime > _RETRY_SECONDS
            )

        return [url for url in dict.fromkeys(urls) if url.startswith(("http://", "https://")) and is_due(url)]

    def _read(self, name: str) -> tuple[bytes, str, str] | None:
        try:
            head, _, content = (self._folder / name).read_bytes().partition(b"\n")
            media_type, url = json.loads(head)
        except (FileNotFoundError, ValueError):
            return None
        return content, media_type, url


def absolute(written: str, base: str) -> str:
    written = written.strip()
    try:
        return written if written.startswith("data:") or not written else urldefrag(urljoin(base, written)).url
    except ValueError:
        return ""


def _name(url: str) -> str:
    return hashlib.sha256(url.encode(errors="replace")).hexdigest()[:32]


def _imports(css: str, base: str) -> list[str]:
    return [absolute("".join(parts), base) for parts in _IMPORT.findall(css)]


def _used(css: str, base: str, names: set[str]) -> Iterator[str]:
    """The pictures of the rules that may apply to the page, and one file for each font.

    >>> list(_used(".a{background:url(a.png)} .b{background:url(b.png)}", "http://x.test/", {"b"}))
    ['http://x.test/b.png']
    """
    for rule in (rule for rule in css.split("}") if "url(" in rule):
        selectors, _, declarations = rule.rpartition("{")
        urls = [absolute("".join(parts), base) for parts in _REFERENCE.findall(declarations)]
        if "@font-face" in selectors:
            yield from [url for url in urls if ".woff" in url][:1] or urls[-1:]
        elif any(names.issuperset(_SELECTED.findall(one)) for one in re.split("[{;]", selectors)[-1].split(",")):
            yield from urls
