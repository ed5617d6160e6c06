"""Finding values that are whole elements, or that stand in attributes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from webfoot.extraction.attributes import LAZY_SOURCES, base_of, resolved
from webfoot.extraction.badges import without_badges
from webfoot.extraction.element_text import is_cut_short
from webfoot.extraction.induction import members
from webfoot.extraction.patterns import captured
from webfoot.extraction.prices import after_former, is_former_price, range_around, reductions
from webfoot.extraction.records import Value
from webfoot.extraction.surroundings import icon_names, is_switched_off, like_siblings, text_range
from webfoot.extraction.values.features.index import PageIndexes, UnitIndex, bits
from webfoot.extraction.values.features.layers import ELEMENTS, Grain, NodeLayers
from webfoot.extraction.values.features.table import Constraint
from webfoot.extraction.values.rules.extents import (
    ALL,
    Extent,
    before_remark,
    paragraph_run,
    starts_with_label,
    whole_title,
)
from webfoot.extraction.values.rules.pruning import is_about_itself
from webfoot.extraction.values.rules.traits import OF_TEXT, text_traits
from webfoot.extraction.values.rules.voting import Definition, undisputed, vote
from webfoot.extraction.values.settings import SETTINGS
from webfoot.extraction.zones import HEADINGS, is_among_others
from webfoot.page import Node, Page

MORE_TRAITS = "label first", "cut short", "end of range", "former price", "related item", "hidden", "badge"
LABEL_FIRST, CUT_SHORT, END_OF_RANGE, FORMER, RELATED, HIDDEN, BADGE = MORE_TRAITS
"""What becomes of a text that has such a trait, if no labelled value had it:

