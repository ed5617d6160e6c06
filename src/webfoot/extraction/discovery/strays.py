"""What stands outside a list and belongs to it: a lead item, replies inside its records, the rest of their boxes."""

from itertools import islice

from webfoot.extraction.discovery.findings import RecordRegion
from webfoot.extraction.discovery.outline import Outline
from webfoot.extraction.discovery.purposes import holds_link
from webfoot.extraction.surroundings import lineage
from webfoot.extraction.zones import Zone
from webfoot.page import Node

_LONGEST_LEAD = 1000


def with_lead(outline: Outline, anchors: list[Node]) -> list[Node]:
    """With the items of their class that stand just before them, set larger: a lead story, a featured product."""
    inner = [anchors[-1]]
    while len(children := outline.children[inner[-1].number]) == 1 and isinstance(children[0], Node):
        inner.append(children[0])
    names = {name for node in inner for name in outline.classes[node.number][:1]}
    usual = set.intersection(*(_classes_in(outline, node) for node in anchors[:10])) - names
    while len(usual) > 1 and (before := outline.between(0, anchors[0].start)):
        around = (node for node in lineage(outline.runs[before[-1]].node) if node.end <= anchors[0].start + 2)
        lead = next((node for node in around if names.intersection(outline.classes[node.number][:1])), None)
        if not lead or 3 * len(usual & _classes_in(outline, lead)) < 2 * len(usual) or not holds_link(lead):
            break
        if outline.zones[lead.number] != outline.zones[anchors[0].number] or lead.end - lead.start > _LONGEST_LEAD:
            break
        anchors = [lead, *anchors]
    is_blog = any(node.tag == "article" for node in inner)
    return [*_featured_post(outline, anchors[0], usual), *anchors] if is_blog else anchors


def _featured_post(outline: Outline, first: Node, usual: set[str]) -> list[Node]:
    """The one `<article>` above the others, and above a heading such as "More posts", if it has some of their parts."""
    before = [outline.runs[number].node for number in outline.between(0, first.start)[-2:]]
    last = before if before and before[-1].kind == "heading" else before[-1:]
    around = (node for holder in last for node in lineage(holder))
    lead = next((node for node in around if node.tag == "article" and node.end <= first.start + 2), None)
    if not lead or lead.end - lead.start > _LONGEST_LEAD or len(usual & _classes_in(outline, lead)) < 2:
        return []
    holders = (outline.runs[number].node for number in outline.between(lead.start, lead.end))
    title = [node for node in holders if node.kind == "heading"]
    is_titled = bool(title) and title[0].linked
    return [lead] if is_titled and outline.zones[lead.number] <= Zone.ASIDE else []


def _classes_in(outline: Outline, node: Node) -> set[str]:
    """The first class of each element that holds a text in this one, or the link that holds it."""
    holders = (outline.runs[number].node for number in outline.between(node.start, node.end)[:40])
    near = (one for holder in holders for one in islice(lineage(holder), 2) if one.depth > node.depth)
    return {name for one in near for name in outline.classes[one.number][:1]}


def with_replies(outline: Outline, anchors: list[Node], alike: list[Node]) -> list[RecordRegion]:
    """If records hold others, as comments hold their replies: each of them, without those that it holds."""
    tops = set(anchors)
    inner = [node for node in alike if not tops.isdisjoint(lineage(node))]
    holding = {above for node in inner for above in lineage(node)}
    own = [
        [child for child in outline.children[node.number] if child not in holding]
        for node in (sorted({*anchors, *inner}, key=lambda node: node.number) if inner else ())
    ]
    are_whole = all(any(child.end > child.start for child in children) for children in own)
    return [RecordRegion(children) for children in own] if are_whole else []


def widened(outline: Outline, regions: list[RecordRegion]) -> list[RecordRegion]:
    """If each record is only the larger part of a box of its own, as a post beside its votes is: those boxes."""
    nodes = [one for region in regions for one in region.children if isinstance(one, Node) and not region.headers]
    boxes = [node.parent for node in nodes if node.parent]
    if not len(regions) == len(nodes) == len(set(boxes)) > 2 or len({box.parent for box in boxes}) > 1:
        return regions
    own, whole = (sum(one.end - one.start for one in side) for side in (nodes, boxes))
    are_alike = len({outline.styles[box.number] for box in boxes}) == 1
    return [RecordRegion([box]) for box in boxes] if are_alike and own < whole < 2 * own else regions
