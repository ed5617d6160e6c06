"""Learning what a record is, from where the labelled records' values lie."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from turbohtml import Element

from webfoot.extraction.labels.lookup import Located, Mention
from webfoot.extraction.labels.occurrences import TEXT
from webfoot.extraction.surroundings import classes, lineage, outermost
from webfoot.extraction.totals import total_records, total_rows
from webfoot.extraction.values.records.containers import Box, Containers
from webfoot.extraction.values.records.objects import Objects
from webfoot.extraction.values.records.structure import Structure
from webfoot.extraction.values.settings import SETTINGS
from webfoot.page import Node

_SAMPLE = 200
_PLAIN_NAME = re.compile(r"[A-Za-z_][A-Za-z_-]*")  # A name with digits belongs to one record or one page.
_TAG = re.compile(r"[a-z][a-z0-9-]*")


def learn_structure(pages: Sequence[Located], objects: Objects | None) -> Structure | None:
    """The containers that part the labelled records, and the slots that are headings outside them.

    None if the records have no structure but their order.
    """
    lists = [page for page in pages if len(page.example.labels) > 1]
    if any(one.spot.origin == TEXT and not one.spot.node for page in lists for one in page.mentions):
        return None
    headings = _headings(lists)
    if not (total := sum(len(_records(page, headings)) for page in pages)):
        return Structure(None, objects, headings) if objects else None
    for candidate in _candidates(lists, headings):
        if sum(_parted(candidate, page, headings) for page in pages) >= SETTINGS.nearly_all * total:
            return Structure(_widened(candidate, pages), objects, headings)
    return None


def _widened(containers: Containers, pages: Sequence[Located]) -> Containers:
    """With what the labels say of rows of totals, and a selector for like elements in other lists."""
    labelled = [{node for one in page.mentions for node in lineage(one.spot.node)} for page in pages]
    own = [page.example.page for page in pages]
    texts = ([{slot: one[0] for slot, one in label.slots.items()} for label in page.example.labels] for page in pages)
    totals = any(total_rows(page) & nodes for page, nodes in zip(own, labelled, strict=True))
    totals = totals or any(map(total_records, texts))
    selected = {node for page in own for node in containers.selected(page).nodes}
    records = sorted((node for nodes in labelled for node in nodes & selected), key=lambda node: node.number)
    also = next(iter(_names(records)), "")
    also = "tbody > tr" if also == "tr" else also
    return replace(containers, also="" if also == containers.css else also, totals=totals)


def _headings(pages: Sequence[Located]) -> frozenset[str]:
    """The slots with a value that several records share, though it is no cell that spans them nor their `<dd>`."""
    shared: Counter[str] = Counter()
    for mention in (mention for page in pages for mention in page.mentions if mention.spot.node):
        cell = mention.spot.node and mention.spot.node.cell
        spanned = cell and len(mention.records) <= max(cell.rows, cell.columns if cell.column else 1)
        spanned = spanned or any(node.tag == "dd" for node in lineage(mention.spot.node))
        shared[mention.slot] += (len(mention.records) - 1) * (not spanned)
    records = sum(len(page.example.labels) for page in pages)
    return frozenset(slot for slot, count in shared.items() if count >= SETTINGS.shared_heading * records)


def _records(page: Located, headings: frozenset[str]) -> list[list[Mention]]:
    """Each record's own values that have a place on the page, in page order."""
    records = defaultdict(list)
    for mention in page.mentions:
        if mention.spot.node and mention.slot not in headings:
            for number in mention.records:
                records[number].append(mention)
    return [sorted(records[number], key=_order) for number in sorted(records)]


def _order(mention: Mention) -> tuple[bool, int, int]:
    return len(mention.records) > 1, mention.spot.start, mention.spot.node.number if mention.spot.node else 0


def _parted(containers: Containers, page: Located, headings: frozenset[str]) -> int:
    """How many of a page's records lie wholly in a container that no other lies in."""
    partition, homes = containers.selected(page.example.page), Counter[Box]()
    for record in _records(page, headings):
        spots = (mention.spot for mention in record)
        common = set.intersection(*(set(partition.boxes(spot.node, spot.start, spot.end)) for spot in spots))
        homes.update(sorted(common - homes.keys())[:1] or sorted(common)[:1])
    return sum(count == 1 for count in homes.values())


