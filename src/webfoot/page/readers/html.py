"""HTML: parse it, then walk the tree once to make a `Page`."""

import sys
from collections.abc import Iterator
from functools import partial
from typing import Any

import turbohtml
from turbohtml import Document, Element, Text

from webfoot.page import formulas, menus, shadow, xhtml
from webfoot.page.listings import find_listings
from webfoot.page.model import Block, Cell, Kind, Node, Page, Run
from webfoot.page.tables import Grid

_KINDS: dict[str, Kind] = {
    "title": "title",
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6"), "heading"),
    **dict.fromkeys(("li", "dt", "dd", "option"), "item"),
    **dict.fromkeys(("td", "th"), "cell"),
    **dict.fromkeys(("pre", "xmp", "listing", "plaintext"), "code"),
}
_OTHER_BLOCKS = """address article aside blockquote body caption center details dialog dir div dl fieldset figcaption
    figure footer form frameset head header hgroup hr html legend main marquee menu nav noscript ol optgroup p search
    section select summary textarea ul"""
_COMMON_INLINE = "abbr b cite code em font i label picture small span strong time u"
_UNSEEN_TAGS = "meta script style template svg iframe noembed noframes datalist rp rt rtc"
_LONGEST_SHIFTED = 20

# What an element does to the text. The first three set it apart as a block.
_BLOCK, _KINDED, _TABLE_PART, _INLINE, _ANCHOR, _BREAK, _FORMULA, _BOX, _SHIFTED, _UNSEEN = range(10)
_ROLES = {
    **dict.fromkeys(_COMMON_INLINE.split(), _INLINE),
    **dict.fromkeys(_OTHER_BLOCKS.split(), _BLOCK),
    **dict.fromkeys(_KINDS, _KINDED),
    **dict.fromkeys(("table", "thead", "tbody", "tfoot", "tr", "td", "th"), _TABLE_PART),
    "a": _ANCHOR,
    "br": _BREAK,
    # A reader sees a gap between the words of an inline box and the next, though the source has no space.
    **dict.fromkeys(("button", "img", "input"), _BOX),
    "math": _FORMULA,
    "sup": _SHIFTED,
    "sub": _SHIFTED,
    **dict.fromkeys(_UNSEEN_TAGS.split(), _UNSEEN),
}
# The parser makes a new string of each tag. Nodes that share one are quicker to compare and to free.
_TAGS = {tag: (sys.intern(tag), role) for tag, role in _ROLES.items()}
_TAGS_IN_MAIN_TEXT = _TAGS | {tag: (tag, _UNSEEN) for tag in ("link", "source")}  # Only records need their attributes.
_parse = partial(turbohtml.parse, positions=False, allow_declarative_shadow_roots=False)


def read(content: bytes | str, url: str | None, charset: str | None, with_menus: bool = True) -> Page:
    return walk(parse(content, charset), url, with_menus)


def parse(content: bytes | str, charset: str | None = None) -> Document:
    """Parse HTML, decoding bytes as a browser would."""
    if isinstance(content, str):
        parsed = partial(_parse, xhtml.with_end_tags(content.removeprefix("\ufeff")))
    else:
        parsed = partial(_parse, xhtml.with_end_tags(content), encoding=charset, detect_encoding=True)
    try:
        document = parsed()
    except LookupError:  # The Encoding Standard treats an unknown label as no label.
        return parse(content)
    # A tracker's <noscript><iframe/> swallows the rest of the page, but not in a browser that runs scripts.
    if any("</noscript>" in frame.text and frame.closest("noscript") for frame in document.find_all("iframe")):
        document = parsed(scripting=True).remove("noscript")
    return shadow.flatten(document)


