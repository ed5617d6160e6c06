"""Labels that correct a scrape. Only the columns that they change are read anew on the other pages."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from webfoot.errors import WebfootError
from webfoot.extraction.labels.alignment import locate
from webfoot.extraction.labels.examples import make_example
from webfoot.extraction.labels.occurrences import Occurrences
from webfoot.page import Page
from webfoot.project import scraping
from webfoot.project.crawling import stored_pages
from webfoot.project.items import Items
from webfoot.project.labelling.answers import value_of
from webfoot.project.labelling.files import TYPED, LabelledPage, Mark, Marks
from webfoot.project.labelling.kinds import read_kind, write_kind
from webfoot.project.labelling.labelling import Labelling
from webfoot.project.labelling.pairing import filled_from, partners, same_values
from webfoot.project.labelling.values import marks_of
from webfoot.project.project import Project, folder_of


@dataclass(slots=True)
class Lesson:
    """How the finished pages differ from what was scraped."""

    slots: set[str] = field(default_factory=set)
    drops_rows: bool = False
    adds_rows: bool = False
    finished: dict[str | None, LabelledPage] = field(default_factory=dict)
    """By URL."""

    @property
    def changes_others(self) -> bool:
        return bool(self.slots) or self.drops_rows or self.adds_rows


class Scraped:
    """A scrape's rows by the page that they are from."""

    def __init__(self, project: Project) -> None:
        self.project, self.items = project, scraping.items(folder_of(project))
        self.columns: dict[str, dict[str, str]] = {}
        """For the listing and the items, the slot of each column that is kept."""
        self.by_page: dict[str, dict[str, list[int]]] = {"listing": defaultdict(list), "item": {}}
        for number, (page, link) in enumerate(self.items.sources):
            self.by_page["listing"][page].append(number)
            if link:
                self.by_page["item"].setdefault(link, [number])

    @cached_property
    def final_urls(self) -> dict[int, str]:
        return {row["doc"]: row["url"] for row in self.project.sql("SELECT doc, url FROM pages").to_pylist()}

    @cached_property
    def docs(self) -> dict[str, int]:
        """By the URL that the scrape asked for, which may have redirected."""
        stored = {url: doc for doc, url in self.final_urls.items()}
        asked = [url for part in self.by_page.values() for url in part if url not in stored]
        with stored_pages(folder_of(self.project)) as pages:
            return stored | {url: stored[final] for url in asked if (final := pages.lookup(url).url) in stored}

    def urls(self, part: str) -> dict[int, str]:
        return {self.docs[url]: url for url in self.by_page[part] if url in self.docs}