def _candidates(pages: Sequence[Located], headings: frozenset[str]) -> Iterator[Containers]:
    """From the likeliest: the largest element around each record, a column, and a run that such an element opens."""
    tops = []
    for page in pages:
        records = [[one.spot.node for one in record if one.spot.node] for record in _records(page, headings)[:_SAMPLE]]
        for number, record in enumerate(records):
            near = records[max(number - 1, 0) : number] + records[number + 1 : number + 2]
            if near and (top := outermost(record[0], (other[0] for other in near))):
                tops.append((top, record[0]))
    # The last row of a grid may hold a single record, so the elements are of the commonest tag, as deep as it lies.
    kinds = Counter((top.tag, top.depth) for top, _ in tops)
    nodes = [
        next((one for one in lineage(first) if kinds[one.tag, one.depth] > kinds[top.tag, top.depth]), top)
        for top, first in tops
    ]
    tag = Counter(node.tag for node in nodes).most_common(1)
    nodes = [node for node in nodes if node.tag == tag[0][0]]
    yield from (Containers("element", css) for css in _selectors(nodes))
    if any(node.tag in ("td", "th") for node, _ in tops) and not any(node.tag == "table" for node, _ in tops):
        yield Containers("column")
    if nodes and nodes[0].tag != "br":
        yield from (Containers("siblings", css) for css in _selectors(nodes))
    by_rarity = sorted(_named_boxes(tops), key=lambda css: sum(len(page.example.page.select(css)) for page in pages))
    yield from (Containers("element", css) for css in by_rarity)


def _named_boxes(tops: Sequence[tuple[Node, Node]]) -> list[str]:
    """For records that are strewn over sections, at any depth: the classes that all have around their first value."""
    around = [
        [f"{node.tag}.{name}" for node in lineage(first) if node.depth >= top.depth for name in classes(node)[::-1]]
        for top, first in tops
    ]
    shared = [css for css in around[0][::-1] if all(css in own for own in around)] if around else []
    return [
        css for css in shared if _TAG.fullmatch(css.partition(".")[0]) and _PLAIN_NAME.fullmatch(css.partition(".")[2])
    ]


def _selectors(nodes: Sequence[Node]) -> list[str]:
    """CSS for some elements, the safest first: a record's own classes may tell its state, and its list's do not.

    But where their parent also holds other things, it is no list, and their own first class tells them.
    """
    parents = [node.parent for node in nodes if node.parent]
    grandparents = [node.parent for node in parents if node.parent]
    if not nodes or not _TAG.fullmatch(tag := nodes[0].tag):
        return []
    own, parent, above = (_names(level) for level in (nodes, parents, grandparents))
    kind = classes(nodes[0])[:1]
    others = (
        one for node in parents[:1] for one in node.element.children if isinstance(one, Element) and one.tag == tag
    )
    is_mixed = any((one.attr("class") or "").split()[:1] != kind for one in others)
    selectors = own[:1] if is_mixed and kind and own[0] == f"{tag}.{kind[0]}" else []
    selectors += [f"{name} > {tag}" for name in parent[:-1]] + own[:-1]
    selectors += [f"{name} > {parent[-1]} > {tag}" for name in above[:-1] if parent]
    selectors += [*(f"{name} > {tag}" for name in parent[-1:]), tag]
    # Where such elements nest, as tables do, only a longer path tells the records from their parts.
    paths = {tuple(one.tag for one in lineage(node)) for node in nodes}
    path = min(paths) if len(paths) == 1 and all(map(_TAG.fullmatch, min(paths))) else ()
    return selectors + [" > ".join(path[:end][::-1]) for end in range(4, len(path) + 1)]


def _names(nodes: Sequence[Node]) -> list[str]:
    """The simple selectors that they all meet. The last is their tag."""
    if len({node.tag for node in nodes}) != 1 or not _TAG.fullmatch(nodes[0].tag):
        return []
    names = [[f"#{node.attr('id')}", *(f".{name}" for name in classes(node))] for node in nodes]
    shared = [name for name in names[0] if _PLAIN_NAME.fullmatch(name[1:]) and all(name in own for own in names)]
    return [nodes[0].tag + name for name in [*shared[:3], ""]]
