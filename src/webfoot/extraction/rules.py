"""A learned rule set, whatever the method: what it extracts, and its file."""

import logging
import os
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property, lru_cache, partial
from importlib import import_module
from pathlib import Path
from typing import Any, Protocol

from webfoot.errors import UsageError, WebfootError
from webfoot.extraction.domain import NO_DOMAIN, Domain
from webfoot.extraction.fill_rates import FillCounts
from webfoot.extraction.readings import SLOT_TYPES, Notation, SlotType, infer_notation, infer_type, read
from webfoot.extraction.records import DETAILS, Doubt, Example, Record, Value
from webfoot.extraction.summary import check_minimum, confident
from webfoot.extraction.values.migration import to_version_2
from webfoot.extraction.yaml_files import MAX_BYTES, format_yaml, parse_yaml
from webfoot.files import read_text
from webfoot.outputs import publishing
from webfoot.page import Page, read_page
from webfoot.sources.resource import Resource, not_a_page, refuse_file_name

FORMAT = "webfoot-rules"
VERSION = 2
METHODS = ("values", "fields")
TYPED_PARTS: dict[SlotType, tuple[str, ...]] = {
    "text": (),
    "number": ("number",),
    "price": ("number", "currency"),
    "date": ("date",),
}
"""The parts of a reading that get a column beside a slot of each type: `price_number`, `price_currency`."""

AnyPage = str | bytes | Resource | Page
"""A page's content, or a page that `webfoot.read` gave."""

_log = logging.getLogger(__name__)


class Extractor(Protocol):
    """What a method learns. Each method is a package with the functions `learn` and `from_data`."""

    @property
    def slots(self) -> Sequence[str]: ...
    @property
    def doubts(self) -> Sequence[Doubt]: ...
    def extract(self, page: Page) -> list[Record]: ...
    def describe(self) -> str: ...
    def explain(self, page: Page) -> str: ...
    def to_data(self) -> dict[str, Any]: ...


