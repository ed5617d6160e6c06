"""What there is to say about each range of a layer, one string for each. An empty string says nothing."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache, lru_cache
from itertools import accumulate, compress

from webfoot.extraction.values.features.layers import Described, Layers, NodeLayers
from webfoot.extraction.values.features.searchable import Attributes, Keys, places
from webfoot.extraction.values.features.texts import key, last_word, shape, size, stem
from webfoot.page import Cell, Node

FeatureColumn = Callable[[Layers], Sequence[str]]

_LABEL = re.compile(r"([^\W\d_][^\n:.]{0,28}?)\s*(?::(?!//)|：|\.{3})")
_ENCLOSED = re.compile(
    r"""(?P<quotes>(?:(?<!\S)"|``|[“«])[^"“”«»]{1,300}?(?:["”»]|''))|(?P<brackets>[(\[][^()\[\]]{1,300}[)\]])"""
)


def keys(layout: Layers) -> Sequence[str]:
    return list(map(key, layout.texts("runs"))) if isinstance(layout, NodeLayers) else Keys(layout)


def of(layer: str, describe: Callable[[str], str]) -> FeatureColumn:
    """Describe each range by its own text."""
    return lambda layout: Described(layout.texts(layer), describe)


def tags(layout: Layers) -> list[str]:
    return [node.tag for node in layout.holders]


def of_holders(describe: Callable[[Node], str]) -> FeatureColumn:
    """Describe each run by its element."""
    return lambda layout: Described(layout.holders, describe)


def of_elements(describe: Callable[[Node], str]) -> FeatureColumn:
    return lambda layout: Described(layout.page.nodes, describe)


def every(layer: str) -> FeatureColumn:
    return lambda layout: ["yes"] * len(layout.layer(layer).starts)


# Tokens and lines


def gaps(layout: Layers, layer: str = "tokens") -> list[str]:
    """The white space before each range."""
    text, (starts, ends) = layout.page.text, layout.layer(layer)
    return [_gap(text[end:start] if end else "\n\n") for end, start in zip([0, *ends], starts, strict=False)]


@lru_cache(maxsize=1 << 10)
def _gap(space: str) -> str:
    if "\n" in space:
        return "line" if space.count("\n") == 1 else "block"
    return "none" if not space else "space" if len(space) < 3 and "\t" not in space else "wide"


def word_classes(layout: Layers) -> list[str]:
    classes = {token: " ".join(layout.domain.classes(token)) for token in set(layout.texts("tokens"))}
    return [classes[token] for token in layout.texts("tokens")]


def shape_pairs(layout: Layers) -> list[str]:
    shapes = list(map(shape, layout.texts("tokens")))
    return [f"{one} {other}" for one, other in zip(shapes, [*shapes[1:], "end"], strict=False)]


def words_before(layout: Layers) -> list[str]:
    """The last few words before each token, marks and numbers aside."""
    counts, words = _words_so_far(layout)
    recent = ["", *map(" ".join, zip(["", "", "", *words], ["", "", *words], ["", *words], words, strict=False))]
    return [recent[count] for count in counts]


def echoes(layout: Layers) -> list[str]:
    """For a name or a number, the words that it follows elsewhere on the page."""
    tokens, (counts, words) = layout.texts("tokens"), _words_so_far(layout)
    lower, leads = list(map(str.lower, tokens)), [words[count - 1] if count else "" for count in counts]
    found: dict[str, dict[str, None]] = defaultdict(dict)
    for token, word, lead in zip(tokens, lower, leads, strict=True):
        if not token.islower() and token.isalnum() and len(found[word]) < 5:
            found[word][lead] = None
    return [
        " ".join([other for other in found[word] if other != lead]) if word in found else ""
        for word, lead in zip(lower, leads, strict=True)
    ]


def _words_so_far(layout: Layers) -> tuple[list[int], list[str]]:
    """For each token, how many words come before it; and those words."""
    tokens = layout.texts("tokens")
    flags = [len(token) > 1 and token.isalpha() for token in tokens]
    return list(accumulate(flags, initial=0))[:-1], list(map(stem, compress(tokens, flags)))


def enclosures(layout: Layers) -> list[str]:
    """Whether each token lies in quotes or in brackets."""
    starts = layout.tokens.starts
    column = [""] * len(starts)
    for match in _ENCLOSED.finditer(layout.page.text):
        first, stop = bisect_left(starts, match.start()), bisect_left(starts, match.end())
        column[first:stop] = [match.lastgroup or ""] * (stop - first)
    return column


def tab_stops(layout: Layers) -> list[str]:
    """How far into its line each token stands, if it follows several spaces, as in a table."""
    text = layout.page.text
    return [
        str(start - text.rfind("\n", 0, start) - 1) if text.endswith(("  ", "\t"), 0, start) else ""
        for start in layout.tokens.starts
    ]


def indents(layout: Layers) -> list[str]:
    text = layout.page.text
    return [size(start - text.rfind("\n", 0, start) - 1) for start in layout.lines.starts]


def line_labels(layout: Layers) -> list[str]:
    """The "Label:" that opens each line, or the line that it continues."""
    column, label = [], ""
    for text, indent, gap in zip(layout.texts("lines"), indents(layout), gaps(layout, "lines"), strict=True):
        if match := _LABEL.match(text):
            label = key(match[1])
        elif indent == "0" or gap == "block":
            label = ""
        column.append(label)
    return column


def number_in(layer: str, outer: str) -> FeatureColumn:
    """Count a layer's ranges from the start of the outer range that holds them."""

    def column(layout: Layers) -> list[str]:
        starts, openings = layout.layer(layer).starts, [0, *layout.layer(outer).starts]
        return [
            size(number + 1 - bisect_left(starts, openings[bisect_right(openings, start) - 1]))
            for number, start in enumerate(starts)
        ]

    return column


def number_on_page(layer: str) -> FeatureColumn:
    return lambda layout: [size(number + 1) for number in range(len(layout.layer(layer).starts))]


# Runs and their elements


def attribute(name: str, layer: str) -> FeatureColumn:
    """An attribute of the "elements", or of those that hold the "runs"."""
    return lambda layout: Attributes(layout.holders if layer == "runs" else layout.page.nodes, name)


def path(height: int) -> FeatureColumn:
    """The tags of each run's nearest ancestors."""

    def describe(node: Node) -> str:
        tags, above = node.tag, node.parent
        while above and above.depth > node.depth - height:
            tags, above = f"{above.tag}>{tags}", above.parent
        return tags

    return of_holders(describe)


def place(height: int) -> FeatureColumn:
    """Which child of its parent each run's element is, or its ancestor at that height."""

    def describe(node: Node) -> str:
        for _ in range(height):
            node = node.parent or node
        return f"{node.tag} {node.position + 1}"

    return of_holders(describe)


def ranks(layout: Layers) -> Sequence[str]:
    """How many runs so far have had the same tag, class and depth."""
    holders = layout.holders
    depths = [node.depth for node in holders]

    @cache
    def at_depth(depth: int) -> dict[int, str]:
        numbers = places(depths, depth)
        kinds = ((holders[number].tag, holders[number].element.attr("class")) for number in numbers)
        return dict(zip(numbers, _ranks(kinds), strict=True))

    return Described(range(len(holders)), lambda number: at_depth(depths[number])[number])


def ranks_in_element(layout: Layers) -> list[str]:
    return _ranks(layout.holders)


def _ranks(kinds: Iterable[Hashable]) -> list[str]:
    counts: dict[Hashable, int] = {}
    column = []
    for one in kinds:
        counts[one] = count = counts.get(one, 0) + 1
        column.append(str(count) if count < 6 else "")
    return column


def labels(layout: Layers) -> list[str]:
    """The last run that ended with a colon."""
    return _carried(key(text) if text.endswith((":", "：")) else "" for text in layout.texts("runs"))


def headings(layout: Layers) -> list[str]:
    pairs = zip(layout.texts("runs"), layout.holders, strict=True)
    return _carried(key(text) if node.kind == "heading" else "" for text, node in pairs)


def _carried(marks: Iterable[str]) -> list[str]:
    """For each place, the last mark before it."""
    return list(accumulate(marks, lambda last, mark: mark or last, initial=""))[:-1]


def column_number(node: Node) -> str:
    return str(node.cell.column + 1) if node.cell else ""


def headers(axis: str) -> FeatureColumn:
    """The first text of each run's "row" or "column" of a table."""

    def column(layout: Layers) -> Sequence[str]:
        holders, (starts, ends) = layout.holders, layout.runs
        firsts: dict[tuple[Node, int], tuple[Cell, int]] = {}
        read: dict[Node, int] = {}  # The run up to which each table has been read.

        def describe(number: int) -> str:
            if not (cell := holders[number].cell):
                return ""
            for other in range(read.get(cell.table) or bisect_left(starts, cell.table.start), number + 1):
                if (earlier := holders[other].cell) and earlier.table is cell.table:
                    firsts.setdefault((cell.table, getattr(earlier, axis)), (earlier, other))
                read[cell.table] = other + 1
            first, at = firsts.get((cell.table, getattr(cell, axis)), (cell, number))
            return "" if first is cell else key(layout.page.text[starts[at] : ends[at]])

        return Described(range(len(holders)), describe)

    return column


def in_title(layout: Layers) -> Sequence[str]:
    title = layout.page.title or ""

    def describe(text: str) -> str:
        return "" if len(text) < 3 or text not in title else "start" if title.startswith(text) else "later"

    return Described(layout.texts("runs"), describe)


def same_as(layer: str) -> FeatureColumn:
    """The meta tags and JSON-LD values that repeat each range's text."""
    return lambda layout: Described(layout.texts(layer), lambda text: layout.origins.get(text.replace(" ", ""), ""))


# Addresses


def of_addresses(describe: Callable[[str, str], str]) -> FeatureColumn:
    """Describe each attribute by its name and its value."""
    return lambda layout: [describe(*one[1:]) for one in layout.attributes] if isinstance(layout, NodeLayers) else []


def text_before(layout: Layers) -> list[str]:
    return [last_word(layout.page.text[max(node.start - 32, 0) : node.start]) for node in layout.holders]
