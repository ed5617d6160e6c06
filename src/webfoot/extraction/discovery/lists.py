"""Lists of repeated elements. A record is an element, or a run of siblings from one such element to the next."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, takewhile

from msgspec import Struct

from webfoot.extraction.discovery.findings import RecordRegion
from webfoot.extraction.discovery.grids import grid_rows
from webfoot.extraction.discovery.outline import Child, Outline, likeness
from webfoot.extraction.discovery.sections import share_definitions, titled_runs
from webfoot.extraction.discovery.strays import with_lead, with_replies
from webfoot.extraction.discovery.wording import has_words
from webfoot.extraction.zones import HEADINGS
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
    classes: list[str] = []
    """Those that most records have."""
    linked: bool = False
    """Whether most records have a link."""
    strict: bool = False
    """Whether elements of this path take turns, so that only one of just the core's shape starts a record."""
    followers: list[str] = []
    """The styles of the siblings that belong to the record of the element before them."""
    most_followers: int = 0

    def regions(self, outline: Outline) -> list[RecordRegion]:
        anchors = self.members(outline, outline.groups.get(self.path, [])) or self._moved(outline)
        anchors = anchors or self._restyled(outline)
        if anchors and len(self.core) > 2:
            anchors = self._continued(outline, anchors) if self.classes else anchors
            anchors = anchors if self.followers else with_lead(outline, anchors)
        if not self.followers:
            threaded = with_replies(outline, anchors, self._deeper(outline))
            return threaded or grid_rows(outline, anchors) or [RecordRegion([anchor]) for anchor in anchors]
        regions = [region for siblings in _by_parent(anchors) for region in self._runs(outline, siblings)]
        share_definitions(regions)
        return regions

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
            if 2 * max(shared) <= len(self.core):
                continue
            linked = [not self.linked or _has_link(outline, node) for node in siblings]
            named = [self._is_named(outline, node) for node in siblings]
            sure = [n for n, common in enumerate(shared) if 2 * common > len(self.core) and (linked[n] or named[n])]
            for place, node in enumerate(siblings) if sure else ():
                shape, between = shapes[node.number], sure[0] <= place <= sure[-1]
                shares_text = bool(shape & core & ~1) or core == 1
                fits = 2 * shared[place] >= min(len(self.core), shape.bit_count())
                is_short = not shape & ~core and linked[place] and (self.linked or node.tag != "tr")
                if (shares_text and ((between and fits) or is_short or named[place])) or (
                    between and named[place] and shape > 1
                ):
                    members.append(node)
        return sorted(members, key=lambda node: node.number)

    def _is_named(self, outline: Outline, node: Node) -> bool:
        own = outline.classes[node.number]
        return bool(own) and 2 * len(set(own).intersection(self.classes)) > len(self.classes)

    def _continued(self, outline: Outline, anchors: list[Node]) -> list[Node]:
        """With the records of the same class that stand right before or after them, in another container."""
        place = anchors[0].tag, outline.zones[anchors[0].number]
        for nodes in outline.groups.values():
            if (nodes[0].tag, outline.zones[nodes[0].number]) == place and self._is_named(outline, nodes[0]):
                more = self.members(outline, nodes)
                if more and more[-1].end <= anchors[0].start and not outline.between(more[-1].end, anchors[0].start):
                    anchors = more + anchors
                elif more and anchors[-1].end <= more[0].start and not outline.between(anchors[-1].end, more[0].start):
                    anchors = anchors + more
        return anchors

    def _deeper(self, outline: Outline) -> list[Node]:
        """The elements below the records' path that have their tag, their class and most of their core."""
        tag, core = self.path.split()[-1].lstrip("!"), outline.shape_of(self.core) & ~1
        paths = outline.groups if self.classes and core.bit_count() > 1 else ()
        return [
            node
            for path in paths
            if path.startswith(self.path) and path.endswith(f" {tag}") and path != self.path
            for node in outline.groups[path]
            if self._is_named(outline, node)
            and 3 * (outline.shapes[node.number] & core).bit_count() > 2 * core.bit_count()
        ]

    def _moved(self, outline: Outline) -> list[Node]:
        """The records on a page where something around the list is different."""
        own = self.path.split()[::-1]
        tails = {
            path: sum(takewhile(bool, map(str.__eq__, own, reversed(path.split()))))
            for path in outline.groups
            if path.endswith(f" {own[0]}") and ("!" in path) <= ("!" in self.path)
        }
        for path in sorted(tails, key=tails.__getitem__, reverse=True) if len(self.core) > 1 else ():
            nodes = [node for node in outline.groups[path] if not self.classes or self._is_named(outline, node)]
            telling = self.classes or tails[path] > 3 or any("." in style for style in own[: tails[path]])
            if telling and (anchors := self.members(outline, nodes)):
                return anchors
        return []

    def _restyled(self, outline: Outline) -> list[Node]:
        """The records, by their place and class, on a page where all lack much of the core: every price is reduced."""
        core = outline.shape_of(self.core) & ~1
        return [
            node
            for node in outline.groups.get(self.path, [])
            if self.linked
            and self._is_named(outline, node)
            and outline.shapes[node.number] & core
            and _has_link(outline, node)
        ]

    def _runs(self, outline: Outline, anchors: list[Node]) -> Iterator[RecordRegion]:
        siblings, places = _places(outline, anchors)
        if titled := titled_runs(outline, siblings, places):
            yield from titled
            return
        if _close_records(outline, siblings, places):
            first = places[0] - (places[1] - places[0])
            yield from (RecordRegion(siblings[before + 1 : place + 1]) for before, place in pairwise([first, *places]))
            return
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
            yield RecordRegion(siblings[start:end])


