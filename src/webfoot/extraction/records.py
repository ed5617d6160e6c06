"""What goes into a learner, and what comes out of its rules."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from webfoot.page import Node, Page
from webfoot.page.data import Leaf


class Position(NamedTuple):
    """Where a labelled value was marked. The parts are those of `Value`."""

    start: int
    end: int
    origin: str = "text"


@dataclass(frozen=True, slots=True)
class Label:
    """One record as a person gave it: each slot's values, as plain text. A slot that the record lacks is absent."""

    slots: Mapping[str, Sequence[str]]
    place: str
    """Where it was written, for messages: "labels.csv, row 7"."""
    lists: frozenset[str] = frozenset()
    """The slots that were given as lists, even of one value. Rules give these back as lists."""
    positions: Mapping[tuple[str, str], Position] = field(default_factory=dict)
    """Where a slot's value stands, by slot and text, if that is known. Other values are looked for on the page."""


@dataclass(frozen=True, slots=True)
class Example:
    """A page with all its records, in page order. No labels means that the page holds no record."""

    id: str
    page: Page
    labels: Sequence[Label]
    any_of: frozenset[str] = frozenset()
    """The slots whose several values are spellings of one answer."""


@dataclass(frozen=True, slots=True)
class Value:
    """An extracted value and where it came from."""

    text: str
    start: int
    end: int
    """Its range in `Page.text`: for an attribute, that of its element; for meta and JSON values, empty."""
    rule: str
    confidence: float
    origin: str = "text"
    """"text", or where else it was read: an attribute such as "href", "meta og:title", "json-ld Offer.price"."""
    rival: str | None = None
    """What another place says, if the labels fitted both and they now disagree."""
    holder: Node | Leaf | None = field(default=None, compare=False, repr=False)
    """The element or the JSON value that it was read from, if it is a whole one. It tells whose record it is."""
    is_guess: bool = field(default=False, compare=False, repr=False)
    """Whether the labels leave open that it is wanted, however well it scores. It is then given as doubtful."""


DETAILS = ("text", "start", "end", "rule", "confidence", "origin", "rival")
"""The parts of a `Value` that are given out."""


Record = dict[str, Value | list[Value]]


def values_of(found: Value | list[Value]) -> list[Value]:
    """A slot's values in a record, be they one or a list."""
    return found if isinstance(found, list) else [found]


@dataclass(frozen=True, slots=True)
class Doubt:
    """A label that looks wrong or missing. Learning went on in spite of it."""

    page: str
    """The example's id."""
    slot: str
    text: str
    message: str
