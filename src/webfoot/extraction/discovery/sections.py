"""Titles: those that open a list's records, and the headings that records stand under."""

from webfoot.extraction.discovery.findings import RecordRegion
from webfoot.extraction.discovery.outline import Child, Outline
from webfoot.extraction.discovery.purposes import holds_link
from webfoot.extraction.surroundings import block_at, lineage, share_definition
from webfoot.extraction.zones import HEADINGS
from webfoot.page import Node

_NEAR = 12


def mark_sections(outline: Outline, regions: list[RecordRegion]) -> None:
    """Give each record the heading that it stands under: the last heading, or line in bold, outside the records."""
    section, end = None, 0
    for region in regions:
        start = region.children[0].start
        gap = outline.between(end, start)
        # Far above the first record, a heading is the page's. Between records it ends the section, however far up.
        for distance, number in enumerate(reversed(gap if end else gap[-_NEAR:])):
            node = outline.runs[number].node
            while node.kind == "heading" and node.tag not in HEADINGS and node.parent:
                node = node.parent
            alone = outline.text[node.start : node.start + 1] in "\n" and outline.text[node.end : node.end + 1] == "\n"
            is_bold_line = alone and node.tag in ("b", "strong") and distance < _NEAR
            if node.end <= start and (node.tag in HEADINGS or node.tag == "caption" or is_bold_line):
                section = None if _is_site_name(node) else node
                break
        region.section = region.section or section
        end = max(end, region.children[-1].end)


def _is_site_name(heading: Node) -> bool:
    """Whether a heading is a link in the header of the whole page."""
    is_on_top = any(node.tag == "header" and node.parent and node.parent.tag == "body" for node in lineage(heading))
    return is_on_top and holds_link(heading)


def is_title(outline: Outline, child: Child) -> bool:
    """Whether an element is a term, a heading or a line in bold, or holds nothing else."""
    if not isinstance(child, Node) or child.start == child.end or child.tag in ("dt", "summary", *HEADINGS):
        return isinstance(child, Node) and child.start < child.end
    start, end = outline.span(child.start, child.end)
    block = block_at(outline.page, start)
    if start == end or block.start != start or end > block.end:
        return False
    is_bold = all(run.node.tag in ("b", "strong") for run in block.runs)
    return block.kind == "heading" or is_bold


def titled_runs(outline: Outline, siblings: list[Child], places: list[int]) -> list[RecordRegion]:
    """If the siblings at these places each follow their title, as answers do, the runs from one title to the next."""
    shown = [place for place, child in enumerate(siblings) if child.end > child.start]
    before = dict(zip(shown[1:], shown, strict=False))
    titles = [before[place] for place in places if place in before and is_title(outline, siblings[before[place]])]
    if len(titles) < max(3, 0.8 * len(places)) or any(is_title(outline, siblings[place]) for place in places):
        return []
    tags = {child.tag for place in titles if isinstance(child := siblings[place], Node)}
    alike = [
        n for n in shown if isinstance(child := siblings[n], Node) and child.tag in tags and is_title(outline, child)
    ]
    starts = alike if tags == {"dt"} else [place for place in alike if titles[0] <= place < places[-1]]
    end = len(siblings) if tags == {"dt"} else places[-1] + 1
    return [RecordRegion(siblings[start:stop]) for start, stop in zip(starts, [*starts[1:], end], strict=True)]


def share_definitions(regions: list[RecordRegion]) -> None:
    """Terms in a row share the definition after the last, as `-n` and `--dry-run` do. Links to items do not."""
    for region, following in zip(regions[-2::-1], regions[::-1], strict=False):
        term, opening = region.children[0], following.children[0]
        if (
            len(region.children) == 1
            and isinstance(term, Node)
            and isinstance(opening, Node)
            and share_definition(term, opening)
        ):
            region.children += following.children[1:]
