"""The pages and records that were added, removed or changed between two snapshots."""

import logging
import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, overload

from webfoot.api.inputs import Inputs
from webfoot.api.snapshots import Side, open_sides, record_tables
from webfoot.arguments import several
from webfoot.errors import UsageError
from webfoot.extraction.discovery.outline import Outline
from webfoot.extraction.record_changes import PAGE, PlacedRecord, changed_slots, choose_key, lost_slots, match_records
from webfoot.extraction.rules import Rules
from webfoot.extraction.zones import Zone
from webfoot.sources import Resource
from webfoot.sources.resource import readable_pages

_OPENING = 200

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Difference:
    """A page or a record that was added or removed, or a change in one."""

    change: str
    """"added", "removed" or "changed"."""
    what: str
    """"record" or "page"."""
    page: str | None
    """The page's URL or id."""
    table: str | None = None
    """For a record, its rule set, or "items" for the rows of a scrape."""
    key: str | None = None
    """The record's values in the slots that identify it."""
    slot: str | None = None
    """The slot that changed. A record with two changed values gives two rows."""
    old: Any = None
    """The old value, the passages of a page that were replaced, or all of a record that was removed."""
    new: Any = None


@dataclass(frozen=True)
class Changes(Sequence[Difference]):
    """What `changes` found: a sequence of differences, those of records first. `str()` gives a summary in words."""

    differences: list[Difference] = field(repr=False)
    keys: dict[str, list[str]]
    """For each table of records, the slots by which they were matched."""
    unreached: dict[str, int]
    """How many pages and records one snapshot lacks only because its crawl failed to reach them."""

    @overload
    def __getitem__(self, index: int) -> Difference: ...
    @overload
    def __getitem__(self, index: slice) -> list[Difference]: ...
    def __getitem__(self, index: int | slice) -> Any:
        return self.differences[index]

    def __len__(self) -> int:
        return len(self.differences)

    @property
    def counts(self) -> Counter[tuple[str, str]]:
        """How many records and pages differ, by `what` and `change`. One with several changed values counts once."""
        things = dict.fromkeys((one.what, one.change, one.table, one.key, one.page) for one in self)
        return Counter((what, change) for what, change, *_ in things)

    def __str__(self) -> str:
        counts = self.counts
        lines = [
            f"{what.title()}s: "
            + ", ".join(f"{counts[what, change]:,} {change}" for change in ("added", "removed", "changed"))
            + "."
            for what in ("record", "page")
            if any(what == kind for kind, _ in counts)
        ] or ["Nothing has changed."]
        lines += (f'The records of "{table}" were matched by {", ".join(key)}.' for table, key in self.keys.items())
        lines += (
            f"Left out, since a crawl did not reach them: {count:,} {what}{'s' * (count != 1)}."
            for what, count in self.unreached.items()
        )
        return "\n".join(lines)


def changes(
    old: Inputs,
    new: Inputs,
    *,
    key: str | Iterable[str] | None = None,
    rules: Rules | str | os.PathLike[str] | None = None,
    pages: bool = True,
) -> Changes:
    """List the records and pages that were added, removed or changed, with the old and the new value.

    `old` and `new` are two projects, any other sources of pages, or the paths of two files of records. Records are
    those of a project's scrape and rule sets, or of `rules`. They are matched by the slots in `key`; by default by
    those that tell them apart and last best. Without `pages`, only records are compared.
    What a crawl failed to reach is counted, and is not listed as removed or added.
    """
    given = None if key is None else [str(slot) for slot in several(key)]
    found: list[Difference] = []
    keys, unreached = {}, Counter[str]()
    with open_sides(old, new) as (before, after):
        loaded = rules if rules is None or isinstance(rules, Rules) else Rules.load(rules)
        tables = list(record_tables(before, after, loaded))
        known = {name: {slot for side in sides for record in side for slot in record.values} for name, *sides in tables}
        if given and not any(slots.issuperset(given) for slots in known.values()):
            offer = (
                f"The slots are: {', '.join(sorted(set().union(*known.values())))}."
                if known
                else "There are no records: add rules."
            )
            raise UsageError(f"No records have the key {', '.join(given)}. {offer}")
        for name, was, now in tables:
            keys[name] = given if given and known[name].issuperset(given) else choose_key(was, now)
            found += _record_differences(name, was, now, keys[name], before, after, unreached)
        if pages:
            found += _page_differences(before, after, unreached)
    return Changes(found, keys, dict(+unreached))


