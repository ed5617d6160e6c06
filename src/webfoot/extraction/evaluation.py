"""The paper's Table 1: recall and precision over random splits, and the share of correct segments."""

import random
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from webfoot.errors import UsageError
from webfoot.extraction.attributes import base_of, resolved
from webfoot.extraction.domain import Domain
from webfoot.extraction.fields.learning import heading_slots
from webfoot.extraction.labels.lookup import Located
from webfoot.extraction.labels.occurrences import TEXT, fold
from webfoot.extraction.records import Record
from webfoot.extraction.rules import learn_model
from webfoot.extraction.segments import segment

ALL_VALUES, WHOLE_RECORDS = "(all values)", "(whole records)"
TEST_SHARE = 0.1

_Keys = dict[str, frozenset[Hashable]]
"""A record, with each value reduced to what is compared."""


@dataclass(slots=True)
class Score:
    right: int = 0
    returned: int = 0
    wanted: int = 0

    @property
    def recall(self) -> float | None:
        return self.right / self.wanted if self.wanted else None

    @property
    def precision(self) -> float | None:
        return self.right / self.returned if self.returned else None

    def add(self, returned: Iterable[Hashable], wanted: Iterable[Hashable]) -> None:
        found, labelled = Counter(returned), Counter(wanted)
        self.right += (found & labelled).total()
        self.returned += found.total()
        self.wanted += labelled.total()


def training_sizes(count: int, curve: bool) -> list[int]:
    """How many of `count` pages to learn from: all but the test pages and, for a learning curve, fewer.

    >>> training_sizes(33, curve=True)
    [1, 2, 5, 10, 20, 30]
    """
    most = count - max(1, round(count * TEST_SHARE))
    steps = (step * 10**power for power in range(len(str(most))) for step in (1, 2, 5))
    return [*(size for size in steps if curve and size < most), most]


def splits(count: int, repeats: int, training_pages: int) -> Iterator[tuple[list[int], list[int]]]:
    """The numbers of the training and the test pages. The test pages do not depend on `training_pages`."""
    held = count - training_sizes(count, curve=False)[0]
    for seed in range(repeats):
        order = list(range(count))
        random.Random(seed).shuffle(order)
        yield order[held : held + training_pages], order[:held]


def choose_concepts(pages: Sequence[Located], asked: Sequence[Sequence[str]] | None) -> list[tuple[str, ...]]:
    """Those asked for. Else every combination that a record has; of over five slots, the commonest and each alone."""
    labels = [label.slots for page in pages for label in page.example.labels]
    slots = list(dict.fromkeys(slot for label in labels for slot in label))
    if asked:
        if unknown := [slot for concept in asked for slot in concept if slot not in slots]:
            raise UsageError(f'No label has the slot "{unknown[0]}". The slots are {", ".join(slots)}.')
        return list(dict.fromkeys(map(tuple, asked)))
    wholes = Counter(tuple(slot for slot in slots if slot in label) for label in labels)
    if len(slots) > 5:
        return list(dict.fromkeys([*(whole for whole, _ in wholes.most_common(10)), *((slot,) for slot in slots)]))
    subsets = (subset for size in range(len(slots), 0, -1) for subset in combinations(slots, size))
    return [subset for subset in subsets if any(set(subset) <= set(whole) for whole in wholes)]


def score_extraction(
    pages: Sequence[Located],
    partitions: Iterable[tuple[list[int], list[int]]],
    concepts: Sequence[tuple[str, ...]],
    domain: Domain,
    method: str,
    options: Mapping[str, Any],
) -> dict[str, Score]:
    """Learn and test on each partition, and sum the counts of each concept.

    A record counts for a concept if it has all its slots, and is right if all those are. With the `fields` method a
    slot is right if it got the field in which its label starts; otherwise if it got the label's very text.
    """
    scores = {name: Score() for name in (*map(", ".join, concepts), ALL_VALUES, WHOLE_RECORDS)}
    for training, test in partitions:
        examples = [pages[number].example for number in training]
        model = learn_model(examples, domain, method, **options) if any(one.labels for one in examples) else None
        for page in (pages[number] for number in test):
            records = model.extract(page.example.page) if model else []
            sides = _by_field(page, records, domain) if method == "fields" else _by_text(page, records)
            for concept in concepts:
                scores[", ".join(concept)].add(*(_instances(side, concept) for side in sides))
            scores[ALL_VALUES].add(*([(s, key) for one in side for s in one for key in one[s]] for side in sides))
            scores[WHOLE_RECORDS].add(*([frozenset(one.items()) for one in side] for side in sides))
    return scores


def score_segments(pages: Sequence[Located], domain: Domain) -> dict[str, float]:
    """The shares of correct, lumped and split segments among those that hold a labelled value.

    A lumped segment holds values of several records. A split one holds a part of one. Headings are set aside.
    """
    headings, counts = heading_slots(pages), Counter[str]()
    for page in pages:
        starts = [one.start for one in segment(page.example.page, domain)]
        held: dict[int, list[int]] = defaultdict(list)  # For each record in a segment, how many segments it lies in.
        for record in page.records:
            spots = (spot for slot in record if slot not in headings for spot in record[slot] if spot.origin == TEXT)
            places = {bisect_right(starts, offset) for spot in spots for offset in (spot.start, spot.end - 1)}
            for place in places:
                held[place].append(len(places))
        counts.update("lumped" if len(one) > 1 else "split" if one[0] > 1 else "correct" for one in held.values())
    return {kind: counts[kind] / (counts.total() or 1) for kind in ("correct", "lumped", "split")}


def _instances(records: list[_Keys], concept: tuple[str, ...]) -> list[Hashable]:
    if len(concept) == 1:
        return [key for record in records for key in record.get(concept[0], ())]
    return [tuple(record[slot] for slot in concept) for record in records if all(slot in record for slot in concept)]


def _by_text(page: Located, records: list[Record]) -> tuple[list[_Keys], list[_Keys]]:
    example = page.example
    keys = {
        (mention.slot, fold(resolved(mention.text, mention.spot.origin, base_of(example.page)))): fold(mention.text)
        for mention in page.mentions
        if mention.spot.origin != TEXT and mention.spot.node
    }
    for label in example.labels:
        for slot in example.any_of & label.slots.keys():
            keys |= {(slot, fold(text)): fold(label.slots[slot][0]) for text in label.slots[slot]}

    def keyed(record: Mapping[str, Iterable[str]]) -> _Keys:
        return {slot: frozenset(keys.get((slot, fold(t)), fold(t)) for t in texts) for slot, texts in record.items()}

    return [keyed(one) for one in _parts(records, "text")], [keyed(label.slots) for label in example.labels]


def _by_field(page: Located, records: list[Record], domain: Domain) -> tuple[list[_Keys], list[_Keys]]:
    starts = [field.start for one in segment(page.example.page, domain) for field in one.fields]

    def keyed(record: Mapping[str, Iterable[int]]) -> _Keys:
        return {slot: frozenset(bisect_right(starts, start) for start in found) for slot, found in record.items()}

    return [keyed(one) for one in _parts(records, "start")], [keyed(one) for one in _parts(page.records, "start")]


def _parts(records: Iterable[Mapping[str, Any]], part: str) -> Iterator[dict[str, list[Any]]]:
    """One attribute of each value of each record."""
    for record in records:
        lists = {slot: found if isinstance(found, list) else [found] for slot, found in record.items()}
        yield {slot: [getattr(value, part) for value in values] for slot, values in lists.items()}
