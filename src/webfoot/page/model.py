"""The page model. Every position is a character offset into `Page.text`.

The walk makes thousands of these objects for one page, so they are msgspec's structs, which take half as long to
build as dataclasses. They form no cycles, so the garbage collector need not know of them; and the parser nests at most
512 deep, so freeing a chain of parents cannot exhaust the stack. Nothing changes them once the walk has ended.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from msgspec import Struct
from turbohtml import Document, Element

from webfoot.page import data, links, metadata

TEXT_VERSION = 2
"""Raised when the same page comes to give another `Page.text`, so that stored offsets are checked."""

Kind = Literal["title", "heading", "paragraph", "item", "cell", "code"]
_LONGEST_STRUCK = 200
_STRUCK = "del, s, strike, [style*=line-through i], [class*=line-through], [class*=strike i]"


class Cell(Struct, eq=False, gc=False):
    """A place in a table's grid, counted from 0, after the spans of earlier cells."""

    table: "Node"
    row: int
    column: int
    rows: int
    columns: int
    header: bool


class Node(Struct, eq=False, gc=False):
    """An element, with what it inherits from its ancestors.

    `start` and `end` are the lengths of the page's text when it opened and closed, so the range holds its text and
    perhaps the white space before it. An element without text, such as `<hr>`, has `start == end`.
    """

    tag: str
    parent: "Node | None"
    number: int
    """Its index in `Page.nodes`. A parent comes before its children."""
    depth: int
    position: int
    """How many elements come before it in its parent."""
    kind: Kind
    cell: Cell | None
    """The innermost table cell that is or holds it."""
    linked: bool
    """Whether it is a link or lies inside one."""
    element: Element
    start: int
    end: int

    def attr(self, name: str) -> str:
        return self.element.attr(name) or ""

    @property
    def style(self) -> tuple[str, ...]:
        """Its tag and class, and those of its parent. Elements that play the same part in a page mostly share them."""
        parent = self.parent or self
        return self.tag, self.attr("class"), parent.tag, parent.attr("class")

    @property
    def struck(self) -> bool:
        """Whether its text is struck out, as a former price is."""
        found, node = self.element.closest(_STRUCK), self
        if found is None or found.tag in ("del", "s", "strike"):
            return found is not None
        while node.parent and node.element != found:
            node = node.parent
        # A class such as "tag-strike" on a whole article strikes nothing.
        return node.end - node.start <= _LONGEST_STRUCK


class Run(Struct, eq=False, gc=False):
    """One text node, without the white space around it."""

    start: int
    end: int
    node: Node


class Block(Struct, eq=False, gc=False):
    """Text that a browser sets apart, or the lines of plain text between two blank ones.

    A line feed in `text` is a `<br>` or, if the block is preformatted, the end of a line as typed.
    Other white space is collapsed unless the block is preformatted.
    """

    text: str
    start: int
    kind: Kind
    node: Node | None
    """The innermost block-level element around it; None in plain text."""
    runs: list[Run]
    """Its text nodes, whose `node` chains give the inline tags; empty in plain text."""
    link_length: int
    """How many of its characters lie in links."""
    preformatted: bool

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def is_like(self, other: "Block") -> bool:
        """Whether the two have the same parent, tag and class."""
        one, two = self.node, other.node
        return bool(one and two and one.parent is two.parent and one.style == two.style)


@dataclass(eq=False)
class Page:
    """A page's visible text in document order. In HTML the `<title>` is a block too, of kind "title"."""

    text: str
    """The blocks, with a blank line between each two. Plain text stays as it was typed."""
    blocks: list[Block]
    nodes: list[Node]
    """Every element that the walk entered, in document order; empty for plain text."""
    url: str | None
    document: Document | None
    """The parsed HTML; None for plain text."""
    whole: bool = False
    """Whether all of it is main text, as in a PDF or Word file that was converted to HTML."""
    json: Any = None
    """The parsed value, if the page is JSON."""

    @cached_property
    def title(self) -> str | None:
        return next((block.text for block in self.blocks if block.kind == "title"), None)

    @cached_property
    def meta(self) -> dict[str, str]:
        """The content of each `<meta>` tag, by its lower-case name or property."""
        return metadata.meta_tags(self.document) if self.document else {}

    @cached_property
    def json_ld(self) -> list[Any]:
        """The page's well-formed JSON-LD blocks."""
        return metadata.json_ld(self.document) if self.document else []

    @cached_property
    def data(self) -> list[tuple[str, Any]]:
        """All its JSON, each value after its source: "json" (a whole response), "json-ld" or "script NAME"."""
        if self.json is not None:
            return [(data.JSON, self.json)]
        scripts = data.script_data(self.document) if self.document else []
        return [(data.JSON_LD, block) for block in self.json_ld] + scripts

    @cached_property
    def links(self) -> list[str]:
        """The addresses that the page leads to, as written."""
        return links.hyperlinks(self.document) if self.document else []

    def select(self, selector: str) -> list[Node]:
        """The nodes that match a CSS selector."""
        matched = set(self.document.select(selector)) if self.document else set()
        return [node for node in self.nodes if node.element in matched] if matched else []
