"""Rules from the plain data of their file. Everything is checked, since people edit the file."""

from collections.abc import Collection, Iterator
from difflib import get_close_matches
from typing import TYPE_CHECKING, Any, cast, get_args

from webfoot.errors import WebfootError
from webfoot.extraction.labels.occurrences import is_declared
from webfoot.extraction.values.features.layers import Grain
from webfoot.extraction.values.features.table import FEATURES, Constraint, Side, features_of
from webfoot.extraction.values.records.assembly import Grouping
from webfoot.extraction.values.records.template import Slot, Template
from webfoot.extraction.values.rules.finder import WHOLE, Edge, Finder
from webfoot.extraction.values.rules.traits import OF_TEXT, TRAITS
from webfoot.extraction.values.rules.voting import Definition, ShortRule

if TYPE_CHECKING:
    from webfoot.extraction.values.crf.model import Crf

_MAX_WEIGHT = 20


class _Part:
    """A piece of the data that knows its place in the file."""

    def __init__(self, data: Any, place: str) -> None:
        self.data, self.place = data, place

    def __getitem__(self, key: str) -> "_Part":
        return _Part(self._mapping().get(key), f"{self.place}.{key}")

    def error(self, problem: str) -> WebfootError:
        return WebfootError(f"{self.place}: {problem}.")

    def items(self, allowed: Collection[str] | None = None) -> list[tuple[str, "_Part"]]:
        pairs = [(_Part(key, self.place).text(allowed), data) for key, data in self._mapping().items()]
        return [(key, _Part(data, f"{self.place}.{key}")) for key, data in pairs]

    def only(self, *keys: str) -> "_Part":
        self.items(keys)
        return self

    def each(self) -> list["_Part"]:
        """The items of a list. A single item needs no brackets."""
        if not isinstance(self.data, list):
            return [] if self.data is None else [self]
        return [_Part(item, f"{self.place}.{number}") for number, item in enumerate(self.data, 1)]

    def text(self, allowed: Collection[str] | None = None) -> str:
        if not isinstance(self.data, str | int) or self.data is False:
            raise self.error("expected text. Put it in quotes")
        text = "yes" if self.data is True else str(self.data)
        if allowed is not None and text not in allowed:
            choices = allowed if len(allowed) < 10 else get_close_matches(text, allowed, cutoff=0)
            raise self.error(f'"{text}" is unknown here. Did you mean {" or ".join(choices)}')
        return text

    def texts(self, allowed: Collection[str] | None = None) -> list[str]:
        return [item.text(allowed) for item in self.each()]

    def number(self, default: float, least: float, most: float) -> float:
        if self.data is not None and (type(self.data) not in (int, float) or not least <= self.data <= most):
            raise self.error(f"expected a number from {least} to {most}")
        return default if self.data is None else float(self.data)

    def count(self, default: int) -> int:
        return int(self.number(default, 0, 10**9))

    def flag(self) -> bool:
        if not isinstance(self.data, bool | None):
            raise self.error("expected true or false")
        return bool(self.data)

    def _mapping(self) -> dict[Any, Any]:
        if not isinstance(self.data, dict | None):
            raise self.error("expected a mapping of `key: value`")
        return self.data or {}


def from_data(data: Any) -> list[Template]:
    root = _Part(data, "rules")
    return list(map(_template, root.only("templates")["templates"].each() if root["templates"].data else [root]))


def _template(root: _Part) -> Template:
    """Other parts may still name a slot that was deleted from `slots`; that is no error."""
    root.only("slots", "records", "cues")
    slots = {name: _slot(name, part) for name, part in root["slots"].items()}
    if not slots:
        raise root["slots"].error("there is no slot")
    grouping = _grouping(root["records"], list(slots)) if root["records"].data else None
    cued = any(finder.cued for slot in slots.values() for finder in slot.finders)
    return Template(slots, grouping, _cues(root["cues"]) if cued and root["cues"].data else None)


def _slot(name: str, part: _Part) -> Slot:
    part.only("list", "optional", "overlaps", "declared", "find")
    finders = tuple(_finder(name, one) for one in part["find"].each())
    declared, overlaps = tuple(part["declared"].texts()), frozenset(part["overlaps"].texts())
    if not all(map(is_declared, declared)):
        raise part["declared"].error('expected "meta NAME" or "json-ld Type.path"')
    return Slot(finders, declared, part["list"].flag(), part["optional"].flag(), overlaps)


def _finder(slot: str, part: _Part) -> Finder:
    part.only("units", "start", "end", "longest", "never", "looks", "vocabulary")
    grain = cast(Grain, part["units"].text(get_args(Grain)) if part["units"].data else "tokens")
    start, end = _edge(part["start"], grain, "first"), _edge(part["end"], grain, "last")
    never = frozenset(part["never"].texts(TRAITS if grain == "tokens" else OF_TEXT))
    if part["looks"].data:  # Version 1 listed the traits that values had, and their first words.
        never = frozenset(OF_TEXT).difference(part["looks"].texts(OF_TEXT))
    return Finder(slot, grain, start, end, part["longest"].count(50), never)


def _edge(part: _Part, grain: Grain, side: Side) -> Edge:
    part.only("definitions", "always", "cues")
    definitions = tuple(_definition(one, grain) for one in part["definitions"].each())
    always = tuple(part["always"].texts(WHOLE[side])) if grain == "tokens" else ()
    return Edge(definitions, part["cues"].number(0, 0, 1) if grain == "tokens" else 0, always)


def _definition(part: _Part, grain: Grain) -> Definition:
    part.only("weight", "covers", "errors", "rules")
    rules = tuple(
        ShortRule(tuple(_constraints(one, grain)), one["share"].number(1, 0, 1)) for one in part["rules"].each()
    )
    return Definition(rules, part["weight"].number(1, 0, 1), part["covers"].count(0), part["errors"].count(0))


def _constraints(rule: _Part, grain: Grain) -> Iterator[Constraint]:
    for name, values in rule.items(["share", *FEATURES]):
        if name in features_of(grain):
            yield from ((name, FEATURES[name].spelling(value)) for value in values.texts())
        elif name != "share":
            raise values.error(f"this constraint does not apply to `units: {grain}`")


def _grouping(part: _Part, slots: list[str]) -> Grouping:
    part.only("order", "headings", "new_record_after", "same_record_after", "columns", "followed_by")
    order = [slot for slot in dict.fromkeys(part["order"].texts() + slots) if slot in slots]
    opens = {
        (first, second): key == "new_record_after"
        for key in ("new_record_after", "same_record_after")
        for first, seconds in part[key].items()
        for second in seconds.texts()
    }
    follows = {(first, second): n.count(0) for first, row in part["followed_by"].items() for second, n in row.items()}
    return Grouping(order, frozenset(part["headings"].texts()), opens, part["columns"].flag(), follows)


def _cues(part: _Part) -> "Crf":
    from webfoot.extraction.values.crf.model import PARTS, SEQUENCE, Crf

    def weights(table: _Part) -> dict[str, float]:
        return {value: weight.number(0, -_MAX_WEIGHT, _MAX_WEIGHT) for value, weight in table.items()}

    return Crf.from_table(
        {
            slot: {
                key: {
                    name: weights(table) for name, table in tables.items([*features_of("tokens"), "always", *SEQUENCE])
                }
                for key, tables in parts.items(PARTS)
            }
            for slot, parts in part.items()
        }
    )
