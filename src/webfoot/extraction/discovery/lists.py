"""Lists of repeated elements. A record is an element, or a run of siblings from one such element to the next."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, takewhile

from msgspec import Struct

from webfoot.extraction.discovery.findings import Region
from webfoot.extraction.discovery.outline import HEADINGS, Child, Outline, likeness
from webfoot.extraction.discovery.wording import has_words
from webfoot.page import Node

_SEEDS = 3
"""How many different shapes among the elements of one path are each tried as the start of a list."""
_TEXT = "#text"
_NEVER_RECORDS = frozenset({"html", "head", "body", "option", "button", "th", "thead", "label"})


class Repeat(Struct, tag="repeat"):
    """How to find the records of a list on any page of its template."""

    path: str
    core: list[str]
    """The styles of text that most records have."""
    name: str = ""
    """The class that most records have."""
    linked: bool = False
    """Whether most records have a link."""
    strict: bool = False
    """Whether elements of this path take turns, so that only one of just the core's shape starts a record."""
    followers: list[str] = []
    """The styles of the siblings that belong to the record of the element before them."""
    most_followers: int = 0

    def regions(self, outline: Outline) -> list[Region]:
        anchors = self.members(outline, outline.groups.get(self.path, [])) or self._moved(outline)
        if anchors and self.name and len(self.core) > 2:
            anchors = self._continued(outline, anchors)
        if not self.followers:
            return [Region([anchor]) for anchor in anchors]
        return [region for siblings in _by_parent(anchors) for region in self._runs(outline, siblings)]

    def members(self, outline: Outline, nodes: list[Node]) -> list[Node]:
        """The elements that resemble the core.

        Between such siblings, or with their class, an element may lack most of it: a record that lacks values is one.
        """
        shapes, core = outline.shapes, outline.shape_of(self.core)
        if self.strict:
            return [node for node in nodes if likeness(shapes[node.number], core) > 0.7]
        members = []
        for siblings in _by_parent(nodes):
            shared = [(shapes[node.number] & core).bit_count() for node in siblings]
            sure = [
                place
                for place, (node, common) in enumerate(zip(siblings, shared, strict=True))
                if 2 * common > len(self.core)
                and (not self.linked or _has_link(outline, node) or self.name in outline.classes[node.number])
            ]
            for place, node in enumerate(siblings) if sure else ():
                shape = shapes[node.number]
                fits = sure[0] <= place <= sure[-1] and 2 * shared[place] >= min(len(self.core), shape.bit_count())
                if (shape & core & ~1 or core == 1) and (fits or self.name in outline.classes[node.number]):
                    members.append(node)
        return sorted(members, key=lambda node: node.number)

    def _continued(self, outline: Outline, anchors: list[Node]) -> list[Node]:
        """With the records of the same class that stand right before or after them, in another container."""
        zone, tag = outline.zones[anchors[0].number], anchors[0].tag
        for nodes in outline.groups.values():
            if (
                nodes[0].tag == tag
                and self.name in outline.classes[nodes[0].number]
                and outline.zones[nodes[0].number] == zone
            ):
                more = self.members(outline, nodes)
                if more and more[-1].end <= anchors[0].start and not outline.between(more[-1].end, anchors[0].start):
                    anchors = more + anchors
                elif more and anchors[-1].end <= more[0].start and not outline.between(anchors[-1].end, more[0].start):
                    anchors = anchors + more
        return anchors

    def _moved(self, outline: Outline) -> list[Node]:
        """The records on a page where something around the list is different."""
        own = self.path.split()[::-1]
        tails = {
            path: sum(takewhile(bool, map(str.__eq__, own, reversed(path.split()))))
            for path in outline.groups
            if path.endswith(f" {own[0]}") and ("!" in path) <= ("!" in self.path)
        }
        for path in sorted(tails, key=tails.__getitem__, reverse=True) if len(self.core) > 1 else ():
            nodes = [
                node for node in outline.groups[path] if not self.name or self.name in outline.classes[node.number]
            ]
            telling = self.name or tails[path] > 3 or any("." in style for style in own[: tails[path]])
            if telling and (anchors := self.members(outline, nodes)):
                return anchors
        return []

    def _runs(self, outline: Outline, anchors: list[Node]) -> Iterator[Region]:
        siblings, places = _places(outline, anchors)
        starts = [_line_start(outline, siblings, *pair) for pair in pairwise([-1, *places])]
        for start, place, limit in zip(starts, places, [*starts[1:], len(siblings)], strict=True):
            end, taken, last = place + 1, 0, place == places[-1]
            while end < limit:
                if _shows_words(outline, child := siblings[end]):
                    known = _style(outline, child) in self.followers
                    if (last and (not known or taken >= self.most_followers)) or (not known and _is_heading(child)):
                        break
                    taken += 1
                elif last and isinstance(child, Node) and child.tag == "hr":
                    break
                end += 1
            yield Region(siblings[start:end])