def walk(document: Document, url: str | None, with_menus: bool = True) -> Page:
    """Read every visible text node once, in document order. Unless `with_menus`, menus count as empty elements.

    It is one loop with its state in local variables, because both main text and records spend most time here.
    """
    nodes: list[Node] = []
    blocks: list[Block] = []
    grids: list[Grid] = []
    stack: list[tuple[Any, ...]] = []  # For each open element, its role and the state to go back to.
    parts: list[str] = []  # The text of the block being read.
    runs: list[Run] = []
    length = link_length = depth = 0
    position = -1  # Of the last element met in this parent.
    gap = ""  # The white space owed before the next word of this block.
    known = (_TAGS if with_menus else _TAGS_IN_MAIN_TEXT).get
    named_menus = set() if with_menus else menus.named(document)
    listings = find_listings(document)
    has_listings = bool(listings)
    raised = formulas.raised_by_style(document)

    node: Any = None
    container: Any = None  # The innermost open block-level element.
    kind: Kind = "paragraph"
    cell: Cell | None = None
    linked = False
    children: Iterator[Any] = iter(document)
    while True:
        for child in children:
            sort = type(child)
            if sort is Text:
                data = child.data
                words = data.strip()
                if not words:
                    if kind == "code":
                        gap += data
                    elif parts and data and not gap:
                        gap = " "
                    continue
                if kind == "code":
                    gap += data[: data.index(words[0])]
                    after = data[len(data.rstrip()) :]
                    if not parts:
                        gap = gap.rpartition("\n")[2]
                else:
                    if not parts:
                        gap = ""
                    elif not gap and words is not data and data[0] != words[0]:
                        gap = " "
                    after = "" if words is data or data[-1] == words[-1] else " "
                    # The space is the only white space that Python calls printable.
                    if "  " in words or not words.isprintable():
                        words = " ".join(words.split())
                if not parts and blocks:
                    length += 2
                if gap:
                    parts.append(gap)
                    length += len(gap)
                parts.append(words)
                start = length
                length += len(words)
                runs.append(Run(start, length, node))
                gap = after
                if linked:
                    link_length += length - start
            elif sort is Element:
                tag, role = known(child.tag) or (child.tag, _INLINE)
                position += 1
                if role == _UNSEEN:
                    continue
                if raised and child in raised:
                    role = _SHIFTED
                listing = has_listings and child in listings
                if listing and role >= _INLINE and kind != "code":
                    role = _BLOCK
                stack.append((children, role, node, container, kind, cell, linked, depth, position))
                if role < _INLINE:
                    if parts:
                        blocks.append(_block(parts, length, container, runs, link_length))
                        parts, runs, link_length = [], [], 0
                    gap = ""
                    if listing:
                        kind = "code"
                    elif role != _BLOCK and kind != "code":
                        kind = _KINDS.get(tag, kind)
                elif role == _ANCHOR:
                    linked = linked or child.attr("href") is not None
                elif role == _BOX:
                    gap = gap or " "
                elif role != _BREAK:
                    pass
                elif kind == "code":
                    gap += "\n"
                elif gap == "\n" and parts:
                    blocks.append(_block(parts, length, container, runs, link_length))
                    parts, runs, link_length = [], [], 0
                else:
                    gap = "\n"
                node = Node(tag, node, len(nodes), depth, position, kind, cell, linked, child, length, length)
                nodes.append(node)
                children, position = iter(child), -1
                depth += 1
                if role < _INLINE:
                    container = node
                    if role == _TABLE_PART:
                        _enter_table_part(node, grids)
                        cell = node.cell
                    elif named_menus and child in named_menus and depth < menus.DEEPEST and menus.is_menu(child):
                        children = iter(())
                elif role == _FORMULA:
                    children = iter([Text(formulas.linear(child))])
                break
        else:
            if not depth:
                break
            closed = node
            closed.end = length
            children, role, node, container, kind, cell, linked, depth, position = stack.pop()
            if role < _INLINE:
                if parts:
                    blocks.append(_block(parts, length, closed, runs, link_length))
                    parts, runs, link_length = [], [], 0
                gap = ""
                if role == _TABLE_PART and closed.tag == "table":
                    grids.pop()
            elif role == _BOX:
                gap = gap or " "
            elif role == _SHIFTED and kind != "code":
                _shift(parts, closed)
    return Page("\n\n".join([block.text for block in blocks]), blocks, nodes, url, document)


def _shift(parts: list[str], node: Node) -> None:
    """Raise or lower the last of `parts`, which are the text of a `<sup>` or `<sub>` that has just closed."""
    text, size = "", node.end - node.start
    if size > _LONGEST_SHIFTED:
        return
    while parts and len(text) + len(parts[-1]) <= size:
        text = parts.pop() + text
    if words := text.lstrip():
        space = text[: len(text) - len(words)]
        parts.append(space + formulas.shifted(node.element, "".join(parts[-2:])[-6:] + space, words))


def _block(parts: list[str], end: int, container: Node, runs: list[Run], link_length: int) -> Block:
    text, kind = "".join(parts), container.kind
    return Block(text, end - len(text), kind, container, runs, link_length, kind == "code")


def _enter_table_part(node: Node, grids: list[Grid]) -> None:
    if node.tag == "table":
        grids.append(Grid(node))
    elif not grids:
        return  # A misplaced foreign element may have one of these names.
    elif node.tag == "tr":
        grids[-1].start_row()
    elif node.tag in ("td", "th"):
        node.cell = grids[-1].place(node)
    else:
        grids[-1].start_group()
