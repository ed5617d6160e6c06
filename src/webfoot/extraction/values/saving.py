"""Rules as plain data for their file."""

from collections.abc import Sequence
from typing import Any

from webfoot.extraction.values.features.table import Constraint
from webfoot.extraction.values.records.assembly import Grouping
from webfoot.extraction.values.records.landmarks import CHECKSUMS, Landmarks
from webfoot.extraction.values.records.slots import Slot
from webfoot.extraction.values.records.structure import Structure
from webfoot.extraction.values.records.template import Template
from webfoot.extraction.values.rules.finder import Edge
from webfoot.extraction.values.rules.node_finder import NodeFinder
from webfoot.extraction.values.rules.selectors import Selector
from webfoot.extraction.values.rules.voting import Definition


def to_data(templates: Sequence[Template]) -> dict[str, Any]:
    parts = list(map(_template_data, templates))
    return parts[0] if len(parts) == 1 else {"templates": parts}


def _template_data(template: Template) -> dict[str, Any]:
    grouping = template.grouping
    return _said(
        records=_structure_data(grouping) if isinstance(grouping, Structure) else grouping and _grouping_data(grouping),
        slots={name: _slot_data(slot) for name, slot in template.slots.items()},
        landmarks=template.landmarks and _landmarks_data(template.landmarks),
        crf=template.crf and template.crf.to_table(),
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
    return _said(
        list=slot.listed,
        optional=slot.optional,
        overlaps=sorted(slot.overlaps),
        label=sorted(slot.labels),
        column=sorted(slot.columns),
        struck=slot.struck != "never" and slot.struck,
        cents=slot.cents,
        unit=slot.unit,
        find=[*map(_node_finder_data, slot.node_finders), *finders, *map(_selector_data, slot.selectors)],
    )


def _node_finder_data(finder: NodeFinder) -> dict[str, Any]:
    is_attribute = finder.grain.startswith("@")
    return _said(
        units="attributes" if is_attribute else finder.grain,
        attribute=is_attribute and finder.grain[1:],
        regex=finder.regex,
        skip_first=list(finder.extent.skip_first),
        skip_last=list(finder.extent.skip_last),
        paragraphs=finder.extent.paragraphs,
        tags=sorted(finder.tags),
        siblings=sorted(set(finder.siblings or ())),
        definitions=list(map(_definition_data, finder.definitions)),
        never=sorted(finder.never),
    )


def _selector_data(selector: Selector) -> dict[str, Any]:
    options = {"in": selector.source, "attribute": selector.attribute, "regex": selector.regex, "shown": selector.shown}
    return {selector.kind: selector.expression} | _said(**options)


def _edge_data(edge: Edge) -> dict[str, Any]:
    return _said(definitions=list(map(_definition_data, edge.definitions)), always=list(edge.always), crf=edge.trust)


def _definition_data(definition: Definition) -> dict[str, Any]:
    data = {"weight": definition.weight, "covers": definition.coverage, "errors": definition.errors}
    rules = [{"share": rule.share} | _constraints_data(rule.constraints) for rule in definition.rules]
    return data | {"rules": rules} | _said(spare=list(map(_constraints_data, definition.spare)))


def _constraints_data(constraints: Sequence[Constraint]) -> dict[str, Any]:
    data = {}
    for name, _ in constraints:
        values = [True if value == "yes" else value for other, value in constraints if other == name]
        data[name] = values if len(values) > 1 else values[0]
    return data


def _structure_data(structure: Structure) -> dict[str, Any]:
    containers, objects = structure.containers, structure.objects
    return _said(
        css=containers and containers.css,
        shape=containers and containers.shape != "element" and containers.shape,
        also=containers and containers.also,
        totals=containers and containers.totals,
        json=objects and (objects.path or "$"),
        headings=sorted(structure.headings),
    )


def _landmarks_data(landmarks: Landmarks) -> dict[str, Any]:
    parts = {key: " ".join(f"{one:05x}" for one in sorted(getattr(landmarks, key))) for key in CHECKSUMS}
    return _said(pages=landmarks.pages, **parts)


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
