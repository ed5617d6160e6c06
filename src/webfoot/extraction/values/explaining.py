"""Rules, and what they do on a page, in plain words."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from webfoot.extraction.records import Record, values_of
from webfoot.extraction.values.features.index import PageIndexes, UnitIndex
from webfoot.extraction.values.features.layers import ADDRESSES, ELEMENTS
from webfoot.extraction.values.features.table import in_words
from webfoot.extraction.values.records.assembly import Grouping
from webfoot.extraction.values.records.choosing import Candidates
from webfoot.extraction.values.records.slots import Slot
from webfoot.extraction.values.records.structure import Structure
from webfoot.extraction.values.records.template import Template
from webfoot.extraction.values.rules.finder import Finder
from webfoot.extraction.values.rules.node_finder import NodeFinder
from webfoot.extraction.values.rules.selectors import Selector
from webfoot.extraction.values.rules.voting import Definition, ShortRule

_SHOWN = 3
_SHAPES = {
    "element": "each element {}",
    "siblings": "each element {} with the siblings after it",
    "column": "each column of a table",
}


def quoted(text: str) -> str:
    """A text in quotes, cut short and safe to print."""
    text = "".join(filter(str.isprintable, " ".join(text[:200].split())))
    return f'"{text}"' if len(text) <= 60 else f'"{text[:59]}…"'


def describe(template: Template) -> str:
    grouping, crf = template.grouping, template.crf
    lines = [_records(grouping)]
    for name, slot in template.slots.items():
        traits = {"a list": slot.listed, "optional": slot.optional, "a heading": grouping and name in grouping.headings}
        notes = ", ".join(trait for trait, holds in traits.items() if holds)
        lines += ["", f"{name} ({notes})" if notes else name]
        lines += (f"  A value stands {anchor}" for anchor in _anchors(slot))
        lines += (f"  {selector.rule_id}: {_selector(selector)}" for selector in slot.selectors)
        for finder in slot.learned:
            lines += _strongest(finder)
            if crf and isinstance(finder, Finder) and finder.start.trust and name in crf.slots:
                signs = "; ".join(map(in_words, crf.strongest(name, _SHOWN)))
                lines.append(f"  {name}.crf, {finder.start.trust:.0%} of the score. The best signs of a start: {signs}")
    return "\n".join(lines)


def _records(grouping: Structure | Grouping | None) -> str:
    if not isinstance(grouping, Structure):
        return f"Many records a page, in the order {', '.join(grouping.order)}." if grouping else "One record a page."
    kinds = []
    if containers := grouping.containers:
        kinds.append(_SHAPES[containers.shape].format(containers.css))
    if objects := grouping.objects:
        kinds.append(f"each JSON object at {objects.path or 'the top'}")
    return f"Many records a page: {', with '.join(kinds)}."


def _anchors(slot: Slot) -> Iterator[str]:
    for wording, texts in ("beside the label", slot.labels), ("in the column", slot.columns):
        if texts:
            yield f"{wording} {' or '.join(map(quoted, sorted(texts)))}"


def _selector(selector: Selector) -> str:
    place = f"{selector.source or selector.kind} {selector.expression}"
    return f"the text that {place} repeats" if selector.shown else f"read from {place}"


def _sides(finder: Finder | NodeFinder) -> list[tuple[str, Sequence[Definition], Callable[[int, int], str]]]:
    """What each of a finder's sets of definitions tells, the set, and what gives its rules' ids."""
    if isinstance(finder, Finder):
        edges = ("start", finder.start), ("end", finder.end)
        return [(f"{side}s", edge.definitions, partial(finder.rule_id, side)) for side, edge in edges]
    what = {ELEMENTS: "a whole element", ADDRESSES: "an address"}.get(finder.grain, f"the attribute {finder.grain[1:]}")
    return [(f"is {'a part of ' * bool(finder.regex)}{what}", finder.definitions, finder.rule_id)]


def _strongest(finder: Finder | NodeFinder) -> Iterator[str]:
    for what, definitions, rule_id in _sides(finder):
        for number, definition in enumerate(definitions[:_SHOWN], 1):
            yield f"  A value {what} (covers {definition.coverage}, errors {definition.errors})"
            for rank, rule in enumerate(definition.rules[: _SHOWN if number == 1 else 1], 1):
                yield f"    {rule_id(number, rank)}: {_rule(rule)}"


def _rule(rule: ShortRule) -> str:
    return "where " + " and ".join(map(in_words, rule.constraints)) if rule.constraints else "at the first chance"


def explain(template: Template, candidates: Candidates, records: list[Record], indexes: PageIndexes) -> list[str]:
    lines = []
    for name, slot in template.slots.items():
        found = (record[name] for record in records if name in record)
        values = [value for one in found for value in values_of(one)]
        if values:
            more = f" and {len(values) - 1} more" if len(values) > 1 else ""
            lines.append(
                f"{name}: {quoted(values[0].text)} by {values[0].rule}, confidence {values[0].confidence:.2f}{more}"
            )
            if values[0].rival:
                lines.append(f"  The labels also fitted a place that here says {quoted(values[0].rival)}")
        elif candidates[name]:
            best = candidates[name][0]
            lines.append(f"{name}: nothing. {quoted(best.text)} came nearest, with confidence {best.confidence:.2f}")
        else:
            lines.append(f"{name}: nothing")
        if not values:
            lines += (f"  A value must stand {anchor}" for anchor in _anchors(slot))
            lines += (f"  {one.rule_id} finds nothing: {_selector(one)}" for one in slot.selectors)
        for finder in slot.learned:
            _, definitions, rule_id = _sides(finder)[0]
            for number, definition in enumerate(definitions[:_SHOWN], 1):
                for rank, rule in enumerate(definition.rules[: None if number == 1 else 1], 1):
                    lines.append(f"  {rule_id(number, rank)} {_outcome(rule, indexes[finder.grain])}")
    return lines


def _outcome(rule: ShortRule, index: UnitIndex) -> str:
    """How often a rule holds, or which constraint stops it."""
    if count := index.meeting(rule.constraints).bit_count():
        return f"holds {'once' if count == 1 else f'{count} times'}: {_rule(rule)}"
    if absent := [one for one in rule.constraints if not index.meeting([one])]:
        return f"fails: there is no place where {in_words(absent[0])}"
    met = next((n for n in range(len(rule.constraints)) if not index.meeting(rule.constraints[: n + 1])), None)
    if not met:
        return "fails: the page is empty"
    return (
        f"fails: {_rule(ShortRule(rule.constraints[:met], 0))}, it is never so that {in_words(rule.constraints[met])}"
    )
