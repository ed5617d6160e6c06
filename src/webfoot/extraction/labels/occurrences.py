"""Everywhere that a typed value stands on a page: in its text, its addresses and what it says about itself."""

import html
import re
import unicodedata
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cache, cached_property
from typing import Any
from urllib.parse import urljoin

from webfoot.lang.scripts import UNSPACED
from webfoot.page import Node, Page, Run

TEXT = "text"
LETTER = rf"(?:[^\W\d_{UNSPACED}]|[\u0300-\u036f])"

_INSIDE_WORD = re.compile(rf"(?<=\d)\d|(?<={LETTER}){LETTER}")
_PLAIN_MARKS = str.maketrans('‘’‚‛′`´“”„‟«»"‐‑‒–—―−', "'" * 14 + "-" * 7, "\u00ad\u200b\u200c\u200d\u200e\u200f\ufeff")
_ADDRESSES = {"a": ("href",), "area": ("href",), "link": ("href",), "img": ("src", "data-src")}
_ADDRESSES |= dict.fromkeys(("source", "video", "audio", "embed"), ("src",))
_MAX_OCCURRENCES = 2000
_MAX_JSON_DEPTH = 8


@dataclass(frozen=True, slots=True)
class Spot:
    """Where a value stands. The range and the origin are those of `Value`."""

    start: int
    end: int
    origin: str = TEXT
    node: Node | None = None
    """The element that holds its first character, or its address."""


def fold(text: str) -> str:
    """What is left of a text when case, spacing and the style of quotes and dashes are set aside.

    >>> fold("L’Été  – 2") == fold("l'été-2")
    True
    """
    return "".join(map(_fold_character, text))


@cache
def _fold_character(character: str) -> str:
    return "".join(unicodedata.normalize("NFKD", character.translate(_PLAIN_MARKS)).casefold().split())


def is_declared(origin: str) -> bool:
    """Whether a value comes from a meta tag or JSON-LD, and so has no place on the page."""
    return origin.startswith(("meta ", "json-ld "))


def addresses(page: Page) -> list[tuple[Node, str]]:
    """Each link, image or other medium, with the attribute that holds its address."""
    return [(node, name) for node in page.nodes for name in _ADDRESSES.get(node.tag, ()) if node.attr(name)]


def absolute(address: str, page: Page) -> str:
    """The address as a browser would follow it, if the page's own is known."""
    base = next((node.attr("href") for node in page.nodes[:200] if node.tag == "base"), "")
    try:
        return urljoin(urljoin(page.url or "", base), address.strip())
    except ValueError:
        return address.strip()


def declared(page: Page) -> dict[str, list[str]]:
    """The page's meta and JSON-LD values by origin: "meta og:title", "json-ld Product.offers.price"."""
    values = defaultdict(list, {f"meta {name}": [content] for name, content in page.meta.items()})
    for path, value in _leaves(page.json_ld, (), 0):
        values[f"json-ld {'.'.join(path)}"].append(value)
    return dict(values)


def _leaves(data: Any, path: tuple[str, ...], depth: int) -> Iterator[tuple[tuple[str, ...], str]]:
    if depth > _MAX_JSON_DEPTH:
        return
    if isinstance(data, list):
        for item in data:
            yield from _leaves(item, path, depth + 1)
    elif isinstance(data, dict):
        kind = data.get("@type")
        kind = kind[0] if isinstance(kind, list) and kind else kind
        for key, item in data.items():
            if key == "@graph":
                yield from _leaves(item, (), depth + 1)
            elif not key.startswith("@"):
                yield from _leaves(item, (*(path or ([str(kind)] if kind else [])), key), depth + 1)
    elif data is not None and (value := " ".join(html.unescape(str(data)).split())):
        yield path, value


class Occurrences:
    """Looks values up on one page."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.runs = [run for block in page.blocks for run in block.runs]
        self._run_starts = [run.start for run in self.runs]
        pieces = list(map(_fold_character, page.text))
        self._folded = "".join(pieces)
        self._offsets = [offset for offset, piece in enumerate(pieces) for _ in piece]

    def in_text(self, value: str) -> list[Spot]:
        """Where the value stands in the visible text without cutting a word or a number."""
        wanted, spots = fold(value), list[Spot]()
        place = self._folded.find(wanted) if wanted else -1
        while place >= 0 and len(spots) < _MAX_OCCURRENCES:
            start, end = self._offsets[place], self._offsets[place + len(wanted) - 1] + 1
            if self._is_edge(start) and self._is_edge(end):
                spots.append(Spot(start, end, TEXT, self.run_at(start).node if self.runs else None))
            place = self._folded.find(wanted, place + 1)
        return spots

    def out_of_sight(self, value: str) -> list[Spot]:
        """The addresses that equal the value or, failing those, the meta and JSON-LD values."""
        spots = self._out_of_sight.get(fold(value), [])
        return [spot for spot in spots if spot.node] or spots

    def is_buried(self, value: str) -> bool:
        """Whether the value is there but cannot be extracted: inside a word, or in a part that no reader sees."""
        root = self.page.document.root if self.page.document else None
        return fold(value) in self._folded or (root is not None and fold(value) in fold(root.text))

    def nearest(self, value: str) -> str:
        """The words or the address on the page that look most like the value."""
        words, size = self.page.text.split(), len(value.split())
        texts = {" ".join(words[first : first + size]): None for first in range(len(words))}
        texts |= {node.attr(name): None for node, name in addresses(self.page)}
        pairs = set(re.findall("(?=(..))", value.lower()))
        likeness = Counter(
            {text: sum(pair in text.lower() for pair in pairs) / (len(text) + len(value)) for text in texts}
        )
        shortlist = [text for text, _ in likeness.most_common(20)]
        return max(shortlist, key=lambda text: SequenceMatcher(None, fold(value), fold(text)).ratio(), default="")

    def run_at(self, offset: int) -> Run:
        return self.runs[max(bisect_right(self._run_starts, offset) - 1, 0)]

    def _is_edge(self, offset: int) -> bool:
        return not _INSIDE_WORD.match(self.page.text, offset) or bool(self.runs and self.run_at(offset).start == offset)

    @cached_property
    def _out_of_sight(self) -> dict[str, list[Spot]]:
        spots = defaultdict(list)
        for node, name in addresses(self.page):
            for spelling in {fold(node.attr(name)), fold(absolute(node.attr(name), self.page))}:
                spots[spelling].append(Spot(node.start, node.end, name, node))
        for origin, values in declared(self.page).items():
            for value in dict.fromkeys(values):
                spots[fold(value)].append(Spot(0, 0, origin))
        return spots
