"""The ways to cut a page. Each is made only when a constraint asks for it."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple

from webfoot.extraction.attributes import addresses, attribute, base_of
from webfoot.extraction.domain import Domain
from webfoot.extraction.labels.occurrences import declared
from webfoot.extraction.segments import Segment, segment
from webfoot.lang.facts import in_every_language
from webfoot.lang.scripts import FULL_WIDTH_ENDS, UNSPACED
from webfoot.page import Node, Page, Run
from webfoot.page.data import JSON_LD

Grain = str
"""The units that values are made of: one of `SPANS`, whole `ELEMENTS`, `ADDRESSES`, or an attribute, as "@title"."""
SPANS = ("runs", "tokens")
"""Whole text nodes, and tokens. A value may have several."""
ELEMENTS, ADDRESSES = "elements", "addresses"

_LONGEST = 300  # Of an element's text, features read no more.
_LETTERS = rf"(?:[^\W\d_{UNSPACED}]++|[\u0300-\u036f])++"
# Patterns with letters are slow to compile, so that waits until a rule needs them.
_TOKEN = rf"{_LETTERS}|\d+|\.+|\S"
_SIGN = r"(?<![^\s(:])[-−](?=\d+(?![\d:]))"  # Not the dash of "5-7" or of "3:30 -5:00".
_WORD = rf"{_LETTERS}(?:['’-]{_LETTERS})*|(?:{_SIGN})?\d+(?:[.,:]\d+)*(?:(?i:s|st|nd|rd|th)\b)?|\.+|\S"
_RANGE_WORD, _SIGN_WORD = (
    "|".join(sorted({word for words in in_every_language(key).values() for word in words}))
    for key in ("range_words", "sign_words")
)
_NUMBER = r"\d+(?:[.,]\d+)?s?\b(?![:/]\d)"
_UP_TO = rf"(?:[-–]|\s+(?:{_RANGE_WORD})\s+(?:[-−]|{_LETTERS}\s+)?){_NUMBER}"
_QUANTITY = rf"(?i)(?:{_SIGN_WORD})\s+{_NUMBER}(?:{_UP_TO})?|(?<![\w:/-])(?<!\d[.,]){_NUMBER}{_UP_TO}(?!-\d)"
_NAME = re.compile(r"(?<![^\W_])[^\W_]++(?:_[^\W_]++)+")
_SIGN_WORDS = frozenset(_SIGN_WORD.split("|"))
_PHRASE = re.compile(r"\S.*?(?:[,;:]\W?(?=\s)|(?<=\w\w\w\w\w)\.\W?(?=\s)|(?=\s\s|\s\()|$)", re.MULTILINE)
_LINE = re.compile(r"\S(?:.*\S)?")
_WRAPPED = re.compile(r"\w(?:(?:[/|] *\n.*\w(?=[-/|] *$))+|(?:- *\n.*\w(?=- *$))+).", re.MULTILINE)
_BARE = re.compile(r"\w(?:.*[\w)%])?", re.DOTALL)
_CLAUSE_END = re.compile(rf"\.\.+|[:;](?=\s)|[{FULL_WIDTH_ENDS}：]")


class Layer(NamedTuple):
    """Ranges of the page, in order of their starts."""

    starts: list[int]
    ends: list[int]


class Described(Sequence[str]):
    """A column that describes an item only when it is read, so that a few cost no more than a few."""

    def __init__(self, items: Sequence[Any], describe: Callable[[Any], str]) -> None:
        self.items, self.describe = items, describe

    def __len__(self) -> int:
        return len(self.items)

    def __getitem__(self, number: Any) -> Any:
        return self.describe(self.items[number])

    def __iter__(self) -> Iterator[str]:
        return map(self.describe, self.items)


def _layer(ranges: Iterable[tuple[int, int]]) -> Layer:
    pairs = list(ranges)
    return Layer([start for start, _ in pairs], [end for _, end in pairs])


class Layers:
    """A page's layers, whose ranges are offsets in its text."""

    def __init__(self, page: Page, domain: Domain, grain: Grain) -> None:
        self.page, self.domain, self.grain = page, domain, grain
        self._texts: dict[str, list[str]] = {}

    def layer(self, name: str) -> Layer:
        layer: Layer = getattr(self, name)
        return layer

    def texts(self, layer: str) -> Sequence[str]:
        """The text of each of a layer's ranges."""
        if layer not in self._texts:
            text = self.page.text
            self._texts[layer] = [text[start:end] for start, end in zip(*self.layer(layer), strict=True)]
        return self._texts[layer]

    @cached_property
    def lower(self) -> str:
        return self.page.text.lower()

    @cached_property
    def units(self) -> Layer:
        return self.tokens if self.grain == "tokens" else self.runs

    @cached_property
    def text_nodes(self) -> list[Run]:
        return list(chain.from_iterable([block.runs for block in self.page.blocks]))

    @cached_property
    def holders(self) -> list[Node]:
        """The element of each run."""
        return [run.node for run in self.text_nodes]

    @cached_property
    def run_starts(self) -> list[int]:
        """Where each text node starts."""
        return [run.start for run in self.text_nodes]

    @cached_property
    def runs(self) -> Layer:
        return Layer(self.run_starts, [run.end for run in self.text_nodes])

    @cached_property
    def elements(self) -> Layer:
        return Layer([node.start for node in self.page.nodes], [node.end for node in self.page.nodes])

    @cached_property
    def blocks(self) -> Layer:
        blocks = self.page.blocks
        return Layer([block.start for block in blocks], [block.start + len(block.text) for block in blocks])

    @cached_property
    def lines(self) -> Layer:
        return _layer(match.span() for match in _LINE.finditer(self.page.text))

    @cached_property
    def tokens(self) -> Layer:
        """Numbers, words, rows of dots and single marks. None reaches across the edge of a text node."""
        return self._matches(re.compile(_TOKEN))

    @cached_property
    def words(self) -> Layer:
        """Like tokens, but "1,199.00", "3:30", "-4", "40s", "3rd" and "O'Neal" are whole."""
        return self._matches(re.compile(_WORD))

    @cached_property
    def quantities(self) -> list[range]:
        """The tokens of each range or signed number: "87-95", "55 to 60", "50s to mid 60s", "minus 4"."""
        found, end, quantity = [], 0, re.compile(_QUANTITY)
        for start, token in zip(self.tokens.starts, self.texts("tokens"), strict=True):
            opens = start >= end and (token.isdigit() or token.lower() in _SIGN_WORDS)
            if opens and (match := quantity.match(self.page.text, start)) and self._is_one_text(start, match.end()):
                found.append(self.units_in(start, end := match.end()))
        return found

    @cached_property
    def names(self) -> list[range]:
        """The tokens of each name whose words are joined by underscores."""
        return (
            [self.units_in(*span) for span in zip(*self._matches(_NAME), strict=True)] if "_" in self.page.text else []
        )

    @cached_property
    def wrappings(self) -> dict[int, int]:
        """Lines in a row that end with the same separator are one list, wrapped: "Lyon/Nice/", "Metz/".

        After slashes or bars, a line that ends with a dash is the list's last.
        Gives, for the token before the separator of each line but the last, that of the last line.
        """
        found: dict[int, int] = {}
        for match in _WRAPPED.finditer(self.page.text):
            ends = [match.start() + line.end() for line in _LINE.finditer(match[0])]
            *inner, last = (bisect_left(self.tokens.starts, end) - 2 for end in ends)
            found |= dict.fromkeys(inner, last)
        return found

    def _is_one_text(self, start: int, end: int) -> bool:
        starts = (self.runs if self.page.document else self.blocks).starts
        return bisect_left(starts, start + 1) == bisect_left(starts, end)

    def _matches(self, pattern: re.Pattern[str]) -> Layer:
        stretches = zip(*(self.runs if self.page.document else self.blocks), strict=True)
        text = self.page.text
        return _layer([match.span() for start, end in stretches for match in pattern.finditer(text, start, end)])

    @cached_property
    def webfoot(self) -> list[Segment]:
        return segment(self.page, self.domain)

    @cached_property
    def segments(self) -> Layer:
        return _layer((one.start, one.end) for one in self.webfoot)

    @cached_property
    def fields(self) -> Layer:
        return _layer(field for one in self.webfoot for field in one.fields)

    @cached_property
    def clauses(self) -> Layer:
        """Fields, cut again after a colon, a semicolon or a row of dots."""
        ranges: list[tuple[int, int]] = []
        for start, end in zip(*self.fields, strict=True):
            cuts = [match.end() for match in _CLAUSE_END.finditer(self.page.text, start, end) if match.end() < end]
            ranges += zip([start, *cuts], [*cuts, end], strict=True)
        return _layer(ranges)

    @cached_property
    def phrases(self) -> Layer:
        """What lies between two punctuation marks, with the second."""
        return self._matches(_PHRASE)

    @cached_property
    def bare_lines(self) -> Layer:
        return self._bare(self.lines)

    @cached_property
    def bare_fields(self) -> Layer:
        return self._bare(self.fields)

    @cached_property
    def bare_clauses(self) -> Layer:
        return self._bare(self.clauses)

    def _bare(self, layer: Layer) -> Layer:
        """The ranges without the punctuation at their edges."""
        matches = (_BARE.search(self.page.text, start, end) for start, end in zip(*layer, strict=True))
        return _layer(match.span() for match in matches if match)

    @cached_property
    def origins(self) -> dict[str, str]:
        """The meta tags and JSON-LD paths that hold each text, which is written without spaces."""
        origins: dict[str, str] = defaultdict(str)
        for origin, values in declared(self.page, JSON_LD).items():
            for value in dict.fromkeys(values):
                origins[value.replace(" ", "")] += origin.replace(" ", ":") + " "
        return origins

    def units_in(self, start: int, end: int) -> range:
        """The units that start in a range."""
        return range(bisect_left(self.units.starts, start), bisect_left(self.units.starts, end))