class Corrections(Labelling):
    """The labels of a collection's listing or of its items' pages. Their proposals start from what was scraped."""

    _corrects = True

    def next_page(self) -> int | None:
        seen = {*self.pages(), *self.skipped()}
        return next((doc for doc in Scraped(self.project).urls(self.name) if doc not in seen), None)

    def publish(self) -> None:
        """The rules read only the corrected columns, so they are no rule set by themselves."""

    def rename(self, old: str, new: str) -> None:
        with self._writing:
            columns = self.columns(scraping.items(self._folder))
            super().rename(old, new)
            self._name_columns({name: new if slot == old else slot for name, slot in columns.items()})

    def lesson(self, scraped: Scraped) -> Lesson:
        finished = self._finished()
        lesson = Lesson(finished={page.resource.url: page for page in self.pages().values() if page.done})
        urls = scraped.urls(self.name) if finished else {}
        for page in (page for page in finished if page.records and page.doc in urls):
            old = self._scraped(scraped, urls[page.doc])
            pairs = partners(page.records, old)
            lesson.adds_rows |= len(pairs) < len(page.records)
            lesson.drops_rows |= len(pairs) < len(old)
            for number, record in enumerate(page.records):
                was = old[pairs[number]] if number in pairs else record
                for slot in {*record, *page.checked}:
                    marks = record.get(slot, ())
                    if not same_values(marks, was.get(slot, ())) and all(mark.origin != TYPED for mark in marks):
                        lesson.slots.add(slot)
        return lesson

    def applied(self, lesson: Lesson, scraped: Scraped, url: str) -> list[tuple[int | None, Marks]]:
        """A page's records, each with its rank among the scraped ones if it is one of them."""
        old = self._scraped(scraped, url)
        if url not in scraped.docs:
            return list(enumerate(old))
        finished = lesson.finished.get(scraped.final_urls[scraped.docs[url]])
        if not finished and not lesson.changes_others:
            return list(enumerate(old))
        page = scraped.project.page(scraped.docs[url]).page()
        records = self._taught(lesson, old, page)
        if not finished or finished.resource.page().text != page.text:
            return records
        labels = [
            {slot: [Mark(value_of(m, page).text) for m in marks] for slot, marks in one.items()}
            for one in finished.records
        ]
        pairs = partners(labels, old)
        return [
            (pairs.get(n), one) for n, one in enumerate(filled_from(labels, [r for _, r in records], finished.checked))
        ]

    def _taught(self, lesson: Lesson, old: Sequence[Marks], page: Page) -> list[tuple[int | None, Marks]]:
        rules = self.rules() if lesson.changes_others else None
        new = marks_of(rules, page) if rules else []
        pairs, records = partners(old, new), list[tuple[int | None, Marks]]()
        for number, record in enumerate(old):
            if number in pairs:
                kept = {slot: marks for slot, marks in record.items() if slot not in lesson.slots}
                records.append((number, kept | {k: v for k, v in new[pairs[number]].items() if k in lesson.slots}))
            elif not (lesson.drops_rows and 2 * len(pairs) >= len(old)):
                records.append((number, record))
        taken = set(pairs.values())
        return records + [(None, record) for n, record in enumerate(new) if lesson.adds_rows and n not in taken]

    def _first_slots(self) -> list[str]:
        return list(self.columns(scraping.items(self._folder)).values())

    def _found(self, doc: int, page: Page, learning: bool) -> list[Marks]:
        scraped = Scraped(self.project)
        old = _located(self._scraped(scraped, scraped.urls(self.name).get(doc, "")), page)
        return [record for _, record in self._taught(self.lesson(scraped), old, page)]

    def _scraped(self, scraped: Scraped, url: str) -> list[Marks]:
        if (columns := scraped.columns.get(self.name)) is None:
            slots = [*self.slots(), *self.gained(scraped)]
            columns = {name: slot for name, slot in self.columns(scraped.items).items() if slot in slots}
            scraped.columns[self.name] = columns
        return [_as_marks(scraped.items[number], columns) for number in scraped.by_page[self.name].get(url, ())]

    def columns(self, items: Items) -> dict[str, str]:
        """The slot of each of the scrape's columns that is this part's."""
        renamed = read_kind(self._kind).columns
        own = (name for name in items.columns if (name in items.detail_columns) == (self.name == "item"))
        return {name: renamed.get(name, name) for name in own}

    def gained(self, scraped: Scraped) -> list[str]:
        """The slots that a later snapshot has, and the corrected one had not."""
        had = scraping.items(self._folder).columns
        return [slot for name, slot in self.columns(scraped.items).items() if name not in had]

    def _name_columns(self, columns: dict[str, str]) -> None:
        kind = read_kind(self._kind)
        kind.columns = columns
        write_kind(self._kind, kind)


def _as_marks(row: Mapping[str, Any], columns: Mapping[str, str]) -> Marks:
    cells = {slot: row[name] for name, slot in columns.items() if row.get(name)}
    return {
        slot: [Mark(text, origin=TYPED) for text in ([one] if isinstance(one, str) else one)]
        for slot, one in cells.items()
    }


def _located(records: Sequence[Marks], page: Page) -> list[Marks]:
    """With the place of each value that stands on the page."""
    on_page = Occurrences(page)

    def findable(record: Marks) -> Iterator[tuple[str, list[str]]]:
        for slot, marks in record.items():
            if all(on_page.in_text(mark.text) or on_page.out_of_sight(mark.text) for mark in marks):
                yield slot, [mark.text for mark in marks]

    labels = {number: label for number, record in enumerate(records) if (label := dict(findable(record)))}
    placed = [dict(record) for record in records]
    try:
        (located,) = locate([make_example("", page, list(labels.values()), "")])
    except WebfootError:
        return list(records)
    numbers, found = list(labels), defaultdict(list)
    for mention in located.mentions:
        for rank in mention.records:
            found[numbers[rank], mention.slot].append(
                Mark(mention.text, mention.spot.start, mention.spot.end, mention.spot.origin)
            )
    for (number, slot), marks in found.items():
        placed[number][slot] = marks
    return list(placed)
