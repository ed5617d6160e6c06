"""Looking each label up on its page: in the text if the slot's values are all there, else where they all are."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

from webfoot.errors import WebfootError
from webfoot.extraction.attributes import is_address
from webfoot.extraction.labels.occurrences import TEXT, Occurrences, Spot, fold, is_declared
from webfoot.extraction.records import Doubt, Example, Position

_MAX_ERRORS = 10
_SHORT = 3  # A value of so few characters may stand inside some sentence by chance.
_PREFERRED = ("href", "src", "data-src", "datetime", "content", "title")


@dataclass(slots=True, eq=False)
class Mention:
    """One value of a slot, and where it stands."""

    slot: str
    text: str
    records: list[int]
    """The numbers of the labels that give it; several if it is a heading over their records, or spans their rows."""
    spots: list[Spot]
    """All its occurrences, in page order."""
    spot: Spot
    """The occurrence that the label means."""
    merits: list[float] = field(default_factory=list)
    """How well each occurrence's setting suits the slot."""


@dataclass(frozen=True, slots=True)
class Located:
    """An example whose values have been found on its page."""

    example: Example
    mentions: list[Mention]
    doubts: list[Doubt]

    @property
    def records(self) -> list[dict[str, list[Spot]]]:
        """For each label, the spots of each slot's values."""
        records: list[dict[str, list[Spot]]] = [{} for _ in self.example.labels]
        for mention in self.mentions:
            for number in mention.records:
                records[number].setdefault(mention.slot, []).append(mention.spot)
        return records


_Spots = dict[tuple[Occurrences, str], list[Spot]]
"""The occurrences of one slot's values, by page and text."""


def look_up(examples: Sequence[Example]) -> list[Located]:
    """Each mention starts at its first occurrence. Raises `WebfootError` for the values that are not on their page."""
    pages = [Occurrences(example.page) for example in examples]
    slots: dict[str, _Spots] = defaultdict(dict)
    for example, page in zip(examples, pages, strict=True):
        for label in example.labels:
            for slot, values in label.slots.items():
                for value in values:
                    if fold(value) and (page, value) not in slots[slot]:
                        slots[slot][page, value] = page.in_text(value)
    any_of = {slot for example in examples for slot in example.any_of}
    found = {slot: _anywhere(spots, slot not in any_of) for slot, spots in slots.items()}
    errors: list[str] = []
    located = [_located(example, page, found, errors) for example, page in zip(examples, pages, strict=True)]
    if errors:
        raise WebfootError("\n".join(errors))
    return located


def _anywhere(in_text: _Spots, together: bool) -> _Spots:
    """The occurrences that count. A title that is cut short in the text is whole in an attribute, and so are all."""
    if all(in_text.values()) and not _by_chance(in_text):
        return in_text
    unseen = {(page, value): page.out_of_sight(value) for page, value in in_text}
    if not all(in_text[key] or unseen[key] for key in in_text):
        unseen = {(page, value): spots + page.in_attributes(value) for (page, value), spots in unseen.items()}
    unseen = {key: list(dict.fromkeys(spots)) for key, spots in unseen.items()}
    shared = set.intersection(*({spot.origin for spot in spots} for spots in unseen.values())) if together else set()
    if not shared:
        return {key: in_text[key] or _best_kind(unseen[key]) for key in in_text}
    if names := [origin for origin in shared if not is_declared(origin)]:
        shared = {min(names, key=lambda name: (name not in _PREFERRED, name == "class", name))}
    return {key: [spot for spot in spots if spot.origin in shared] for key, spots in unseen.items()}


def _by_chance(in_text: _Spots) -> bool:
    """Whether the values are all short, and one at least is only a part of a text."""

    def is_whole(page: Occurrences, spot: Spot) -> bool:
        return not spot.node or ((run := page.run_at(spot.start)).start, run.end) == (spot.start, spot.end)

    return (
        len({value for _, value in in_text}) > 2
        and all(len(value) <= _SHORT for _, value in in_text)
        and not all(any(is_whole(page, spot) for spot in spots) for (page, _), spots in in_text.items())
    )


def _best_kind(spots: list[Spot]) -> list[Spot]:
    """The addresses, else the meta and JSON values, else the other attributes."""
    links = [spot for spot in spots if spot.node and is_address(spot.node, spot.origin)]
    return links or [spot for spot in spots if not spot.node] or spots


def _located(example: Example, page: Occurrences, slots: dict[str, _Spots], errors: list[str]) -> Located:
    mentions, doubts = [], []
    for slot in dict.fromkeys(slot for label in example.labels for slot in label.slots):
        given = [
            (number, value)
            for number, label in enumerate(example.labels)
            for value in dict.fromkeys(label.slots.get(slot, ()))
            if fold(value)
        ]
        for value, run in groupby(given, key=lambda pair: pair[1]):
            numbers = [number for number, _ in run]
            found, label = slots[slot][page, value], example.labels[numbers[0]]
            if found:
                marked = {n: _at(example.labels[n].positions.get((slot, value)), value, page) for n in numbers}
                for spot, alike in groupby(numbers, marked.__getitem__):
                    shared = list(alike)
                    is_one = spot or (len(found) < len(shared) and not any(map(spans_cells, found)))
                    for group in [shared] if is_one else [[number] for number in shared]:
                        mentions.append(Mention(slot, value, group, [spot] if spot else found, spot or found[0]))
            elif slot in example.any_of and any(map(page.in_text, label.slots[slot])):
                continue
            elif page.is_buried(value):
                problem = f'"{value}" is on page {example.id} only inside a word or in hidden text, so it was left out.'
                doubts.append(Doubt(example.id, slot, value, f"{label.place}: {problem}"))
            elif len(errors) < _MAX_ERRORS:
                nearest = page.nearest(value)
                hint = f'The nearest text is "{nearest}".' if nearest else "The page has no text."
                if not value.isascii():
                    hint += " If its letters are garbled, the labels' encoding was guessed wrongly: give --encoding."
                errors.append(
                    f'{label.place}: "{value}" is not on page {example.id}. {hint} Correct or remove the value.'
                )
    return Located(example, mentions, doubts)


def spans_cells(spot: Spot) -> bool:
    """Whether it lies in a table's cell that spans several rows, or several columns but the first."""
    return bool(spot.node and (cell := spot.node.cell) and (cell.rows > 1 or (cell.columns > 1 and cell.column)))


def _at(position: Position | None, value: str, page: Occurrences) -> Spot | None:
    """The occurrence at a marked position, or the nearest: another release may have counted a little otherwise."""
    if not position:
        return None
    spots = page.in_text(value) if position.origin == TEXT else page.out_of_sight(value) + page.in_attributes(value)
    alike = (spot for spot in spots if spot.origin == position.origin)
    return min(alike, key=lambda spot: abs(spot.start - position.start) + abs(spot.end - position.end), default=None)
