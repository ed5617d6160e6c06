"""Learning the paths of values in meta tags and JSON, and of the objects that are records."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from webfoot.extraction.json_paths import holder, page_leaves
from webfoot.extraction.labels.lookup import Located
from webfoot.extraction.labels.occurrences import declared, fold, is_declared
from webfoot.extraction.records import Value
from webfoot.extraction.values.features.index import PageIndexes
from webfoot.extraction.values.records.objects import Objects
from webfoot.extraction.values.rules.selectors import Selector
from webfoot.page.data import JSON_LD, Leaf

_MAX_ORIGINS = 3
_MAX_TRIED = 8
_SOURCES = (JSON_LD, "meta", "json", "script")  # From the steadiest.
_NUMBERED = re.compile(r"(?<=\.)[^.]*\d{3}[^.]*(?=\.)")  # A key that is an id.
_TITLES = r"^json-ld (?!Web|Image|Organi|Breadcrumb)\w+\.(name|headline)$|og:title"
_NAMELESS = ("value", "val", "text", "content")  # Such a key says nothing, so another of its object names it.


def learn_selectors(
    pages: Sequence[Located], indexes: Sequence[PageIndexes], lists: frozenset[str], many: bool
) -> tuple[dict[str, tuple[Selector, ...]], Objects | None]:
    """The selectors of each slot that is labelled in meta tags or JSON, and the objects that are its records."""
    labelled = dict.fromkeys(m.slot for page in pages for m in page.mentions if is_declared(m.spot.origin))
    options = {slot: [_selector(slot, origin) for origin in _origins(slot, pages, many)] for slot in labelled}
    fit = _Fit(pages, indexes)
    objects = None
    if many and (paths := _record_paths(options)):
        objects = max(map(Objects, paths), key=lambda one: fit.records(_nearest(options, one), one))
        options = {slot: [one] for slot, one in _nearest(options, objects).items()}
    return {
        slot: tuple(one if slot in lists else fit.narrowed(one, objects) for one in own[:_MAX_ORIGINS])
        for slot, own in options.items()
    }, objects


def learn_echo(slot: str, pages: Sequence[Located], known: Sequence[Mapping[str, list[str]]]) -> tuple[Selector, ...]:
    """A meta tag or a JSON-LD path that has just the slot's visible values, on every page. `known` is `said(pages)`."""
    origins = None
    for page, values in zip(pages, known, strict=True):
        if wanted := {fold(mention.text) for mention in page.mentions if mention.slot == slot}:
            own = [origin for origin, texts in values.items() if set(map(fold, texts)) == wanted]
            origins = own if origins is None else [origin for origin in origins if origin in own]
    # One page may agree by chance, as an image's caption does with the title.
    named = [
        one
        for one in origins or ()
        if len(pages) > 1 or len(known[0].get(one, ())) > 2 or re.search(f"{re.escape(slot)}|{_TITLES}", one, re.I)
    ]
    best = sorted(named, key=lambda one: (slot.lower() not in one.lower(), *_rank(one)))[:1]
    return tuple(replace(_selector(slot, origin), shown=True) for origin in best)


def said(pages: Sequence[Located]) -> list[dict[str, list[str]]]:
    return [declared(page.example.page, JSON_LD) for page in pages]


def _selector(slot: str, origin: str) -> Selector:
    source, _, path = origin.partition(" ")
    return Selector(slot, "meta", path) if source == "meta" else Selector(slot, "json", path or "*", source=source)


def _rank(origin: str) -> tuple[int, int]:
    return _SOURCES.index(origin.partition(" ")[0]), origin.count(".")


def _origins(slot: str, pages: Sequence[Located], many: bool) -> list[str]:
    """Those that hold the most of its values come first. Keys that differ from value to value become `*`."""
    found = [
        [spot.origin for spot in m.spots if is_declared(spot.origin)]
        for p in pages
        for m in p.mentions
        if m.slot == slot
    ]
    found = [list(dict.fromkeys(_NUMBERED.sub("*", origin) for origin in origins)) for origins in found]
    counts = Counter(origin for origins in found for origin in origins)
    if many and max(counts.values()) < len(found):
        counts.update(wide for origins in found for wide in dict.fromkeys(w for o in origins for w in _widened(o)))
    return sorted(counts, key=lambda origin: (-counts[origin], origin.count("*"), _rank(origin)))[:_MAX_TRIED]


