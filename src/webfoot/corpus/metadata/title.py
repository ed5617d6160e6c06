"""A page's title, without the name of its site, and the block that shows it as a headline."""

import re
from collections.abc import Sequence
from functools import lru_cache

from webfoot.corpus.blocks.corrections import THRESHOLD
from webfoot.corpus.hidden import hidden_nodes, link_signs
from webfoot.corpus.inline import shown_text
from webfoot.corpus.metadata.linked_data import LinkedData
from webfoot.corpus.selectors import Region
from webfoot.page import Block, Page

_SEPARATOR = re.compile(
    r"(?=[ |｜_—-])"  # Where none can start, this spares the search all that follows.
    r"( (?:[-–—·•»«›>/~]|::|--|//) | ?[|｜] ?|(?<=[\u3400-\u9fff”》）])(?:_+|[-—]+(?=[《\u3400-\u9fff])))"
)
_NOT_LETTERS = re.compile(r"[\W_]+")
_WORD = re.compile(r"\w+")
_HOST = re.compile(r"//([^/?#]+)")
_HOME = re.compile(r"(?:(?:https?:)?//[^/?#]+/?|/|\./)(?:index\.\w+)?")
_LOGO = re.compile(r"logo|brand|site-?(?:title|name)|blog-?(?:title|name)")
_LONGEST = 1000
_HEADINGS_TRIED = 10
_LONGEST_NAME = 8
_FEWEST_SECTIONS = 3
"""So many `<h1>` side by side head sections. Only the first can be a headline."""
_LEAD = 3
"""How many blocks of the text may stand above a headline."""
_REACH = 25
"""How many blocks may lie between a headline and its text."""


def find_title(page: Page, scores: Sequence[float], linked: LinkedData) -> tuple[str | None, int | None]:
    """The title, and the index of the headline. `scores` says which blocks are main text.

    The title is the heading that `<title>` or the sharing tags repeat; else the `<h1>` above the text; else the
    declared title, less the site's name.
    """
    given = [page.meta.get("og:title"), page.title, page.meta.get("twitter:title"), *linked.texts("headline")[:1]]
    declared, sites = [text[:_LONGEST] for text in dict.fromkeys(given) if text], site_names(page)
    titles = [_own_parts(text, sites) for text in declared]
    start = _text_start(page, scores)
    headings = _headings(page, sites, start)
    near = [index for index in headings if -_LEAD <= start - index <= _REACH]
    h1s = [index for index in headings if (node := page.blocks[index].node) and node.tag == "h1"]
    h1 = next((index for index in h1s if index in near), None)
    if h1 is not None and len(sections := _like(page, h1)) >= _FEWEST_SECTIONS:
        h1 = sections[0]
    if not titles:
        return _headline(page, h1 if h1 is not None else next(iter(headings), None))
    for parts in titles:
        spans = _spans(parts)
        found, opening = [index for index, name in headings.items() if name in spans], key(parts[0])
        # The site's name may be a heading too, but the page's own comes first in the title, or is the longer.
        best = max(
            found, key=lambda one: len(headings[one]) * (3 if headings[one].startswith(opening) else 1), default=None
        )
        if best is not None and (h1 is None or best >= h1 or (best in near and headings[best].startswith(opening))):
            return _headline(page, best)
    lead = slice(max(start - _LEAD, 0), start + 1)
    shown = [
        one.text[:_LONGEST] for one, score in zip(page.blocks[lead], scores[lead], strict=True) if score >= THRESHOLD
    ]
    title = _without_site(titles[0], len(titles[0]) < len(_split(declared[0])), "".join(shown))
    name = key(title or "")
    keys = {span for span in _spans(titles[0]) - sites if span.startswith(name) or name.startswith(span)}
    words = set(_WORD.findall(" ".join(declared).lower()))
    # A table of contents may stand between a headline and its text.
    for index in h1s:
        if (index == h1 and _share_in(page.blocks[index].text, words) > 0.25) or (
            index < start and name and headings[index].startswith(name)
        ):
            return _headline(page, index)
    if (repeat := _repeating_block(page, start, keys, len(name))) is not None:
        return _headline(page, repeat)
    if name in sites and near:
        return _headline(page, near[0])
    if h1 is not None:
        return (title, h1) if "og:title" in page.meta else _headline(page, h1)
    return title, next((index for index in near if _share_in(page.blocks[index].text, words) > 0.5), None)


def _like(page: Page, index: int) -> list[int]:
    """The headings with the same parent, tag and class as this one."""
    blocks = page.blocks
    return [one for one, block in enumerate(blocks) if block.kind == "heading" and block.is_like(blocks[index])]


