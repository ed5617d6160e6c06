"""Cross-validation: whether the CRF earns its place beside the rules, on labels that neither has seen."""

from collections.abc import Callable, Iterator, Sequence

from webfoot.extraction.induction import members
from webfoot.extraction.labels.occurrences import fold
from webfoot.extraction.records import Value
from webfoot.extraction.values.crf.model import Crf
from webfoot.extraction.values.features.training_set import TrainingSet
from webfoot.extraction.values.rules.examples import Marks
from webfoot.extraction.values.rules.finder import Finder
from webfoot.extraction.values.settings import SETTINGS

Learner = Callable[[TrainingSet, dict[str, Marks], bool], tuple[list[Finder], Crf | None]]
"""Learns finders from some marks, with a CRF or without."""


def crf_wins(training: TrainingSet, marks: dict[str, Marks], many: bool, learn: Learner) -> bool:
    """Learn on each half of the labels and test on the other. The CRF wins if it saves errors.

    It also wins if the rules alone err on more than a few values. The halves are then too unlike for a small
    difference to decide, and on pages unlike the labelled ones a CRF nearly always helps.
    """
    folds = [
        (training.restricted(known), _within(marks, known), training.restricted(unseen), _within(marks, unseen))
        for known, unseen in _folds(training, marks)
    ]

    def errors(with_crf: bool) -> int:
        return sum(_errors(*learn(part, own, with_crf), test, wanted, many) for part, own, test, wanted in folds)

    tested, alone = sum(len(one.answers) for *_, wanted in folds for one in wanted.values()), errors(False)
    return alone > 0 and (alone > SETTINGS.unlike_folds * tested or errors(True) < alone)


def _within(marks: dict[str, Marks], units: int) -> dict[str, Marks]:
    inside = set(members(units))
    kept = {
        name: [a for a in one.answers if all(span[0] in inside and span[-1] in inside for span in a.occurrences)]
        for name, one in marks.items()
    }
    return {name: Marks(answers, marks[name].neutral) for name, answers in kept.items() if answers}


def _folds(training: TrainingSet, marks: dict[str, Marks]) -> Iterator[tuple[int, int]]:
    """Two sets of units, both ways round: half the labelled pages each or, of a single page, its two halves."""
    pages = sorted({answer.page for one in marks.values() for answer in one.answers})
    if len(pages) > 1:
        size = min(len(pages) // 2, SETTINGS.fold_pages)
        first, second = training.units_of(pages[:size]), training.units_of(pages[-size:])
    else:
        starts = sorted(units.start for one in marks.values() for units in one.spans)
        first = training.everything & ((1 << starts[len(starts) // 2]) - 1)
        second = training.everything ^ first
    yield from ((first, second), (second, first))


def _errors(finders: Sequence[Finder], crf: Crf | None, test: TrainingSet, marks: dict[str, Marks], many: bool) -> int:
    """How many labelled values are missed, and how many wrong ones are found."""
    learned = {finder.slot for finder in finders}
    errors = sum(len(one.answers) for name, one in marks.items() if name not in learned)
    for number, (index, base) in enumerate(zip(test.pages, test.bases, strict=False)):
        if not (units := test.everything >> base & index.everything):
            continue
        odds, (starts, ends) = crf.read(index) if crf else {}, index.layout.units
        tested = {starts[unit] for unit in members(units)}
        for finder in finders:
            candidates = finder.candidates(index, odds.get(finder.slot) if finder.has_crf else None, False)
            values = _best([value for value in candidates if value.start in tested])
            answers = [answer for answer in marks.get(finder.slot, Marks()).answers if answer.page == number]
            if many or len(answers) > 1:
                places = {
                    (starts[one.occurrences[0][0] - base], ends[one.occurrences[0][-1] - base]) for one in answers
                }
                errors += len(places ^ {(value.start, value.end) for value in values})
            elif not (values and answers and fold(values[0].text) == fold(answers[0].text)):
                errors += bool(values) + len(answers)
    return errors


def _best(candidates: list[Value]) -> list[Value]:
    """Those that score enough and overlap no better one, the best first."""
    kept, taken = [], set[int]()
    for value in sorted(candidates, key=lambda value: -value.confidence):
        if value.confidence >= SETTINGS.fold_score and taken.isdisjoint(span := range(value.start, value.end)):
            kept.append(value)
            taken.update(span)
    return kept
