"""A page's title, without the name of its site."""

import re

from webfoot.page import Page

_SEPARATOR = re.compile(
    r"( (?:[-–—·•»«›>/~]|::|--|//) | ?[|｜] ?|(?<=[\u3400-\u9fff])(?:_+|[-—]+(?=[《\u3400-\u9fff])))"
)
_NOT_LETTERS = re.compile(r"[\W_]+")
_HOST = re.compile(r"//([^/?#]+)")
_LONGEST = 1000
_HEADINGS_TRIED = 10


def title(page: Page) -> str | None:
    """The heading that the page's `<title>` or sharing tags repeat; else their text, less the site's name."""
    declared = [
        text[:_LONGEST] for text in (page.meta.get("og:title"), page.title, page.meta.get("twitter:title")) if text
    ]
    sites = _site_names(page)
    headings = [(key, text) for text in _headings(page) if (key := _key(text)) and key not in sites]
    if not declared:
        return headings[0][1] if headings else None
    candidates = [_own_parts(text, sites) for text in declared]
    for parts in candidates:
        keys = [_key(part) for part in parts[::2]]
        spans = {"".join(keys[i : j + 1]) for i in range(len(keys)) for j in range(i, len(keys))}
        if repeated := [heading for heading in headings if heading[0] in spans]:
            # A site's name may be a heading too, but the page's own comes first in the title, or is the longer.
            return max(repeated, key=lambda found: len(found[0]) * (3 if found[0].startswith(keys[0]) else 1))[1]
    return _without_site(candidates[0], named=len(candidates[0]) < len(_split(declared[0])))


def _headings(page: Page) -> list[str]:
    """The page's first headings, the highest first."""
    found = [block for block in page.blocks if block.kind == "heading" and len(block.text) < _LONGEST]
    found.sort(key=lambda block: block.node.tag if block.node and block.node.tag[0] == "h" else "h2")
    return [block.text.replace("\n", " ").rstrip("¶ \u200b") for block in found[:_HEADINGS_TRIED]]


def _key(text: str) -> str:
    return _NOT_LETTERS.sub("", text).casefold()


def _site_names(page: Page) -> set[str]:
    host = _HOST.search(page.url or page.meta.get("og:url", ""))
    labels = host[1].removeprefix("www.").split(".") if host else []
    names = [page.meta.get("og:site_name", ""), page.meta.get("application-name", ""), *labels[:-1]]
    return {_key(name) for name in (*names, "".join(labels), "".join(labels[-2:]))} - {""}


def _split(text: str) -> list[str]:
    """The parts of a title, at even places, and the separators between them."""
    return _SEPARATOR.split(text, maxsplit=8)


def _own_parts(text: str, sites: set[str]) -> list[str]:
    parts = _split(text)
    while len(parts) > 1 and (_key(parts[-1]) in sites or not parts[-1]):
        del parts[-2:]
    while len(parts) > 1 and (_key(parts[0]) in sites or not parts[0]):
        del parts[:2]
    return parts


def _without_site(parts: list[str], named: bool) -> str | None:
    """Where the site's name is not known, take it to be the last part, unless that is most of the title."""
    if len(parts) > 1 and not named:
        parts = parts[-1:] if len(parts[-1]) > 2 * len("".join(parts[:-2])) + 10 else parts[:-2]
    return "".join(parts).strip() or None
