"""Rules, and what they do on a page, in plain words."""

from collections.abc import Iterator

from webfoot.extraction.values.features.index import PageIndexes, UnitIndex
from webfoot.extraction.values.features.table import in_words
from webfoot.extraction.values.records.assembly import Found
from webfoot.extraction.values.records.template import Candidates, Template
from webfoot.extraction.values.rules.finder import Finder
from webfoot.extraction.values.rules.voting import ShortRule

_SHOWN = 3


def quoted(text: str) -> str:
    """A text in quotes, cut short and safe to print."""
    text = "".join(filter(str.isprintable, " ".join(text[:200].split())))
    return f'"{text}"' if len(text) <= 60 else f'"{text[:59]}…"'


def describe(template: Template) -> str:
    grouping, cues = template.grouping, template.cues
    lines = [f"Many records a page, in the order {', '.join(grouping.order)}." if grouping else "One record a page."]
    for name, slot in template.slots.items():
        traits = {"a list": slot.listed, "optional": slot.optional, "a heading": grouping and name in grouping.headings}
        notes = ", ".join(trait for trait, holds in traits.items() if holds)
        lines += ["", f"{name} ({notes})" if notes else name]
        if slot.declared:
            lines.append(f"  {name}.declared: read from {', else '.join(slot.declared)}")
        for finder in slot.finders:
            lines += _strongest(finder)
            if cues and finder.start.trust and name in cues.slots:
                signs = "; ".join(map(in_words, cues.strongest(name, _SHOWN)))
                lines.append(
                    f"  {name}.cues, {finder.start.trust:.0%} of the score. The best signs of a start: {signs}"
                )
    return "\n".join(lines)


def _strongest(finder: Finder) -> Iterator[str]:
    for side, definitions in (("start", finder.start.definitions), ("end", finder.end.definitions)):
        for number, definition in enumerate(definitions[:_SHOWN], 1):
            yield f"  A value {side}s (covers {definition.coverage}, errors {definition.errors})"
            for rank, rule in enumerate(definition.rules[: _SHOWN if number == 1 else 1], 1):
                yield f"    {finder.rule_id(side, number, rank)}: {_rule(rule)}"


def _rule(rule: ShortRule) -> str:
    return "where " + " and ".join(map(in_words, rule.constraints)) if rule.constraints else "at the first chance"


def explain(template: Template, candidates: Candidates, found: list[Found], indexes: PageIndexes) -> list[str]:
    lines = []
    for name, slot in template.slots.items():
        values = [value for owner, value in found if owner == name]
        if values:
            more = f" and {len(values) - 1} more" if len(values) > 1 else ""
            lines.append(
                f"{name}: {quoted(values[0].text)} by {values[0].rule}, confidence {values[0].confidence:.2f}{more}"
            )
        elif candidates[name]:
            best = candidates[name][0]
            lines.append(f"{name}: nothing. {quoted(best.text)} came nearest, with confidence {best.confidence:.2f}")
        else:
            lines.append(f"{name}: nothing")
        if slot.declared and not any(value.origin in slot.declared for value in values):
            lines.append(f"  {name}.declared fails: the page has no {' or '.join(slot.declared)}")
        for finder in slot.finders:
            for number, definition in enumerate(finder.start.definitions[:_SHOWN], 1):
                for rank, rule in enumerate(definition.rules[: None if number == 1 else 1], 1):
                    lines.append(f"  {finder.rule_id('start', number, rank)} {_outcome(rule, indexes[finder.grain])}")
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
