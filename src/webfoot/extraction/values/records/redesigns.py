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
        return tuple(one for definition in definitions if (one := _surviving(definition, redesign, many)).rules)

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
    rules = [rule.constraints for rule in definition.rules] + list(definition.spare)
    rules = [rule for rule in rules if all(outlasts(constraint, redesign) for constraint in rule)]
    if not many and all(any(name.endswith("place") for name, _ in rule) for rule in rules):
        rules = []  # One added element moves every place.
    # Rules that share their rarest constraint fail together, and so have one vote.
    alike = Counter(rule[:1] for rule in rules)
    votes = [1 / alike[rule[:1]] for rule in rules]
    shared = tuple(ShortRule(rule, vote / sum(votes)) for rule, vote in zip(rules, votes, strict=True))
    return replace(definition, rules=shared, spare=())
