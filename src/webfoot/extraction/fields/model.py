"""Concept definitions at work: case frames, merged into records."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from webfoot.extraction.domain import Domain
from webfoot.extraction.fields.instances import FieldDefinition, FieldPattern, Instances
from webfoot.extraction.records import Doubt, Record, Value
from webfoot.page import Page

_DESCRIBED = 3
_SLOT_KEYS = ("slots", "headings", "openers", "lists")


@dataclass(frozen=True, slots=True)
class FieldRule:
    definition: FieldDefinition
    coverage: int
    errors: int

    @property
    def confidence(self) -> float:
        return self.coverage / (self.coverage + self.errors + 1)

    @property
    def slots(self) -> list[str]:
        return [slot for pattern in self.definition for slot in pattern.slots]


@dataclass(frozen=True, slots=True)
class FieldModel:
    slots: Sequence[str]
    rules: Sequence[FieldRule]
    """Where two disagree, the earlier wins."""
    domain: Domain
    headings: Sequence[str]
    """The slots that hold for the records after them."""
    openers: Sequence[str]
    """The slots with which a record begins."""
    lists: Sequence[str]
    one_record: bool
    doubts: Sequence[Doubt] = ()

    def extract(self, page: Page) -> list[Record]:
        """A frame joins the record before it, unless their slots clash or it has an opener in a new segment."""
        instances = Instances([page], self.domain)
        records: list[Record] = []
        headings: Record = {}
        last_segment = None
        for frame in self._frames(page, instances):
            slot, value = min(frame.items(), key=lambda pair: pair[1].start)
            if slot in self.headings:
                headings[slot] = value
                continue
            segment = instances.segments[instances.field_at(0, value.start)]
            clashes = records and frame.keys() & records[-1].keys()
            opens = clashes or (slot in self.openers and segment != last_segment)
            if not records or (opens and not self.one_record and slot not in self.lists):
                records.append(dict(headings))
            self._fill(records[-1], frame)
            last_segment = segment
        return [{slot: record[slot] for slot in self.slots if slot in record} for record in records]

    def _fill(self, record: Record, frame: dict[str, Value]) -> None:
        for slot, value in frame.items():
            found = record.setdefault(slot, [] if slot in self.lists else value)
            if isinstance(found, list):
                found.append(value)
            elif value.confidence > found.confidence:
                record[slot] = value

    def _frames(self, page: Page, instances: Instances) -> list[dict[str, Value]]:
        """The case frames in page order. Those that give a slot the same field are merged."""
        frames: list[dict[str, Value]] = []
        owners: dict[tuple[str, int], dict[str, Value]] = {}
        for number, rule in enumerate(self.rules, 1):
            for frame in instances.frames(rule.definition):
                merged = next((owners[pair] for pair in frame if pair in owners), None)
                if merged is None:
                    frames.append(merged := {})
                for slot, field in frame:
                    if slot not in merged and (slot, field) not in owners:
                        start, end = instances.fields[field]
                        text = " ".join(page.text[start:end].split())
                        merged[slot] = Value(text, start, end, f"definition {number}", rule.confidence)
                        owners[slot, field] = merged
        return sorted(frames, key=lambda frame: min(value.start for value in frame.values()))

    def describe(self) -> str:
        """Each slot's widest definitions in plain words."""
        lines = []
        for slot in self.slots:
            lines.append(f"{slot}:")
            for number, rule in self._widest(slot)[:_DESCRIBED]:
                lines.append(f"  definition {number} (coverage {rule.coverage}, errors {rule.errors}), in one segment:")
                lines += [f"    {_in_words(pattern)}" for pattern in rule.definition]
        return "\n".join(lines)

    def explain(self, page: Page) -> str:
        """For each slot that stays empty, the constraint on which its widest definition fails."""
        filled = {slot for record in self.extract(page) for slot in record}
        instances = Instances([page], self.domain)
        lines = []
        for slot in self.slots:
            if slot in filled:
                lines.append(f"{slot}: filled.")
            elif widest := self._widest(slot):
                number, rule = widest[0]
                lines.append(f"{slot}: definition {number} fails: {next(_failures(rule.definition, instances))}.")
            else:
                lines.append(f"{slot}: no definition was learned. Label more pages.")
        return "\n".join(lines)

    def _widest(self, slot: str) -> list[tuple[int, FieldRule]]:
        numbered = [(number, rule) for number, rule in enumerate(self.rules, 1) if slot in rule.slots]
        return sorted(numbered, key=lambda pair: -pair[1].coverage)

    def to_data(self) -> dict[str, Any]:
        definitions = [
            {"coverage": rule.coverage, "errors": rule.errors, "fields": list(map(_pattern_data, rule.definition))}
            for rule in self.rules
        ]
        shape = {key: list(getattr(self, key)) for key in _SLOT_KEYS}
        return shape | {"one_record": self.one_record, "definitions": definitions}

    @classmethod
    def from_data(cls, data: Any, domain: Domain) -> "FieldModel":
        slots, headings, openers, lists = (_words(data, key) for key in _SLOT_KEYS)
        rules = []
        for number, entry in enumerate(data["definitions"], 1):
            rules.append(FieldRule(tuple(map(_pattern, entry["fields"])), int(entry["coverage"]), int(entry["errors"])))
            if not rules[-1].slots or not set(rules[-1].slots) <= set(slots):
                raise ValueError(f"definition {number} must extract one or more of the slots {', '.join(slots)}")
            if min(rules[-1].coverage, rules[-1].errors) < 0:
                raise ValueError(f"definition {number} has a negative count")
        return cls(slots, rules, domain, headings, openers, lists, bool(data["one_record"]))


