"""Located labels as units of the training set."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from webfoot.extraction.labels.lookup import Located, Mention
from webfoot.extraction.labels.occurrences import TEXT, Spot, part_pattern
from webfoot.extraction.values.features.layers import Grain, Layers
from webfoot.extraction.values.features.training_set import TrainingSet
from webfoot.extraction.values.settings import SETTINGS

_MAX_WITNESSES = 4


@dataclass(frozen=True, slots=True, eq=False)
class Answer:
    """A labelled value, as a positive example."""

    page: int
    text: str
    occurrences: list[range]
    """The units of each place where it would be right to find it, the likeliest first."""

    def add(self, units: range) -> None:
        """Of two occurrences, one inside the other, keep the longer."""
        if not any(_within(units, other) for other in self.occurrences):
            self.occurrences[:] = [*(other for other in self.occurrences if not _within(other, units)), units]


@dataclass(frozen=True, slots=True)
class Marks:
    """Where one slot's values lie."""

    answers: list[Answer] = field(default_factory=list)
    neutral: list[int] = field(default_factory=list)
    """The starts of their other occurrences, which count as neither right nor wrong."""

    @property
    def spans(self) -> list[range]:
        return [units for answer in self.answers for units in answer.occurrences]


def choose_grains(pages: Sequence[Located], many: bool) -> dict[str, set[Grain]]:
    """Each slot's units. Whole text nodes are quicker and safer than tokens, so they serve where the labels allow."""
    grains: dict[str, set[Grain]] = defaultdict(set)
    for page in pages:
        runs = [run for block in page.example.page.blocks for run in block.runs]
        starts, ends = {run.start for run in runs}, {run.end for run in runs}
        whole = {m for m in page.mentions for s in likely_spots(m, many) if s.start in starts and s.end in ends}
        for mention in page.mentions:
            if mention.spot.origin == TEXT:
                spelt = mention.slot in page.example.any_of and any(m.slot == mention.slot for m in whole)
                grains[mention.slot].add("runs" if mention in whole or spelt else "tokens")
    # The slots of many records share one CRF, and so their units.
    everywhere = many and any("tokens" in own for own in grains.values())
    for own in grains.values():
        if "runs" in own and (everywhere or "tokens" in own):
            own.remove("runs")
            own.add("tokens")
    return grains


def mark(pages: Sequence[Located], training: TrainingSet, many: bool) -> dict[str, Marks]:
    """The marks of each slot that has values of the training set's grain."""
    marks: dict[str, Marks] = defaultdict(Marks)
    for number, (page, index, base) in enumerate(zip(pages, training.pages, training.bases, strict=False)):
        answers: dict[tuple[str, Spot | None], Answer] = {}
        counts = Counter(mention.slot for mention in page.mentions)
        taken = {mention.spot for mention in page.mentions}
        for mention in page.mentions:
            units = {spot: _units(spot, index.layout, base) for spot in ([mention.spot] if many else mention.spots)}
            spots = [
                spot
                for spot in likely_spots(mention, many)
                if units[spot]
                and (spot == mention.spot or (spot not in taken and _is_whole(spot, page.example.page.text)))
            ]
            if not spots:
                continue
            single = not many and (mention.slot in page.example.any_of or counts[mention.slot] == 1)
            key = mention.slot, None if single else spots[0]
            if key not in answers:
                answers[key] = Answer(number, mention.text, [])
                marks[mention.slot].answers.append(answers[key])
            for spot in spots[: _MAX_WITNESSES if single else 1]:
                answers[key].add(units[spot])
            marks[mention.slot].neutral.extend(one.start for one in units.values() if one)
    return dict(marks)


def likely_spots(mention: Mention, many: bool) -> list[Spot]:
    """The chosen occurrence. On a page with one record any gives the right answer, so the likelier others follow."""
    if many:
        return [mention.spot]
    merits = dict(zip(mention.spots, mention.merits, strict=True))
    least = merits.pop(mention.spot) - (SETTINGS.leeway_in_markup if mention.spot.node else SETTINGS.leeway_in_text)
    return [mention.spot, *sorted((spot for spot in merits if merits[spot] > least), key=lambda spot: -merits[spot])]


def _is_whole(spot: Spot, text: str) -> bool:
    """Whether an occurrence is no piece of a longer number, as "3.1" is of "3.1.4"."""
    return part_pattern(text[spot.start : spot.end]).match(text, spot.start) is not None


def _units(spot: Spot, layout: Layers, base: int) -> range:
    """The units of the training set that make up a spot; none if it is not of the layout's grain."""
    units = list(layout.units_in(spot.start, spot.end)) if spot.origin == TEXT else []
    if units and layout.grain == "runs":
        units *= (layout.units.starts[units[0]], layout.units.ends[units[-1]]) == (spot.start, spot.end)
    return range(base + units[0], base + units[-1] + 1) if units else range(0)


def _within(inner: range, outer: range) -> bool:
    return outer.start <= inner.start and inner.stop <= outer.stop
