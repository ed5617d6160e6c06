"""The labels that a project keeps: JSON Lines that `learn` reads, with each value's position beside it."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from webfoot.errors import WebfootError
from webfoot.extraction.labels.occurrences import TEXT, Occurrences
from webfoot.files import read_text, replacing
from webfoot.page import HTML
from webfoot.page.model import TEXT_VERSION
from webfoot.page.readers.html import parse
from webfoot.page.readers.plain import text_of
from webfoot.project.labelling.relocation import relocated
from webfoot.sources import Resource, from_row

TYPED = "typed"


@dataclass(frozen=True, slots=True)
class Mark:
    """A labelled value. The records of `Labelling` are `{slot: [Mark, ...]}`.

    `start:end` is its range in the page's text, or that of the element whose attribute it is. It may be empty.
    """

    text: str
    start: int = 0
    end: int = 0
    origin: str = TEXT
    """"text"; an attribute's name; or "typed" for a value that is not on the page, and so teaches nothing."""


class _Place(NamedTuple):
    start: int
    end: int
    origin: str = TEXT


Marks = Mapping[str, Sequence[Mark]]
"""One record: each slot's values."""


@dataclass(frozen=True, slots=True)
class LabelledPage:
    """One page's labels, from `Labelling.pages`."""

    doc: int
    resource: Resource
    records: Sequence[Marks]
    done: bool
    """Whether all its records are labelled. If not, it is a draft."""
    checked: frozenset[str] = frozenset()
    """The slots of a finished page that have all their labels. One that was added later is left to the rules."""

    @property
    def revision(self) -> str:
        """Changes whenever the page's labels do."""
        records = [sorted((slot, list(marks)) for slot, marks in record.items()) for record in self.records]
        return hashlib.sha256(ascii((records, self.done, sorted(self.checked))).encode()).hexdigest()[:16]

    def plain_records(self) -> list[dict[str, str | list[str]]]:
        """The records as `learn` takes them, without typed values."""
        return [{slot: texts_of(marks) for slot, marks in _cells(one, typed=False)} for one in self.records]

    def ranges(self) -> dict[str, list[list[int | str]]]:
        """Where the values were marked, by the record's number and the slot: "0 price"."""
        return {
            f"{number} {slot}": [[mark.start, mark.end, *([mark.origin] * (mark.origin != TEXT))] for mark in marks]
            for number, record in enumerate(self.records)
            for slot, marks in _cells(record, typed=False)
        }


def texts_of(marks: Sequence[Mark]) -> str | list[str]:
    return marks[0].text if len(marks) == 1 else [mark.text for mark in marks]


def slots_of(records: Iterable[Marks]) -> list[str]:
    return list(dict.fromkeys(slot for record in records for slot in record))


def read_labels(path: Path, done: bool) -> dict[int, LabelledPage]:
    """The pages of a file, by `doc`."""
    found, unsaid = {}, []
    for number, line in enumerate(read_text(path).split("\n") if path.exists() else [], 1):
        if line.strip():
            place = f"{path}, line {number}"
            try:
                row = json.loads(line)
                records = [_marks(one, row) for one in enumerate(row["records"])]
                resource, doc = from_row(row, place, place), msgspec.convert(row["doc"], int, strict=False)
                if row.get("text_version") != TEXT_VERSION:
                    records = _relocated(records, resource)
                found[doc] = LabelledPage(doc, resource, records, done, frozenset(map(str, row.get("checked", ()))))
                unsaid += [doc] if done and "checked" not in row else []
            except (ValueError, msgspec.ValidationError, KeyError, TypeError, AttributeError, WebfootError) as error:
                cause = f"it lacks {error}" if isinstance(error, KeyError) else error
                raise WebfootError(f"{place} is not a page as the app saves it ({cause}). Undo the edit.") from None
    slots = frozenset(slots_of(record for page in found.values() for record in page.records))
    return found | {doc: replace(found[doc], checked=slots) for doc in unsaid}


def write_labels(path: Path, pages: Iterable[LabelledPage]) -> None:
    """Replace the file in one step. Without pages there is no file."""
    lines = [json.dumps(_row(page), ensure_ascii=False) + "\n" for page in pages]
    if not lines:
        path.unlink(missing_ok=True)
        return
    with replacing(path) as partial:
        partial.write_bytes("".join(lines).encode())


def _row(page: LabelledPage) -> dict[str, Any]:
    typed = [{slot: [mark.text for mark in marks] for slot, marks in _cells(one, typed=True)} for one in page.records]
    own = {"doc": page.doc, "ranges": page.ranges(), "text_version": TEXT_VERSION, "checked": sorted(page.checked)}
    return example_row(page.resource, page.plain_records()) | own | ({TYPED: typed} if any(typed) else {})


def _cells(record: Marks, typed: bool) -> Iterator[tuple[str, Sequence[Mark]]]:
    return ((slot, marks) for slot, marks in record.items() if any(mark.origin == TYPED for mark in marks) == typed)


def _relocated(records: Sequence[Marks], resource: Resource) -> list[Marks]:
    occurrences = Occurrences(resource.page())

    def moved(mark: Mark) -> Mark:
        if mark.origin != TEXT:
            return mark
        text, start, end = relocated(occurrences, mark.text, mark.start, mark.end)
        return replace(mark, text=text, start=start, end=end)

    return [{slot: list(map(moved, marks)) for slot, marks in record.items()} for record in records]


def _marks(numbered: tuple[int, Mapping[str, Any]], row: Mapping[str, Any]) -> Marks:
    """A value that was added to the file by hand has no range, and one that was emptied is no label."""
    number, record = numbered
    marks = {}
    for slot, given in record.items():
        places = iter(msgspec.convert(row.get("ranges", {}).get(f"{number} {slot}", ()), list[_Place], strict=False))
        texts = ["" if text is None else str(text).strip() for text in (given if isinstance(given, list) else [given])]
        if own := [mark for text in texts if (mark := Mark(text, *next(places, ()))).text]:
            marks[slot] = own
    for typed in row.get(TYPED, [])[number : number + 1]:
        marks |= {slot: [Mark(str(text), origin=TYPED) for text in texts] for slot, texts in typed.items()}
    return marks


def example_row(resource: Resource, records: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    """A labelled page as a row of JSON Lines, which `learn` reads back."""
    content, media_type = resource.content, resource.media_type
    if isinstance(content, bytes) and resource.media_type == HTML:
        content = content.decode(f"whatwg-{parse(content, resource.charset).encoding}").removeprefix("\ufeff")
    elif isinstance(content, bytes):
        page = resource.page()  # A PDF or an office file is kept as the HTML that it was read as.
        if page.document is not None:
            content, media_type = page.document.html, HTML
        else:
            content = page.text if page.json is None else text_of(content, resource.charset)
    row = {"id": resource.id, "url": resource.url, "media_type": media_type, "content": content}
    return {key: value for key, value in row.items() if value is not None} | {"records": records}