def _is_class(constraint: str) -> bool:
    return constraint.startswith("{") and len(constraint) > 1


def _pattern_data(pattern: FieldPattern) -> dict[str, list[str]]:
    parts = {
        "extract": list(pattern.slots),
        "classes": sorted(one[1:-1] for one in pattern.constraints if _is_class(one)),
        "terms": sorted(one for one in pattern.constraints if not _is_class(one)),
    }
    return {key: part for key, part in parts.items() if part}


def _pattern(data: Any) -> FieldPattern:
    if unknown := set(data) - {"extract", "classes", "terms"}:
        raise ValueError(f'a field has `extract`, `classes` and `terms`, but no "{min(map(str, unknown))}"')
    classes = (f"{{{name}}}" for name in _words(data, "classes"))
    terms = (term if term.startswith("<") else term.lower() for term in _words(data, "terms"))
    return FieldPattern(frozenset((*classes, *terms)), tuple(_words(data, "extract")))


def _words(data: Any, key: str) -> list[str]:
    words = data.get(key, [])
    words = words if isinstance(words, list) else [words]
    if not all(type(word) in (str, int) for word in words):
        raise ValueError(f"`{key}` must list words; put each in quotes")
    return list(map(str, words))


def _name(constraint: str) -> str:
    return f"the class {constraint[1:-1]}" if _is_class(constraint) else f'"{constraint}"'


def _in_words(pattern: FieldPattern) -> str:
    field = f"a field with {', '.join(map(_name, sorted(pattern.constraints)))}" if pattern.constraints else "any field"
    return f"{field} -> {' and '.join(pattern.slots)}" if pattern.slots else field


def _failures(definition: FieldDefinition, instances: Instances) -> Iterator[str]:
    """Why a definition extracts nothing, the plainest reason first."""
    for pattern in definition:
        if not instances.including(pattern.constraints):
            wanted = frozenset(map(instances.plain, pattern.constraints))
            nearest = max(instances.constraints, key=lambda has: len(has & wanted), default=frozenset())
            missing = ", ".join(map(_name, sorted(wanted - nearest)))
            yield f"the nearest to {_in_words(pattern)} lacks {missing}" if missing else "the page has no text"
    yield "no segment has all its fields in that order"
