"""A stored page as harmless HTML.

It is written anew from the page model. No attribute, script or style of the original survives, and all text is
escaped. Each piece of text is in a span whose `data-at` is its offset in `Page.text`, so a selection maps to a range.
"""

from collections.abc import Iterator

from markupsafe import Markup, escape

from webfoot import Node, Page, Run

_KEPT = frozenset(
    """b blockquote caption code dd del dl dt em h1 h2 h3 h4 h5 h6 i ins li ol p pre s small strong sub sup table
    tbody tfoot thead tr u ul""".split()  # noqa: SIM905
)
_VOID = frozenset({"br", "hr"})


def display(page: Page) -> Markup:
    if not page.nodes:
        return Markup(f"<pre>{_span(page, 0, len(page.text))}</pre>")
    return Markup("".join(_pieces(page)))


def _pieces(page: Page) -> Iterator[str]:
    boxes = {block.node for block in page.blocks}
    opened: list[tuple[Node, str]] = []
    for parent, part, start in _in_order(page):
        while opened and opened[-1][0] is not parent:
            yield opened.pop()[1]
        if isinstance(part, Run):
            yield _span(page, start, part.end)
        else:
            opening, closing = _tags(part, part in boxes)
            yield opening
            opened.append((part, closing))
    yield from (closing for _, closing in reversed(opened))


def _in_order(page: Page) -> Iterator[tuple[Node | None, Node | Run, int]]:
    """Elements and text nodes in document order, with their parents and starts. A text takes the space before it."""
    nodes = iter(page.nodes)
    node = next(nodes, None)
    for block in page.blocks:
        start = block.start
        for run in block.runs:
            while node is not None and node.start < run.end:
                yield node.parent, node, node.start
                node = next(nodes, None)
            if start < run.start and not block.preformatted:
                yield run.node, Run(start, run.start, run.node), start  # Apart, so that it is not underlined.
                start = run.start
            yield run.node, run, start
            start = run.end


def _tags(node: Node, is_box: bool) -> tuple[str, str]:
    if node.tag in _VOID:
        return ("" if node.kind == "code" else f"<{node.tag}>"), ""
    if node.start == node.end and node.tag not in ("td", "th"):
        return "", ""
    if node.tag in ("td", "th") and node.cell:
        return f'<{node.tag} rowspan="{node.cell.rows}" colspan="{node.cell.columns}">', f"</{node.tag}>"
    if node.tag in _KEPT:
        return f"<{node.tag}>", f"</{node.tag}>"
    if node.kind == "code" and is_box:
        return "<pre>", "</pre>"
    if is_box:
        return f'<div class="{"title" if node.kind == "title" else "box"}">', "</div>"
    return ('<span class="link">', "</span>") if node.tag == "a" else ("", "")


def _span(page: Page, start: int, end: int) -> str:
    # A browser drops a NUL and folds a carriage return, which would shift every later offset.
    text = page.text[start:end].replace("\0", "\ufffd").replace("\r", " ")
    return f'<span data-at="{start}">{escape(text)}</span>'
