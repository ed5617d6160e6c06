"""Paths into a page's JSON, such as `items.price`, `coordinates[1]` and `specs[name=Beam].value`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from webfoot.page import Page
from webfoot.page.data import JSON, JSON_LD, SCRIPT, Leaf, leaves

SOURCES = (JSON, JSON_LD, SCRIPT)
Trail = tuple[str | int, ...]

_STEP = re.compile(r"([^.\[\]]+)(?:\[(?:\*?|(\d{1,6})|([^=\[\]]+)=([^\[\]]*))\])?(?:\.|$)")


class _Step(NamedTuple):
    key: str
    item: int | None
    where: tuple[str, str] | None


@dataclass(frozen=True)
class JsonPath:
    """Keys with dots between. An array needs no mention, and `*` is any key."""

    path: str
    source: str = ""
    """One of `SOURCES`. Without one, the path may start anywhere in any of them."""

    def __post_init__(self) -> None:
        if not self.steps or _STEP.sub("", self._bare):
            raise ValueError(f'"{self.path}" is not a path such as items.price, tags[0] or specs[name=Beam].value')

    @cached_property
    def steps(self) -> list[_Step]:
        return [
            _Step(key, int(item) if item else None, (name, value) if name else None)
            for key, item, name, value in _STEP.findall(self._bare)
        ]

    @property
    def _bare(self) -> str:
        """Without the start that JSONPath and jq give it."""
        return re.sub(r"^(?:\$(?=[.\[]))?\.*(?:\[\*?\]\.?)?", "", self.path.strip())

    def find(self, page: Page) -> list[Leaf]:
        """The values that it leads to, in order."""
        conditions = [step.where[0] for step in self.steps if step.where]
        keys = {step.key for step in self.steps}
        found = list(page_leaves(page, self.source, {*keys, *conditions} if self.source and "*" not in keys else None))
        texts = {leaf.trail: leaf.text for leaf in found} if conditions else {}
        return [leaf for leaf in found if self._leads_to(leaf, texts)]

    def _leads_to(self, leaf: Leaf, texts: dict[Trail, str]) -> bool:
        keys = keys_of(leaf)
        if len(keys) < len(self.steps) or (self.source and len(keys) > len(self.steps)):
            return False
        for height, (step, key) in enumerate(zip(reversed(self.steps), reversed(keys), strict=False)):
            if step.key not in ("*", key):
                return False
            if step.item is not None:
                last = holder(leaf, height)[-1]
                if step.item != (last if isinstance(last, int) else 0):
                    return False
            if step.where and texts.get((*holder(leaf, height), step.where[0])) != step.where[1]:
                return False
        return True


def page_leaves(page: Page, source: str = "", keys: set[str] | None = None) -> Iterator[Leaf]:
    """All a page's JSON values, or those of one of the `SOURCES`. A trail starts with the number of its block."""
    blocks = [(JSON_LD, block) for block in page.json_ld] if source == JSON_LD else page.data
    before = dict.fromkeys(SOURCES, 0)
    for name, value in blocks:
        kind = name.partition(" ")[0]
        before[kind] += 1
        if source in ("", kind):
            yield from leaves(name, value, keys, (kind, before[kind]))


def keys_of(leaf: Leaf) -> tuple[str, ...]:
    """The keys of the path to a value. In a script the first is the script's name."""
    name = leaf.source.partition(" ")[2]
    return (name, *leaf.keys) if name else leaf.keys


def holder(leaf: Leaf, height: int) -> Trail:
    """The trail of the object that lies so many keys above a value."""
    end = len(leaf.trail)
    while height and end > 2:
        end -= 1
        height -= isinstance(leaf.trail[end], str)
    return leaf.trail[:end]
