"""The heading that each record of a list stands under."""

from webfoot.extraction.discovery.findings import RecordRegion
from webfoot.extraction.discovery.outline import Outline
from webfoot.extraction.zones import HEADINGS


def mark_sections(outline: Outline, regions: list[RecordRegion]) -> None:
    """Give each record the heading that it stands under: the last heading, or line in bold, outside the records."""
    section, end = None, 0
    for region in regions:
        start = region.children[0].start
        for number in reversed(outline.between(end, start)[-12:]):
            node = outline.runs[number].node
            while node.kind == "heading" and node.tag not in HEADINGS and node.parent:
                node = node.parent
            alone = outline.text[node.start : node.start + 1] in "\n" and outline.text[node.end : node.end + 1] == "\n"
            if node.end <= start and (
                node.tag in HEADINGS or node.tag == "caption" or (alone and node.tag in ("b", "strong"))
            ):
                section = node
                break
        region.section = region.section or section
        end = max(end, region.children[-1].end)
