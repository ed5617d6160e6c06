"""Learning the rules for values that are whole elements, or that stand in attributes."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from webfoot.extraction.attributes import is_address
from webfoot.extraction.badges import without_badges
from webfoot.extraction.copies import standbys
from webfoot.extraction.element_text import is_cut_short
from webfoot.extraction.labels.lookup import Located, Mention
from webfoot.extraction.labels.occurrences import TEXT, Spot
from webfoot.extraction.prices import is_former_price, is_price, range_around
from webfoot.extraction.surroundings import classes, is_switched_off, last_inside, like_siblings, lineage, text_range
from webfoot.extraction.totals import total_rows
from webfoot.extraction.values.features.index import PageIndexes, bits
from webfoot.extraction.values.features.layers import ELEMENTS, Grain, NodeLayers
from webfoot.extraction.values.features.training_set import TrainingSet
from webfoot.extraction.values.rules.attribute_parts import learn_part
from webfoot.extraction.values.rules.boundaries import Boundary
from webfoot.extraction.values.rules.examples import Answer, likely_spots
from webfoot.extraction.values.rules.extents import MAX_SKIPPED, Extent, Filled, filled, is_paragraph, starts_with_label
from webfoot.extraction.values.rules.node_finder import (
    BADGE,
    CUT_SHORT,
    END_OF_RANGE,
    FORMER,
    HIDDEN,
    LABEL_FIRST,
    RELATED,
    NodeFinder,
)
from webfoot.extraction.values.rules.traits import OF_TEXT, text_traits
from webfoot.extraction.values.settings import SETTINGS
from webfoot.extraction.zones import is_among_others
from webfoot.page import Node, Page

_MAX_ANSWERS = 400
_MAX_DEFINITIONS = 6
_MAX_WITNESSES = 3
_SENTENCE = re.compile(r"\w \S+ \S+ \S*[.!?]|[。！？]")
_WRAPPERS = {"title", "td", "th", "li", "dd", "dt", "h1", "h2", "h3", "h4", "h5", "h6"}  # Made to hold one value.


def learn_node_finders(
    pages: Sequence[Located], indexes: Sequence[PageIndexes], many: bool, elements: bool
) -> list[NodeFinder]:
    """A finder for each attribute that holds a slot's values; with `elements`, also for each slot that fills them."""
    slots: dict[tuple[Grain, str], list[tuple[int, Mention]]] = defaultdict(list)
    for number, page in enumerate(pages):
        for mention in page.mentions:
            if mention.spot.node:
                slots[_grain(mention.spot), mention.slot].append((number, mention))
    sets: dict[Grain, TrainingSet] = {}
    finders = []
    for (grain, slot), mentions in slots.items():
        if grain == ELEMENTS and not (elements and _fill_elements(pages, mentions)):
            continue
        if grain not in sets:
            sets[grain] = TrainingSet([one[grain] for one in indexes])
        finders.append(_Learner(slot, pages, mentions, sets[grain], many).finder())
    return finders


def _grain(spot: Spot) -> Grain:
    if spot.origin == TEXT:
        return ELEMENTS
    return "addresses" if spot.node and is_address(spot.node, spot.origin) else f"@{spot.origin}"


def _fill_elements(pages: Sequence[Located], mentions: list[tuple[int, Mention]]) -> bool:
    """Whether enough do. Of several spellings of one answer, one is enough."""
    answers: dict[object, bool] = defaultdict(bool)
    skipped = set()
    for number, mention in mentions:
        fill = filled(pages[number].example.page, mention.spot)
        answers[number if mention.slot in pages[number].example.any_of else mention] |= bool(fill.nodes)
        skipped |= {*fill.extent.skip_first, *fill.extent.skip_last}
    return sum(answers.values()) > SETTINGS.filling_share * len(answers) and len(skipped) <= 2 * MAX_SKIPPED


