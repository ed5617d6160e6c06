"""Rules from the plain data of their file. Everything is checked, since people edit the file."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from webfoot.extraction.field_labels import as_label
from webfoot.extraction.json_paths import SOURCES
from webfoot.extraction.patterns import compiled
from webfoot.extraction.values.features.layers import ADDRESSES, ELEMENTS, SPANS, Grain
from webfoot.extraction.values.features.table import FEATURES, Constraint, Side, features_of
from webfoot.extraction.values.file_parts import FilePart
from webfoot.extraction.values.records.assembly import Grouping
from webfoot.extraction.values.records.containers import SHAPES, Containers
from webfoot.extraction.values.records.landmarks import CHECKSUMS, Landmarks
from webfoot.extraction.values.records.objects import Objects
from webfoot.extraction.values.records.slots import STRUCK, Slot
from webfoot.extraction.values.records.structure import Structure
from webfoot.extraction.values.records.template import Template
from webfoot.extraction.values.rules.extents import Extent
from webfoot.extraction.values.rules.finder import WHOLE, Edge, Finder
from webfoot.extraction.values.rules.node_finder import MORE_TRAITS, NodeFinder
from webfoot.extraction.values.rules.selectors import KINDS, Selector
from webfoot.extraction.values.rules.traits import OF_TEXT, TRAITS
from webfoot.extraction.values.rules.voting import Definition, ShortRule
from webfoot.extraction.wording import is_digest

if TYPE_CHECKING:
    from webfoot.extraction.values.crf.model import Crf

_MAX_WEIGHT = 20
_UNITS = (*SPANS, ELEMENTS, ADDRESSES, "attributes")
_OF_ELEMENTS = ("skip_first", "skip_last", "paragraphs", "tags", "siblings")
_SELECTING = (*KINDS, "attribute", "in", "shown")


def from_data(data: Any) -> list[Template]:
    root = FilePart(data, "rules")
    return list(map(_template, root.only("templates")["templates"].each() if root["templates"].data else [root]))


def _template(root: FilePart) -> Template:
    """Other parts may still name a slot that was deleted from `slots`; that is no error."""
    root.only("records", "slots", "landmarks", "crf")
    records = root["records"]
    structure = _structure(records) if any(records[key].data for key in ("css", "json", "shape")) else None
    within = structure.containers.css if structure and structure.containers else ""
    slots = {name: _slot(name, part, within) for name, part in root["slots"].items()}
    if not slots:
        raise root["slots"].error("there is no slot")
    if any(slot.learned for slot in slots.values()):  # Then those say whether a page fits.
        slots = {name: replace(slot, optional=slot.optional or _is_written(slot)) for name, slot in slots.items()}
    grouping = structure or (_grouping(records, list(slots)) if records.data else None)
    has_crf = any(finder.has_crf for slot in slots.values() for finder in slot.finders)
    crf = _crf(root["crf"]) if has_crf and root["crf"].data else None
    return Template(slots, grouping, crf, _landmarks(root["landmarks"]) if root["landmarks"].data else None)


def _is_written(slot: Slot) -> bool:
    return not slot.learned and not any(selector.source or selector.kind == "meta" for selector in slot.selectors)


def _slot(name: str, part: FilePart, within: str) -> Slot:
    """A selector may stand in the slot itself, and then needs no `find`. "css: h1" may be written as one text."""
    if isinstance(part.data, str) and ":" in part.data:
        kind, _, expression = part.data.partition(":")
        part = FilePart({kind.strip(): expression.strip()}, part.place)
    part.only("list", "optional", "overlaps", "label", "column", "struck", "cents", "unit", "find", *_SELECTING)
    entries = part["find"].each()
    selecting = [one for one in entries if not one["units"].data and any(one[kind].data for kind in KINDS)]
    rest = [one for one in entries if one not in selecting]
    spans = [one for one in rest if one["units"].optional("tokens", _UNITS) in SPANS]
    own = [part] if any(part[key].data for key in _SELECTING) else []
    return Slot(
        tuple(_finder(name, one) for one in spans),
        tuple(_node_finder(name, one) for one in rest if one not in spans),
        tuple(_selector(name, one, within) for one in own + [one.only(*_SELECTING) for one in selecting]),
        listed=part["list"].flag(),
        optional=part["optional"].flag(),
        overlaps=frozenset(part["overlaps"].texts()),
        labels=frozenset(map(_label, part["label"].texts())),
        columns=frozenset(map(_label, part["column"].texts())),
        struck=part["struck"].optional("never", STRUCK),
        cents=part["cents"].optional("", (".", ",")),
        unit=part["unit"].optional(""),
    )


def _label(text: str) -> str:
    return text if is_digest(text) else as_label(text) or text


def _selector(slot: str, part: FilePart, within: str) -> Selector:
    kinds = [kind for kind in KINDS if part[kind].data is not None]
    if len(set(kinds) - {"regex"}) > 1 or not kinds:
        raise part.error(f"give one of {', '.join(KINDS)}; only `regex` may stand beside another")
    regex = part["regex"].optional() if len(kinds) > 1 else ""
    attribute, source = part["attribute"].optional(), part["in"].optional("", SOURCES)
    try:
        return Selector(slot, kinds[0], part[kinds[0]].text(), attribute, source, regex, part["shown"].flag(), within)
    except ValueError as error:
        raise part.error(str(error).rstrip(".")) from None


def _node_finder(slot: str, part: FilePart) -> NodeFinder:
    part.only("units", "attribute", "regex", "definitions", "never", *_OF_ELEMENTS)
    grain = part["units"].text()
    grain = f"@{part['attribute'].text()}" if grain == "attributes" else grain
    try:
        compiled(regex := part["regex"].optional())
    except ValueError as error:
        raise part["regex"].error(str(error)) from None
    definitions = tuple(_definition(one, grain) for one in part["definitions"].each())
    first, last = (tuple(part[key].texts()) for key in ("skip_first", "skip_last"))
    return NodeFinder(
        slot,
        grain,
        definitions,
        frozenset(part["never"].texts((*OF_TEXT, *MORE_TRAITS))),
        regex,
        Extent(first, last, part["paragraphs"].flag() and grain == ELEMENTS),
        frozenset(part["tags"].texts()),
        (min(counts), max(counts)) if (counts := [one.count(0) for one in part["siblings"].each()]) else None,
    )


def _finder(slot: str, part: FilePart) -> Finder:
    part.only("units", "start", "end", "longest", "never")
    grain = part["units"].optional("tokens")
    start, end = _edge(part["start"], grain, "first"), _edge(part["end"], grain, "last")
    never = frozenset(part["never"].texts(TRAITS if grain == "tokens" else OF_TEXT))
    return Finder(slot, grain, start, end, part["longest"].count(50), never)


def _edge(part: FilePart, grain: Grain, side: Side) -> Edge:
    part.only("definitions", "always", "crf")
    definitions = tuple(_definition(one, grain) for one in part["definitions"].each())
    always = tuple(part["always"].texts(WHOLE[side])) if grain == "tokens" else ()
    return Edge(definitions, part["crf"].number(0, 0, 1) if grain == "tokens" else 0, always)


def _definition(part: FilePart, grain: Grain) -> Definition:
    part.only("weight", "covers", "errors", "rules", "spare")
    rules = tuple(
        ShortRule(tuple(_constraints(one, grain)), one["share"].number(1, 0, 1)) for one in part["rules"].each()
    )
    spare = tuple(tuple(_constraints(one, grain)) for one in part["spare"].each())
    return Definition(rules, part["weight"].number(1, 0, 1), part["covers"].count(0), part["errors"].count(0), spare)


def _constraints(rule: FilePart, grain: Grain) -> Iterator[Constraint]:
    for name, values in rule.items(["share", *FEATURES]):
        if name in features_of(grain):
            yield from ((name, FEATURES[name].spelling(value)) for value in values.texts())
        elif name != "share":
            raise values.error(f"this constraint does not apply to `units: {grain}`")


def _structure(part: FilePart) -> Structure:
    part.only("css", "shape", "also", "totals", "json", "headings")
    css, shape, path = part["css"].optional(), part["shape"].optional("element", SHAPES), part["json"].optional()
    try:
        containers = (
            Containers(shape, css, part["also"].optional(), part["totals"].flag()) if css or shape == "column" else None
        )
        objects = Objects(path) if path else None
    except ValueError as error:
        raise part.error(str(error).rstrip(".")) from None
    if not (containers or objects):
        raise part.error("say what a record is, with `css` or `json`")
    return Structure(containers, objects, frozenset(part["headings"].texts()))


def _landmarks(part: FilePart) -> Landmarks:
    def checksums(key: str) -> frozenset[int]:
        try:
            return frozenset(int(one, 16) for one in part[key].optional().split())
        except ValueError:
            raise part[key].error("expected checksums. To read pages of any kind, delete `landmarks`") from None

    part.only("pages", *CHECKSUMS)
    return Landmarks(pages=part["pages"].count(1), **{key: checksums(key) for key in CHECKSUMS})


def _grouping(part: FilePart, slots: list[str]) -> Grouping:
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


def _crf(part: FilePart) -> "Crf":
    from webfoot.extraction.values.crf.model import PARTS, SEQUENCE, Crf

    def weights(table: FilePart) -> dict[str, float]:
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
