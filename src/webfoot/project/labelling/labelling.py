"""Labelling a project's pages one by one, with rules that are learned again after every change."""

import os
import threading
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from webfoot.errors import UsageError, WebfootError
from webfoot.extraction.labels.occurrences import fold
from webfoot.extraction.records import values_of
from webfoot.extraction.rules import Rules
from webfoot.page import Page
from webfoot.project.labelling import teaching
from webfoot.project.labelling.files import LabelledPage, Mark, Marks, read_labels, slots_of, write_labels
from webfoot.project.labelling.kinds import check_name, check_slot, is_name, read_kind, write_kind
from webfoot.project.labelling.next_page import least_sure
from webfoot.project.labelling.renumbering import renumbered
from webfoot.project.labelling.values import marks_of
from webfoot.project.labelling.wording import in_users_words
from webfoot.project.project import Project, folder_of
from webfoot.sources.resource import well_formed


class StaleLabelsError(WebfootError):
    """`Labelling.save` was given the revision of labels that have changed since."""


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
    """A named set of labels in a project, for one kind of record, and the rules that follow. Threads may share one.

    Finished pages are in `labels/NAME.jsonl`, which `learn` reads, and the others in `labels/NAME.drafts.jsonl`.
    """

    _corrects = False

    def __init__(self, project: str | os.PathLike[str], name: str = "labels") -> None:
        """Open the set of labels called `name`. Its rules will have the same name."""
        check_name(name)
        self.project, self.name = project if isinstance(project, Project) else Project(project), name
        self._folder = folder_of(self.project)
        self.path = self._folder.labels / f"{name}.jsonl"
        self._drafts, self._kind = self.path.with_suffix(".drafts.jsonl"), self.path.with_suffix(".kind.json")
        self._rules_file = self._folder.rules / f"{name}.yaml"
        self._writing, self._learning = threading.RLock(), threading.Lock()
        self._read: tuple[object, dict[int, LabelledPage]] = (None, {})
        self._learned: tuple[object, Rules | None] = (None, None)

    @staticmethod
    def names(project: str | os.PathLike[str]) -> list[str]:
        """The names of a project's sets of labels."""
        return sorted(
            set(filter(is_name, (path.name.split(".")[0] for path in folder_of(project).labels.glob("*.json*"))))
        )

    def pages(self) -> dict[int, LabelledPage]:
        """The labelled pages by `doc`, the finished ones first."""
        with self._writing:
            if self._read[0] != (version := (self.version(), self._folder.added_warcs())):
                drafts, done = read_labels(self._drafts, done=False), read_labels(self.path, done=True)
                pages = done | {doc: page for doc, page in drafts.items() if doc not in done}
                self._read = version, renumbered(self._folder, pages)
            return dict(self._read[1])

    def slots(self) -> list[str]:
        """The slots, in their order."""
        labelled = slots_of(record for page in self.pages().values() for record in page.records)
        named = read_kind(self._kind).slots if self._kind.exists() else self._first_slots()
        return list(dict.fromkeys([*named, *labelled]))

    def skipped(self) -> list[int]:
        """The pages that `next_page` passes over."""
        return read_kind(self._kind).skipped

    def save(
        self,
        doc: int,
        records: Sequence[Marks],
        done: bool,
        *,
        checked: Iterable[str] | None = None,
        revision: str | None = None,
    ) -> str:
        """Replace a page's labels. `done` says that none is missing; with no records, that the page holds none.

        `checked` limits that to some slots, and leaves the others to the rules. Returns the page's new `revision`,
        "" if it has no labels. Given an earlier one, it raises `StaleLabelsError` unless that is still the page's.
        """
        records = [filled for one in records if (filled := _filled(one))]
        for slot in slots_of(records):
            check_slot(slot)
        resource = self.project.page(doc)
        with self._writing:
            pages, slots = self.pages(), [*self.slots(), *slots_of(records)]
            full = {slot for slot in slots if all(slot in record for record in records)}
            known = (
                frozenset(slots if checked is None else {*checked, *full}.intersection(slots)) if done else frozenset()
            )
            page = LabelledPage(doc, resource, records, done, known)
            before, after = pages[doc].revision if doc in pages else "", page.revision if records or done else ""
            if revision is not None and before not in (revision, after):
                raise StaleLabelsError("This page's labels were changed in another tab or window.")
            self._write((pages | {doc: page}).values(), slots, [one for one in self.skipped() if one != doc])
        return after

    def skip(self, doc: int) -> None:
        """Have `next_page` pass over a page, until its labels are saved."""
        with self._writing:
            self._write(self.pages().values(), self.slots(), sorted({*self.skipped(), doc}))

    def arrange(self, slots: Sequence[str]) -> None:
        """Put these slots first, in this order, and add those that are new."""
        for slot in slots:
            check_slot(slot)
        with self._writing:
            self._write(self.pages().values(), [*slots, *self.slots()], self.skipped())

    def rename(self, old: str, new: str) -> None:
        """Rename a slot on every page."""
        check_slot(new)
        with self._writing:
            if new != old and new in self.slots():
                raise UsageError(f'There is a slot called "{new}" already.')
            self._keep({slot: new if slot == old else slot for slot in self.slots()})

    def remove(self, slot: str) -> None:
        """Remove a slot, and its labels on every page."""
        with self._writing:
            self._keep({one: one for one in self.slots() if one != slot})

    def rules(self) -> Rules | None:
        """The rules of the finished pages or, until one of those has records, of the drafts. None without labels."""
        with self._learning:
            pages = self._finished() or list(self.pages().values())
            if self._learned[0] != (key := [(page.doc, page.revision) for page in pages]):
                self._learned = key, teaching.learned(pages)
            return self._learned[1]

    def version(self) -> tuple[int, ...]:
        """Changes whenever the labels do: the modification times of their files."""
        return tuple(path.stat().st_mtime_ns if path.exists() else 0 for path in (self.path, self._drafts, self._kind))

    def proposals(self, doc: int) -> list[Marks]:
        """The records that the rules find on a page, given its own labels so far."""
        page, own = self.project.page(doc).page(), self.pages().get(doc)
        if not own or not own.records:
            return [] if own else self._found(doc, page, learning=True)
        finished = self._finished()
        return teaching.proposed(own, page, self._found(doc, page, learning=bool(finished)), finished)

    def matches(self) -> list[LabelCheck]:
        """What the rules find on the labelled pages, and whether the labels agree."""
        rules, found = self.rules(), []
        for page in self.pages().values():
            labels = [(slot, mark) for one in page.records for slot, marks in one.items() for mark in marks]
            known: set[object] = {(slot, fold(mark.text)) for slot, mark in labels}
            known |= {(slot, (mark.start, mark.end, mark.origin)) for slot, mark in labels if mark.end}
            for record in rules.model.extract(page.resource.page()) if rules else ():
                for slot, value in ((slot, value) for slot, own in record.items() for value in values_of(own)):
                    place = value.start, value.end, value.origin
                    right = (slot, fold(value.text)) in known or (slot, place) in known
                    if right or slot in page.checked or not page.records:
                        found.append(
                            LabelCheck(page.doc, page.resource.id, slot, value.rule, Mark(value.text, *place), right)
                        )
        return list(dict.fromkeys(found))

    def describe(self) -> dict[str, str]:
        """For each slot, where the rules find its values, in a sentence for people who know no HTML."""
        pages, checks = {doc: one.resource.page() for doc, one in self.pages().items()}, self.matches()
        return {
            slot: in_users_words(
                [(pages[one.doc], one.mark) for one in checks if one.slot == slot and one.doc in pages]
            )
            for slot in self.slots()
        }

    def next_page(self) -> int | None:
        """The `doc` of the unlabelled page that the rules are least sure of, in a sample of those like the labelled."""
        pages = self.pages()
        return least_sure(self.project, self.rules(), list(pages.values()), {*pages, *self.skipped()})

    def publish(self) -> None:
        """Make the rules a rule set of the project, or remove it if no label is left.

        One of this name that is newer than the labels, or was there before them, stays as it is. The rules are bound
        to the site of the labelled pages, if that is only one.
        """
        saved = self._rules_file
        if saved.exists() and (not self.makes_rules() or saved.stat().st_mtime_ns >= max(self.version())):
            return
        if rules := self.rules():
            sites = {page.resource.site for page in self.pages().values() if page.records}
            match = sites.pop() if len(sites) == 1 else "*" if saved.exists() else None
            self.project.add_rules(rules, name=self.name, match=match)
        elif saved.exists():
            self.project.remove_rules(self.name)

    def makes_rules(self) -> bool:
        """False if the project had a rule set of this name first. Labels then correct only their own pages."""
        if not self._rules_file.exists():
            return True
        is_older = self._rules_file.stat().st_mtime_ns <= max(self.version())
        return read_kind(self._kind).own_rules and (is_older or bool(self.pages()))

    def _first_slots(self) -> list[str]:
        """The slots until the user changes any."""
        return [] if self.makes_rules() else self.project.rule_set(self.name).slots

    def _found(self, doc: int, page: Page, learning: bool) -> list[Marks]:
        """A page's records apart from its own labels. Without `learning`, the other pages' are not used either."""
        rules = self.project.rule_set(self.name) if not self.makes_rules() else self.rules() if learning else None
        return marks_of(rules, page) if rules else []

    def _finished(self) -> list[LabelledPage]:
        """Pages that only say what is no record are not enough to learn from."""
        pages = [page for page in self.pages().values() if page.done]
        return pages if any(page.records for page in pages) else []

    def _keep(self, names: Mapping[str, str]) -> None:
        """Keep only these slots, under their new names. A page that loses all its labels is unlabelled again."""
        pages = []
        for page in self.pages().values():
            records = [{names[slot]: marks for slot, marks in one.items() if slot in names} for one in page.records]
            checked = frozenset(names[slot] for slot in page.checked if slot in names)
            if any(records) or not records:
                pages.append(replace(page, records=list(filter(None, records)), checked=checked))
        self._write(pages, list(names.values()), self.skipped())

    def _write(self, given: Iterable[LabelledPage], slots: Sequence[str], skipped: list[int]) -> None:
        """A page that changes files is in the new one before it leaves the old, so a crash loses none."""
        self._folder.require()
        order, before = list(dict.fromkeys(slots)), self.pages()
        pages = [
            replace(page, records=[{slot: one[slot] for slot in order if slot in one} for one in page.records])
            for page in given
            if page.records or page.done
        ]
        kind = read_kind(self._kind)
        kind.slots, kind.skipped, kind.own_rules, kind.corrects = order, skipped, self.makes_rules(), self._corrects
        finished = [page for page in pages if page.done]
        if finished != [page for page in before.values() if page.done]:  # Every record depends on this file.
            write_labels(
                self._drafts, (one for one in pages if not (one.done and one.doc in before and before[one.doc].done))
            )
            write_labels(self.path, finished)
        write_labels(self._drafts, (page for page in pages if not page.done))
        write_kind(self._kind, kind)
        self._read = (None, {})


def _filled(record: Marks) -> Marks:
    """Without its blank values."""
    slots = {
        slot: [replace(mark, text=well_formed(mark.text)) for mark in marks if fold(mark.text)]
        for slot, marks in record.items()
    }
    return {slot: marks for slot, marks in slots.items() if marks}
