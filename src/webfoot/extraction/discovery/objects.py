"""Records in JSON, where a record is an object: a whole response, JSON-LD, microdata, or data in a script."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from turbohtml import MicrodataItem, parse_fragment

from webfoot.extraction.discovery.findings import Finding, Row
from webfoot.extraction.text_types import type_of
from webfoot.page import Page
from webfoot.page.data import JSON, JSON_LD, MAX_DEPTH, leaves

MICRODATA = "microdata"
_WRAPPERS = frozenset({"node", "item", "attributes", "fields", "properties", "data", "_source", "rendered", "offers"})
_NAMES = frozenset({"name", "title", "headline", "label", "display_name", "displayName", "full_name"})
_PAGING = re.compile(r"next|total|count$|offset|cursor|page|has_?more", re.I)
_MARKUP = re.compile(r"</(?:p|a|b|i|em|strong|span|div|li)>|<br ?/?>")
# The schema.org types that describe a page or its site, and not the thing that the page is about.
_SURROUNDINGS = re.compile(
    r"Web(?:Site|Page)|\w+Page|\w*List|ListItem|Organization|Corporation|NewsMediaOrganization|Online\w+|\w+Object"
    r"|SiteNavigationElement|WP\w+|\w+Action|Blog|CreativeWork|Brand|Comment|Review|\w*Rating|\w*Offer|\w+Address|Thing|Person"
)
_SITE_WIDE = re.compile("Breadcrumb|Site|WebSite|Image|FAQ")
_LIMIT = 400
"""The most values that are read of one object."""


class ObjectFinder(Struct, tag="objects"):
    """The objects at one path of a page's JSON. Without a path of their own, the one that the page is about."""

    source: str
    path: list[str]

    def rows(self, page: Page) -> list[Row]:
        values = [value for source, value in _sources(page, self.source != JSON_LD) if source == self.source]
        found = [
            one
            for value in values
            for path, items in _collections(value, ())
            if list(path) == self.path
            for one in items
        ]
        headers = found.pop(0) if _starts_with_header(found) else None
        prefix = f"{self.source}{'.' if ' ' in self.source else ' '}{''.join(f'{key}.' for key in self.path)}"
        rows = (
            flatten(self.source, dict(zip(headers, item, strict=False)) if headers else item, prefix) for item in found
        )
        return [row for row in rows if row]


def _sources(page: Page, with_scripts: bool = True) -> list[tuple[str, Any]]:
    """A page's data, with the items of its JSON-LD under their types. Scripts take long to read."""
    typed = defaultdict(list)
    for item in _top_items(page.json_ld):
        typed[schema_type(item)].append(item)
    return [(JSON_LD, typed), *(one for one in (page.data if with_scripts else ()) if one[0] != JSON_LD)]


def collections(page: Page) -> list[tuple[float, ObjectFinder]]:
    """Each list of objects in a page's data, and how much it holds. One inside the records of another counts little."""
    found: dict[tuple[str, tuple[str, ...]], list[Any]] = defaultdict(list)
    for source, value in _sources(page):
        for path, items in _collections(value, ()):
            found[source, path] += items
    scored, records = [], set()
    for (source, path), items in found.items():
        sample = [_own_values(item) for item in items[:30]]
        keys = Counter(key for values in sample for key in values)
        common = [key for key, count in keys.items() if 2 * count >= len(sample)]
        varying = sum(len({str(values.get(key)) for values in sample}) > 1 for key in common)
        named = any(key.rpartition(".")[2] in _NAMES for key in common)
        weight = (
            min(len(items), 100)
            * (min(varying, 12) + 0.2 * len(common))
            * (1.5 if named else 1)
            * (1 if len(common) > 1 else 0.2)
        )
        if any((source, path[:length]) in records for length in range(len(path))):
            weight *= 0.02
        if len(common) > 2 and (len(items) > 1 or (source == JSON and named)):
            records.add((source, path))
        crumbs = source == JSON_LD and (not named or bool(_SITE_WIDE.match(path[0])))
        if weight and (source == JSON or (len(items) > 1 and varying > 1 and not crumbs)):
            scored.append((weight, ObjectFinder(source, list(path))))
    return sorted(scored, key=lambda pair: -pair[0])


