"""Labelling a project's pages one by one, with rules that are learned again after every change."""

import os
import re
import threading
import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Any

from webfoot.errors import UsageError
from webfoot.extraction.labels.examples import make_example
from webfoot.extraction.labels.occurrences import fold
from webfoot.extraction.records import Example
from webfoot.extraction.rules import Rules, learn_rules
from webfoot.page import Page
from webfoot.page.truncation import cut_after
from webfoot.project.labelling.files import LabelledPage, Mark, Marks, read_labels, write_labels
from webfoot.project.project import Project, folder_of
from webfoot.sources import readable_pages
from webfoot.sources.resource import well_formed

_CANDIDATES = 40
_SECONDS_TO_CHOOSE = 0.5


@dataclass(frozen=True, slots=True)
class LabelCheck:
    """A value that a rule finds on a labelled page."""

    doc: int
    page: str
    slot: str
    rule: str
    mark: Mark
    right: bool


class Labelling:
    """A named set of labels in a project, and the rules that follow from it. Threads may share one.

    Finished pages are in `labels/NAME.jsonl`, which `learn` reads, and the others in `labels/NAME.drafts.jsonl`.
    """

    def __init__(self, project: str | os.PathLike[str], name: str = "labels") -> None:
        """Open the set of labels called `name`. Its rules will have the same name."""
        if not re.fullmatch(r"\w[\w-]{0,59}", name):
            raise UsageError(f'"{name}" cannot name a set of labels. Use letters, digits and hyphens.')
        self.project, self.name = project if isinstance(project, Project) else Project(project), name
        self._folder = folder_of(self.project)
        self.path = self._folder.labels / f"{name}.jsonl"
        self._drafts = self.path.with_suffix(".drafts.jsonl")
        self._writing, self._learning = threading.Lock(), threading.Lock()
        self._learned: tuple[object, Rules | None] = (None, None)

    def pages(self) -> dict[int, LabelledPage]:
        """The labelled pages by `doc`, the finished ones first."""
        drafts, done = read_labels(self._drafts, done=False), read_labels(self.path, done=True)
        return done | {doc: page for doc, page in drafts.items() if doc not in done}

    def slots(self) -> list[str]:
        """The slots that have a label on any page."""
        return list(dict.fromkeys(slot for page in self.pages().values() for one in page.records for slot in one))

    def save(self, doc: int, records: Sequence[Marks], done: bool) -> None:
        """Replace a page's labels. `done` says that none is missing; with no records, that the page holds none."""
        records = [filled for one in records if (filled := _filled(one))]
        for slot in (slot for one in records for slot in one):
            _check_slot(slot)
        page = LabelledPage(doc, self.project.page(doc), records, done)
        with self._writing:
            self._write([one for one in (self.pages() | {doc: page}).values() if one.records or one.done])

    def rename(self, old: str, new: str) -> None:
        """Rename a slot on every page."""
        _check_slot(new)
        with self._writing:
            if new != old and new in self.slots():
                raise UsageError(f'There is a slot called "{new}" already.')
            self._write(
                replace(page, records=[{new if k == old else k: marks for k, marks in r.items()} for r in page.records])
                for page in self.pages().values()
            )

    def rules(self) -> Rules | None:
        """The rules of the labels as they stand, or None without labels."""
        with self._learning:
            version = self.version()
            if self._learned[0] != version:
                pages = list(self.pages().values())
                several = any(len(page.records) > 1 for page in pages)
                examples = [_example(page, several) for page in pages]
                self._learned = version, learn_rules(examples) if any(page.records for page in pages) else None
            return self._learned[1]

    def version(self) -> tuple[int, ...]:
        """Changes whenever the labels do: the modification times of their files."""
        return tuple(path.stat().st_mtime_ns if path.exists() else 0 for path in (self.path, self._drafts))

    def proposals(self, doc: int) -> list[Marks]:
        """The records that the rules find on a page."""
        rules = self.rules()
        return marks_of(rules, self.project.page(doc).page()) if rules else []

    def matches(self) -> list[LabelCheck]:
        """What the rules find on the labelled pages, and whether the labels agree."""
        rules, found = self.rules(), []
        for page in self.pages().values():
            labels = {(slot, mark.text) for one in page.records for slot, marks in one.items() for mark in marks}
            values = _values(rules.extract(page.resource.page(), details=True)) if rules else []
            for slot, value in values:
                right = (slot, value["text"]) in labels
                if right or page.done:
                    found.append(LabelCheck(page.doc, page.resource.id, slot, value["rule"], _mark(value), right))
        return list(dict.fromkeys(found))

    def next_page(self) -> int | None:
        """The `doc` of the unlabelled page that the rules are least sure of, in a sample of the labelled sites."""
        rules, pages = self.rules(), self.pages()
        query = f"""SELECT doc FROM pages WHERE NOT list_contains($docs::BIGINT[], doc)
                    ORDER BY list_contains($sites::TEXT[], coalesce(site, '')) DESC, hash(doc, $seed)
                    LIMIT {_CANDIDATES}"""
        sites = [page.resource.site or "" for page in pages.values()]
        docs = self.project.sql(query, {"docs": list(pages), "sites": sites, "seed": len(pages)})["doc"].to_pylist()
        sureness, deadline = {}, time.monotonic() + _SECONDS_TO_CHOOSE
        for doc in docs:
            for _, page in readable_pages([self.project.page(doc)]):
                sureness[doc] = _sureness(rules, page) if rules else 0.0
            if time.monotonic() > deadline:
                break
        return min(sureness, key=sureness.__getitem__, default=None)

    def publish(self) -> None:
        """Make the rules a rule set of the project, unless it has one of this name that is newer than the labels.

        They are bound to the site of the labelled pages, if that is only one.
        """
        saved = self._folder.rules / f"{self.name}.yaml"
        if (not saved.exists() or saved.stat().st_mtime_ns < max(self.version())) and (rules := self.rules()):
            sites = {page.resource.site for page in self.pages().values()}
            self.project.add_rules(rules, name=self.name, match=sites.pop() if len(sites) == 1 else None)

    def _write(self, given: Iterable[LabelledPage]) -> None:
        """A page that changes files is in the new one before it leaves the old, so a crash loses none."""
        pages = list(given)
        finished = read_labels(self.path, done=True)
        write_labels(self._drafts, (page for page in pages if not (page.done and page.doc in finished)))
        write_labels(self.path, (page for page in pages if page.done))
        write_labels(self._drafts, (page for page in pages if not page.done))


