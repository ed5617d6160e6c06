"""Taking the pages' content out of learned rules: each text that is not the template's becomes its digest."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache

from webfoot.extraction.values.crf.model import Crf
from webfoot.extraction.values.features.table import FEATURES, Constraint
from webfoot.extraction.values.records.slots import Slot
from webfoot.extraction.values.records.template import Template
from webfoot.extraction.values.rules.finder import Edge
from webfoot.extraction.values.rules.voting import Definition
from webfoot.extraction.wording import Wording


def redacted(template: Template, wording: Wording) -> Template:
    """The same rules, which find the same values, without a readable word of content."""

    @cache
    def constraint(one: Constraint) -> Constraint:
        name, value = one
        quotes = FEATURES[name].quotes
        return name, wording.text(value) if quotes == "text" else wording.name(value) if quotes == "name" else value

    def each(constraints: Iterable[Constraint]) -> tuple[Constraint, ...]:
        return tuple(map(constraint, constraints))

    def definitions(own: Iterable[Definition]) -> tuple[Definition, ...]:
        return tuple(
            replace(
                one,
                rules=tuple(replace(rule, constraints=each(rule.constraints)) for rule in one.rules),
                spare=tuple(map(each, one.spare)),
            )
            for one in own
        )

    def edge(one: Edge) -> Edge:
        return replace(one, definitions=definitions(one.definitions))

    def slot(one: Slot) -> Slot:
        return replace(
            one,
            finders=tuple(replace(own, start=edge(own.start), end=edge(own.end)) for own in one.finders),
            node_finders=tuple(replace(own, definitions=definitions(own.definitions)) for own in one.node_finders),
            labels=frozenset(map(wording.text, one.labels)),
            columns=frozenset(map(wording.text, one.columns)),
        )

    # Read back from its table, the CRF has its rows in the order in which the file will give them.
    crf = template.crf and Crf.from_table(replace(template.crf, constraints=each(template.crf.constraints)).to_table())
    return replace(template, slots={name: slot(one) for name, one in template.slots.items()}, crf=crf)
