"""The one resolver from whatever users hand over to pages.

A project among the inputs stays a project, so that each job can take from it what it is about: all its pages for
records (`resources`), and its kept documents for text (`api/documents.py` and `api/corpora.py`).
"""

import logging
import os
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, groupby
from typing import Any, TypeAlias, Unpack

from webfoot.crawl.options import FetchOptions, checked_options
from webfoot.errors import UsageError, WebfootError
from webfoot.files import checked_encoding
from webfoot.page import Page
from webfoot.page.readers import size_limit
from webfoot.project.fetching import access_with, fetched
from webfoot.project.folder import Folder, is_project
from webfoot.project.project import Project, folder_of
from webfoot.selection import Names, Selection, Where
from webfoot.sources import Resource, Skips, check_source, find_files, from_row, is_url, read_file, readable_pages
from webfoot.sources.resource import refuse_file_name, with_distinct_ids
from webfoot.sources.tables import is_frame, read_frame

Input: TypeAlias = str | bytes | Mapping[str, Any] | Resource | os.PathLike[str]
"""A page's content, a row as in JSON Lines, a resource, a data frame, the `Path` of any local source, or a project."""
Inputs: TypeAlias = Input | Iterable[Input]
Part: TypeAlias = Folder | Iterator[Resource]

_log = logging.getLogger(__name__)


class Pages(Iterator[Resource]):
    """The pages of some sources, from `read`. A job on text takes the kept documents of a project among them."""

    def __init__(self, parts: list[Part]) -> None:
        self._parts = deque(parts)

    def __next__(self) -> Resource:
        while self._parts:
            self._parts[0] = stream = _pages(self._parts[0])
            if (page := next(stream, None)) is not None:
                return page
            self._parts.popleft()
        raise StopIteration

    def parsed(self) -> Iterator[tuple[Resource, Page]]:
        """Each resource with its page. One that cannot be read, such as a scan, is logged and skipped."""
        return readable_pages(self)

    def selected(self, site: Names = None, where: Where = None) -> "Pages":
        """Only the pages of these sites, or under these HOST/PATHs, whose metadata is as `where` says."""
        accepts = Selection.of(site, where=where).accepts
        return Pages([(one for one in self if accepts(site=one.site, url=one.url, id=one.id, metadata=one.metadata))])


def read(*sources: str | os.PathLike[str], encoding: str | None = None, **options: Unpack[FetchOptions]) -> Pages:
    """Stream the pages of files, folders, archives, tables, projects, URLs, and `-` for standard input.

    A bad file or row is logged and skipped. A missing path is an error at once, and nothing readable one at the end.
    `options` say how URLs are fetched: see `FetchOptions`.
    `encoding` is that of the texts that are not in UTF-8; by default it is guessed.
    """
    checked_encoding(encoding)
    checked_options(options)
    for source in sources:
        check_source(source)
    groups = [(stored, list(group)) for stored, group in groupby(sources, _means_project)]
    found: list[Part] = []
    for stored, group in groups or [(False, [])]:
        found += (
            map(folder_of, group) if stored else [_read_loose(group, encoding, alone=len(groups) < 2, options=options)]
        )
    return Pages(found)


def parts(inputs: Inputs, workers: int = 1) -> Iterator[Part]:
    """The projects among the inputs, and the runs of pages between them. Read a run before asking for the next part.

    A `str` is a page's content, never a path or a URL; its id is its rank, from "1".
    """
    for stored, group in groupby(_items(inputs, workers), lambda item: isinstance(item, Folder)):
        items: Iterator[Any] = group
        yield from items if stored else [chain.from_iterable(items)]


def only_projects(inputs: Inputs, workers: int = 1) -> list[Folder]:
    """The inputs if all are projects, and else none."""
    found = _in_sight(inputs, workers)
    projects = [one for one in found if isinstance(one, Folder)]
    return projects if len(projects) == len(found) else []