def marks_of(rules: Rules, page: Page) -> list[Marks]:
    """A page's records, with the range of each value."""
    return [
        {slot: [_mark(value) for _, value in _values([{slot: found}])] for slot, found in record.items()}
        for record in rules.extract(page, details=True)
    ]


def _filled(record: Marks) -> Marks:
    """Without its blank values."""
    slots = {
        slot: [replace(mark, text=well_formed(mark.text)) for mark in marks if fold(mark.text)]
        for slot, marks in record.items()
    }
    return {slot: marks for slot, marks in slots.items() if marks}


def _check_slot(name: str) -> None:
    if not name.strip() or len(name) > 60 or not name.isprintable():
        raise UsageError("A slot's name has from 1 to 60 printable characters.")


def _example(labelled: LabelledPage, several: bool) -> Example:
    """Below the last label of a draft there may be more records, which must not count as counter-examples."""
    page = labelled.resource.page()
    end = max((mark.end for one in labelled.records for marks in one.values() for mark in marks), default=0)
    known = cut_after(page, end) if several and end and not labelled.done else page
    return make_example(
        labelled.resource.id, known, labelled.plain_records(), labelled.resource.id, ranges=labelled.ranges()
    )


def _values(records: Iterable[Mapping[str, Any]]) -> list[tuple[str, Mapping[str, Any]]]:
    pairs = (pair for record in records for pair in record.items())
    return [(slot, value) for slot, found in pairs for value in (found if isinstance(found, list) else [found])]


def _mark(value: Mapping[str, Any]) -> Mark:
    return Mark(value["text"], value["start"], value["end"])


def _sureness(rules: Rules, page: Page) -> float:
    """The slots' mean confidence, with 0 for an empty one. A page where nothing is found is likely to hold nothing."""
    values = _values(rules.extract(page, details=True))
    if not values:
        return 1.0
    return fmean(fmean([value["confidence"] for name, value in values if name == slot] or [0]) for slot in rules.slots)
