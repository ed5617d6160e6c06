"""Labelled pages in and out: Python pairs, JSON Lines, and sheets whose rows name their pages."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import takewhile
from operator import eq
from pathlib import Path, PurePosixPath
from typing import Any, TypeAlias, Unpack
from urllib.parse import unquote, urlsplit

from webfoot.api.inputs import Input, Inputs, resources
from webfoot.crawl.options import FetchOptions
from webfoot.errors import UsageError, WebfootError
from webfoot.extraction.labels.examples import from_sheet, make_example
from webfoot.extraction.records import Example
from webfoot.files import checked_encoding
from webfoot.formats.sheets import SUFFIXES, Sheet, read_sheets
from webfoot.page import Page
from webfoot.project.fetching import fetched
from webfoot.project.folder import Folder, is_project
from webfoot.sources import STDIN, Resource, Skips, find_files, is_url, read_file
from webfoot.sources.resource import refuse_file_name

Records: TypeAlias = Sequence[Mapping[str, Any]] | Mapping[str, Any]
Examples: TypeAlias = str | os.PathLike[str] | Iterable[tuple[Input | Page, Records] | Mapping[str, Any] | Example]
"""The path of a file of labels, or pairs of a page and its records, or rows as in JSON Lines."""

PAGE_COLUMNS = ("page", "file", "filename", "path", "url", "id", "source", "document")


def read_examples(
    examples: Examples, pages: Inputs | None = None, encoding: str | None = None, **fetching: Unpack[FetchOptions]
) -> list[Example]:
    """Read and check labelled pages. `pages` holds those that a sheet names but that are not files beside it."""
    if isinstance(examples, str | os.PathLike):
        found = list(_from_file(Path(examples), pages, checked_encoding(encoding), fetching))
    else:
        given = [examples] if isinstance(examples, Mapping) else examples
        found = [_from_python(one, number) for number, one in enumerate(given, 1)]
    if not found:
        raise WebfootError("There is no example. Give at least one page with its records.")
    return found


def _from_python(given: Any, number: int) -> Example:
    place = f"example {number}"
    if isinstance(given, Example):
        return given
    if isinstance(given, Mapping):
        return _from_row(next(resources({"id": given.get("url") or number, **given})), place)
    if not isinstance(given, tuple | list) or len(given) != 2:
        raise UsageError(f"Example {number} is not a pair of a page and its records. Write [(page, records), ...].")
    page, records = given
    if isinstance(page, Page):
        return make_example(page.url or str(number), page, records, place)
    refuse_file_name(page)
    resource = next(resources([{"id": number, "content": page} if isinstance(page, str | bytes) else page]))
    return make_example(resource.id, resource.page(), records, place)


def _from_row(resource: Resource, place: str) -> Example:
    if (records := resource.metadata.get("records")) is None:
        raise WebfootError(f'{place} has no "records". Add them, or "records": [] if the page holds none.')
    any_of, ranges = resource.metadata.get("any_of"), resource.metadata.get("ranges")
    return make_example(resource.id, resource.page(), records, place, any_of, ranges)


def _from_file(path: Path, pages: Inputs | None, encoding: str | None, fetching: FetchOptions) -> Iterator[Example]:
    if path.suffix.lower() in (".xls", ".ods", ".numbers"):
        raise WebfootError(f"{path} is in a format that cannot be read. Save it as xlsx or CSV.")
    for source in find_files([path], encoding):
        if source.path.suffix.lower() in SUFFIXES:
            finder = _Finder(source.path.parent, pages, encoding, fetching)
            sheet, page_column = _joined(read_sheets(source.path, PAGE_COLUMNS, encoding), source.path, finder)
            yield from from_sheet(sheet, page_column, finder.open)
        elif source.named or {".jsonl", ".ndjson"} & set(source.path.suffixes):
            for resource in read_file(source, _NoSkips()):
                if not resource.metadata and ", line " not in resource.place and path != STDIN:
                    raise WebfootError(f"{path} holds no labels. Give JSON Lines with records, or a CSV or xlsx sheet.")
                yield _from_row(resource, resource.place)


class _NoSkips(Skips):
    """Labels are too dear to skip."""

    def fault(self, place: str, cause: str, reason: str = "") -> None:
        raise WebfootError(f"{place}: {cause.rstrip('.')}.")


def _joined(sheets: Sequence[Sheet], path: Path, finder: "_Finder") -> tuple[Sheet, str]:
    """A file's worksheets as one sheet, and its column of pages, which each worksheet may have named differently."""
    if not (filled := [(sheet, _page_column(sheet, path, finder)) for sheet in sheets if sheet.rows]):
        raise WebfootError(f"{path} has a header and no rows. Add a row for each record.")
    page_column, rows = filled[0][1], []
    for sheet, own in filled:
        if own not in sheet.rows[0].cells:  # The page above is on another worksheet, and is not meant.
            raise WebfootError(f'{sheet.rows[0].place}: the column "{own}" is empty. Name the page of this record.')
        rows += [
            replace(row, cells={page_column if k == own else k: v for k, v in row.cells.items()}) for row in sheet.rows
        ]
    columns = dict.fromkeys(page_column if name == own else name for sheet, own in filled for name in sheet.columns)
    return Sheet(list(columns), rows), page_column