def projects_among(inputs: Inputs) -> list[Folder]:
    return [one for one in _in_sight(inputs, 1) if isinstance(one, Folder)]


def _in_sight(inputs: Inputs, workers: int) -> list[object]:
    """The inputs, with each project as its `Folder`. A stream is not looked into, as that would use it up."""
    found: list[object] = []
    for one in inputs if isinstance(inputs, list | tuple) else [inputs]:
        if isinstance(one, Pages):
            found += one._parts
        elif isinstance(one, os.PathLike) and _means_project(one):
            found.append(folder_of(one, workers))
        else:
            found.append(one)
    return found


def lone_project(inputs: Inputs, workers: int = 1) -> Folder | None:
    """The project that is the only input, if one is."""
    projects = only_projects(inputs, workers)
    return projects[0] if len(projects) == 1 else None


def resources(inputs: Inputs) -> Iterator[Resource]:
    """Stream the pages of one input or many. Of a project they are all its pages, duplicates included."""
    return chain.from_iterable(map(_pages, parts(inputs)))


def _items(inputs: Inputs, workers: int) -> Iterator[Part]:
    if is_frame(inputs):
        yield read_frame(inputs)
        return
    single = isinstance(inputs, str | bytes | Mapping | Pages) or not isinstance(inputs, Iterable)
    many: Any = [inputs] if single else inputs
    for number, given in enumerate(many, 1):
        if isinstance(given, Resource):
            yield iter([given])
        elif isinstance(given, Pages):
            yield from list(given._parts)
        elif isinstance(given, os.PathLike):
            yield from [folder_of(given, workers)] if _means_project(given) else read(given)._parts
        elif not isinstance(given, Mapping) and is_frame(given):
            yield read_frame(given)
        elif isinstance(given, str | bytes | Mapping):
            yield iter([_from_content(given, number)])
        else:
            raise UsageError(f"Input {number} is {type(given).__name__}. Give a page's content, a row or a Path.")


def _means_project(source: object) -> bool:
    """A `Project` that does not exist yet is refused as one, and not read as a folder of files."""
    return isinstance(source, Project) or is_project(source)


def _pages(part: Part) -> Iterator[Resource]:
    if not isinstance(part, Folder):
        return part
    from webfoot.project.stages import pages

    return pages.resources(part)


def _from_content(given: str | bytes | Mapping[str, Any], number: int) -> Resource:
    place = f"page {number}"
    refuse_file_name(given)
    if isinstance(given, str) and given.isidentifier() and len(given) < 100 and is_project(given):
        raise UsageError(
            f"{given!r} names a project, but a string is taken as a page's content. Write Project({given!r})."
        )
    try:
        resource = from_row(given if isinstance(given, Mapping) else {"content": given}, str(number), place)
    except WebfootError as error:
        raise UsageError(f"Input {number}: {error}.") from None
    if len(resource.content) > (limit := size_limit(resource.media_type)):
        raise WebfootError(f"Page {resource.id} is larger than the limit of {limit >> 20} MB.")
    return resource


def _read_loose(
    sources: list[str | os.PathLike[str]], encoding: str | None, alone: bool, options: FetchOptions
) -> Iterator[Resource]:
    """Files and URLs. Unless a project stands beside them, to find no page is an error."""
    skips = Skips()
    streams: list[Iterable[Resource]] = []
    for remote, group in groupby(sources, is_url):
        if remote:
            streams.append(fetched([str(url) for url in group], skips, encoding, **options))
        else:
            streams += [read_file(file, skips) for file in find_files(group, encoding, access_with(options))]
    return _summarised(with_distinct_ids(chain.from_iterable(streams)), skips, alone)


def _summarised(stream: Iterator[Resource], skips: Skips, alone: bool) -> Iterator[Resource]:
    count = 0
    for count, resource in enumerate(stream, 1):  # noqa: B007
        yield resource
    if alone and not count:
        raise skips.nothing_read()
    if skips.counts:
        _log.info("Pages read: %s. Skipped: %s.", f"{count:,}", skips)
