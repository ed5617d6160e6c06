"""What there is to say about an element, as a whole value or as the holder of an attribute."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property
from operator import attrgetter

from webfoot.extraction.field_labels import as_label, header_name
from webfoot.extraction.surroundings import enclosing_link, icon_names, lineage
from webfoot.extraction.values.features import texts
from webfoot.extraction.values.features.columns import FeatureColumn
from webfoot.extraction.values.features.layers import Described, Layers, NodeLayers
from webfoot.extraction.values.features.searchable import Attributes, Keys, Searchable
from webfoot.page import Block, Node

_UNTELLING = {"class", "id", "style", "href", "src", "itemprop"}
_ITEMS, _ITEM_LENGTH = 8, 40  # A long list has so many items of more than so many characters.
_PLURAL = re.compile(r"(?<=\w\w[^\Ws])s:$")
_NAME = re.compile(r"[A-Za-z][A-Za-z_-]{2,39}")


class _Lifted(Searchable):
    def __init__(self, layout: NodeLayers, column: FeatureColumn, where: str) -> None:
        self._layout, self._where, self._runs = layout, where, (runs := column(layout.text_layers))
        count, number_of = len(runs), layout.run_number(where)
        self._number_of = number_of
        super().__init__(layout.holders, lambda node: runs[n] if 0 <= (n := number_of(node)) < count else "")

    @cached_property
    def vocabulary(self) -> set[str] | None:
        return self._runs.vocabulary if isinstance(self._runs, Searchable) else None

    def find(self, value: str) -> list[int]:
        """Search the text nodes, which are fewer, then go to the elements beside those that were found."""
        runs, text = self._runs, self._layout.text_layers
        if isinstance(runs, Searchable):
            found = set(runs.find(value))
        else:
            many = isinstance(runs, Attributes)
            found = {
                n for n, one in enumerate(runs) if value == one or (many and value in one and value in one.split())
            }
        starts, start_of = [-1, *text.run_starts, len(text.page.text)], attrgetter("start")
        near: set[int] = set()
        for run in found:
            first, stop = run + (self._where == "previous"), run + (self._where == "previous") + 1
            near.update(range(*(bisect_right(self.items, starts[n], key=start_of) for n in (first, stop))))
            if self._where == "next" and run:
                ended = (node.number for node in lineage(text.text_nodes[run - 1].node))
                near.update(bisect_left(self.items, number, key=attrgetter("number")) for number in ended)
        return sorted(n for n in near if n < len(self.items) and self._number_of(self.items[n]) in found)


class LabelKeys(Searchable):
    """The `key` of each text node, but "Authors:" reads "author:": a label's number follows its values'."""

    def __init__(self, layout: Layers) -> None:
        self._keys = keys = Keys(layout)
        super().__init__(range(len(keys)), lambda number: _singular(keys[number]))

    @cached_property
    def vocabulary(self) -> set[str]:
        return set(map(_singular, self._keys.vocabulary))

    def find(self, value: str) -> list[int]:
        spellings = (value, value[:-1] + "s:") if value.endswith(":") else (value,)
        return [number for text in spellings for number in self._keys.find(text) if self[number] == value]


def _singular(label: str) -> str:
    return _PLURAL.sub(":", label) if label.endswith("s:") else label


def of_run(column: FeatureColumn, where: str) -> FeatureColumn:
    """What a column of text nodes says about an element's "first" one, or about the "previous" or the "next"."""

    def lifted(layout: Layers) -> Sequence[str]:
        assert isinstance(layout, NodeLayers)
        return _Lifted(layout, column, where)

    return lifted


def with_page(describe: Callable[[Layers, Node], str]) -> FeatureColumn:
    return lambda layout: Described(layout.holders, lambda node: describe(layout, node))


def parent_class(node: Node) -> str:
    return node.parent.attr("class") if node.parent else ""


def classless(node: Node) -> str:
    """Which of it and its parent have no class, as a table's plain rows have none beside its headings."""
    return " ".join(name for name, one in (("it", node), ("parent", node.parent)) if one and not one.attr("class"))