class NodeLayers(Layers):
    """Has a run for each element, or for each of some attributes.

    An image has no text to stand in, so ranges count elements instead of characters.
    """

    def __init__(self, text_layers: Layers, grain: Grain) -> None:
        super().__init__(text_layers.page, text_layers.domain, grain)
        self.text_layers = text_layers

    @cached_property
    def attributes(self) -> list[tuple[Node, str, str]]:
        """Each unit's element, and its attribute's name and value."""
        return addresses(self.page) if self.grain == ADDRESSES else attribute(self.page, self.grain.removeprefix("@"))

    @cached_property
    def base(self) -> str:
        return base_of(self.page)

    def run_number(self, where: str) -> Callable[[Node], int]:
        """Gives the number, among the `text_layers`, of an element's "first" run, the "previous" or the "next"."""
        starts = self.text_layers.run_starts
        if where == "next":
            return lambda node: bisect_left(starts, node.end)
        before = where == "previous"
        return lambda node: bisect_left(starts, node.start) - before

    def texts(self, layer: str) -> Sequence[str]:
        text = self.page.text
        return Described(
            self.holders,
            lambda node: text[node.start : min(node.end, node.start + _LONGEST)].strip() or node.attr("alt"),
        )

    @cached_property
    def holders(self) -> list[Node]:
        return self.page.nodes if self.grain == ELEMENTS else [node for node, _, _ in self.attributes]

    @cached_property
    def runs(self) -> Layer:
        if self.grain == ELEMENTS:
            return Layer(list(range(len(self.holders))), list(range(1, len(self.holders) + 1)))
        return _layer((node.number, node.number + 1) for node in self.holders)

    @cached_property
    def elements(self) -> Layer:
        ends = list(range(1, len(self.page.nodes) + 1))
        for node in reversed(self.page.nodes):
            if (parent := node.parent) and ends[parent.number] < ends[node.number]:
                ends[parent.number] = ends[node.number]
        return Layer(list(range(len(ends))), ends)


def lay_out(runs: Layers, grain: Grain) -> Layers:
    """A page's layers for any grain, given those for its runs."""
    if grain not in SPANS:
        return NodeLayers(runs, grain)
    return runs if grain == "runs" else Layers(runs.page, runs.domain, grain)