def _record_differences(
    table: str,
    was: list[PlacedRecord],
    now: list[PlacedRecord],
    key: list[str],
    before: Side,
    after: Side,
    unreached: Counter[str],
) -> Iterator[Difference]:
    if lost := lost_slots(was, now) + lost_slots(now, was):
        advice = "If the site has changed, mend its rules with webfoot relearn."
        _log.warning('Only one snapshot of "%s" has %s, so that is not compared. %s', table, ", ".join(lost), advice)
    pairs = list(match_records(was, now, key))
    removed = {one for one, other in pairs if one and not other}
    added = {other for one, other in pairs if other and not one}
    unknown = _unknown(was, removed, after, bool(added)) | _unknown(now, added, before, bool(removed))
    unreached["record"] += len(unknown)
    for one, other in pairs:
        record, side = (other, after) if other else (one, before)
        if record is None or record in unknown:
            continue
        page = side.name(record.item_page or record.page)
        name = " | ".join(page or "" if slot == PAGE else record.plain.get(slot, "") for slot in key)
        place = "record", page, table, name
        if one and other:
            slots = (slot for slot in changed_slots(one, other) if slot not in lost)
            yield from (
                Difference("changed", *place, slot, one.values.get(slot), other.values.get(slot)) for slot in slots
            )
        else:
            yield Difference("added" if other else "removed", *place, None, one and one.values, other and other.values)


def _unknown(records: list[PlacedRecord], absent: set[PlacedRecord], other: Side, shifted: bool) -> set[PlacedRecord]:
    """The absent records that were on a page that the other crawl did not reach.

    If records have `shifted` along a listing, those next to them may have moved onto that page.
    """
    unknown: set[PlacedRecord] = set()
    listed = len({record.page for record in records}) < len(records)
    for is_absent, group in groupby(records, absent.__contains__):
        run = list(group) if is_absent else []
        lacking = [record for record in run if record.page in other.unreached]
        unknown.update(run if lacking and shifted and listed else lacking)
    return unknown


def _page_differences(before: Side, after: Side, unreached: Counter[str]) -> Iterator[Difference]:
    for key in before.numbers | after.numbers:
        one, other = before.page(key), after.page(key)
        if one and other:
            old, new = ([], []) if one.content == other.content else _changed_passages(_passages(one), _passages(other))
            if old or new:
                yield Difference(
                    "changed", "page", after.name(key), old="\n".join(old) or None, new="\n".join(new) or None
                )
        elif key in (after if one else before).unreached:
            unreached["page"] += 1
        elif page := one or other:
            opening = "\n".join(_passages(page))[:_OPENING]
            yield Difference(
                "removed" if one else "added",
                "page",
                page.url or page.id,
                old=opening if one else None,
                new=None if one else opening,
            )


def _passages(resource: Resource) -> list[str]:
    """A page's paragraphs, cells and lines, without those of its menus, footer and sidebars."""
    for _, page in readable_pages([resource]):
        zones = Outline(page).zones
        blocks = (
            block
            for block in page.blocks
            if not block.node or block.kind == "title" or zones[block.node.number] == Zone.MAIN
        )
        return [" ".join(line.split()) for block in blocks for line in block.text.split("\n") if line.strip()]
    return []


def _changed_passages(old: list[str], new: list[str]) -> tuple[list[str], list[str]]:
    """Passages that have only moved are no change."""
    return list((Counter(old) - Counter(new)).elements()), list((Counter(new) - Counter(old)).elements())
