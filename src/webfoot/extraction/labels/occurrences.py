"""Everywhere that a typed value stands on a page: in its text, its attributes, its meta tags and its JSON."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cache, cached_property
from operator import attrgetter

from webfoot.extraction.attributes import addresses, attributes, base_of, resolved
from webfoot.extraction.json_paths import SOURCES, page_leaves
from webfoot.extraction.surroundings import node_at, runs_upto
from webfoot.lang.scripts import UNSPACED
from webfoot.page import Node, Page, Run

TEXT = "text"
LETTER = rf"(?:[^\W\d_{UNSPACED}]|[\u0300-\u036f])"

_INSIDE_WORD = re.compile(rf"(?<=\d)\d|(?<={LETTER}){LETTER}")
_PLAIN_MARKS = str.maketrans('‘’‚‛′`´“”„‟«»"‐‑‒–—―−', "'" * 14 + "-" * 7, "\u00ad\u200b\u200c\u200d\u200e\u200f\ufeff")
_DECLARED = tuple(f"{kind} " for kind in ("meta", *SOURCES))
_CENTS = re.compile(r"(?<=\d)[.,](?=\d\d(?!\d))")
_LISTED = re.compile(r"[^\s,]\S*(?<!,)")
_MAX_OCCURRENCES = 2000


@dataclass(frozen=True, slots=True)
class Spot:
    """Where a value stands. The range and the origin are those of `Value`."""

    start: int
    end: int
    origin: str = TEXT
    node: Node | None = None
    """The element that holds its first character, or that has the attribute."""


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
    """Whether a value comes from a meta tag or from JSON, and so has no place on the page."""
    return origin.startswith(_DECLARED)


def declared(page: Page, source: str = "") -> dict[str, list[str]]:
    """The page's meta values and its JSON, or that of one source, by origin: "meta og:title", "json-ld Offer.price"."""
    values = defaultdict(list, {f"meta {name}": [content] for name, content in page.meta.items()})
    for leaf in page_leaves(page, source):
        values[leaf.origin].append(leaf.text)
    return dict(values)


class Occurrences:
    """Looks values up on one page."""

    def __init__(self, page: Page) -> None:
        self.page = page
        pieces = list(map(_fold_character, page.text))
        self._folded = "".join(pieces)
        self._offsets = [offset for offset, piece in enumerate(pieces) for _ in piece]

    def in_text(self, value: str) -> list[Spot]:
        """Where the value stands in the visible text without cutting a word or a number.

        A price is also found without its decimal mark, where the cents have an element of their own.
        """
        wanted = fold(value) if self.page.json is None else ""  # The text of JSON has lost its keys.
        spots = [self._spot(place, len(wanted)) for place in self._places(wanted)]
        if cents := _CENTS.search(wanted):
            for place in self._places(wanted[: cents.start()] + wanted[cents.end() :]):
                if self._starts_run(self._offsets[place + cents.start()]):
                    spots.append(self._spot(place, len(wanted) - 1))
        return sorted(spots, key=attrgetter("start"))

    def out_of_sight(self, value: str) -> list[Spot]:
        """The attributes, class names, and meta and JSON values that equal the value."""
        return self._out_of_sight.get(fold(value), [])

    def in_attributes(self, value: str) -> list[Spot]:
        """The attributes that have the value as a part, such as "4.5" in "Rated 4.5 out of 5"."""
        value = value.strip()
        return [
            Spot(node.start, node.end, name, node)
            for node, name, text in self._attributes
            if value in text and part_pattern(value).search(text)
        ][:_MAX_OCCURRENCES]

    def is_buried(self, value: str) -> bool:
        """Whether the value is there but cannot be extracted: inside a word, or in a part that no reader sees."""
        root = self.page.document.root if self.page.document else None
        return fold(value) in self._folded or (root is not None and fold(value) in fold(root.text))

    def nearest(self, value: str) -> str:
        """The words or the address on the page that look most like the value."""
        words, size = self.page.text.split(), len(value.split())
        texts = {" ".join(words[first : first + size]): None for first in range(len(words))}
        texts |= {address: None for _, _, address in addresses(self.page)}
        pairs = set(re.findall("(?=(..))", value.lower()))
        likeness = Counter(
            {text: sum(pair in text.lower() for pair in pairs) / (len(text) + len(value)) for text in texts}
        )
        shortlist = [text for text, _ in likeness.most_common(20)]
        return max(shortlist, key=lambda text: SequenceMatcher(None, fold(value), fold(text)).ratio(), default="")

    def run_at(self, offset: int) -> Run:
        return next(runs_upto(self.page, offset))

    def _places(self, wanted: str) -> Iterator[int]:
        """Where the folded text has it, from the edge of a word to that of another."""
        place, count = self._folded.find(wanted) if wanted else -1, 0
        while place >= 0 and count < _MAX_OCCURRENCES:
            if self._is_edge(self._offsets[place]) and self._is_edge(self._offsets[place + len(wanted) - 1] + 1):
                count += 1
                yield place
            place = self._folded.find(wanted, place + 1)

    def _spot(self, place: int, length: int) -> Spot:
        start = self._offsets[place]
        return Spot(start, self._offsets[place + length - 1] + 1, TEXT, node_at(self.page, start))

    def _is_edge(self, offset: int) -> bool:
        return not _INSIDE_WORD.match(self.page.text, offset) or self._starts_run(offset)

    def _starts_run(self, offset: int) -> bool:
        run = next(runs_upto(self.page, offset), None)
        return run is not None and run.start == offset

    @cached_property
    def _attributes(self) -> list[tuple[Node, str, str]]:
        return attributes(self.page)

    @cached_property
    def _out_of_sight(self) -> dict[str, list[Spot]]:
        spots, base = defaultdict(list), base_of(self.page)
        for node, name, value in self._attributes:
            parts = [value, *_LISTED.findall(value)] if name == "class" or name.endswith("srcset") else [value]
            for spelling in {fold(text) for part in parts for text in (part, resolved(part, name, base))}:
                spots[spelling].append(Spot(node.start, node.end, name, node))
        for origin, values in declared(self.page).items():
            for value in dict.fromkeys(values):
                spots[fold(value)].append(Spot(0, 0, origin))
        return spots


def cuts_word(text: str, start: int, end: int) -> bool:
    """Whether a range starts or ends inside a word or a run of digits."""
    return bool(_INSIDE_WORD.match(text, start) or _INSIDE_WORD.match(text, end))


def part_pattern(value: str) -> re.Pattern[str]:
    """Finds a value where it cuts no word and no number."""
    before = r"(?<!\d)(?<!\d[.,])" if value[0].isdecimal() else rf"(?<!{LETTER})" if value[0].isalpha() else ""
    after = r"(?![.,]?\d)" if value[-1].isdecimal() else rf"(?!{LETTER})" if value[-1].isalpha() else ""
    return re.compile(before + re.escape(value) + after)
