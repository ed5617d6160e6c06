"""Where the learned rules, applied to their own pages, disagree with the labels."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from webfoot.extraction.attributes import base_of, resolved
from webfoot.extraction.element_text import text_of
from webfoot.extraction.labels.lookup import Located, Mention
from webfoot.extraction.labels.occurrences import TEXT, fold
from webfoot.extraction.records import Doubt, Record, Value, values_of
from webfoot.extraction.values.explaining import quoted
from webfoot.extraction.values.settings import SETTINGS

_MAX_UNLABELLED = 10
_MAX_PARTNERS = 50  # How many records that share a value with a label are tried as its match.

_Key = tuple[str, str]
"""A slot, and a value's text without regard to case and spacing."""


def doubts(pages: Sequence[Located], extracted: Iterable[list[Record]]) -> list[Doubt]:
    """The labels that could not be used, every label that the rules miss, and their surest finds that have no label."""
    missed, unlabelled = [], []
    for page, records in zip(pages, extracted, strict=True):
        own, extra = _disagreements(page, records)
        missed += own
        unlabelled += [
            (page.example.id, slot, value) for slot, value in extra if value.confidence > SETTINGS.firm_score
        ]
    surest = sorted(unlabelled, key=lambda one: -one[2].confidence)[:_MAX_UNLABELLED]
    extras = [
        Doubt(
            name, slot, value.text, f"Page {name}: {quoted(value.text)} stands where a {slot} does, but has no label."
        )
        for name, slot, value in surest
    ]
    return [doubt for page in pages for doubt in page.doubts] + missed + extras


def _disagreements(page: Located, records: list[Record]) -> tuple[list[Doubt], list[tuple[str, Value]]]:
    """A doubt for each labelled value that its record lacks, and the values that nothing accounts for."""
    example = page.example
    keys = {mention: _key(mention, page) for mention in page.mentions}
    wanted: list[set[_Key]] = [set() for _ in example.labels]
    for mention, key in keys.items():
        for number in mention.records:
            wanted[number].add(key)
    found = [{(slot, fold(v.text)): v for slot, own in record.items() for v in values_of(own)} for record in records]
    partners = [{} if number is None else found[number] for number in _partners(wanted, [set(one) for one in found])]
    anywhere, labelled = set[_Key]().union(*found), set(keys.values())
    extra = {(key[0], value): None for one in found for key, value in one.items() if key not in labelled}
    missed, answered = [], set[tuple[int, str]]()
    for mention, key in keys.items():
        slot, rows = mention.slot, [number for number in mention.records if key not in partners[number]]
        if slot in example.any_of:  # Any one spelling is the answer, and a miss is told once.
            rows = [
                n
                for n in rows
                if (n, slot) not in answered and not any(k[0] == slot for k in wanted[n] & partners[n].keys())
            ]
            answered.update((number, slot) for number in rows)
        if not rows:
            continue
        rivals = (value for (name, _), value in partners[rows[0]].items() if name == slot and (slot, value) in extra)
        if rival := min(rivals, key=lambda value: abs(value.start - mention.spot.start), default=None):
            del extra[slot, rival]
        problem = _problem(mention, rival, key in anywhere, example.id)
        more = f" (and {len(rows) - 1:,} more with this value)" if len(rows) > 1 else ""
        missed.append(Doubt(example.id, slot, mention.text, f"{example.labels[rows[0]].place}{more}: {problem}"))
    return missed, list(extra)


def _key(mention: Mention, page: Located) -> _Key:
    """An address comes out as a browser would follow it, and raised cents after a point, however they were typed."""
    text, spot, own = mention.text, mention.spot, page.example.page
    if spot.node and spot.origin != TEXT:
        text = resolved(text, spot.origin, base_of(own))
    elif spot.node and fold(text) == fold(own.text[spot.start : spot.end]):
        text = text_of(own, spot.start, spot.end, struck=True)
    return mention.slot, fold(text)


def _problem(mention: Mention, rival: Value | None, elsewhere: bool, page: str) -> str:
    miss = f"the rules miss the {mention.slot} {quoted(mention.text)} on page {page}"
    if rival:
        given = quoted(rival.text)
        if given == quoted(mention.text):  # They differ only in the part that was cut off.
            given = f"a text that ends in {quoted(rival.text[-40:])}"
        return f"{miss}, and give {given}. Correct the label if that is right, or label more such pages."
    if elsewhere:
        return f"{miss}: they find it, but not in this record. Check the record's other labels."
    return f"{miss}. It stands in a setting unlike the others: check the label, or label more such pages."


def _partners(wanted: Sequence[set[_Key]], found: Sequence[set[_Key]]) -> Iterator[int | None]:
    """For each label the extracted record that is most like it. Equal ones are paired first, and none is used twice."""
    equal = defaultdict(list)
    holding: dict[_Key, dict[int, None]] = defaultdict(dict)
    for number in reversed(range(len(found))):
        equal[frozenset(found[number])].append(number)
    exact = [same.pop() if (same := equal[frozenset(one)]) else None for one in wanted]
    left = dict.fromkeys(sorted(set(range(len(found))).difference(exact)))
    for number in left:
        for key in found[number]:
            holding[key][number] = None
    for one, partner in zip(wanted, exact, strict=True):
        if partner is None:
            sharing = sorted({number for key in one for number in islice(holding[key], _MAX_PARTNERS)})
            partner = max(sharing or islice(left, len(wanted) == 1), key=lambda n: len(one & found[n]), default=None)
            if partner is not None:
                for key in found[partner]:
                    del holding[key][partner]
        yield partner
