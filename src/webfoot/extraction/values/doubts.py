"""The labels that the learned rules disagree with."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from webfoot.extraction.labels.alignment import Located
from webfoot.extraction.labels.occurrences import fold
from webfoot.extraction.records import Doubt, Record, Value
from webfoot.extraction.values.explaining import quoted

_MAX_DOUBTS = 10
_SURE = 0.5


def doubts(pages: Sequence[Located], extracted: Iterable[list[Record]]) -> list[Doubt]:
    """The labels that could not be used, then the firmest disagreements, given each page's extracted records."""
    found = [one for page, records in zip(pages, extracted, strict=True) for one in _disagreements(page, records)]
    firmest = sorted(found, key=lambda one: -one[0])[:_MAX_DOUBTS]
    return [doubt for page in pages for doubt in page.doubts] + [doubt for _, doubt in firmest]


def _disagreements(page: Located, records: list[Record]) -> Iterator[tuple[float, Doubt]]:
    example = page.example
    for slot in dict.fromkeys([*(m.slot for m in page.mentions), *(slot for record in records for slot in record)]):
        values = _values(records, slot)
        mentions = [mention for mention in page.mentions if mention.slot == slot]
        labelled, returned = Counter(fold(m.text) for m in mentions), Counter(fold(value.text) for value in values)
        places = {mention.spot.start for mention in mentions}
        extra = [
            v for v in values if v.confidence > _SURE and v.start not in places and fold(v.text) in returned - labelled
        ]
        missed = [
            m for m in mentions if fold(m.text) not in returned and not any(v.start == m.spot.start for v in values)
        ]
        for mention in [] if slot in example.any_of and labelled & returned else missed:
            problem = f"{example.labels[mention.records[0]].place}: {quoted(mention.text)} may be a wrong {slot}"
            if rival := min(extra, key=lambda value: abs(value.start - mention.spot.start), default=None):
                extra.remove(rival)
                message = f"{problem}: the other labels point to {quoted(rival.text)} on page {example.id}."
            else:
                message = f"{problem}: on page {example.id} it stands in a setting unlike the others."
            yield rival.confidence if rival else 0.0, Doubt(example.id, slot, mention.text, message)
        for value in extra:
            message = f"Page {example.id}: {quoted(value.text)} stands where a {slot} does, but has no label."
            yield value.confidence, Doubt(example.id, slot, value.text, message)


def _values(records: list[Record], slot: str) -> list[Value]:
    """A slot's values, with a heading counted once."""
    found = (record.get(slot, []) for record in records)
    return list(dict.fromkeys(value for one in found for value in (one if isinstance(one, list) else [one])))
