"""The sections of a manual. Their ids are made from their headings, so one on cookies looks like a cookie banner."""

from bisect import bisect_left
from collections.abc import Iterator
from urllib.parse import unquote

from webfoot.corpus.hidden import link_signs
from webfoot.page import Node, Page


def section_blocks(page: Page) -> Iterator[int]:
    """The blocks of the sections and definitions whose headings have a permalink, less those that are mere links."""
    signs = link_signs(block for block in page.blocks if block.link_length and block.kind in ("heading", "item"))
    sections = [section for sign in signs if (section := _section_of(sign))]
    starts, end = [block.start for block in page.blocks] if sections else [], 0
    for section in sections:
        for index in range(bisect_left(starts, max(section.start, end)), bisect_left(starts, section.end)):
            if page.blocks[index].link_length < len(page.blocks[index].text):
                yield index
        end = max(end, section.end)


def _section_of(sign: Node) -> Node | None:
    """The element that the sign links to, if its heading opens that; or the list of the term that it links to."""
    heading = sign.parent
    if not (heading and heading.parent and sign.attr("href").startswith("#")):
        return None
    target = heading if heading.tag == "dt" else heading.parent
    return heading.parent if target.attr("id") == unquote(sign.attr("href")[1:]) != "" else None