class _Learner:
    """Of one slot among the units of one grain."""

    def __init__(
        self,
        slot: str,
        pages: Sequence[Located],
        mentions: list[tuple[int, Mention]],
        training: TrainingSet,
        many: bool,
    ) -> None:
        self.slot, self.pages, self.mentions, self.training, self.many = slot, pages, mentions, training, many
        self.whole = training.grain == ELEMENTS
        self.fills = [self._fill(number, mention.spot) for number, mention in mentions]
        chains = [fill.nodes for fill in self.fills if fill.nodes]
        seen = Counter(name for nodes in chains for name in {name for node in nodes for name in _names(node)})
        self.usual = {name for name, count in seen.items() if count > SETTINGS.filling_share * len(chains)}
        """The tags and the names that nearly every value has, on one of its elements."""

    def finder(self) -> NodeFinder:
        answers, neutral = self._answers()
        right = [units[0] for answer in answers for units in answer.occurrences]
        if len(answers) > _MAX_ANSWERS:
            answers = random.Random(0).sample(answers, _MAX_ANSWERS)
        for page, base in zip(self.pages, self.training.bases, strict=False) if self.whole and self.many else ():
            own = page.example.page
            neutral += (base + n for row in total_rows(own) for n in range(row.number, last_inside(own, row) + 1))
        shown = self.whole and not any(
            is_switched_off(self.pages[n].example.page, node)
            for (n, _), fill in zip(self.mentions, self.fills, strict=True)
            for node in fill.nodes
        )
        neutral += self._switched_off() if shown else ()
        neutral += self._copies() if self.many else ()
        neutral += self._with_badges() if self.whole else ()
        empty = self.training.meeting["extent", "empty"] if self.whole else 0
        negatives = self.training.everything & ~bits(right + neutral, self.training.size) & ~empty
        definitions = Boundary(self.training, answers, negatives, "first").induce(_MAX_DEFINITIONS)
        never = frozenset(OF_TEXT).difference(*(text_traits(answer.text.strip()) for answer in answers))
        if self.whole:
            pages = [page.example.page for page in self.pages]
            never |= self._unseen_traits(pages) | self._of_prices(pages) | ({HIDDEN} if shown else set())
            finder = NodeFinder(self.slot, ELEMENTS, definitions, never, extent=self._extent(pages))
            return self._with_guards(finder, pages)
        examples = [(one.text, *self._attribute(number, one.spot)) for number, one in self.mentions[:_MAX_ANSWERS]]
        has_path = any("/" in text for text, _, _ in examples)  # Its traits change with the page's own address.
        return NodeFinder(
            self.slot, self.training.grain, definitions, frozenset() if has_path else never, learn_part(examples)
        )

    def _unseen_traits(self, pages: Sequence[Page]) -> set[str]:
        """Those that no labelled value has. Titles are cut short on lists, and related items stand on detail pages."""
        never = {LABEL_FIRST, BADGE, CUT_SHORT if self.many else RELATED}
        for (number, one), fill in zip(self.mentions, self.fills, strict=True):
            page, (start, end) = pages[number], (one.spot.start, one.spot.end)
            traits = {
                LABEL_FIRST: fill.nodes and starts_with_label(page, fill.nodes[0], start, one.text),
                BADGE: without_badges(page, start, end) != (start, end),
                CUT_SHORT: is_cut_short(one.text),
                RELATED: RELATED in never and one.spot.node and is_among_others(page, one.spot.node),
            }
            never -= {trait for trait, holds in traits.items() if holds}
        return never

    def _copies(self) -> Iterator[int]:
        """The values' copies for phones. Records that repeat others are left out, so the rules need not avoid them."""
        for number, mention in self.mentions:
            hidden = standbys(self.pages[number].example.page)
            for spot in mention.spots if hidden else ():
                if (spot.node in hidden) != (mention.spot.node in hidden):
                    yield from self._units(number, spot)

    def _with_badges(self) -> Iterator[int]:
        """The elements that hold a value and its badge. They give the value all the same."""
        for number, mention in self.mentions:
            page, spot = self.pages[number].example.page, mention.spot
            for node in islice(lineage(spot.node), 3):
                whole = text_range(page, node.start, node.end)
                if whole != without_badges(page, *whole) == (spot.start, spot.end):
                    yield self.training.bases[number] + node.number

    def _switched_off(self) -> Iterator[int]:
        """The hidden badges. They give no value, so the rules need not tell them from those that are shown."""
        for located, base in zip(self.pages, self.training.bases, strict=False):
            page = located.example.page
            nodes = page.select("[hidden], [style*=none], [class*=hid], .d-none")
            yield from (base + node.number for node in nodes if is_switched_off(page, node))

    def _with_guards(self, finder: NodeFinder, pages: Sequence[Page]) -> NodeFinder:
        """With what tells a value from the neighbour that takes its place when it is missing."""
        nodes = [self._fitting(fill.nodes) for fill in self.fills if fill.nodes][:_MAX_ANSWERS]
        texts = [pages[number].text[one.spot.start : one.spot.end] for number, one in self.mentions]
        are_lines = all("\n" not in text and len(text.split()) <= SETTINGS.short_value for text in texts)
        counts = list(map(like_siblings, nodes)) if finder.is_counted and len(nodes) > 1 else [0]
        tags = frozenset(node.tag for node in nodes if are_lines)
        return replace(finder, tags=tags, siblings=(min(counts), max(counts)) if min(counts) > 1 else None)

    def _of_prices(self, pages: Sequence[Page]) -> set[str]:
        """If the values are prices, the traits which say that none was an end of a range, and none a former one."""
        if sum(is_price(one.text) for _, one in self.mentions) < SETTINGS.mostly * len(self.mentions):
            return set()
        nodes = [
            (pages[n], node) for (n, _), fill in zip(self.mentions, self.fills, strict=True) for node in fill.nodes
        ]
        seen = {END_OF_RANGE for page, node in nodes if range_around(page, node)}
        return {END_OF_RANGE, FORMER} - seen - {FORMER for _, node in nodes if node.struck or is_former_price(node)}

    def _extent(self, pages: Sequence[Page]) -> Extent:
        """A value of sentences takes the paragraphs next to its own, unless a labelled one left them out."""
        first = tuple(sorted({name for fill in self.fills for name in fill.extent.skip_first}))
        last = tuple(sorted({name for fill in self.fills for name in fill.extent.skip_last}))
        whole = Extent(first, last, paragraphs=True)
        found = [
            (pages[n], one, self._fitting(fill.nodes))
            for (n, one), fill in zip(self.mentions, self.fills, strict=True)
            if fill.nodes
        ]
        is_prose = all(_SENTENCE.search(one.text) for _, one, _ in found) or any(
            fill.extent.paragraphs for fill in self.fills
        )
        agrees = all(whole.range(page, node) == (one.spot.start, one.spot.end) for page, one, node in found)
        return Extent(
            first, last, is_prose and agrees and any(node.tag != "ul" and is_paragraph(node) for _, _, node in found)
        )

    def _answers(self) -> tuple[list[Answer], list[int]]:
        """The positive examples, and the units that are neither right nor wrong since they give the same text."""
        answers: dict[object, Answer] = {}
        neutral: list[int] = []
        counts = Counter(number for number, _ in self.mentions)
        taken = {(number, mention.spot) for number, page in enumerate(self.pages) for mention in page.mentions}
        twins = self._twins() if self.many and self.whole else {}
        for number, mention in self.mentions:
            single = not self.many and (counts[number] == 1 or self.slot in self.pages[number].example.any_of)
            spots = likely_spots(mention, self.many) if single else [mention.spot, *twins.get(mention, ())]
            own = (spot for spot in spots if spot == mention.spot or (number, spot) not in taken)
            units = [found[0] for spot in own if (found := self._units(number, spot))][:_MAX_WITNESSES]
            if units:
                answer = answers.setdefault((number, None if single else units[0]), Answer(number, mention.text, []))
                for unit in units:
                    answer.add(range(unit, unit + 1))
            neutral += (unit for spot in (spots if self.many else mention.spots) for unit in self._units(number, spot))
        return list(answers.values()), neutral

    def _twins(self) -> dict[Mention, list[Spot]]:
        """If every value is a number that stands twice in its record, the other places: the labels fit both."""
        twins = {}
        for (number, mention), (_, other) in zip(self.mentions, self.mentions[1:] + self.mentions[-2:-1], strict=False):
            shared = set(lineage(other.spot.node))
            top = [node for node in lineage(mention.spot.node) if node not in shared][-1:]
            inside = [s for s in mention.spots if s != mention.spot and top and top[0].start <= s.start < top[0].end]
            if not any(map(str.isdigit, mention.text)) or len(inside) != 1 or not self._units(number, inside[0]):
                return {}
            twins[mention] = inside
        return twins

    def _fill(self, number: int, spot: Spot) -> Filled:
        is_text = self.whole and spot.origin == TEXT and spot.node
        return filled(self.pages[number].example.page, spot) if is_text else Filled([])

    def _units(self, number: int, spot: Spot) -> list[int]:
        """The units that give a spot's text, the most fitting first."""
        base = self.training.bases[number]
        if not self.whole:
            return [base + unit for unit in self._attribute_units(number, spot)]
        nodes = self._fill(number, spot).nodes
        return [base + node.number for node in dict.fromkeys([self._fitting(nodes), *nodes] if nodes else ())]

    def _fitting(self, nodes: list[Node]) -> Node:
        """Of nested elements with one text, the one that holds the whole value when it has more parts.

        That is the cell in a table of records; else the innermost with a name or a purpose; else the outermost.
        """
        if len(nodes) > 1 and nodes[1].parent is nodes[0].parent:  # A run of paragraphs.
            return nodes[0]
        nodes = [node for node in nodes if node.tag in self.usual] or nodes
        cells = [node for node in nodes if node.tag in ("td", "th") and self.many]
        named = [node for node in nodes if node.tag in _WRAPPERS or not self.usual.isdisjoint(_names(node)[1:])]
        return (cells or named or nodes[-1:])[0]

    def _attribute_units(self, number: int, spot: Spot) -> Iterator[int]:
        layout = self.training.pages[number].layout
        assert isinstance(layout, NodeLayers)
        near = layout.units_in(spot.node.number, spot.node.number + 1) if spot.node else ()
        return (unit for unit in near if layout.attributes[unit][1] == spot.origin)

    def _attribute(self, number: int, spot: Spot) -> tuple[str, str]:
        """The attribute's value, and the address that it is relative to."""
        layout = self.training.pages[number].layout
        assert isinstance(layout, NodeLayers)
        return layout.attributes[next(self._attribute_units(number, spot))][2], layout.base


def _names(node: Node) -> list[str]:
    """Its tag, then what names it."""
    names = [*classes(node), node.attr("id"), node.attr("itemprop")]
    return [node.tag, *(f".{name}" for name in names if name)]
