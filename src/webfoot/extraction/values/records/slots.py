"""A slot: the ways in which its values are found, and what holds for them however they are."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from webfoot.extraction.element_text import is_placeholder, text_of
from webfoot.extraction.field_labels import as_label, is_subheading, labels_beside
from webfoot.extraction.labels.occurrences import TEXT
from webfoot.extraction.prices import is_price, successor
from webfoot.extraction.records import Value
from webfoot.extraction.surroundings import block_at, node_at, text_range
from webfoot.extraction.values.features.index import PageIndexes
from webfoot.extraction.values.rules.finder import Finder, Odds
from webfoot.extraction.values.rules.node_finder import NodeFinder
from webfoot.extraction.values.rules.selectors import Selector
from webfoot.extraction.values.settings import SETTINGS
from webfoot.extraction.wording import among
from webfoot.page import Node, Page

STRUCK = ("never", "sometimes", "always")


@dataclass(frozen=True, slots=True)
class Slot:
    finders: tuple[Finder, ...] = ()
    """For parts of the text."""
    node_finders: tuple[NodeFinder, ...] = ()
    selectors: tuple[Selector, ...] = ()
    """Of these, the first that finds anything is used."""
    listed: bool = False
    """Whether a record has a list of its values."""
    optional: bool = False
    overlaps: frozenset[str] = frozenset()
    """The slots whose values may share text with its own."""
    labels: frozenset[str] = frozenset()
    """If there are any, a value stands beside one of these."""
    columns: frozenset[str] = frozenset()
    """If there are any, a value stands in a column with one of these names."""
    struck: str = "never"
    """Whether its values are struck out: one of `STRUCK`."""
    cents: str = ""
    """The decimal mark that goes before cents in an element of their own."""
    unit: str = ""
    """The first letters of the word that follows its values' numbers."""

    @property
    def learned(self) -> list[Finder | NodeFinder]:
        """All that find its values by voting rules."""
        return [*self.node_finders, *self.finders]

    @property
    def errs(self) -> bool:
        """Whether its widest definition also fitted something on the labelled pages that was no value."""
        sides = [finder.definitions for finder in self.node_finders] + [one.start.definitions for one in self.finders]
        return any(definitions[0].errors for definitions in sides if definitions)

    def candidates(self, page: PageIndexes, odds: Odds | None, single: bool) -> list[Value]:
        """Its possible values, the best first. `single` says that a page has at most one."""
        values = self._found(page, odds, single, single)
        if single and values and not (self.is_labelled(values[0], page.page) and self.final(values[0], page.page)):
            values = self._found(page, odds, single, False)
        if self.labels:
            values = raised([value for value in values if self.is_labelled(value, page.page)])
        values = _best_first(self._selected(page, values))
        return _without_subheadings(values, page.page) if self.listed and self.node_finders else values

    def competes(self, value: Value) -> bool:
        """Whether a value may not share its text with another slot's.

        One that was selected may, and so may struck text, and a cell that spans columns.
        """
        spans = isinstance(node := value.holder, Node) and node.cell and node.cell.columns > 1 and self.columns
        return not (spans or self.struck == "always" or any(value.rule == one.rule_id for one in self.selectors))

    def final(self, value: Value, page: Page) -> Value | None:
        """A value as it is given out; None for a placeholder, or if just one of it and the labels is struck out."""
        if (
            self.learned
            and is_placeholder(value.text)
            and isinstance(value.holder, Node)
            and value.holder.tag != "code"
        ):
            return None
        if value.origin != TEXT or not page.nodes or value.start == value.end:
            return value
        plain = text_of(page, value.start, value.end, cents=self.cents)
        if self.struck != "never" or (not plain and not self.learned):
            if plain and self.struck == "always":
                return None
            plain = plain or text_of(page, value.start, value.end, struck=True, cents=self.cents)
        text = plain if value.holder else " ".join(plain.split())
        return None if not text else value if text == value.text else replace(value, text=text)

    def _found(self, page: PageIndexes, odds: Odds | None, single: bool, best_only: bool) -> list[Value]:
        least = SETTINGS.least_score / SETTINGS.label_gain if self.labels or self.columns else SETTINGS.least_score
        values = [value for finder in self.node_finders for value in finder.find(page, best_only, least)]
        if not self.listed and not (single and any(self._is_firm(value, page.page) for value in values)):
            values += (value for finder in self.node_finders for value in finder.reduced(page, not single))
        for finder in self.finders:
            own = finder.candidates(page[finder.grain], odds if finder.has_crf else None, best_only)
            values += (_current(value, page.page) if self.struck == "never" else value for value in own)
        return _best_first(values)

    def _is_firm(self, value: Value, page: Page) -> bool:
        return value.confidence >= SETTINGS.firm_score and self.final(value, page) is not None

    def _selected(self, page: PageIndexes, values: list[Value]) -> list[Value]:
        """Add the selectors' values to those of the rules. A list that the page's JSON-LD repeats takes their place."""
        for selector in self.selectors:
            places = {value.text for value in values if value.confidence >= SETTINGS.firm_score}
            is_settled = self.labels or (len(places) == 1 and values[0].confidence >= SETTINGS.settled_score)
            if selector.shown and not self.listed and is_settled:
                continue
            own = list(selector.find(page))
            visible = [value for value in own if value.origin == TEXT]
            if own and not selector.shown:
                return own + values
            if visible and not self.listed:
                # Where two places disagree, it decides.
                kept = [value for value in values if visible[0].text not in places or value.text == visible[0].text]
                return [*kept, replace(visible[0], confidence=SETTINGS.echo_score)]
            if visible and len(visible) >= SETTINGS.mostly * len(own):
                found = {_letters(value.text): value for value in reversed(values)}
                return [replace(found.get(_letters(one.text), one), confidence=1.0) for one in own]
        return values

    def is_labelled(self, value: Value, page: Page) -> bool:
        """Where a label has nothing after it, the next label stands beside it, and is no value."""
        if not self.labels:
            return True
        opens_line = page.text.startswith("\n", value.start - 1)
        ends_in_colon = value.text.endswith(":") or (opens_line and page.text.startswith(":", value.end))
        is_label = value.origin == TEXT and ends_in_colon and any(map(str.isalpha, as_label(value.text)))
        return not is_label and among(
            labels_beside(page, value.start, holder_of(value, page), self.listed), self.labels
        )