def _repeating_block(page: Page, start: int, keys: set[str], length: int) -> int | None:
    """A block near the text that repeats a good part of the title, though it is not marked up as a heading."""
    for index in range(min(start + _LEAD, len(page.blocks) - 1), max(start - _REACH, -1), -1):
        block = page.blocks[index]
        if block.kind != "title" and length < 3 * len(block.text) < 9 * length and key(block.text) in keys:
            return index
    return None


def _share_in(text: str, words: set[str]) -> float:
    own = set(_WORD.findall(text.lower()))
    return len(own & words) / max(len(own), 1)


def _headline(page: Page, index: int | None) -> tuple[str | None, int | None]:
    if index is None:
        return None, None
    block = page.blocks[index]
    unwanted = sorted(link_signs([block]) + hidden_nodes([block]), key=lambda node: node.number)
    return shown_text(Region(unwanted).cut_from(block)).replace("\n", " ").strip("\u200b ") or None, index


def _text_start(page: Page, scores: Sequence[float]) -> int:
    """The first paragraph of the main text."""
    first = None
    for index, (block, score) in enumerate(zip(page.blocks, scores, strict=True)):
        if score >= THRESHOLD and block.kind not in ("heading", "title"):
            if len(block.text) > 80:
                return index
            first = index if first is None else first
    return first or 0


def _headings(page: Page, sites: set[str], text_start: int) -> dict[int, str]:
    """The keys of a few headings by their index: the highest first, and of those the nearest to the text."""
    found = [
        (block.node.tag if block.node.tag[0] == "h" else "h2", max(text_start - index, 3 * (index - text_start)), index)
        for index, block in enumerate(page.blocks)
        if block.kind == "heading" and block.node and len(block.text) < _LONGEST
    ]
    nearest = sorted(found, key=lambda one: one[1])[:3]
    indexes = [index for *_, index in sorted({*sorted(found)[:_HEADINGS_TRIED], *nearest})]
    keys = {index: key(page.blocks[index].text) for index in indexes}
    return {
        index: name for index, name in keys.items() if name and name not in sites and not _is_logo(page.blocks[index])
    }


def _is_logo(block: Block) -> bool:
    node = block.runs[0].node
    link = node.element.closest("a") if node.linked else None
    if link and _HOME.fullmatch(link.attr("href") or ""):
        return True
    return any(one and _LOGO.search(f"{one.attr('class')} {one.attr('id')}".lower()) for one in (node, block.node))


def _spans(parts: list[str]) -> set[str]:
    """The key of each run of a title's parts."""
    keys = [key(part) for part in parts[::2]]
    return {"".join(keys[i : j + 1]) for i in range(len(keys)) for j in range(i, len(keys))}


@lru_cache(1 << 8)  # A page gives its title and its site's name several times.
def key(text: str) -> str:
    """What two spellings of a name have in common: their letters and figures, in lower case."""
    return _NOT_LETTERS.sub("", text).casefold()


def site_names(page: Page) -> set[str]:
    """The keys of what the site may call itself."""
    host = _HOST.search(page.url or page.meta.get("og:url", ""))
    labels = host[1].removeprefix("www.").split(".") if host else []
    names = [page.meta.get("og:site_name", ""), page.meta.get("application-name", ""), *labels[:-1]]
    return {key(name) for name in (*names, "".join(labels), "".join(labels[-2:]))} - {""}


def _split(text: str) -> list[str]:
    """The parts of a title, at even places, and the separators between them."""
    return _SEPARATOR.split(text, maxsplit=8)


def _own_parts(text: str, sites: set[str]) -> list[str]:
    parts = _split(text)
    while len(parts) > 1 and (key(parts[-1]) in sites or not parts[-1]):
        del parts[-2:]
    while len(parts) > 1 and (key(parts[0]) in sites or not parts[0]):
        del parts[:2]
    return parts


def _without_site(parts: list[str], named: bool, opening: str) -> str | None:
    """Where the site's name is not known, take it to be the last part.

    That part is the page's own if it reads like a headline, or if the `opening` of the text has it and not the first.
    """
    if len(parts) > 1 and not named:
        words = parts[-1].split()
        is_name = len(words) <= _LONGEST_NAME and 2 * sum(word[0].isupper() for word in words) > len(words)
        is_longer = len(parts[-1]) > 2 * len("".join(parts[:-2])) + 10
        is_shown = parts[-1].casefold() in opening.casefold() and key(parts[0]) not in key(opening)
        parts = parts[-1:] if (is_longer or is_shown) and not is_name else parts[:-2]
    return "".join(parts).strip() or None
