"""From labelled pages to a `Model`."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from webfoot.errors import WebfootError
from webfoot.extract.domain import NO_DOMAIN, Domain
from webfoot.extract.labels import Located, Mention, locate
from webfoot.extract.occurrences import TEXT, Spot
from webfoot.extract.records import Example
from webfoot.extract.values.assembly import learn_grouping
from webfoot.extract.values.boundaries import Boundary
from webfoot.extract.values.cues import Cues, fit
from webfoot.extract.values.doubts import doubts
from webfoot.extract.values.features import Constraint
from webfoot.extract.values.index import Corpus, Index, bits
from webfoot.extract.values.layout import AddressLayout, Grain, Layout, lay_out
from webfoot.extract.values.model import Model
from webfoot.extract.values.spans import Finder, Slot, looks
from webfoot.extract.values.tune import T

_MAX_OCCURRENCES = T("OCC", 4)
_MAX_ANSWERS = 400
_MAX_BITS = 1 << 30


@dataclass(slots=True)
class Marks:
    """Where one slot's values lie among the units of the corpus."""

    answers: list[list[range]] = field(default_factory=list)
    """For each value, the occurrences to learn from."""
    neutral: list[int] = field(default_factory=list)
    """The starts of its other occurrences, which are neither right nor wrong."""
    looks: set[str] = field(default_factory=set)


def learn(examples: Sequence[Example], domain: Domain = NO_DOMAIN) -> Model:
    """Learn where each slot's values start and end, and how they form records."""
    pages = locate(examples)
    names = list(dict.fromkeys(mention.slot for page in pages for mention in page.mentions))
    if not names:
        raise WebfootError("No page has a labelled value. Give at least one.")
    many = any(len(example.labels) > 1 for example in examples)
    finders: list[Finder] = []
    cues = None
    indexes: list[dict[Grain, Index]] = [{} for _ in examples]
    for grain in _grains(pages):
        corpus = Corpus([Index(lay_out(example.page, domain, grain)) for example in examples])
        marks = _marks(pages, corpus, many)
        for known, index in zip(indexes, corpus.pages, strict=True):
            known[grain] = index
        if grain == "tokens" or (grain == "runs" and many and T("RUNCUES", 1)):
            cues = _cues(corpus, marks)
        finders += [_finder(name, marks[name], corpus, grain, cues if grain != "addresses" else None) for name in marks]
    slots = {name: _slot(name, pages, finders) for name in names}
    model = Model(domain, slots, learn_grouping(pages, names) if many else None, cues)
    extracted = (model.extract(example.page, known) for example, known in zip(examples, indexes, strict=True))
    return replace(model, doubts=doubts(pages, extracted) if T("DOUBTS", 1) else [])


def _grains(pages: Sequence[Located]) -> list[Grain]:
    """Whole text nodes are much quicker to search than tokens, so they serve wherever the labels allow."""
    grains: set[Grain] = set()
    for page in pages:
        runs = [run for block in page.example.page.blocks for run in block.runs]
        starts, ends = {run.start for run in runs}, {run.end for run in runs}
        for mention in page.mentions:
            if mention.spot.origin == TEXT:
                grains.add("runs" if mention.spot.start in starts and mention.spot.end in ends else "tokens")
            elif mention.spot.node:
                grains.add("addresses")
    return sorted(grains - {"runs"} if "tokens" in grains else grains)


def _marks(pages: Sequence[Located], corpus: Corpus, many: bool) -> dict[str, Marks]:
    marks: dict[str, Marks] = defaultdict(Marks)
    for page, index, base in zip(pages, corpus.pages, corpus.bases, strict=False):
        answers: dict[tuple[str, Spot | None], list[range]] = defaultdict(list)
        counts = Counter(mention.slot for mention in page.mentions)
        for mention in page.mentions:
            if not _units(mention.spot, index.layout, base):
                continue
            one_answer = mention.slot in page.example.any_of
            spots = (
                _witnesses(mention, index.layout)
                if not many and (one_answer or counts[mention.slot] == 1)
                else [mention.spot]
            )
            answer = answers[mention.slot, None if one_answer and not many else mention.spot]
            answer += [units for spot in spots if (units := _units(spot, index.layout, base)) and units not in answer]
            marks[mention.slot].looks.update(looks(mention.text.strip()))
            if not many:
                marks[mention.slot].neutral += [u.start for s in mention.spots if (u := _units(s, index.layout, base))]
        for (slot, _), answer in answers.items():
            marks[slot].answers.append(
                [a for a in answer if not any(b != a and b.start <= a.start and a.stop <= b.stop for b in answer)]
            )
    return dict(marks)


