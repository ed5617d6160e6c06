"""Finding values that are whole elements, or that stand in attributes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from webfoot.extraction.attributes import resolved
from webfoot.extraction.induction import members
from webfoot.extraction.labels.occurrences import TEXT
from webfoot.extraction.patterns import captured
from webfoot.extraction.records import Value
from webfoot.extraction.surroundings import classes, last_inside, runs_upto, text_range
from webfoot.extraction.values.features.index import PageIndexes, UnitIndex, bits
from webfoot.extraction.values.features.layers import ELEMENTS, Grain, NodeLayers
from webfoot.extraction.values.rules.traits import Traits
from webfoot.extraction.values.rules.voting import Definition, undisputed, vote
from webfoot.extraction.values.settings import SETTINGS
from webfoot.page import Node, Page

_LETTER = re.compile(r"[^\W\d_]")
_UNIT = 3  # The characters of a unit or a currency, which belongs to its number.
LABEL_FIRST = "label first"
"""A trait that rules a value out: where the value itself is missing, the next label takes its place."""

_UNLIKE = 0.45  # What is left of a score at least: "Ask us" in the place of a price is doubtful, but a value.
_LONGEST_LABEL = 25
_FAINT, _TIE = 0.05, 0.05  # Lower scores are not followed up, and no smaller lead counts.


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
    skip_first: tuple[str, ...] = ()
    skip_last: tuple[str, ...] = ()
    """The children at an element's edges that are no part of the value, such as its label: `b`, `a.headerlink`."""

    def find(self, page: PageIndexes, best_only: bool, least: float) -> Iterator[Value]:
        """Scored values, which may lie one inside another. `best_only` may leave out all but the best.

        So may those that score under `least`.
        """
        index = page[self.grain]
        layout = index.layout
        assert isinstance(layout, NodeLayers)
        traits = Traits(index, False)
        for unit, score, rule in self._scored(index, best_only, least):
            node = layout.holders[unit]
            if self.grain == ELEMENTS:
                (start, end), origin = self._range(page.page, node), TEXT
                if "letters" in self.never:
                    end = _before_words(page.page, start, end)
                text = " ".join(page.page.text[start:end].split())
                if LABEL_FIRST in self.never and starts_with_label(page.page, start, text):
                    continue
            else:
                (_, origin, text), start, end = layout.attributes[unit], node.start, node.end
                text = resolved(part, origin, layout.base) if (part := captured(self.regex, text)) else ""
            if text:
                unusual = len(self.never.intersection(traits.of(text, unit, unit)))
                score *= max(SETTINGS.trait_penalty**unusual, _UNLIKE)
                yield Value(text, start, end, rule, score, origin, holder=node)

    def rule_id(self, definition: int, rule: int) -> str:
        """Such as "price.element.1.2": the second rule of the first definition."""
        kind = {ELEMENTS: "element", "addresses": "address"}.get(self.grain, "attribute")
        return f"{self.slot}.{kind}.{definition}.{rule}"

    def _range(self, page: Page, node: Node) -> tuple[int, int]:
        start, end = node.start, node.end
        if self.skip_first or self.skip_last:
            inner = [one for one in children(page, node) if one.start < one.end]
            for child in inner[: len(self.skip_first)]:
                if child.start == start and short_name(child) in self.skip_first:
                    start = child.end
            for child in inner[::-1][: len(self.skip_last)]:
                if child.end == end and short_name(child) in self.skip_last:
                    end = child.start
        return text_range(page, start, max(start, end))

    def _scored(self, index: UnitIndex, best_only: bool, least: float) -> list[tuple[int, float, str]]:
        """Each unit that a definition speaks for, its score, and a rule of the definition that does so most."""
        sole = undisputed(self.definitions[0], index) if best_only and self.definitions else {}
        others = (undisputed(one, index, quickly=True) for one in self.definitions[1:])
        votes = [sole, *others] if sole else [vote([one], index, least=least) for one in self.definitions]
        misses: dict[int, float] = {}
        best: dict[int, tuple[float, str]] = {}
        for number, (definition, scores) in enumerate(zip(self.definitions, votes, strict=True), 1):
            for unit, score in scores.items():
                misses[unit] = misses.get(unit, 1.0) * (1 - score)
            ahead = [unit for unit, score in scores.items() if score > best.get(unit, (_FAINT,))[0] + _TIE]
            left = bits(ahead, index.size) if len(ahead) > 1 else sum(1 << unit for unit in ahead)
            for rule in definition.quickest_first:
                if met := left and index.meeting(rule.in_order, left):
                    rule_id = self.rule_id(number, definition.rules.index(rule) + 1)
                    best |= {unit: (scores[unit], rule_id) for unit in members(met)}
                    left ^= met
        return [(unit, 1 - misses[unit], best[unit][1]) for unit in sorted(best)]


def starts_with_label(page: Page, start: int, text: str) -> bool:
    """Whether a short text ends with a colon, or its first text node does: "Location:", "<b>Price:</b> $4"."""
    colon = text.find(":", 0, _LONGEST_LABEL)
    return colon > 0 and next(runs_upto(page, start)).end == start + colon + 1 and len(text) < 3 * _LONGEST_LABEL


def _before_words(page: Page, start: int, end: int) -> int:
    """Where a number ends that has a remark after it, in an element of its own: `$349 <a>Why this price?</a>`."""
    if word := _LETTER.search(page.text, start, end):
        run = next(runs_upto(page, word.start()))
        if run.end - run.start > _UNIT and any(map(str.isdigit, page.text[start : run.start])):
            return text_range(page, start, run.start)[1]
    return end


def children(page: Page, node: Node) -> list[Node]:
    return [one for one in page.nodes[node.number + 1 : last_inside(page, node) + 1] if one.parent is node]


def short_name(node: Node) -> str:
    """Its tag and its first class: "a.headerlink"."""
    return ".".join([node.tag, *classes(node)[:1]])
