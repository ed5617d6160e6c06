"""Rules as plain data for their file."""

from collections.abc import Sequence
from typing import Any

from webfoot.extraction.values.records.assembly import Grouping
from webfoot.extraction.values.records.template import Slot, Template
from webfoot.extraction.values.rules.finder import Edge
from webfoot.extraction.values.rules.voting import Definition


def to_data(templates: Sequence[Template]) -> dict[str, Any]:
    parts = list(map(_template_data, templates))
    return parts[0] if len(parts) == 1 else {"templates": parts}


def _template_data(template: Template) -> dict[str, Any]:
    return _said(
        slots={name: _slot_data(slot) for name, slot in template.slots.items()},
        records=template.grouping and _grouping_data(template.grouping),
        cues=template.cues and template.cues.to_table(),
    )


def _said(**parts: Any) -> dict[str, Any]:
    """Leave out what is empty, which is also what reading assumes."""
    return {key: part for key, part in parts.items() if part}


def _slot_data(slot: Slot) -> dict[str, Any]:
    finders = [
        _said(
            units=finder.grain,
            start=_edge_data(finder.start),
            end=_edge_data(finder.end),
            longest=finder.longest,
            never=sorted(finder.never),
        )
        for finder in slot.finders
    ]
    overlaps, declared = sorted(slot.overlaps), list(slot.declared)
    return _said(list=slot.listed, optional=slot.optional, overlaps=overlaps, declared=declared, find=finders)


def _edge_data(edge: Edge) -> dict[str, Any]:
    return _said(definitions=list(map(_definition_data, edge.definitions)), always=list(edge.always), cues=edge.trust)


def _definition_data(definition: Definition) -> dict[str, Any]:
    rules = []
    for rule in definition.rules:
        rules.append(dict[str, Any](share=rule.share))
        for name, _ in rule.constraints:
            values = [True if value == "yes" else value for other, value in rule.constraints if other == name]
            rules[-1][name] = values if len(values) > 1 else values[0]
    return {"weight": definition.weight, "covers": definition.coverage, "errors": definition.errors, "rules": rules}


def _grouping_data(grouping: Grouping) -> dict[str, Any]:
    after: dict[bool, dict[str, list[str]]] = {True: {}, False: {}}
    for (first, second), opens in grouping.opens.items():
        after[opens].setdefault(first, []).append(second)
    follows: dict[str, dict[str, int]] = {}
    for (first, second), count in grouping.follows.items():
        follows.setdefault(first, {})[second] = count
    return _said(
        order=list(grouping.order),
        headings=sorted(grouping.headings),
        new_record_after=after[True],
        same_record_after=after[False],
        columns=grouping.columns,
        followed_by=follows,
    )