- label first: it is no value, but the next label, which has moved up to where a value is missing.
- cut short: it is read from its `title`.
- end of range: the whole range of prices is the value.
- former price: it yields to the price that holds.
- related item: it is no value.
- hidden: it is no value.
- badge: the badge at either end is left out.
"""

_LONGEST_FIGURE = 24
_NAMES = ("class", "id", "itemprop")
_STAND_IN = re.compile(r"^data:|(?:blank|placeholder|spacer|pixel|loading|loader|lazy|transparent|1x1)[^/]*$", re.I)
_ICON = "icon_class"
_NAME_PART = re.compile(r"[A-Z]?[a-z]{3,}")


@dataclass(frozen=True, slots=True)
class NodeFinder:
    """Finds a slot's values among a page's elements, or among those that have an attribute."""

    slot: str
    grain: Grain
    definitions: tuple[Definition, ...]
    never: frozenset[str] = frozenset()
    """The traits that no labelled value had."""
    regex: str = ""
    """Takes the value out of the attribute, if it is only a part."""
    extent: Extent = ALL
    tags: frozenset[str] = frozenset()
    """Those of the labelled values, if each was one short line. Another element must then look like them."""
    siblings: tuple[int, int] | None = None
    """If only their order tells the values from their like siblings: the fewest and the most that there were."""

    def find(self, page: PageIndexes, best_only: bool, least: float) -> Iterator[Value]:
        """Scored values, which may lie one inside another. `best_only` may leave out all but the best.

        So may those that score under `least`.
        """
        index = page[self.grain]
        layout = index.layout
        assert isinstance(layout, NodeLayers)
        for unit, score, rule in self._scored(index, best_only, least):
            node = layout.holders[unit]
            value = Value("", node.start, node.end, rule, score, holder=node)
            if self.grain == ELEMENTS:
                value = self._text(value, node, page.page)
            else:
                value = self._attribute(value, *layout.attributes[unit], layout.base)
            if value.text and not (RELATED in self.never and is_among_others(page.page, node)):
                unusual = len(self.never.intersection(text_traits(value.text)))
                unusual += 2 * (FORMER in self.never and is_former_price(node))
                yield (
                    replace(value, confidence=score * max(SETTINGS.trait_penalty**unusual, SETTINGS.unlike_element))
                    if unusual
                    else value
                )

    def read(self, node: Node, model: Value, page: Page) -> Value | None:
        """The value of an element that no rule spoke for, read as `model` was."""
        value = Value("", node.start, node.end, model.rule, model.confidence, holder=node)
        if self.grain != ELEMENTS:
            value = self._attribute(value, node, model.origin, node.attr(model.origin), base_of(page))
        elif not (FORMER in self.never and is_former_price(node)):
            value = self._text(value, node, page)
        return value if value.text else None

    def reduced(self, page: PageIndexes, anywhere: bool) -> Iterator[Value]:
        """For a slot of current prices, each that stands beside a struck one: a sale has markup of its own.

        The pair must stand where the rules look, unless it may stand `anywhere`, since a record will hold it.
        """
        for old, new in reductions(page.page) if FORMER in self.never and self.definitions else ():
            rules = self.definitions[0].quickest_first
            rests = [[one for one in rule.constraints if not is_about_itself(one)] for rule in rules]
            pair = 1 << old.number | 1 << new.number
            held = [bool(page[ELEMENTS].meeting(rest, pair)) for rest in rests if rest]
            if anywhere or 2 * sum(held) >= len(held) > 0:
                score = SETTINGS.firm_score + SETTINGS.tie * sum(held) / (len(held) or 1)
                value = self._text(Value("", 0, 0, self.rule_id(1, 1), score), new, page.page)
                if value.text:
                    yield value

    @property
    def is_counted(self) -> bool:
        """Whether nothing but its order can tell an element from siblings of its tag and class."""
        names = {
            name for definition in self.definitions[:1] for rule in definition.rules for name, _ in rule.constraints
        }
        return "child" in names and names.isdisjoint(("id", "itemprop", _ICON)) and not self.extent.paragraphs

    @property
    def looks(self) -> tuple[str, frozenset[str]] | None:
        """The tag and the traits of values that are found by counting their siblings. None if a name tells them."""
        rules = self.definitions[0].rules if self.definitions and self.grain == ELEMENTS else ()
        constraints = dict(one for rule in rules for one in rule.constraints)
        if "child" not in constraints or any(name in constraints for name in (*_NAMES, _ICON)):
            return None
        return constraints["child"].split()[0], self.never.intersection(OF_TEXT)

    def rule_id(self, definition: int, rule: int) -> str:
        """Such as "price.element.1.2": the second rule of the first definition."""
        kind = {ELEMENTS: "element", "addresses": "address"}.get(self.grain, "attribute")
        return f"{self.slot}.{kind}.{definition}.{rule}"

    def _text(self, value: Value, node: Node, page: Page) -> Value:
        if HIDDEN in self.never and is_switched_off(page, node):
            return value
        start, end = self.extent.range(page, node)
        if END_OF_RANGE in self.never and (whole := range_around(page, node)):
            start, end = text_range(page, whole.start, whole.end)
        start, end = without_badges(page, start, end) if BADGE in self.never else (start, end)
        start = after_former(page.text, start, end) if FORMER in self.never else start
        end = before_remark(page, start, end) if "letters" in self.never else end
        text = " ".join(page.text[start:end].split())
        if LABEL_FIRST in self.never and starts_with_label(page, node, start, text):
            return value
        if self.tags and node.tag not in self.tags and text and self._is_next_item(node, text, start, end, page):
            return value
        if CUT_SHORT in self.never and is_cut_short(text) and (titled := whole_title(page, node, text)):
            return replace(value, text=" ".join(titled.attr("title").split()), origin="title")
        return Value(text, start, end, value.rule, value.confidence, holder=node)

    def _is_next_item(self, node: Node, text: str, start: int, end: int, page: Page) -> bool:
        """Whether an element unlike the labelled ones is what follows a missing value: a label, a box or other text."""
        is_unlike = self.never.intersection(text_traits(text)) or page.text.find("\n\n", start, end) >= 0
        is_heading = node.tag in HEADINGS and self.tags.isdisjoint(HEADINGS) and not node.attr("class")
        return is_heading or node.tag in ("dt", "label") or bool(is_unlike and page.text.startswith("\n", start - 1))

    def _attribute(self, value: Value, node: Node, name: str, text: str, base: str) -> Value:
        """An image that is loaded late has a stand-in as its `src`."""
        if name == "src" and _STAND_IN.search(text):
            name, text = next(((one, node.attr(one)) for one in LAZY_SOURCES if node.attr(one)), (name, text))
        part = captured(self.regex, text)
        return replace(value, text=resolved(part, name, base) if part else "", origin=name)

    def _scored(self, index: UnitIndex, best_only: bool, least: float) -> list[tuple[int, float, str]]:
        """Each unit that a definition speaks for, its score, and a rule of the definition that does so most."""
        sole = undisputed(self.definitions[0], index) if best_only and self.definitions else {}
        # A second place is worth a look for a short number, which may have equalled the labels by chance.
        may_differ = any(_is_figure(index.layout.texts("runs")[unit]) for unit in sole)
        others = (undisputed(one, index, quickly=True) if may_differ else {} for one in self.definitions[1:])
        votes = [sole, *others] if sole else [vote([one], index, least=least) for one in self.definitions]
        misses: dict[int, float] = {}
        best: dict[int, tuple[float, str]] = {}
        for number, (definition, scores) in enumerate(zip(self.definitions, votes, strict=True), 1):
            if self.extent.paragraphs:
                scores = _shared_by_paragraphs(scores, definition, index)
            for unit, score in scores.items():
                score *= _name_factor(definition, index, unit)
                misses[unit] = misses.get(unit, 1.0) * (1 - score)
            ahead = [
                unit
                for unit, score in scores.items()
                if score > best.get(unit, (SETTINGS.faint_element,))[0] + SETTINGS.tie
            ]
            left = bits(ahead, index.size) if len(ahead) > 1 else sum(1 << unit for unit in ahead)
            for rule in definition.quickest_first:
                if met := left and index.meeting(rule.in_order, left):
                    rule_id = self.rule_id(number, definition.rules.index(rule) + 1)
                    best |= {unit: (scores[unit], rule_id) for unit in members(met)}
                    left ^= met
        return [(unit, 1 - misses[unit], best[unit][1]) for unit in sorted(best)]


def _is_figure(text: str) -> bool:
    return len(text) <= _LONGEST_FIGURE and any(map(str.isdigit, text))


def _name_factor(definition: Definition, index: UnitIndex, unit: int) -> float:
    """What is left of the score of an element that lacks the labelled ones' names: `shipping` in the place of `price`.

    A name with a part of one, such as `sale-price`, will do.
    """
    constraints = [one for rule in definition.quickest_first for one in rule.constraints]
    icons = [one for one in constraints if one[0] == _ICON]
    holder = index.layout.holders[unit]
    if icons and icon_names(index.layout.page, holder) and not index.meeting(icons[:1], 1 << unit):
        # An element that stands alone may show its state by its icon: a tick for "In stock", else a cross.
        return SETTINGS.other_icon if like_siblings(holder) > 1 or not _is_named(constraints) else 1.0
    names = [one for one in constraints if one[0] in _NAMES]
    own = " ".join(map(index.layout.holders[unit].attr, _NAMES)).lower() if names else ""
    if not names or any(part.lower() in own for _, name in names for part in (name, *_NAME_PART.findall(name))):
        return 1.0
    if any(index.meeting([name], 1 << unit) for name in names):  # The name may be a digest.
        return 1.0
    is_elsewhere = own.strip() and any(index.meeting([name]) for name in names)
    return SETTINGS.misnamed_element if is_elsewhere else SETTINGS.misnamed_page


def _is_named(constraints: list[Constraint]) -> bool:
    """Whether the rules know an element by its name, and do not have to count its siblings."""
    kinds = {name for name, _ in constraints}
    return not kinds.isdisjoint(_NAMES) and "child" not in kinds


def _shared_by_paragraphs(scores: dict[int, float], definition: Definition, index: UnitIndex) -> dict[int, float]:
    """The best paragraph of a run gets the votes of the others too: a rule may hold at its start, or at its end."""
    shared: dict[int, float] = {}
    seen: set[Node] = set()
    page = index.layout.page
    for unit in sorted(scores, key=lambda unit: -scores[unit]):
        if page.nodes[unit] not in seen:
            seen.update(run := paragraph_run(page, page.nodes[unit]))
            edges = 1 << run[0].number | 1 << run[-1].number
            held = (rule.share for rule in definition.quickest_first if index.meeting(rule.in_order, edges))
            shared[unit] = max(scores[unit], min(sum(held), 1) * definition.weight if len(run) > 1 else 0)
    return shared
