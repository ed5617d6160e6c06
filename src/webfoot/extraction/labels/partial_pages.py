"""Pages of which only the first records were labelled.

What has no label is a counter-example, so rules learned from such a page would stop where its labels do.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from webfoot.extraction import values
from webfoot.extraction.domain import Domain
from webfoot.extraction.labels.alignment import Located, locate
from webfoot.extraction.records import Doubt, Example, Record, Value
from webfoot.page.truncation import cut_after

_FEWEST = 2
"""One more record may be a footer or an advertisement that looks like the others."""
_WIDEST_GAP = 3


def labelled_parts(examples: Sequence[Example], domain: Domain) -> tuple[list[Example], list[Doubt]]:
    """The examples, cut after their last labels where a list plainly goes on; and a doubt for each cut.

    Rules learned from the top of the page with the most room for more records say whether it does.
    """
    parts, doubts = list(examples), []
    lists = {number: example for number, example in enumerate(examples) if len(example.labels) > 1}
    ends = {number: _ends(page) for number, page in zip(lists, locate(list(lists.values())), strict=True)}
    room = {number: _room(lists[number], found) for number, found in ends.items() if len(found) > 1}
    probe = None
    for number in sorted((number for number in room if room[number] >= _FEWEST), key=lambda number: -room[number]):
        example = examples[number]
        probe = probe or values.learn([_cut(example, ends[number])], domain)
        count = _following(example, ends[number], probe.extract(example.page))
        # A few after many, such as a strip of recommended products, were left out on purpose.
        if count >= max(_FEWEST, len(example.labels) / 2):
            message = (
                f"Page {example.id}: {count:,} more records seem to follow the {len(example.labels):,} that are "
                "labelled. The rules will extract such records too. Label them all for surer rules."
            )
            parts[number] = _cut(example, ends[number])
            doubts.append(Doubt(example.id, next(iter(example.labels[-1].slots), ""), "", message))
    return parts, doubts


def _cut(example: Example, ends: list[int]) -> Example:
    return replace(example, page=cut_after(example.page, ends[-1]))


def _ends(page: Located) -> list[int]:
    """Where the labelled records end, in order."""
    return sorted({max(spot.end for spots in record.values() for spot in spots) for record in page.records if record})


def _room(example: Example, ends: list[int]) -> float:
    """How many more records the rest of the page could hold."""
    return (len(example.page.text) - ends[-1]) * (len(ends) - 1) / (ends[-1] - ends[0])


def _following(example: Example, ends: list[int], records: list[Record]) -> int:
    """How many records go on from the labelled ones, as full and about as close together as they are."""
    usual = set.intersection(*(set(label.slots) for label in example.labels))
    widest = _WIDEST_GAP * max(after - before for before, after in pairwise(ends))
    count, last = 0, ends[-1]
    for record in records:
        end = max(value.end for found in record.values() for value in ([found] if isinstance(found, Value) else found))
        if last < end <= last + widest and usual <= record.keys():
            count, last = count + 1, end
    return count
