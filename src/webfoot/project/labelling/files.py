"""The labels that a project keeps: JSON Lines that `learn` reads, with each value's position beside it."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from webfoot.errors import WebfootError
from webfoot.extraction.labels.occurrences import Occurrences
from webfoot.files import read_text, replacing
from webfoot.page import HTML
from webfoot.page.model import TEXT_VERSION
from webfoot.page.readers.html import parse
from webfoot.project.labelling.relocation import relocated
from webfoot.sources import Resource, from_row


@dataclass(frozen=True, slots=True)
class Mark:
    """A labelled value. The records of `Labelling` are `{slot: [Mark, ...]}`.

    `start:end` is its range in the page's text, and is empty if the value lies elsewhere, as an address does.
    """

    text: str
    start: int = 0
    end: int = 0


Marks = Mapping[str, Sequence[Mark]]
"""One record: each slot's values."""


@dataclass(frozen=True, slots=True)
class LabelledPage:
    doc: int
    resource: Resource
    records: Sequence[Marks]
    done: bool
    """Whether all its records are labelled. If not, it is a draft."""

    def plain_records(self) -> list[dict[str, str | list[str]]]:
        return [
            {slot: marks[0].text if len(marks) == 1 else [mark.text for mark in marks] for slot, marks in one.items()}
            for one in self.records
        ]

    def ranges(self) -> dict[str, list[list[int]]]:
        """Where the values were marked, by the record's number and the slot: "0 price"."""
        return {
            f"{number} {slot}": [[mark.start, mark.end] for mark in marks]
            for number, record in enumerate(self.records)
            for slot, marks in record.items()
        }


def read_labels(path: Path, done: bool) -> dict[int, LabelledPage]:
    """The pages of a file, by `doc`."""
    found = {}
    for number, line in enumerate(read_text(path).split("\n") if path.exists() else [], 1):
        if line.strip():
            place = f"{path}, line {number}"
            try:
                row = json.loads(line)
                records = [_marks(one, row.get("ranges", {})) for one in enumerate(row["records"])]
                resource = from_row(row, place, place)
                if row.get("text_version") != TEXT_VERSION:
                    records = _relocated(records, resource)
                found[int(row["doc"])] = LabelledPage(int(row["doc"]), resource, records, done)
            except (ValueError, KeyError, TypeError, AttributeError, WebfootError) as error:
                raise WebfootError(f"{place} is not a page as the app saves it ({error!r}). Undo the edit.") from None
    return found


def write_labels(path: Path, pages: Iterable[LabelledPage]) -> None:
    """Replace the file in one step. Without pages there is no file."""
    lines = [json.dumps(_row(page), ensure_ascii=False) + "\n" for page in pages]
    if not lines:
        path.unlink(missing_ok=True)
        return
    with replacing(path) as partial:
        partial.write_bytes("".join(lines).encode())


def _row(page: LabelledPage) -> dict[str, Any]:
    places = {"doc": page.doc, "ranges": page.ranges(), "text_version": TEXT_VERSION}
    return example_row(page.resource, page.plain_records()) | places


def _relocated(records: Sequence[Marks], resource: Resource) -> list[Marks]:
    occurrences = Occurrences(resource.page())

    def moved(mark: Mark) -> Mark:
        text, start, end = relocated(occurrences, mark.text, mark.start, mark.end)
        return replace(mark, text=text, start=start, end=end)

    return [{slot: list(map(moved, marks)) for slot, marks in record.items()} for record in records]


def _marks(numbered: tuple[int, Mapping[str, Any]], ranges: Mapping[str, Any]) -> Marks:
    """A value that was added to the file by hand has no range."""
    number, record = numbered
    marks = {}
    for slot, given in record.items():
        places = iter(ranges.get(f"{number} {slot}", ()))
        marks[slot] = [Mark(str(text), *next(places, ())) for text in (given if isinstance(given, list) else [given])]
    return marks


def example_row(resource: Resource, records: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    """A labelled page as a row of JSON Lines, which `learn` reads back."""
    content = resource.content
    if isinstance(content, bytes) and resource.media_type == HTML:
        content = content.decode(f"whatwg-{parse(content, resource.charset).encoding}").removeprefix("\ufeff")
    elif isinstance(content, bytes):
        content = resource.page().text
    row = {"id": resource.id, "url": resource.url, "media_type": resource.media_type, "content": content}
    return {key: value for key, value in row.items() if value is not None} | {"records": records}
