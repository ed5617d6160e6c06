"""Several siblings of one style in a record: what tells them apart, or are they one list of values?"""

from collections import Counter, defaultdict
from itertools import combinations, pairwise

from webfoot.extraction.discovery.outline import EMPHASIS
from webfoot.extraction.discovery.places import TEXT, Part, Place, content_of, icon_of, items_of, unit_in
from webfoot.extraction.text_types import type_of

_MOST_UNITS = 8
_LONGEST_ITEM = 40
_MOST_EXTRA = 5
"""If one record has so many more members than is usual, they are no fields."""


def fit_repeats(place: Place, records: list[list[Part]]) -> None:
    """Decide for each group that a record has several of: are they told apart by position or content, or a list?"""
    groups: dict[str, dict[int, list[Part]]] = defaultdict(lambda: defaultdict(list))
    for number, parts in enumerate(records):
        for part in parts:
            groups[part.step][number].append(part)
    for step, members in groups.items():
        rows = list(members.values())
        if max(map(len, rows)) == 1 or (rows[0][0].node and rows[0][0].node.tag in ("td", "th")):
            continue
        if _have_own_icons(rows):
            place.iconed.append(step)
            continue
        if _have_own_units(rows):
            place.measured.append(step)
            continue
        if len(set(map(len, rows))) == 1 and len(rows) > 1 and not _change_places(rows):
            place.lists += [step] * _is_list(rows)
            continue
        contents: dict[str, dict[int, list[Part]]] = defaultdict(lambda: defaultdict(list))
        for number, parts in members.items():
            for part in parts:
                contents[content_of(part)][number].append(part)
        common = [content for content, owners in contents.items() if 2 * len(owners) > len(rows)]
        if (
            len(common) > 1
            or (common and max(map(len, contents[common[0]].values())) == 1)
            or _shift(rows)
            or _are_pushed(rows)
        ):
            place.typed.append(step)
            place.lists += [
                f"{step}={content}" for content, owners in contents.items() if _is_list(list(owners.values()))
            ]
        elif _is_list(rows):
            place.lists.append(step)


def _change_places(rows: list[list[Part]]) -> bool:
    """Whether all records have the same unlike contents, in different orders: a picture now left and now right."""
    orders = {tuple(map(content_of, parts)) for parts in rows}
    return (
        len(orders) > 1 and len(set(map(frozenset, orders))) == 1 and all(len(set(one)) == len(one) for one in orders)
    )


def _shift(rows: list[list[Part]]) -> bool:
    """Whether a content that no record has twice, and a fair share have once, stands at several positions."""
    contents = [list(map(content_of, parts)) for parts in rows]
    for content in {content for own in contents for content in own if not content.startswith(("text", "count"))}:
        owners = [own for own in contents if content in own]
        is_single = all(own.count(content) == 1 for own in owners)
        if is_single and 4 * len(owners) >= len(rows) and len({own.index(content) for own in owners}) > 1:
            return True
    return False


def _are_pushed(rows: list[list[Part]]) -> bool:
    """Whether the records with more members than usual open with one in a style that the others never have."""
    usual = Counter(map(len, rows)).most_common(1)[0][0]
    styles = [[content_of(part).partition(" ")[2] for part in parts] for parts in rows]
    known = {style for own in styles if len(own) == usual for style in own}
    openings = [own[0] for own in styles if len(own) > usual]
    return 2 * sum(bool(style) and style not in known for style in openings) > len(openings) > 0


def _have_own_icons(rows: list[list[Part]]) -> bool:
    """Whether each member opens with an icon that no other in its record has, and the icons head unlike texts.

    Where an icon always has the same text, as in a list of amenities, it names no field.
    """
    if not all(len(set(map(icon_of, parts))) == len(parts) for parts in rows):  # One may have none.
        return False
    pairs = {(icon_of(part), part.text) for parts in rows for part in parts if icon_of(part)}
    return len(pairs) > len({icon for icon, _ in pairs})


def _have_own_units(rows: list[list[Part]]) -> bool:
    """Whether most members are a number and one of a few units. Units that never meet, as days and weeks, are one."""
    units = [list(filter(None, map(unit_in, parts))) for parts in rows]
    known = sorted(set().union(*units))
    if len(known) < 2 or 2 * sum(map(len, units)) <= sum(map(len, rows)) or any(len(set(u)) < len(u) for u in units):
        return False
    return len(known) < _MOST_UNITS and all(
        any(a in own and b in own for own in units) for a, b in combinations(known, 2)
    )


def _is_list(rows: list[list[Part]]) -> bool:
    """Whether the members are of a kind: their number varies freely, or one text turns up at several positions."""
    if max(map(len, rows)) == 1:
        return False
    tag = rows[0][0].node.tag if rows[0][0].node else TEXT
    if tag == "a" and rows[0][0].label:  # One label for several links: "Tags:".
        return True
    positions = defaultdict(set)
    for parts in rows:
        for position, part in enumerate(parts):
            if type_of(part.text) == "text" and part.end > part.start:
                positions[part.text].add(position)
    if 4 * sum(len(places) > 1 for places in positions.values()) > len(positions) > 0 and tag in ("a", "li", "span"):
        return True
    counts = Counter(map(len, rows))
    steady = max(counts.values()) >= 0.8 * len(rows)
    alike = len({content_of(part) for parts in rows for part in parts}) == 1
    if alike and (tag == "li" or (tag in ("a", "span") and counts.most_common(1)[0][0] == 1)):
        return True  # Such as the authors, of whom most records have one.
    if max(counts) > counts.most_common(1)[0][0] + _MOST_EXTRA:
        return True
    return not steady and (tag in ("a", "li", "span", "p", "dd", "img") or max(counts) > 4)


def hold_lists(place: Place, cells: list[Part]) -> bool:
    """Whether cells hold short items of one kind, some more and some fewer, with no mark between them."""
    rows = [items_of(place, cell) for cell in cells]
    items = [item for row in rows for item in row]
    are_alike = len({(item.step, type_of(item.text) == "email") for item in items}) == 1 and all(
        len(item.text) <= _LONGEST_ITEM for item in items
    )
    gaps = ((one.outline.text[one.end : other.start], one.node) for row in rows for one, other in pairwise(row))
    are_apart = all(not gap.strip() and (node or "\n" in gap) for gap, node in gaps)
    is_listing = bool(items[0].node and items[0].node.tag == "li")
    are_words = are_alike and items[0].node is not None and items[0].node.tag in EMPHASIS
    return (
        are_alike
        and are_apart
        and not are_words
        and (len(set(map(len, rows))) > 1 or is_listing)
        and len(items) > len(rows)
    )