@dataclass(frozen=True, eq=False)
class Rules:
    """Rules that turn a page into records. They hold all that they need, their domain included."""

    method: str
    model: Extractor
    domain: Domain
    types: Mapping[str, SlotType]
    """Each slot's type, in the order of the labels."""
    notation: Notation
    training: FillCounts
    match: str | None = None
    """The site or URL pattern that they are bound to in a project."""
    doubts: list[Doubt] = field(default_factory=list)
    """The labels that looked wrong or missing to the learner. They are not saved."""

    @property
    def slots(self) -> list[str]:
        return list(self.types)

    def __repr__(self) -> str:
        return f"<Rules for {', '.join(self.slots)}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return parse_once, (self._yaml,)

    def extract(
        self,
        page: AnyPage,
        *,
        url: str | None = None,
        typed: bool = False,
        details: bool = False,
        min_confidence: float = 0.0,
    ) -> list[dict[str, Any]]:
        """A page's records in page order, each `{slot: text or [texts]}`. A string is the page's content.

        `url` makes addresses absolute. `typed` adds the readings of numbers, prices and dates, as `SLOT_number`,
        `SLOT_currency` and `SLOT_date`. With `details` each value is a dictionary of its text, position, rule,
        confidence and reading. Values under `min_confidence` are left out.
        """
        check_minimum(min_confidence)
        return presented(self, confident(self.model.extract(as_page(page, url)), min_confidence), typed, details)

    def columns(self, typed: bool = False) -> list[str]:
        """The keys that records can have."""
        parts = {slot: TYPED_PARTS[kind] if typed else () for slot, kind in self.types.items()}
        return list(dict.fromkeys(name for slot in parts for name in (slot, *(f"{slot}_{p}" for p in parts[slot]))))

    def describe(self) -> str:
        """Each slot's strongest rules in plain words."""
        return self.model.describe()

    def explain(self, page: AnyPage, *, url: str | None = None) -> str:
        """Say which constraints fail on a page."""
        return self.model.explain(as_page(page, url))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a YAML file. One that is there and was edited is kept as `NAME.bak`."""
        text = self.to_yaml().encode()
        if len(text) > MAX_BYTES:
            raise WebfootError(f"The rules exceed the limit of {MAX_BYTES >> 20} MB. Learn each site on its own.")
        with publishing(Path(path)) as file:
            file.write_bytes(text)

    def to_yaml(self) -> str:
        counts = asdict(self.training)
        del counts["slots"]
        data = {
            "format": FORMAT,
            "version": VERSION,
            "method": self.method,
            "match": self.match,
            "training": counts,
            "slots": {slot: {"type": kind, "filled": self.training.slots[slot]} for slot, kind in self.types.items()},
            "notation": {key: value for key, value in asdict(self.notation).items() if value},
            "rules": self.model.to_data(),
            "domain": self.domain.to_data(),
        }
        return format_yaml({key: part for key, part in data.items() if part})

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Rules":
        """Read a file that `save` wrote, and a person may have edited."""
        if not Path(path).exists() or Path(path).is_dir():
            raise WebfootError(f"{path} is not a file of rules. Make one with: webfoot learn EXAMPLES -o rules.yaml")
        return cls.from_yaml(read_text(Path(path), MAX_BYTES), str(path))

    @classmethod
    def from_yaml(cls, text: str, place: str = "The rules") -> "Rules":
        data = parse_yaml(text, place)
        if not isinstance(data, dict) or data.get("format") != FORMAT:
            raise WebfootError(f"{place} is not a file of rules: it lacks the line `format: {FORMAT}`.")
        if data.get("version") is None:
            raise WebfootError(f"{place} does not say its version. Add the line `version: {VERSION}`.")
        if (version := str(data.get("version"))) not in ("1", str(VERSION)):
            raise WebfootError(f"{place} has version {version}, and this webfoot reads {VERSION}. Upgrade webfoot.")
        if data.setdefault("method", "values") == "values" and version == "1":
            to_version_2(data.get("rules"))
        domain = Domain.from_data(data["domain"], f"{place}, domain") if data.get("domain") else NO_DOMAIN
        try:
            return _from_data(data, domain)
        except KeyError as error:
            raise WebfootError(f"{place}: the key {error} is missing. Undo the edit, or learn again.") from None
        except (WebfootError, TypeError, ValueError, AttributeError, OverflowError) as error:
            raise WebfootError(f"{place}: {str(error).rstrip('.')}. Undo the edit, or learn again.") from None

    @cached_property
    def _yaml(self) -> str:
        return self.to_yaml()

    def _details(self, slot: str, value: Value) -> dict[str, Any]:
        reading = read(value.text, self.types[slot], self.notation)
        parts = {key: getattr(value, key) for key in DETAILS} | (asdict(reading) if reading else {})
        parts["confidence"] = round(value.confidence, 3)
        return {key: part for key, part in parts.items() if part is not None}

    def _typed(self, record: dict[str, Any]) -> dict[str, Any]:
        typed = {}
        for slot, texts in record.items():
            typed[slot] = texts
            for part in TYPED_PARTS[self.types[slot]]:
                if f"{slot}_{part}" not in self.types:
                    typed[f"{slot}_{part}"] = _each(partial(self._part_of_reading, part), slot, texts)
        return typed

    def _part_of_reading(self, part: str, slot: str, text: str) -> Any:
        return getattr(read(text, self.types[slot], self.notation), part, None)


def presented(rules: Rules, records: Iterable[Record], typed: bool, details: bool) -> list[dict[str, Any]]:
    """Records as the plain data that `Rules.extract` gives."""
    convert = rules._details if details else _text
    found = [{slot: _each(convert, slot, values) for slot, values in record.items()} for record in records]
    return [rules._typed(record) for record in found] if typed and not details else found


def learn_rules(
    examples: Sequence[Example], domain: Domain = NO_DOMAIN, method: str = "values", **options: Any
) -> Rules:
    """Learn by one of the `METHODS`, which is given the `options`. Doubts about labels are logged as warnings."""
    from webfoot.extraction.labels.partial_pages import labelled_parts

    parts, unfinished = labelled_parts(examples, domain)
    model = learn_model(parts, domain, method, **options)
    doubts = [*unfinished, *model.doubts]
    for doubt in doubts:
        _log.warning("%s", doubt.message)
    training, labels = FillCounts(), [label for example in examples for label in example.labels]
    for example in examples:
        training.add([label.slots for label in example.labels])
    texts = {slot: [text for label in labels for text in label.slots.get(slot, ())] for slot in model.slots}
    types = {slot: infer_type(texts[slot]) for slot in model.slots}
    typed = [text for slot in texts if types[slot] != "text" for text in texts[slot]]
    notation = infer_notation(typed, (example.page.text for example in examples[:20])) if typed else Notation()
    return Rules(method, model, domain, types, notation, training, doubts=doubts)


def learn_model(examples: Sequence[Example], domain: Domain, method: str, **options: Any) -> Extractor:
    if not any(example.labels for example in examples):
        raise WebfootError("No example has a record. Label at least one value on one page.")
    model: Extractor = _method(method).learn(examples, domain, **options)
    return model


def as_page(page: AnyPage, url: str | None = None) -> Page:
    if isinstance(page, str | bytes):
        refuse_file_name(page)
        return read_page(page, url=url)
    if isinstance(page, Resource):
        return replace(page, url=url or page.url).page()
    if isinstance(page, Page):
        return page
    raise not_a_page(page)


def _method(name: Any) -> Any:
    if name not in METHODS:
        raise UsageError(f'"{name}" is not a method. Choose {" or ".join(METHODS)}.')
    return import_module(f"webfoot.extraction.{name}")


def _text(_slot: str, value: Value) -> str:
    return value.text


def _each(convert: Callable[[str, Any], Any], slot: str, found: Any) -> Any:
    """Convert a slot's value, or each of its list."""
    return [convert(slot, one) for one in found] if isinstance(found, list) else convert(slot, found)


