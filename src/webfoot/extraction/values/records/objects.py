"""Records in JSON, where a record is an object. Its values are those inside it, and those of the objects around it."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from webfoot.extraction.json_paths import JsonPath, Trail, holder, keys_of, page_leaves
from webfoot.extraction.records import Value
from webfoot.extraction.values.records.choosing import Draft
from webfoot.page import Page
from webfoot.page.data import Leaf


@dataclass(frozen=True)
class Objects:
    """Where in a page's JSON its records are."""

    path: str
    """The keys that lead to each record; empty for the items of an array at the top."""

    def __post_init__(self) -> None:
        """Raises `ValueError` if the path is not valid."""
        self._keys  # noqa: B018

    @cached_property
    def _keys(self) -> list[str]:
        return (
            [step.key for step in JsonPath(self.path).steps] if re.sub(r"\[\*?\]", "", self.path).strip("$. ") else []
        )

    def group(self, candidates: Mapping[str, Sequence[Value]]) -> dict[Trail, Draft]:
        """The JSON values of each record, by its trail, in order."""
        records: dict[Trail, Draft] = {}
        outer: dict[Trail, Draft] = {}
        for slot, values in candidates.items():
            for value in values:
                if isinstance(leaf := value.holder, Leaf):
                    keys = keys_of(leaf)
                    depth, inside = self.shared(keys)
                    trail = holder(leaf, len(keys) - depth) if depth or inside else ()
                    owner = (records if inside else outer).setdefault(trail, {})
                    owner.setdefault(slot, []).append(value)
        for trail, record in records.items():
            for end in range(len(trail), -1, -1):
                for slot, values in outer.get(trail[:end], {}).items():
                    record.setdefault(slot, values)
        return dict(sorted(records.items(), key=lambda one: [step for step in one[0] if isinstance(step, int)]))

    def shared(self, keys: Sequence[str]) -> tuple[int, bool]:
        """How many of a value's keys lead to its record, or else to the nearest object around the records; and which.

        A hand-written path may start below the top.
        """
        steps = self._keys
        for skip in range(len(keys) - len(steps) + 1):
            if all(step in ("*", key) for step, key in zip(steps, keys[skip:], strict=False)):
                return skip + len(steps), True
        return len(list(takewhile(lambda pair: pair[0] in ("*", pair[1]), zip(steps, keys, strict=False)))), False


def join(records: Sequence[Draft], objects: Mapping[Trail, Draft], page: Page) -> None:
    """Add to each record of the page's text the values of the object that repeats most of its own.

    An object that repeats none may have its place in the same order, if there are as many objects as records.
    """
    owners: dict[str, set[Trail]] = defaultdict(set)
    depths = {len(trail) for trail in objects}
    for leaf in page_leaves(page) if objects else ():
        for trail in (leaf.trail[:depth] for depth in depths):
            if trail in objects:
                owners[leaf.text].add(trail)
    matches = []
    for record in records:
        named = [owners[value.text] for values in record.values() for value in values if value.text in owners]
        common = set.intersection(*named) if named else set()
        matches.append(next(iter(common)) if len(common) == 1 else None)
    in_order = len(records) == len(objects) and all(
        one in (None, own) for one, own in zip(matches, objects, strict=True)
    )
    for record, match in zip(records, list(objects) if in_order else matches, strict=True):
        for slot, values in objects[match].items() if match else ():
            record.setdefault(slot, values)