def repeats(outline: Outline, paths: Iterable[str]) -> Iterator[Repeat]:
    """Every way in which the elements of these paths may be a list."""
    shapes = outline.shapes
    for path in paths:
        nodes = outline.groups[path]
        if nodes[0].tag in _NEVER_RECORDS or _are_only_children(outline, nodes) or _are_in_sentences(outline, nodes):
            continue
        counts = Counter(shapes[node.number] for node in nodes)
        seeds = sorted(counts, key=lambda shape: -counts[shape] * min(shape.bit_count(), 3))[:_SEEDS]
        seen: list[list[Node]] = []
        for seed in seeds:
            if any(shapes[node.number] == seed for anchors in seen[:1] for node in anchors) and counts[seed] < 2:
                continue
            exact = Repeat(path, outline.styles_in(seed), strict=True)
            similar = Repeat(path, exact.core).members(outline, nodes)
            # Elements take turns if the others are unlike them, and do not merely lack or add a value.
            take_turns = all(likeness(shape, seed) > 0.7 or likeness(shape, seed) <= 0.5 for shape in counts)
            for repeat in [_generalised(outline, path, similar), *[exact] * take_turns]:
                anchors = repeat.members(outline, nodes)
                if len(anchors) > 1 and anchors not in seen:
                    repeat.followers, repeat.most_followers = _followers(outline, anchors)
                    if repeat.followers or (not repeat.strict and repeat.core != ["img"]):
                        seen.append(anchors)
                        yield repeat


def _generalised(outline: Outline, path: str, nodes: list[Node]) -> Repeat:
    classes = Counter(name for node in nodes for name in outline.classes[node.number])
    return Repeat(
        path,
        outline.styles_in(_core([outline.shapes[node.number] for node in nodes])),
        [name for name, count in classes.items() if count >= 0.7 * len(nodes)],
        sum(_has_link(outline, node) for node in nodes[:30]) >= 0.7 * len(nodes[:30]),
    )


def _has_link(outline: Outline, node: Node) -> bool:
    return node.linked or any(outline.runs[number].node.linked for number in outline.between(node.start, node.end))


def _are_only_children(outline: Outline, nodes: list[Node]) -> bool:
    """Such elements make the same list as their parents do."""
    return all(node.parent and len(outline.children[node.parent.number]) == 1 for node in nodes[:20])


def _are_in_sentences(outline: Outline, nodes: list[Node]) -> bool:
    """Whether they are the links or the emphasis of running text."""
    before = [outline.text[max(node.start - 30, 0) : node.start + 1] for node in nodes[:20]]
    following = sum(node.start - previous.end > 30 for previous, node in pairwise(nodes[:21]))
    return 2 * sum("\n" not in text for text in before) > len(before) and 2 * following >= len(before) - 1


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


def _close_records(outline: Outline, siblings: list[Child], places: list[int]) -> bool:
    """Whether the anchors end their records: none follows the last, and before the first stands what follows it."""
    if len(places) < 3 or places[-1] < len(siblings) - 1 or not 1 < (step := places[1] - places[0]) <= places[0] + 1:
        return False
    leader = siblings[places[0] - step + 1]
    return isinstance(leader, Node) and any(
        isinstance(other := siblings[place + 1], Node)
        and other.tag == leader.tag
        and likeness(outline.shapes[leader.number], outline.shapes[other.number]) > 0.7
        for place in places[:-1][:10]
    )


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
