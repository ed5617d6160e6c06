"""The walk from a parsed document to a `Page`."""

from collections.abc import Iterator
from typing import Any

from turbohtml import Document, Element, Text

from webfoot.page.model import Block, Kind, Node, Page, Run
from webfoot.page.tables import Grid

_UNSEEN = frozenset("script style template svg iframe noembed noframes datalist rp annotation".split())  # noqa: SIM905
_PREFORMATTED = ("pre", "xmp", "listing", "plaintext")
_KINDS: dict[str, Kind] = {
    "title": "title",
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6"), "heading"),
    **dict.fromkeys(("li", "dt", "dd", "option"), "item"),
    **dict.fromkeys(("td", "th"), "cell"),
    **dict.fromkeys(_PREFORMATTED, "code"),
}
_BLOCKS = frozenset(_KINDS) | frozenset(
    """address article aside blockquote body caption center details dialog dir div dl fieldset figcaption figure
    footer form frameset head header hgroup hr html legend main marquee menu nav noscript ol optgroup p search section
    select summary table tbody textarea tfoot thead tr ul""".split()  # noqa: SIM905
)
# Inline boxes: a reader sees a gap between their words and the next, though the source has no space.
_BOXES = frozenset({"button", "img", "input", "rt"})
_TABLE_PARTS = frozenset({"table", "thead", "tbody", "tfoot", "tr", "td", "th"})


def walk(document: Document, url: str | None) -> Page:
    """Read every visible text node once, in document order.

    One loop with its state in local variables: this is the hottest code of both halves of the product.
    """
    nodes: list[Node] = []
    blocks: list[Block] = []
    grids: list[Grid] = []
    stack: list[tuple[Iterator[Any], int]] = []
    containers: list[Node] = []  # The open block-level elements.
    parts: list[str] = []  # The text of the block being read.
    runs: list[Run] = []
    length = link_length = position = 0
    gap = ""  # The white space owed before the next word of this block.

    def end_block() -> None:
        nonlocal runs, link_length
        text, container = "".join(parts), containers[-1]
        blocks.append(
            Block(text, length - len(text), container.kind, container, runs, link_length, container.kind == "code")
        )
        parts.clear()
        runs, link_length = [], 0

    node: Any = None
    children: Iterator[Any] = iter(document)
    while True:
        for child in children:
            sort = type(child)
            if sort is Text:
                data = child.data
                if node.kind == "code":
                    words = data.strip()
                    if not words:
                        gap += data
                        continue
                    gap += data[: data.index(words[0])]
                    after = data[len(data.rstrip()) :]
                    if not parts:
                        gap = gap.rpartition("\n")[2]
                else:
                    if data.isspace() or not data:
                        gap = gap or (data[:1] and " ")
                        continue
                    words = " ".join(data.split())
                    gap = (gap or (" " if data[0].isspace() else "")) if parts else ""
                    after = " " if data[-1].isspace() else ""
                if blocks and not parts:
                    length += 2
                start = length + len(gap)
                length = start + len(words)
                parts.append(gap + words)
                runs.append(Run(start, length, node))
                gap = after
                if node.linked:
                    link_length += len(words)
            elif sort is Element:
                tag = child.tag
                position += 1
                if tag in _UNSEEN:
                    continue
                if node is None:
                    kind, cell, linked = "paragraph", None, False
                else:
                    kind, cell, linked = node.kind, node.cell, node.linked
                if tag in _BLOCKS:
                    if parts:
                        end_block()
                    gap = ""
                    if kind != "code":
                        kind = _KINDS.get(tag, kind)
                elif tag == "a":
                    linked = linked or child.attr("href") is not None
                elif tag == "br":
                    if kind == "code":
                        gap += "\n"
                    elif gap == "\n" and parts:
                        end_block()
                    else:
                        gap = "\n"
                elif tag in _BOXES:
                    gap = gap or " "
                node = Node(tag, node, len(nodes), len(stack), position - 1, kind, cell, linked, child, length, length)  # type: ignore[arg-type]
                nodes.append(node)
                if tag in _BLOCKS:
                    containers.append(node)
                    if tag in _TABLE_PARTS:
                        _enter_table_part(node, grids)
                stack.append((children, position))
                children, position = iter(child), 0
                break
        else:
            if node is None:
                return Page("\n\n".join([block.text for block in blocks]), blocks, nodes, url, document)
            tag = node.tag
            if tag in _BLOCKS:
                if parts:
                    end_block()
                gap = ""
                containers.pop()
                if tag == "table":
                    grids.pop()
            elif tag in _BOXES:
                gap = gap or " "
            node.end = length
            node = node.parent
            children, position = stack.pop()


def _enter_table_part(node: Node, grids: list[Grid]) -> None:
    if node.tag == "table":
        grids.append(Grid(node))
    elif not grids:
        return  # MathML may hold elements of these names.
    elif node.tag == "tr":
        grids[-1].start_row()
    elif node.tag in ("td", "th"):
        node.cell = grids[-1].place(node)
    else:
        grids[-1].start_group()
