"""The rules as they apply to a redesigned page: those that name what is gone abstain, and the spare ones vote."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from webfoot.extraction.values.records.slots import Slot
from webfoot.extraction.values.rules.pruning import Redesign, outlasts
from webfoot.extraction.values.rules.voting import Definition, ShortRule


def adapted(slot: Slot, redesign: Redesign, many: bool) -> Slot:
    """`many` says that a page has many records, whose likeness bears out what a rule counts."""

    def left(definitions: Sequence[Definition]) -> tuple[Definition, ...]:
        return tuple(_surviving(definition, redesign, many) for definition in definitions)

    finders = tuple(
        replace(
            one,
            start=replace(one.start, definitions=left(one.start.definitions)),
            end=replace(one.end, definitions=left(one.end.definitions)),
        )
        for one in slot.finders
    )
    node_finders = tuple(replace(one, definitions=left(one.definitions)) for one in slot.node_finders)
    return replace(slot, finders=finders, node_finders=node_finders)


def _surviving(definition: Definition, redesign: Redesign, many: bool) -> Definition:
    """A rule that abstains keeps its number, with no share. The spare ones are numbered after the others."""
    rules = [rule.constraints for rule in definition.rules] + list(definition.spare)
    lasting = [rule for rule in rules if all(outlasts(constraint, redesign) for constraint in rule)]
    if not many and all(any(name.endswith("place") for name, _ in rule) for rule in lasting):
        lasting = []  # One added element moves every place.
    # Rules that share their rarest constraint fail together, and so have one vote.
    alike = Counter(rule[:1] for rule in lasting)
    shares = [1 / alike[rule[:1]] / len(alike) if rule in lasting else 0.0 for rule in rules]
    return replace(definition, rules=tuple(map(ShortRule, rules, shares)), spare=())
