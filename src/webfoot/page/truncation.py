"""Cutting a page short, so that a partly labelled page can be learned from up to its last label."""

from msgspec.structs import replace

from webfoot.page.model import Page
from webfoot.page.readers.html import walk


def cut_after(page: Page, position: int, elements: int | None = None) -> Page:
    """Drop all that follows the line that holds `position`; or all that follows so many `elements`."""
    end = page.text.find("\n", position) if elements is None else position
    if end < 0 or not page.blocks or end <= page.blocks[0].start:
        return page
    if page.document is not None:
        page = walk(page.document, page.url)  # Its nodes are shortened in place.
    blocks = [block for block in page.blocks if block.start < end]
    last = blocks[-1]
    runs = [replace(run, end=min(run.end, end)) for run in last.runs if run.start < end]
    blocks[-1] = replace(last, text=last.text[: end - last.start], runs=runs)
    nodes = [node for node in page.nodes if node.start < end] if elements is None else page.nodes[:elements]
    for node in nodes:
        node.end = min(node.end, end)
    return Page(page.text[:end], blocks, nodes, page.url, page.document)
