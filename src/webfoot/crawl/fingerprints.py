"""Whether two answers show the same page, though their tokens, scripts and session ids differ."""

import re
from hashlib import blake2b

from webfoot.page import links
from webfoot.page.readers import HTML, media_type_named
from webfoot.page.readers.html import parse
from webfoot.web.http import Response

NOISE = re.compile(r"(?<!\S)(?:(?=\S{0,20}\d\d:\d\d)|(?=\S{0,20}\d[a-f])(?=\S{12})|/|https?:)[!-~]{1,200}(?!\S)")
"""What differs from one copy of a wall to the next: the time, the id of the request, and the URL asked for."""
_TITLE = re.compile(rb"<title[^<>]*>([^<]*)", re.I)
_AFTER_PATH = re.compile(r"[?#;].*", re.S)


def fingerprint(response: Response, noise: re.Pattern[str]) -> str | None:
    """A hash of a page's text, less `noise`, and of the paths of its links and images.

    None for a page that is empty until its scripts have run: all such pages of a site look alike.
    """
    if media_type_named(response.media_type or HTML) != HTML:
        return blake2b(response.body, digest_size=8).hexdigest()
    document = parse(response.body, response.charset)
    if response.original is None and links.needs_scripts(document):
        return None
    targets = [*links.hyperlinks(document), *(image.attr("src") or "" for image in document.find_all("img"))]
    words = noise.sub("", " ".join(document.remove("script, style").stripped_strings)).split()
    shown = " ".join([*words, *(_AFTER_PATH.sub("", target) for target in targets)])
    return blake2b(shown.encode(errors="replace"), digest_size=8).hexdigest()


def outline(response: Response) -> int:
    """A looser hash, good for one run: of a page's title, its headlines and its longest text outside links."""
    if media_type_named(response.media_type or HTML) != HTML:
        return hash(response.body)
    document = parse(response.body, response.charset)
    headings = [element.text.strip() for element in document.select("title, h1")]
    return hash((*headings, max(document.remove("script, style, a").stripped_strings, key=len, default="")))


def raw_title(response: Response) -> bytes | None:
    """A page's title, found without parsing it."""
    found = _TITLE.search(response.body, 0, 8192)
    return found and found[1]