def _from_data(data: dict[str, Any], domain: Domain) -> Rules:
    _check("key", data, ("format", "version", "method", "match", "training", "slots", "notation", "rules", "domain"))
    if data["method"] == "values":
        _move_written_slots(data)
    model = _method(data["method"]).from_data(data["rules"], domain)
    slots = {slot: data.get("slots", {}).get(slot, {}) for slot in model.slots}
    types = {slot: entry.get("type", "text") for slot, entry in slots.items()}
    _check("type", types.values(), SLOT_TYPES)
    notation = Notation(**data.get("notation", {}))
    _check("decimal mark", filter(None, [notation.decimal]), (".", ","))
    _check("order of dates", filter(None, [notation.dates]), ("day-first", "month-first"))
    counts = {key: int(data.get("training", {}).get(key, 0)) for key in ("pages", "pages_with_records", "records")}
    training = FillCounts(**counts, slots=Counter({slot: int(entry.get("filled", 0)) for slot, entry in slots.items()}))
    return Rules(data["method"], model, domain, types, notation, training, str(data.get("match") or "") or None)


def _move_written_slots(data: dict[str, Any]) -> None:
    """A slot that is written by hand may stand among the types, and then holds for every template."""
    for slot, entry in list(data.get("slots", {}).items()):
        written = {k: v for k, v in entry.items() if k not in ("type", "filled")} if isinstance(entry, dict) else entry
        if written:
            data["slots"][slot] = entry if isinstance(entry, dict) else {}
            for template in data.setdefault("rules", {}).get("templates", [data["rules"]]):
                template.setdefault("slots", {})[slot] = written


def _check(what: str, given: Iterable[Any], allowed: Sequence[str]) -> None:
    if wrong := [one for one in given if one not in allowed]:
        raise ValueError(f'the {what} "{wrong[0]}" is none of {", ".join(map(repr, allowed))}')


@lru_cache(maxsize=32)
def parse_once(text: str, place: str = "The rules") -> Rules:
    """Rules travel to a worker with every batch of pages, and a project reads them for every query."""
    return Rules.from_yaml(text, place)