def _witnesses(mention: Mention, layout: Layout) -> list[Spot]:
    """On a page with one record, any occurrence of a value gives the right answer. These are the likeliest."""
    merits = dict(zip(mention.spots, mention.merits, strict=True))
    others = [
        s
        for s in mention.spots
        if s != mention.spot
        and merits[s] > merits[mention.spot] - (T("WIT", 3.0) if layout.page.document else T("WITP", 9.0))
    ]
    others = [spot for spot in others if _units(spot, layout, 0)]
    return [mention.spot, *sorted(others, key=lambda spot: -merits[spot])][:_MAX_OCCURRENCES]


def _units(spot: Spot, layout: Layout, base: int) -> range:
    """The units of the corpus that make up a spot exactly; none if it is not of the layout's grain."""
    if isinstance(layout, AddressLayout):
        numbers = layout.units_in(spot.node.number, spot.node.number + 1) if spot.node else range(0)
        return next((range(base + n, base + n + 1) for n in numbers if layout.addresses[n][1] == spot.origin), range(0))
    units = layout.units_in(spot.start, spot.end) if spot.origin == TEXT else range(0)
    if units and (
        layout.grain == "tokens"
        or (layout.units.starts[units[0]], layout.units.ends[units[-1]]) == (spot.start, spot.end)
    ):
        return range(base + units.start, base + units.stop)
    return range(0)


def _common(corpus: Corpus, units: Iterable[int], least: int) -> list[Constraint]:
    """Look up the constraints that at least so many of the units meet, as far as memory allows."""
    counts: Counter[Constraint] = Counter()
    for unit in units:
        counts.update(corpus.constraints(unit))
    common = [one for one, count in counts.most_common(max(_MAX_BITS // corpus.size, 500)) if count >= least]
    corpus.look_up(common)
    return common


def _cues(corpus: Corpus, marks: dict[str, Marks]) -> Cues | None:
    values = {name: [units for answer in one.answers for units in answer] for name, one in marks.items()}
    if max(len(one.answers) for one in marks.values()) < 2:
        return None
    inside = {unit for spans in values.values() for units in spans for unit in (*units[:4], *units[-3:], *units[::4])}
    everywhere = [
        base + unit for page, base in zip(corpus.pages, corpus.bases, strict=False) for unit in range(page.size)
    ]
    chance = random.Random(0)
    sample = chance.sample(sorted(inside), min(len(inside), 8000))
    sample += chance.sample(everywhere, min(len(everywhere), int(len(sample) * T("NEGF", 0.5))))
    return fit(corpus, _common(corpus, dict.fromkeys(sample), T("LEAST", 2)), values)


def _finder(name: str, marks: Marks, corpus: Corpus, grain: Grain, cues: Cues | None) -> Finder:
    spans = [units for answer in marks.answers for units in answer]
    answers = (
        random.Random(0).sample(marks.answers, _MAX_ANSWERS) if len(marks.answers) > _MAX_ANSWERS else marks.answers
    )
    firsts, lasts = ([[units[side] for units in answer] for answer in answers] for side in (0, -1))
    _common(corpus, (unit for answer in firsts + lasts for unit in answer), 1 if len(answers) < 30 else 2)
    not_starts = corpus.everything & ~bits([*marks.neutral, *(units[0] for units in spans)], corpus.size)
    beyond = 4 if grain == "tokens" else 0
    near = (unit for units in spans for unit in range(units.start, min(units.stop + beyond, corpus.size)))
    not_ends = corpus.everything & bits(near, corpus.size) & ~bits((units[-1] for units in spans), corpus.size)
    limit = T("LIMC", 8) if cues else 24
    starts = Boundary(corpus, firsts, not_starts, "first").induce(limit)
    ends = Boundary(corpus, lasts, not_ends, "last").induce(limit) if grain != "addresses" else ()
    count = len(marks.answers)
    trust = min(count / (count + T("B", 6.0)), T("TMAX", 0.9)) if cues and count > 1 else 0.0
    if starts and starts[0].coverage >= len(answers) and not starts[0].errors:
        trust = min(trust, T("TCLEAN", 0.5))
    return Finder(name, grain, starts, ends, max(map(len, spans)), frozenset(marks.looks), round(trust, 2))


def _slot(name: str, pages: Sequence[Located], finders: list[Finder]) -> Slot:
    labels = [(label, page.example) for page in pages for label in page.example.labels]
    listed = any(
        name not in example.any_of and (name in label.lists or len(label.slots.get(name, ())) > 1)
        for label, example in labels
    )
    optional = any(not label.slots.get(name) for label, _ in labels)
    origins: Counter[str] = Counter()
    overlaps = set()
    for page in pages:
        for record in page.records:
            for spot in record.get(name, ()):
                overlaps |= {
                    other
                    for other, spots in record.items()
                    if other != name and any(s.start < spot.end and spot.start < s.end for s in spots)
                }
        for mention in page.mentions:
            if mention.slot == name:
                origins.update(spot.origin for spot in mention.spots if spot.origin != TEXT and not spot.node)
    declared = tuple(origin for origin, _ in origins.most_common(3))
    return Slot(tuple(one for one in finders if one.slot == name), declared, listed, optional, frozenset(overlaps))