def is_one_object(value: Any) -> bool:
    """Whether a response describes one thing, and is not the envelope of a list."""
    value = _unwrapped(value)
    if not isinstance(value, dict):
        return False
    lists = [items for path, items in _collections(value, ()) if len(path) < 4]
    own = [key for key, item in value.items() if not isinstance(item, dict | list)]
    if not lists:
        return (
            bool(own)
            and not (any(map(_PAGING.search, own)) and [] in value.values())
            and (len(value) > 1 or [] not in value.values())
        )
    paged = any(re.match(r"(?i)next|total|offset|has_?more|per_?page", key) for key in value)
    return (
        not paged
        and len(own) > 1
        and not _NAMES.isdisjoint(own)
        and ("id" in own or len(own) > 3 or max(map(len, lists)) < 5)
    )


def response_row(page: Page) -> Row:
    return flatten(JSON, _unwrapped(page.json), f"{JSON} ")


def main_item(page: Page) -> tuple[str, dict[str, Any]] | None:
    """The thing that a page says it is about in JSON-LD or microdata, and the source. Of several alike, none is."""
    microdata = page.document.microdata() if page.document and page.document.select_one("[itemscope]") else []
    for source, values in (JSON_LD, page.json_ld), (MICRODATA, [_as_object(item, 0) for item in microdata]):
        items = list(_top_items(values))
        subjects = [item for item in items if (kind := schema_type(item)) and not _SURROUNDINGS.fullmatch(kind)]
        names = Counter(
            kind
            for kind, _ in {(schema_type(item), str(item.get("name") or item.get("headline"))) for item in subjects}
        )
        if subjects := [item for item in subjects if names[schema_type(item)] < 3]:
            best = max(
                subjects,
                key=lambda item: (
                    len(item) * (0.3 if re.search("Article|Posting$|Business|Store", schema_type(item)) else 1)
                ),
            )
            known = {item["@id"]: item for item in items if isinstance(item.get("@id"), str) and len(item) > 1}
            return source, {key: _resolved(value, known) for key, value in best.items()}
    return None


def schema_type(item: dict[str, Any]) -> str:
    kind = item.get("@type")
    return str((kind[0] if kind else "") if isinstance(kind, list) else kind or "").rpartition("/")[2]


def flatten(source: str, item: Any, prefix: str) -> Row:
    """An object's values by their keys. Those in an array are a list."""
    row: Row = {}
    if isinstance(item, list):
        item = {f"column {number}": value for number, value in enumerate(item, 1)}
    linked = source in (JSON_LD, MICRODATA)
    item = {key: value for key, value in item.items() if key != "@type"} if linked else item
    for _, leaf in zip(range(_LIMIT), leaves(JSON_LD if linked else source, item), strict=False):
        key, text = ".".join(leaf.keys), leaf.text
        if "<" in text and _MARKUP.search(text):
            text = " ".join(" ".join(parse_fragment(text).stripped_strings).split())
        label = " ".join([name for name in leaf.keys[:-1] if name not in _WRAPPERS] + list(leaf.keys[-1:]))
        found = Finding(text, origin=f"{prefix}{key}", label=label.removesuffix(" rendered"))
        if not any(isinstance(step, int) for step in leaf.trail):
            row[key] = found
        elif isinstance(values := row.setdefault(key, []), list):
            values.append(found)
    return row