def _page_column(sheet: Sheet, path: Path, finder: "_Finder") -> str:
    """A slot may be called `url` or `id` too, so a column whose first cell names a page at hand comes first."""
    first, usual = sheet.rows[0].cells, [name for name in PAGE_COLUMNS if name in sheet.columns]
    if "page" in usual and len(usual) == 1:
        return "page"
    at_hand = (name for name in usual or sheet.columns if name in first and finder.find(str(first[name])))
    addresses = (name for name in usual if is_url(str(first.get(name))))
    if column := next(at_hand, None) or next(addresses, None) or next(iter(usual), None):
        return column
    raise WebfootError(f'{path} does not say which page each row is from. Add a column "page", of files or URLs.')


class _Finder:
    """Finds the page that a sheet names: among the given pages, else as a file, else on the web."""

    def __init__(self, folder: Path, pages: Inputs | None, encoding: str | None, fetching: FetchOptions) -> None:
        self.encoding, self.fetching = encoding, fetching
        self.folder, self.pages = folder, Path(pages) if isinstance(pages, str) else pages

    def open(self, places: dict[str, str]) -> dict[str, Page]:
        """Nothing is fetched until all the other pages are found, and then in one polite run."""
        found = {name: resource for name in places if (resource := self.find(name))}
        urls = [name for name in places if name not in found]
        if lost := [name for name in urls if not is_url(name)]:
            raise WebfootError(
                f'{places[lost[0]]}: the page "{lost[0]}" was not found. Give its path from the sheet\'s folder, '
                "or its URL, or name the project or folder that holds it with --pages."
            )
        answers = fetched(urls, _NoSkips(), **self.fetching)
        for url in urls:
            try:
                found[url] = next(answers)
            except WebfootError as error:
                raise WebfootError(f"{places[url]}: the page could not be fetched. {error}") from None
        return {name: resource.page() for name, resource in found.items()}

    def find(self, name: str) -> Resource | None:
        return self._in_project(name) or self._given.get(name) or self._file(name) or self._by_ending(name)

    def _in_project(self, name: str) -> Resource | None:
        if not self._is_project:
            return None
        from webfoot.project.stages import pages

        project = Folder(self.pages)  # type: ignore[arg-type]
        for key in (name, int(name)) if name.isdecimal() else (name,):
            try:
                return pages.page(project, key)
            except WebfootError:
                continue
        return None

    def _by_ending(self, name: str) -> Resource | None:
        """The one page whose id ends in more of this path than any other does: its file may have moved."""
        if is_url(name):
            return None
        steps = name.replace("\\", "/").split("/")[::-1]
        shared = {one: sum(takewhile(bool, map(eq, steps, one.split("/")[::-1]))) for one in self._ids}
        most = max(shared.values(), default=0)
        ids = [one for one, count in shared.items() if count == most > 0]
        return (self._in_project(ids[0]) or self._given.get(ids[0])) if len(ids) == 1 else None

    @cached_property
    def _ids(self) -> set[str]:
        if not self._is_project:
            return {resource.id for resource in self._given.values()}
        from webfoot.project.sql import results

        with results(Folder(self.pages), "SELECT id FROM pages") as found:  # type: ignore[arg-type]
            return {row["id"] for row in found.read_all().to_pylist()}

    @property
    def _is_project(self) -> bool:
        return is_project(self.pages)

    @cached_property
    def _given(self) -> dict[str, Resource]:
        """By id and URL, and by file name where only one page has it."""
        given = [] if self.pages is None or self._is_project else list(resources(self.pages))
        by_name: dict[str, list[Resource]] = {}
        for resource in given:
            by_name.setdefault(PurePosixPath(resource.id).name, []).append(resource)
        unique = {name: found[0] for name, found in by_name.items() if len(found) == 1}
        return unique | {key: resource for resource in given for key in (resource.url, resource.id) if key}

    def _file(self, name: str) -> Resource | None:
        name = unquote(urlsplit(name).path) if name.startswith("file://") else name.replace("\\", "/")
        # Unlike Path.is_file, this takes a name that is too long for a file.
        path = next((path for path in (self.folder / name, Path(name)) if os.path.isfile(path)), None)  # noqa: PTH113
        return next(read_file(find_files([path], self.encoding)[0], _NoSkips()), None) if path else None