def _widened(origin: str) -> Iterator[str]:
    source, _, path = origin.partition(" ")
    keys = path.split(".")
    return (f"{source} {'.'.join([*keys[:n], '*', *keys[n + 1 :]])}" for n in range(len(keys) - 1) if source != "meta")


def _record_paths(options: Mapping[str, Sequence[Selector]]) -> list[str]:
    """Each start of each path, the shortest first: an object that lacks its inner parts is still a record."""
    keys = [one.expression.split(".") for own in options.values() for one in own if one.kind == "json"]
    starts = dict.fromkeys(tuple(own[:end]) for own in keys for end in range(len(own) + 1))
    return [".".join(start) for start in sorted(starts, key=len)]


def _nearest(options: Mapping[str, Sequence[Selector]], objects: Objects) -> dict[str, Selector]:
    """For each slot, the selector that has the most in common with the records' path."""
    return {slot: max(own, key=lambda one: objects.shared(one.expression.split("."))) for slot, own in options.items()}


class _Fit:
    """Counts how much of the labels some selectors give."""

    def __init__(self, pages: Sequence[Located], indexes: Sequence[PageIndexes]) -> None:
        self.pages, self.indexes = pages, indexes
        self._found: dict[Selector, list[list[Value]]] = {}

    def records(self, selectors: Mapping[str, Selector], objects: Objects) -> int:
        """How many labelled records have an object of their own, with all their JSON values."""
        slots = [slot for slot, one in selectors.items() if one.kind == "json"]
        count = 0
        for number, page in enumerate(self.pages):
            groups = objects.group({slot: self._values(selectors[slot])[number] for slot in slots}).values()
            left = [{(slot, fold(value.text)) for slot, values in one.items() for value in values} for one in groups]
            for label in page.example.labels:
                wanted = {(slot, fold(text)) for slot in slots for text in label.slots.get(slot, ())}
                if wanted and (own := next((one for one in left if wanted <= one), None)):
                    left.remove(own)
                    count += 1
        return count

    def narrowed(self, selector: Selector, objects: Objects | None) -> Selector:
        """If a record has several values at the path, say which: `specs[name=Beam].value`, `coordinates[1]`."""
        if selector.kind != "json":
            return selector
        named = selector.expression.rpartition(".")[2] in _NAMELESS
        others = [replace(selector, expression=path) for path in dict.fromkeys(self._narrower(selector))][:_MAX_TRIED]
        return max([*others, selector] if named else [selector, *others], key=lambda one: self._firsts(one, objects))

    def _narrower(self, selector: Selector) -> Iterator[str]:
        keys = selector.expression.split(".")
        for page, values in zip(self.pages[:1], self._values(selector), strict=False):
            wanted = {fold(mention.text) for mention in page.mentions if mention.slot == selector.slot}
            siblings = defaultdict(list)
            for other in page_leaves(page.example.page, selector.source):
                siblings[other.trail[:-1]].append(other)
            leaves = [v.holder for v in values if isinstance(v.holder, Leaf) and fold(v.text) in wanted]
            for leaf, height in ((leaf, height) for leaf in leaves[:1] for height in range(len(keys))):
                if len(trail := holder(leaf, height)) > 2 and isinstance(trail[-1], int):
                    words = (
                        one for one in siblings[trail] if one != leaf and re.fullmatch(r"[^\d\[\]]{1,40}", one.text)
                    )
                    for condition in (*(f"{one.keys[-1]}={one.text}" for one in words), trail[-1]):
                        place = len(keys) - height
                        yield ".".join([*keys[: place - 1], f"{keys[place - 1]}[{condition}]", *keys[place:]])

    def _firsts(self, selector: Selector, objects: Objects | None) -> int:
        """How many labels are the first value of a record."""
        count = 0
        for page, values in zip(self.pages, self._values(selector), strict=True):
            groups = [one[selector.slot] for one in objects.group({selector.slot: values}).values()] if objects else []
            firsts = Counter(fold(own[0].text) for own in groups or [values] if own)
            labels = Counter(fold(text) for label in page.example.labels for text in label.slots.get(selector.slot, ()))
            count += (firsts & labels).total()
        return count

    def _values(self, selector: Selector) -> list[list[Value]]:
        if selector not in self._found:
            self._found[selector] = [list(selector.find(page)) for page in self.indexes]
        return self._found[selector]
