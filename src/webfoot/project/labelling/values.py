"""A page's values as marks: those that rules find, and those that a click on an element can mean."""

from collections.abc import Iterator, Sequence
from itertools import islice

from webfoot.extraction.attributes import base_of, resolved
from webfoot.extraction.element_text import text_of
from webfoot.extraction.records import Record, values_of
from webfoot.extraction.rules import Rules
from webfoot.extraction.surroundings import last_inside, lineage, text_range
from webfoot.page import Node, Page
from webfoot.project.labelling.files import Mark, Marks

PICTURE_SOURCES = ("data-src", "data-original", "data-lazy-src", "data-lazy", "src")
"""Where scripts load pictures late, `src` is a blank one."""
_TELLING = ("title", "alt", "datetime", "content", "value", "aria-label")
_LONGEST_TEXT, _LONGEST_ATTRIBUTE = 20_000, 500
_NEAR = 3


def marks_of(rules: Rules, page: Page) -> list[Marks]:
    """A page's records, with the range of each value."""
    return list(map(as_marks, rules.model.extract(page)))


def as_marks(record: Record) -> Marks:
    return {
        slot: [Mark(value.text, value.start, value.end, value.origin) for value in values_of(found)]
        for slot, found in record.items()
    }


def text_mark(page: Page, start: int, end: int) -> Mark:
    """A range, with its text as rules would give it."""
    return Mark(text_of(page, start, end) or text_of(page, start, end, struck=True), start, end)


def values_at(page: Page, numbers: Sequence[int]) -> list[Mark]:
    """What a click on some elements, the uppermost first, may mean: the likeliest first."""
    nodes = [page.nodes[number] for number in numbers if 0 <= number < len(page.nodes)]
    if not nodes:
        return []
    base, near = base_of(page), list(dict.fromkeys([*islice(lineage(nodes[0]), _NEAR), *nodes[:_NEAR]]))
    inside = page.nodes[nodes[0].number + 1 : last_inside(page, nodes[0]) + 1]
    links = [node for one in nodes[:_NEAR] for node in lineage(one) if node.tag == "a"]
    ranges = dict.fromkeys(text_range(page, node.start, node.end) for node in lineage(nodes[0]))
    texts = [text_mark(page, start, end) for start, end in ranges if 0 < end - start < _LONGEST_TEXT][:2]
    pictures = [one for node in (*near, *inside) if node.tag == "img" for one in _picture(node, base)][:1]
    addresses = [_attribute(node, "href", base) for node in links if _leads_somewhere(node.attr("href"))][:1]
    others = [_attribute(node, name, base) for node in (*near, *links[:1]) for name in _attributes(node)]
    if nodes[0].tag == "img" or nodes[0].start == nodes[0].end:
        return list(dict.fromkeys([*pictures, *others, *addresses, *texts[:1]]))
    return list(dict.fromkeys([*texts[:1], *addresses, *pictures, *others, *texts[1:]]))


def _attribute(node: Node, name: str, base: str) -> Mark:
    return Mark(resolved(node.attr(name), name, base), node.start, node.end, name)


def _leads_somewhere(address: str) -> bool:
    return bool(address.strip()) and not address.strip().lower().startswith(("#", "javascript:", "data:"))


def _picture(node: Node, base: str) -> list[Mark]:
    return [_attribute(node, name, base) for name in PICTURE_SOURCES if _leads_somewhere(node.attr(name))][:1]


def _attributes(node: Node) -> Iterator[str]:
    """An element without text, such as a row of stars, may say what it means by its class alone."""
    for name in node.element.attrs:
        is_data = name.startswith("data-") and name not in PICTURE_SOURCES
        telling = name in _TELLING or is_data or (name == "class" and node.start == node.end and node.tag != "img")
        if telling and 0 < len(node.attr(name).strip()) < _LONGEST_ATTRIBUTE:
            yield name