def repeats(outline: Outline, paths: Iterable[str]) -> Iterator[Repeat]:
    """Every way in which the elements of these paths may be a list."""
    shapes = outline.shapes
    for path in paths:
        nodes = outline.groups[path]
        if nodes[0].tag in _NEVER_RECORDS or _are_only_children(outline, nodes):
            continue
        counts = Counter(shapes[node.number] for node in nodes)
        seeds = sorted(counts, key=lambda shape: -counts[shape] * min(shape.bit_count(), 3))[:_SEEDS]
        seen: list[list[Node]] = []
        for seed in seeds:
            if any(shapes[node.number] == seed for anchors in seen[:1] for node in anchors) and counts[seed] < 2:
                continue
            exact = Repeat(path, outline.styles_in(seed), strict=True)
            similar = Repeat(path, exact.core).members(outline, nodes)
            name, count = Counter(
                name for node in similar for name in outline.classes[node.number] or ("",)
            ).most_common(1)[0]
            linked = sum(_has_link(outline, node) for node in similar[:30]) >= 0.7 * len(similar[:30])
            core = outline.styles_in(_core([shapes[node.number] for node in similar]))
            for repeat in Repeat(path, core, name if count >= 0.7 * len(similar) else "", linked), exact:
                anchors = repeat.members(outline, nodes)
                if len(anchors) > 1 and anchors not in seen:
                    repeat.followers, repeat.most_followers = _followers(outline, anchors)
                    if repeat.followers or (not repeat.strict and core != ["img"]):
                        seen.append(anchors)
                        yield repeat


def _has_link(outline: Outline, node: Node) -> bool:
    return node.linked or any(outline.runs[number].node.linked for number in outline.between(node.start, node.end))


def _are_only_children(outline: Outline, nodes: list[Node]) -> bool:
    """Such elements make the same list as their parents do."""
    return all(node.parent and len(outline.children[node.parent.number]) == 1 for node in nodes[:20])


def _core(shapes: Sequence[int]) -> int:
    counts: Counter[int] = Counter()
    for shape, count in Counter(shapes).items():
        while shape:
            bit = shape & -shape
            counts[bit] += count
            shape ^= bit
    return sum(bit for bit, count in counts.items() if 2 * count >= len(shapes))


def _followers(outline: Outline, anchors: list[Node]) -> tuple[list[str], int]:
    """The styles that commonly stand between one anchor and the next, and how many stand there at most."""
    gaps = []
    for group in _by_parent(anchors):
        if len(group) > 1:
            siblings, places = _places(outline, group)
            for place, following in pairwise(places):
                gaps.append(
                    [_style(outline, one) for one in siblings[place + 1 : following] if _shows_words(outline, one)]
                )
    if sum(map(bool, gaps)) < max(0.6 * len(gaps), 0.3 * len(anchors)):
        return [], 0
    counts = Counter(style for gap in gaps for style in dict.fromkeys(gap))
    return [style for style, count in counts.items() if 4 * count >= len(gaps)], max(map(len, gaps))


def _by_parent(nodes: list[Node]) -> list[list[Node]]:
    groups = defaultdict(list)
    for node in nodes:
        groups[node.parent].append(node)
    return list(groups.values())


def _places(outline: Outline, anchors: list[Node]) -> tuple[list[Child], list[int]]:
    parent, wanted = anchors[0].parent, set(anchors)
    siblings = outline.children[parent.number] if parent else list[Child](anchors)
    return siblings, [place for place, child in enumerate(siblings) if child in wanted]


def _line_start(outline: Outline, siblings: list[Child], previous: int, place: int) -> int:
    """A record takes in what precedes its anchor on the same line, unless the record before is on that line too."""
    shown = outline.between(siblings[place].start, siblings[place].end)
    if not shown:
        return place
    line = outline.text.rfind("\n", 0, outline.starts[shown[0]])
    if previous >= 0 and siblings[previous].end > line:
        return place
    while place - 1 > previous and siblings[place - 1].end > line:
        place -= 1
    return place


def _shows_words(outline: Outline, child: Child) -> bool:
    return child.end > child.start and has_words(outline.text[child.start : min(child.end, child.start + 80)])


def _style(outline: Outline, child: Child) -> str:
    return outline.styles[child.number] if isinstance(child, Node) else _TEXT


def _is_heading(child: Child) -> bool:
    return isinstance(child, Node) and child.tag in HEADINGS


def mark_sections(outline: Outline, regions: list[Region]) -> None:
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
