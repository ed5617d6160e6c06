"""One row for each item: the records of a listing, joined with those of the pages that they link to."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any
from urllib.parse import urljoin

from webfoot.extraction.discovery.wording import folded, is_shortened
from webfoot.extraction.prices import amount_of, is_price
from webfoot.web import urls

PlainRecord = dict[str, Any]
"""`{slot: text or [texts]}`."""

_ADDRESS = re.compile(
    r"(?:https?://|\.{0,2}/|\?)\S*|[^\s:@]*(?:/[^\s/]*[^\W\d][^\s/]*|\.(?:html?|php|aspx?|json)\b)\S*"
)
_LINK_NAME = re.compile(
    r"(?:(?:links?|self|item|product|details?|page|api|html|web|canonical|absolute)_)*(?:link|url|href|uri|permalink|self|path)"
)
_NO_PAGE = re.compile(
    r"\.(?:jpe?g|png|gif|webp|svg|avif|zip|gz|xz|mp[34]|exe|deb)(?:$|\?)"
    r"|[/?&=](?:add[-_]?to[-_]?\w+|cart|basket|wishlist|delete|remove|vote|log-?out|checkout)(?:$|[/?&=.])",
    re.I,
)
_TRACKING = re.compile(
    r"(?<=[?&])(?:ref\w*|from|src|source|origin|pos(?:ition)?|rank|page|sr|qid|itm|list\w*|_pos|_sid|_ss)=[^&]*&?"
)
_RANK = re.compile(r"number|rank|pos(?:ition)?|index|section|badge")
_FIGURE = re.compile(r"[0-9]+(?:\.[0-9]{1,2})?")
_MOST_COMPARED = 20


def link_slot(records: Sequence[PlainRecord], slots: Iterable[str]) -> str | None:
    """The slot that holds the address of each record's own page."""

    def merit(slot: str) -> float:
        links = {
            urls.without_anchor(value)
            for record in records
            if isinstance(value := record.get(slot), str) and _ADDRESS.fullmatch(value) and not _NO_PAGE.search(value)
        }
        return _weight_of_name(slot) * len(links) / (len(set(map(repr, records))) or 1)

    best = max(slots, key=merit, default=None)
    return best if best and merit(best) > 0.7 else None


def _weight_of_name(slot: str) -> float:
    """How much a slot's name speaks for its being the record's own link."""
    if _LINK_NAME.fullmatch(slot.lower()):
        return 2 if slot == "link" else 1.5
    if re.search("image|img|photo|avatar|thumb|icon|logo|website|homepage", slot, re.I):
        return 0
    return 0.8 if slot.endswith("_link") else 1


def item_address(record: PlainRecord, slot: str | None, base: str) -> str | None:
    """Where a record's link leads. A file, or a link that buys or deletes something, is no item's page."""
    written = record.get(slot or "")
    if not isinstance(written, str) or _NO_PAGE.search(written):
        return None
    if "://" not in base:  # Saved pages link to each other by their paths.
        return urls.routed_address(written) or urljoin(base, written).partition("#")[0]
    url = urls.routed_address(written, base)
    return urls.without_tracking(url) if url and url != urls.routed_address(base) else None


def without_sessions(links: Sequence[str | None]) -> list[str | None]:
    """Items' addresses as they will be on another day: without session ids, unless those tell the items apart."""
    bare = [link and urls.clean(link) for link in links]
    return bare if len(set(bare)) == len(set(links)) else list(links)


class SeenItems:
    """Tells whether a listing has shown an item before.

    Records are one item if they have the same link and no value that differs, their rank aside. Without links of their
    own, they must be equal and on different pages.
    """

    def __init__(self) -> None:
        self._linked: dict[str, list[PlainRecord]] = defaultdict(list)
        self._others: set[str] = set()
        self._are_tracked = True

    def add_page(self, records: Sequence[PlainRecord], links: Sequence[str | None]) -> list[bool]:
        """Whether each record is new."""
        known = [link for link in links if link]
        are_own = len(set(known)) >= 0.7 * len(known)  # Else several share one, such as their author's.
        # In `job?ref=4001` the parameter names the item, and is no note of where it was clicked.
        bare = {link: _untracked(link) for link in known}
        self._are_tracked &= len(set(bare.values())) >= 0.7 * len(bare)
        are_new = []
        for record, link in zip(records, links, strict=True):
            if link and are_own:
                earlier = self._linked[bare[link] if self._are_tracked else link]
                are_new.append(not any(_agree(record, other) for other in earlier[-_MOST_COMPARED:]))
                earlier.append(record)
            else:
                are_new.append(repr(record) not in self._others)
        self._others.update(map(repr, records))
        return are_new


def _untracked(link: str) -> str:
    """An address without the parameters that only say where it was clicked."""
    return urls.canonical(_TRACKING.sub("", link).rstrip("?&")) if "://" in link else link


def _agree(one: PlainRecord, other: PlainRecord) -> bool:
    differing = [slot for slot in one.keys() & other.keys() if one[slot] != other[slot] and not _RANK.fullmatch(slot)]
    return all(
        len({_TRACKING.sub("", str(side[slot])).rstrip("?&") for side in (one, other)}) == 1 for slot in differing
    )


def plan_join(
    pairs: Sequence[tuple[PlainRecord, PlainRecord]], listed: Sequence[str], detailed: Sequence[str]
) -> dict[str, str]:
    """The column that each slot of the item pages goes to: the listing's that says the same, or else one of its own."""
    plan, taken = {}, set(listed)
    for slot in detailed:
        votes: Counter[str] = Counter()
        # A listing shows all of a short post, but only a summary of a long one.
        for name in (name for name in listed if slot != "body" or name == slot):
            both = [(row[name], detail[slot]) for row, detail in pairs if name in row and slot in detail]
            same = sum(_say_the_same(*pair) for pair in both)
            telling = (
                name == slot
                or len({str(value) for value, _ in both}) > 2
                or (len(both) > 0 and len(str(both[0][0])) > 12)
            )
            covers = name == slot or 2 * len(both) >= sum(slot in detail for _, detail in pairs)
            votes[name] = same + (name == slot) if telling and covers and same >= 0.8 * len(both) else 0
        name, count = votes.most_common(1)[0] if votes else ("", 0)
        if not count:
            name = slot
            while name in taken or (name != slot and name in detailed):
                name = f"detail_{name}"
        taken.add(name)
        plan[slot] = name
    return plan


def join(row: PlainRecord, detail: PlainRecord, plan: Mapping[str, str]) -> PlainRecord:
    """The listing's value stands, unless it was cut short."""
    joined = dict(row)
    for slot, name in plan.items():
        if slot in detail and (name not in joined or is_shortened(str(joined[name]), str(detail[slot]))):
            joined[name] = detail[slot]
    return joined


def _say_the_same(listed: Any, detailed: Any) -> bool:
    if isinstance(listed, str) and isinstance(detailed, str) and is_price(listed) and _FIGURE.fullmatch(detailed):
        return amount_of(listed) == float(detailed)  # The page's data repeats "$42.00" as 42.
    return folded(str(listed)) == folded(str(detailed)) or is_shortened(str(listed), str(detailed))