def holder_of(value: Value, page: Page) -> Node | None:
    """The element that a value is, or starts in. None for one that has no place on the page."""
    if value.holder is None and value.origin == TEXT:
        return node_at(page, value.start)
    return value.holder if isinstance(value.holder, Node) else None


def pooled(values: list[Value]) -> list[Value]:
    """For a slot of one value: keep the best of those with one text, and raise its score for the other places.

    If another definition finds another text, the labels fitted two places that now disagree, and the best says so.
    """
    best: dict[str, Value] = {}
    for value in values:
        first = best.setdefault(value.text, value)
        # Many faint places, such as the entries of menus, do not make a value.
        is_faint = value.holder is not None and first.confidence < SETTINGS.least_in_pool
        if (first.start, first.origin) != (value.start, value.origin) and not is_faint:
            gain = (1 - first.confidence) * value.confidence * SETTINGS.second_witness
            best[value.text] = replace(first, confidence=first.confidence + gain)
    ranked = _best_first(best.values())
    if len(ranked) > 1 and ranked[1].confidence >= SETTINGS.firm_score and ranked[0].holder and ranked[1].holder:
        first, second = ranked[:2]
        alike = first.text in second.text or second.text in first.text
        if not alike and first.rule.rpartition(".")[0] != second.rule.rpartition(".")[0]:
            ranked[0] = replace(first, rival=second.text)
    return ranked


def _current(value: Value, page: Page) -> Value:
    """In place of a struck price, the one beside it."""
    node = node_at(page, value.start) if page.nodes and is_price(value.text) else None
    if not (node and node.struck and (new := successor(page, node))):
        return value
    start, end = text_range(page, new.start, new.end)
    return replace(value, text=page.text[start:end], start=start, end=end)


def _without_subheadings(values: list[Value], page: Page) -> list[Value]:
    """Among a list's items, a few that are set like headings are such: "For the sauce:"."""

    def is_set_apart(value: Value) -> bool:
        if value.text.endswith(":"):
            return True
        return (
            value.origin == TEXT and (block := block_at(page, value.start)).text == value.text and is_subheading(block)
        )

    good = [value for value in values if value.confidence >= SETTINGS.mostly * values[0].confidence]
    is_few = 3 * sum(map(is_set_apart, good)) <= len(good)
    return [value for value in values if not is_set_apart(value)] if is_few else values


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))


def _best_first(values: Iterable[Value]) -> list[Value]:
    return sorted(values, key=lambda value: -value.confidence)


def raised(values: list[Value]) -> list[Value]:
    """A label outweighs the rules about position, which fail when a row or a column is added."""
    gain = min(0.95 / values[0].confidence, SETTINGS.label_gain) if values else 1.0
    return values if gain <= 1 else [replace(value, confidence=value.confidence * gain) for value in values]
