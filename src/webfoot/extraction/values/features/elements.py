"""What there is to say about an element, as a whole value or as the holder of an attribute."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Sequence

from webfoot.extraction.surroundings import as_label, column_name, lineage
from webfoot.extraction.values.features import texts
from webfoot.extraction.values.features.columns import Column
from webfoot.extraction.values.features.layers import Described, Layers, NodeLayers
from webfoot.page import Block, Node

_UNTELLING = {"class", "id", "style", "href", "src", "itemprop"}
_ITEMS, _ITEM_LENGTH = 8, 40  # A long list has so many items of more than so many characters.
_NAME = re.compile(r"[A-Za-z][A-Za-z_-]{2,39}")


def of_run(column: Column, where: str) -> Column:
    """What a column of text nodes says about an element's "first" one, or about the "previous" or the "next"."""

    def lifted(layout: Layers) -> Sequence[str]:
        assert isinstance(layout, NodeLayers)
        runs = column(layout.text_layers)
        count, number_of = len(runs), layout.run_number(where)
        return Described(layout.holders, lambda node: runs[n] if 0 <= (n := number_of(node)) < count else "")

    return lifted


def with_page(describe: Callable[[Layers, Node], str]) -> Column:
    return lambda layout: Described(layout.holders, lambda node: describe(layout, node))


def parent_class(node: Node) -> str:
    return node.parent.attr("class") if node.parent else ""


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


def link_words(node: Node) -> str:
    """The words in the address of the link that it is, or lies in."""
    link = next((one for one in lineage(node) if one.tag == "a"), None) if node.linked else None
    return texts.words(link.attr("href")) if link else ""


def extent(layout: Layers, node: Node) -> str:
    """Whether its text is a part of a block, one whole block, or several."""
    text = layout.page.text
    if node.start == node.end:
        return "empty"
    if text.find("\n\n", node.start + 2, node.end) >= 0:
        return "blocks"
    opens = not node.start or text.startswith("\n", node.start)
    return "block" if opens and text[node.end : node.end + 1] in "\n" else "part"


def header(layout: Layers, node: Node) -> str:
    return texts.key(column_name(layout.page, node))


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


def last_block(is_wanted: Callable[[Block], bool]) -> Column:
    """The words of the last such block before each element."""

    def column(layout: Layers) -> Sequence[str]:
        blocks = list(filter(is_wanted, layout.page.blocks))
        ends = [block.end for block in blocks]
        labels = ["", *(texts.key(as_label(block.text)) for block in blocks)]
        return Described(layout.holders, lambda node: labels[bisect_right(ends, node.start)])

    return column
