"""From labelled pages to rules and proposals, so that what is merely not labelled yet is no counter-example."""

from collections.abc import Sequence
from dataclasses import replace

from webfoot.extraction.labels.examples import make_example
from webfoot.extraction.labels.occurrences import TEXT, fold
from webfoot.extraction.records import Example
from webfoot.extraction.rules import Rules, learn_rules
from webfoot.extraction.surroundings import classes
from webfoot.page import Page
from webfoot.page.truncation import cut_after
from webfoot.project.labelling.files import TYPED, LabelledPage, Mark, Marks, slots_of
from webfoot.project.labelling.likeness import like_values
from webfoot.project.labelling.pairing import filled_from, partners, same_values
from webfoot.project.labelling.values import marks_of, text_mark

_ALIKE = 0.85


def learned(pages: Sequence[LabelledPage]) -> Rules | None:
    """A page that was finished before a slot was added gets that slot's values from the other pages' rules."""
    pages = _without_lookalikes(pages)
    several = any(len(page.records) > 1 for page in pages)
    pages = [replace(page, records=completed(page, page.resource.page())) for page in pages]
    slots = {slot for page in pages for record in page.plain_records() for slot in record}
    behind = [page for page in pages if page.records and slots - page.checked - {*slots_of(page.records)}]
    if behind and (first := _learn([page for page in pages if page not in behind], several)):
        pages = [
            replace(page, records=filled_from(page.records, marks_of(first, page.resource.page()), page.checked))
            if page in behind
            else page
            for page in pages
        ]
    return _learn(pages, several)


def completed(labelled: LabelledPage, page: Page) -> list[Marks]:
    """The page's records, with the slots that only some have so far filled by analogy."""
    records = [dict(record) for record in labelled.records]
    for slot in slots_of(records):
        having = [number for number, record in enumerate(records) if slot in record]
        if slot not in labelled.checked and len(having) < len(records):
            for number, mark in like_values(page, labelled.records, slot, having[0]).items():
                records[number].setdefault(slot, [mark])
    return list(records)


def proposed(own: LabelledPage, page: Page, found: Sequence[Marks], finished: Sequence[LabelledPage]) -> list[Marks]:
    """The records of a page that has some labels. `found` are those that it has without them."""
    if own.done:
        return filled_from(completed(own, page), found, own.checked)
    pairs = partners(own.records, found)
    if len(pairs) == len(own.records):
        return _corrected(page, found, {theirs: own.records[ours] for ours, theirs in pairs.items()})
    draft = replace(own, records=filled_from(own.records, found))
    rules = learned([*finished, draft])
    records = marks_of(rules, page) if rules else []
    matched = partners(by_analogy := completed(draft, page), records)
    return filled_from(records, by_analogy) + [one for n, one in enumerate(by_analogy) if n not in matched]


def _without_lookalikes(pages: Sequence[LabelledPage]) -> list[LabelledPage]:
    """A page that is "not this kind" but built just like one that is would teach the rules to distrust both."""
    if all(page.records for page in pages):
        return list(pages)
    markups = [{(node.depth, node.tag, *classes(node)[:1]) for node in page.resource.page().nodes} for page in pages]
    wanted = [markup for page, markup in zip(pages, markups, strict=True) if page.records and markup]
    return [
        page
        for page, markup in zip(pages, markups, strict=True)
        if page.records or not any(len(markup & other) >= _ALIKE * len(markup | other) for other in wanted)
    ]


def _corrected(page: Page, found: Sequence[Marks], labels: dict[int, Marks]) -> list[Marks]:
    """Where a label differs from what was found, the other records are corrected alike.

    A label that only fills a gap says nothing against the values that were found, so it fills only the other gaps.
    """
    records = [{**record, **labels.get(number, {})} for number, record in enumerate(found)]
    models = {
        slot: number
        for number, record in labels.items()
        for slot, marks in record.items()
        if not same_values(marks, found[number].get(slot, ()))
    }
    for slot, model in models.items():
        for number, mark in like_values(page, records, slot, model).items():
            if slot in found[model] or slot not in found[number]:
                records[number][slot] = labels.get(number, {}).get(slot, [mark])
    return list(records)


def _learn(pages: Sequence[LabelledPage], several: bool) -> Rules | None:
    examples = [_example(page, several) for page in pages]
    return learn_rules(examples) if any(example.labels for example in examples) else None


def _example(labelled: LabelledPage, several: bool) -> Example:
    """Below the last label of a draft there may be more records, which must not count as counter-examples."""
    page, name = labelled.resource.page(), labelled.resource.id
    records = [
        {slot: [_as_written(mark, page) for mark in marks] for slot, marks in one.items()} for one in labelled.records
    ]
    marks = [mark for record in records for own in record.values() for mark in own if mark.origin != TYPED]
    end = max((mark.end + (mark.start == mark.end) * 3 for mark in marks if mark.end), default=0)
    known = cut_after(page, end) if several and end and not labelled.done else page
    labelled = replace(labelled, records=records)
    return make_example(name, known, labelled.plain_records(), name, ranges=labelled.ranges())


def _as_written(mark: Mark, page: Page) -> Mark:
    """A value that leaves out struck words is not found on the page, but its range is."""
    written = page.text[mark.start : mark.end]
    is_tidied = mark.origin == TEXT and written and fold(written) != fold(mark.text)
    if is_tidied and fold(text_mark(page, mark.start, mark.end).text) == fold(mark.text):
        return replace(mark, text=written)
    return mark
