"""Elements inside a paragraph or a listing that are no part of its text."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise

from turbohtml import Element, query

from webfoot.page import Block, Node

_ICONS = map(chr, range(0xE000, 0xF900))
"""Unicode's private use area, where icon fonts keep their drawings."""
_LINK_SIGNS = frozenset("¶#§🔗\u200b↩↑^\ufe0e\ufe0f").union(_ICONS)
_MAY_BE_HIDDEN = query.compile("[class], [style], [hidden], [aria-hidden]")
_UNSHOWN_STYLE = re.compile(
    r"display\s*:\s*none|visibility\s*:\s*hidden|(?:font-size|opacity)\s*:\s*0(?:px)?\s*(?:;|$)", re.IGNORECASE
)
_UNSHOWN_CLASS = re.compile(
    r"sr-only|screen-?reader|visually-?_?hidden|assistive-text|element-invisible|offscreen|show-for-sr|a11y-hidden"
    r"|material-(?:icons|symbols)|google-symbols|mw-editsection|(?<!\S)(?:hidden|hide|d-none|is-hidden)(?!\S)"
)
_SHOWN_WHEN_WIDE = re.compile(r"\b(?:(?:sm|md|lg|xl):|d-(?:sm|md|lg|xl)-)(?:inline|block|flex|not-sr-only)")
_CONTINUATION = re.compile(r"more|expand|collaps|rest\b|full|truncat", re.IGNORECASE)
_SHORTEST_CONTINUATION = 60
_GUTTER = re.compile(r"gutter|linenodiv|linenos|crayon-nums|ln-numbers", re.IGNORECASE)
_LINE_NUMBER = re.compile(r"lineno|line-?num|gutter|crayon-num|user-select:\s*none|\bln[t]?\b", re.IGNORECASE)
_FEWEST_NUMBERED = 3


def link_signs(blocks: Iterable[Block]) -> list[Node]:
    """The signs that link to a heading, or from a footnote back to its mark."""
    return [
        run.node
        for block in blocks
        if block.link_length and (block.text[-1] in _LINK_SIGNS or block.text[0] in _LINK_SIGNS)
        for run, sign in ((block.runs[-1], block.text[-1]), (block.runs[0], block.text[0].strip("#§")))
        if sign in _LINK_SIGNS
        and run.node.linked
        and _LINK_SIGNS.issuperset(block.text[run.start - block.start : run.end - block.start])
        and run.node.start >= run.start - 2
        and run.node.end == run.end
    ]


def hidden_nodes(blocks: Iterable[Block]) -> list[Node]:
    """Hidden inline elements, and the line numbers of code.

    A whole hidden block is left to the classifier, since it is often a tab or an answer that opens on a click.
    """
    numbers: list[Node] = []
    inner: dict[Element, Node] = {}
    for block in blocks:
        if block.preformatted:
            numbers += _line_numbers(block)
        elif len(block.runs) > 1:
            start, end, size, seen = block.start - 2, block.end, len(block.text), {block.node}
            for run in block.runs:
                node: Node | None = run.node
                while node and node not in seen and node.start >= start and node.end <= end:
                    seen.add(node)
                    if node.end - node.start < size:
                        inner[node.element] = node
                    node = node.parent
    return numbers + [inner[element] for element in _MAY_BE_HIDDEN.filter(inner) if _is_hidden(inner[element])]


def _is_hidden(node: Node) -> bool:
    element = node.element
    classes, style = element.attr("class") or "", element.attr("style")
    if element.attr("aria-hidden") == "true" and ("icon" in classes.lower() or _is_drawn_formula(element)):
        return True
    if not (
        element.attr("hidden") is not None or (style and _UNSHOWN_STYLE.search(style)) or (classes and _hides(classes))
    ):
        return False
    is_long = node.end - node.start >= _SHORTEST_CONTINUATION
    opens_on_click = is_long and _CONTINUATION.search(f"{classes} {element.attr('id')}")
    # Hidden MathML stands for the image or the drawing beside it.
    return not (opens_on_click or element.find("math"))


@lru_cache(1 << 12)
def _hides(classes: str) -> bool:
    return bool(_UNSHOWN_CLASS.search(classes.lower())) and not _SHOWN_WHEN_WIDE.search(classes)


def _is_drawn_formula(element: Element) -> bool:
    """KaTeX and MathJax draw a formula with spans, beside its MathML."""
    twins = (element.previous_sibling, element.next_sibling)
    return any(isinstance(twin, Element) and (twin.tag == "math" or twin.find("math")) for twin in twins)


def _line_numbers(block: Block) -> Iterator[Node]:
    """Numbers that open lines in elements of their own, if a class says what they are, or they count all the lines."""
    text, numbers = block.text, []
    for run in block.runs:
        start, end = run.start - block.start, run.end - block.start
        if text[start].isdecimal() and run.node.end == run.end and "".join(text[start:end].split()).isdecimal():
            line = text[max(start - 8, 0) : start].rpartition("\n")[2]
            if not line.strip() and run.node.start >= run.start - len(line) - 3:
                numbers.append((run.node, text[start:end].split()))
    if not numbers:
        return
    values = [int(number[:9]) for _, words in numbers for number in words]
    counts = values[0] > 0 and all(after == before + 1 for before, after in pairwise(values))
    is_series = counts and len(values) >= max(_FEWEST_NUMBERED, text.count("\n") + 1)
    is_gutter = len(numbers) == len(block.runs)
    if is_series and (not is_gutter or (block.node and block.node.cell)):
        yield from (node for node, _ in numbers)
    else:
        yield from (node for node, _ in numbers if _in_gutter(node, is_gutter))


def _in_gutter(node: Node, alone: bool) -> bool:
    """Whether its class names a line number or, if it stands `alone` in its block, its column's class does.

    The class of an element around the code does not count: there "linenos" only says that the lines are numbered.
    """
    if _LINE_NUMBER.search(f"{node.attr('class')} {node.attr('style')}"):
        return True
    around = (node.parent, node.parent and node.parent.parent)
    return alone and any(one and _GUTTER.search(one.attr("class")) for one in around)