def opened_classes(node: Node) -> str:
    """Those of the ancestors whose text starts with its own."""
    names, above = [], node.parent
    while above and above.start == node.start:
        names.append(above.attr("class"))
        above = above.parent
    return " ".join(names)


def data_names(node: Node) -> str:
    """Its attributes' names, with the values of those that name it for tests and scripts: `data-role=price`."""
    names = [name for name in node.element.attrs if name not in _UNTELLING]
    keyed = (name for name in names if name.startswith("data-") or name in ("name", "property", "rel", "role"))
    return " ".join(names + [f"{name}={node.attr(name)}" for name in keyed if _NAME.fullmatch(node.attr(name))])


def places(node: Node) -> str:
    """Which child it is of its parent, after the same for the parent: "2.1"."""
    return f"{node.parent.position + 1 if node.parent else 1}.{node.position + 1}"


def parent_places(node: Node) -> str:
    return places(node.parent) if node.parent else ""


class LinkWords(Searchable):
    """The words in the address of the link that each element is, or lies in."""

    def __init__(self, layout: Layers) -> None:
        super().__init__(layout.holders, lambda node: texts.words(_address(node)))

    @cached_property
    def _addresses(self) -> dict[int, str]:
        return {number: _address(node) for number, node in enumerate(self.items) if node.linked}

    def find(self, value: str) -> list[int]:
        part = value.strip("0")  # A number stands for any.
        suspects = (number for number, address in self._addresses.items() if part in address.lower())
        return [number for number in suspects if value in self[number].split()]

    @cached_property
    def vocabulary(self) -> set[str]:
        return texts.words_in_any(self._addresses.values())


def _address(node: Node) -> str:
    return link.attr("href") if (link := enclosing_link(node)) else ""


def extent(layout: Layers, node: Node) -> str:
    """Whether its text is a part of a block, one whole block, or several."""
    text = layout.page.text
    if node.start == node.end:
        return "empty"
    if text.find("\n\n", node.start + 2, node.end) >= 0:
        return "blocks"
    opens = not node.start or text.startswith("\n", node.start)
    return "block" if opens and text[node.end : node.end + 1] in "\n" else "part"


def icon(layout: Layers, node: Node) -> str:
    return icon_names(layout.page, node)


def header(layout: Layers, node: Node) -> str:
    return texts.key(header_name(layout.page, node))


def item_places(layout: Layers) -> Sequence[str]:
    """The way down to each element, by children's numbers, from the item of a long list that it lies in: "2.1.1"."""
    page = layout.page
    kinds = Counter((node.parent, node.tag) for node in page.nodes if node.end - node.start > _ITEM_LENGTH)
    ways: list[str] = []
    for node in page.nodes:
        above = ways[node.parent.number] if node.parent else ""
        is_item = kinds[node.parent, node.tag] >= _ITEMS
        ways.append("item" if is_item else above and f"{above[:_ITEM_LENGTH]}.{node.position + 1}")
    return Described(layout.holders, lambda node: ways[node.number])


def last_block(is_wanted: Callable[[Block], bool]) -> FeatureColumn:
    """The words of the last such block before each element."""

    def column(layout: Layers) -> Sequence[str]:
        blocks = layout.page.blocks
        known = {-1: ""}

        def describe(node: Node) -> str:
            number = bisect_left(blocks, node.start, key=attrgetter("start")) - 1
            last = number = number - (number >= 0 and blocks[number].end > node.start)
            while number not in known and not is_wanted(blocks[number]):
                number -= 1
            label = known[number] if number in known else texts.key(as_label(blocks[number].text))
            known.update(dict.fromkeys(range(number, last + 1), label))
            return label

        return Described(layout.holders, describe)

    return column


def run_patterns(layout: Layers) -> Sequence[str]:
    text = layout.page.text
    return Described(layout.text_nodes, lambda run: texts.pattern(text[run.start : run.end]))
