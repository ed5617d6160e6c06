"""Which record of one reading of a page is which of another."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

from webfoot.extraction.labels.occurrences import fold
from webfoot.project.labelling.files import Mark, Marks

_MOST_SHARING = 20
"""A value that more records have, such as "In stock", tells none apart."""
_LEAST_EVIDENCE = 0.5


def partners(ours: Sequence[Marks], theirs: Sequence[Marks]) -> dict[int, int]:
    """Our records' numbers to theirs, by the values that they share. Rare values count most.

    >>> rows = [{"name": [Mark(name)], "stock": [Mark("yes")]} for name in "abc"]
    >>> partners(rows, rows[1:])
    {1: 0, 2: 1}
    """
    if len(ours) == len(theirs) == 1:
        return {0: 0}
    holders: dict[tuple[str, str], tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for side, records in enumerate((ours, theirs)):
        for number, record in enumerate(records):
            for key in {(slot, fold(mark.text)) for slot, marks in record.items() for mark in marks}:
                holders[key][side].append(number)
    evidence: dict[tuple[int, int], float] = Counter()  # type: ignore[assignment]
    for own, others in holders.values():
        if (sharing := max(len(own), len(others))) <= _MOST_SHARING:
            for pair in ((one, other) for one in own for other in others):
                evidence[pair] += 1 / sharing
    pairs, taken = {}, set()
    for (one, other), weight in sorted(evidence.items(), key=lambda item: (-round(item[1], 6), item[0])):
        if one not in pairs and other not in taken and (weight >= _LEAST_EVIDENCE or one == other):
            pairs[one] = other
            taken.add(other)
    return pairs


def filled_from(ours: Sequence[Marks], theirs: Sequence[Marks], but: Collection[str] = ()) -> list[Marks]:
    """Our records, with the values that they lack taken from their partners, but for some slots."""
    pairs = partners(ours, theirs)
    return [
        {slot: marks for slot, marks in (theirs[pairs[n]] if n in pairs else {}).items() if slot not in but} | {**own}
        for n, own in enumerate(ours)
    ]


def same_values(ours: Sequence[Mark], theirs: Sequence[Mark]) -> bool:
    return [fold(mark.text) for mark in ours] == [fold(mark.text) for mark in theirs]
