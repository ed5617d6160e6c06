"""Concept definitions from labelled segments, one combination of slots at a time."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from webfoot.extraction.domain import Domain
from webfoot.extraction.fields.instances import FieldDefinition, FieldPattern, Frame, Instances
from webfoot.extraction.fields.model import FieldModel, FieldRule
from webfoot.extraction.induction import Tested, cover
from webfoot.extraction.labels.alignment import locate
from webfoot.extraction.labels.lookup import Located
from webfoot.extraction.labels.occurrences import TEXT
from webfoot.extraction.records import Example, Record, Value, values_of
from webfoot.extraction.values.doubts import doubts
from webfoot.extraction.wording import Wording

TOLERANCE = 0.1
MIN_COVERAGE = 2

# These three bound the time that learning takes.
_MAX_CONCEPTS = 24
_MAX_SEEDS = 60
_CONTEXT = 3  # How many unextracted fields a seed keeps before each extracted one, and after the last.


def learn(
    examples: Sequence[Example], domain: Domain, tolerance: float = TOLERANCE, min_coverage: int = MIN_COVERAGE
) -> FieldModel:
    """Learn definitions that err on at most `tolerance` of their extractions and cover `min_coverage` examples."""
    located = locate(examples)
    instances = Instances([example.page for example in examples], domain)
    headings, lists = heading_slots(located), {slot for one in examples for label in one.labels for slot in label.lists}
    lists -= {slot for example in examples for slot in example.any_of}
    frames = list(dict.fromkeys(_labelled_frames(located, instances, apart=headings | lists)))
    rules, wording = [], Wording([example for example in examples if example.labels])
    for concept in _concepts(frames):
        training = _Training(instances, _restrict(frames, concept))
        for tested in cover(training, tolerance, min(min_coverage, len(training.seeds)), _MAX_SEEDS):
            rules.append(FieldRule(_redacted(tested.definition, wording), tested.coverage, tested.errors))
    model = FieldModel(
        slots=list(dict.fromkeys(slot for one in examples for label in one.labels for slot in label.slots)),
        rules=sorted(rules, key=lambda rule: -rule.confidence),
        domain=domain,
        headings=sorted(headings),
        openers=_openers(located, headings | lists),
        lists=sorted(lists),
        one_record=all(len(example.labels) <= 1 for example in examples),
    )
    extracted = (_as_labelled(model.extract(page.example.page), page) for page in located)
    return replace(model, doubts=doubts(located, extracted))


def _redacted(definition: FieldDefinition, wording: Wording) -> FieldDefinition:
    def kept(term: str) -> str:
        if len(term) > 1 and term[0] in "{<":  # A semantic class or a tag.
            return term if term[0] == "{" else wording.name(term)
        return wording.text(term)

    return tuple(one._replace(constraints=frozenset(map(kept, one.constraints))) for one in definition)


def _as_labelled(records: list[Record], page: Located) -> list[Record]:
    """A field is right if a label starts in it. So each gives way to those labels, if there are any."""
    starts = sorted(page.mentions, key=lambda mention: mention.spot.start)

    def narrowed(slot: str, field: Value) -> list[Value]:
        first, stop = (bisect_left(starts, edge, key=lambda one: one.spot.start) for edge in (field.start, field.end))
        return [replace(field, text=one.text) for one in starts[first:stop] if one.slot == slot] or [field]

    return [
        {slot: [one for field in values_of(found) for one in narrowed(slot, field)] for slot, found in record.items()}
        for record in records
    ]


class _Training:
    """The instances of one concept. An extraction is right if it is one of the labelled frames."""

    def __init__(self, instances: Instances, frames: Sequence[Frame]) -> None:
        self.instances = instances
        self.bits = {frame: 1 << number for number, frame in enumerate(frames)}
        self.seeds = [self._seed(frame) for frame in frames]

    def _seed(self, frame: Frame) -> FieldDefinition:
        slots = {field: tuple(slot for slot, _ in pairs) for field, pairs in groupby(frame, key=lambda pair: pair[1])}
        last = frame[-1][1]
        return tuple(
            FieldPattern(self.instances.constraints[field], slots.get(field, ()))
            for field in self.instances.segments[last]
            if any(0 <= extracted - field <= _CONTEXT for extracted in slots) or 0 < field - last <= _CONTEXT
        )

    def similarity(self, definition: FieldDefinition, seed: FieldDefinition) -> float:
        theirs = [pattern for pattern in seed if pattern.slots]
        ours = [pattern for pattern in definition if pattern.slots]
        if [pattern.slots for pattern in ours] != [pattern.slots for pattern in theirs]:
            return -1.0
        return sum(len(one.constraints & other.constraints) for one, other in zip(ours, theirs, strict=True))

    def unify(self, definition: FieldDefinition, seed: FieldDefinition) -> FieldDefinition | None:
        """Extracted fields pair up by their slots, and the others with the likest field between the same two."""
        if self.similarity(definition, seed) < 0:
            return None
        unified, rest = [], seed
        for pattern in definition:
            reach = next((place for place, other in enumerate(rest) if other.slots), len(rest))
            shared = [pattern.constraints & other.constraints for other in rest[: reach + 1]]
            place = reach if pattern.slots else max(range(reach), key=lambda place: len(shared[place]), default=None)
            if place is not None and (pattern.slots or shared[place]):
                unified.append(FieldPattern(shared[place], pattern.slots))
                rest = rest[place + 1 :]
        return tuple(unified)

    def test(self, definition: FieldDefinition) -> Tested[FieldDefinition]:
        bits = [self.bits.get(frame, 0) for frame in self.instances.frames(definition)]
        return Tested(definition, sum(bits), bits.count(0))


def heading_slots(located: Sequence[Located]) -> set[str]:
    """The slots whose values mostly stand once for several records."""
    balance: Counter[str] = Counter()
    for page in located:
        for mention in page.mentions:
            balance[mention.slot] += len(mention.records) if len(mention.records) > 1 else -1
    return {slot for slot, votes in balance.items() if votes > 0}


def _openers(located: Sequence[Located], apart: set[str]) -> list[str]:
    """The slots that come first in most of the records that have them, leaving the slots `apart` aside."""
    balance: Counter[str] = Counter()
    for record in (record for page in located for record in page.records):
        starts = {slot: spots[0].start for slot, spots in record.items() if slot not in apart}
        balance.update({slot: 1 if start == min(starts.values()) else -1 for slot, start in starts.items()})
    return [slot for slot, votes in balance.items() if votes > 0]


def _labelled_frames(located: Sequence[Located], instances: Instances, apart: set[str]) -> Iterator[Frame]:
    """What each segment holds of each record. A value of the slots `apart` is a frame by itself."""
    for number, page in enumerate(located):
        for record in page.records:
            segments: dict[range, dict[str, int]] = defaultdict(dict)
            for slot, spots in record.items():
                for field in (instances.field_at(number, spot.start) for spot in spots if spot.origin == TEXT):
                    if slot in apart:
                        yield ((slot, field),)
                    else:
                        segments[instances.segments[field]].setdefault(slot, field)
            yield from (tuple(sorted(slots.items(), key=lambda pair: pair[::-1])) for slots in segments.values())


def _concepts(frames: Sequence[Frame]) -> list[frozenset[str]]:
    """The commonest combinations of slots: those of whole frames, and each frame's first slot with one other."""
    counts: Counter[frozenset[str]] = Counter()
    for frame in frames:
        slots = [slot for slot, _ in frame]
        counts.update(dict.fromkeys([frozenset(slots), *(frozenset((slots[0], other)) for other in slots[1:])], 1))
    return [concept for concept, _ in counts.most_common(_MAX_CONCEPTS)]


def _restrict(frames: Sequence[Frame], concept: frozenset[str]) -> list[Frame]:
    """The frames that have all the concept's slots, without their others."""
    parts = (tuple(pair for pair in frame if pair[0] in concept) for frame in frames)
    return list(dict.fromkeys(part for part in parts if len(part) == len(concept)))