def _collections(value: Any, path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], list[Any]]]:
    """Arrays of objects or of rows, and objects whose values are all objects with the same keys."""
    if len(path) > MAX_DEPTH:
        return
    if isinstance(value, dict) and _is_keyed_list(value):
        value = [{"key": key} | item for key, item in value.items()]
    elif isinstance(value, dict) and _is_in_columns(value):
        value = [dict(zip(value, row, strict=True)) for row in zip(*value.values(), strict=True)]
    if isinstance(value, dict):
        for key, item in value.items():
            if isinstance(item, dict | list):
                yield from _collections(item, (*path, key))
    elif isinstance(value, list):
        objects = [item for item in value if isinstance(item, dict)]
        arrays = [item for item in value if isinstance(item, list)]
        rows = [array for array in arrays if _is_flat(array)]
        if objects or len(rows) > 1:
            yield path, objects or rows
        elif not path and value and not arrays:
            yield path, [{"value": item} for item in value]
        inner = [
            *(pair for item in objects for pair in item.items()),
            *(("", one) for one in arrays if not _is_flat(one)),
        ]
        for key, part in inner:
            if isinstance(part, dict | list):
                yield from _collections(part, (*path, key))


def _is_flat(array: list[Any]) -> bool:
    return not any(isinstance(item, dict | list) for item in array)


def _is_in_columns(value: dict[str, Any]) -> bool:
    """Whether it has an array for each column, as {"day": [1, 2, 3], "low": [4, 0, 2]} has."""
    lengths = {len(item) if isinstance(item, list) and _is_flat(item) else 0 for item in value.values()}
    return len(value) > 1 and len(lengths) == 1 and min(lengths) > 2


def _is_keyed_list(value: dict[str, Any]) -> bool:
    if len(value) < 3 or not all(isinstance(item, dict) and item for item in value.values()):
        return False
    keys = Counter(key for item in value.values() for key in item)
    return 2 * sum(count for count in keys.values() if count >= 0.8 * len(value)) > keys.total()


def _starts_with_header(items: list[Any]) -> bool:
    if len(items) < 2 or not all(isinstance(item, list) for item in items):
        return False
    words = [all(isinstance(value, str) and type_of(value) == "text" for value in item) for item in items[:5]]
    return words[0] and not any(words[1:])


def _own_values(item: Any, depth: int = 0) -> dict[str, Any]:
    """The values of an object and of the objects in it, but not those in its arrays."""
    found: dict[str, Any] = {}
    for key, value in item.items() if isinstance(item, dict) else enumerate(item):
        if isinstance(value, dict) and depth < 2:
            found |= {f"{key}.{inner}": one for inner, one in _own_values(value, depth + 1).items()}
        elif not isinstance(value, dict | list) and value is not None:
            found[str(key)] = value
    return found


def _unwrapped(value: Any) -> Any:
    """What an envelope such as {"data": {...}} holds."""
    while isinstance(value, dict) and len(value) <= 3 and _NAMES.isdisjoint(value) and "id" not in value:
        inner = [item for item in value.values() if isinstance(item, dict) and len(item) > len(value)]
        if len(inner) != 1 or any(isinstance(item, list) and item for item in value.values()):
            break
        value = inner[0]
    return value


def _top_items(value: Any, depth: int = 0) -> Iterator[dict[str, Any]]:
    if isinstance(value, list) and depth < MAX_DEPTH:
        for item in value:
            yield from _top_items(item, depth + 1)
    elif isinstance(value, dict) and depth < MAX_DEPTH:
        yield value
        yield from _top_items(value.get("@graph"), depth + 1)
        if isinstance(main := value.get("mainEntity"), dict):
            yield main


def _resolved(value: Any, known: dict[str, dict[str, Any]]) -> Any:
    """Put an item in place of a reference to it, and a single value in place of an array of one."""
    if isinstance(value, list):
        values = [item if isinstance(item, list) else _resolved(item, known) for item in value]
        return values[0] if len(values) == 1 else values
    if isinstance(value, dict) and isinstance(value.get("@id"), str):
        return known.get(value["@id"], {}) | value
    return value


def _as_object(item: MicrodataItem, depth: int) -> dict[str, Any]:
    found: dict[str, Any] = {"@type": item.type}
    for name, values in item.properties.items() if depth < 4 else ():
        parts = [value if isinstance(value, str) else _as_object(value, depth + 1) for value in values]
        found[name] = parts[0] if len(parts) == 1 else parts
    return found
