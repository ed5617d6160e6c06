"""Whatever users hand over, as a stream of resources."""

import logging
import os
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from pathlib import Path
from typing import Any, TypeAlias

from webfoot.errors import UsageError, WebfootError
from webfoot.page import MAX_PAGE_BYTES
from webfoot.project.fetching import fetched
from webfoot.sources import PROJECT_FILE, Resource, Skips, check_source, find_files, from_row, is_url, read_file

Input: TypeAlias = str | bytes | Mapping[str, Any] | Resource | os.PathLike[str]
"""A page's content, a row as in JSON Lines, a resource, the `Path` of any local source, or a project."""
Inputs: TypeAlias = Input | Iterable[Input]

_log = logging.getLogger(__name__)


def read(*sources: str | os.PathLike[str]) -> Iterator[Resource]:
    """Stream the pages of files, folders, WARC and JSON Lines files, projects, URLs, and `-` for standard input.

    A bad file or row is logged and skipped. A missing path is an error at once, and nothing readable one at the end.
    """
    for source in sources:
        check_source(source)
    skips = Skips()
    streams: list[Iterable[Resource]] = []
    for remote, group in groupby(sources, is_url):
        if remote:
            streams.append(fetched([str(url) for url in group], skips))
        else:
            streams += [_read_local(path, skips) for path in map(Path, group)]
    return _summarised((resource for stream in streams for resource in stream), skips)


def resources(inputs: Inputs) -> Iterator[Resource]:
    """Stream one input or many. A `str` is a page's content, never a path or a URL; its id is its rank, from "1"."""
    single = isinstance(inputs, str | bytes | Mapping) or not isinstance(inputs, Iterable)
    many: Any = [inputs] if single else inputs
    for number, given in enumerate(many, 1):
        if isinstance(given, Resource):
            yield given
        elif isinstance(given, os.PathLike):
            yield from read(given)
        elif isinstance(given, str | bytes | Mapping):
            yield _from_content(given, number)
        else:
            raise UsageError(f"Input {number} is {type(given).__name__}. Give a page's content, a row or a Path.")


def _from_content(given: str | bytes | Mapping[str, Any], number: int) -> Resource:
    place = f"page {number}"
    try:
        resource = from_row(given if isinstance(given, Mapping) else {"content": given}, str(number), place)
    except WebfootError as error:
        raise UsageError(f"Input {number}: {error}.") from None
    if len(resource.content) > MAX_PAGE_BYTES:
        raise WebfootError(f"Page {resource.id} is larger than the limit of {MAX_PAGE_BYTES >> 20} MB.")
    return resource


def _read_local(path: Path, skips: Skips) -> Iterable[Resource]:
    if (path / PROJECT_FILE).is_file():
        from webfoot.project.folder import Folder
        from webfoot.project.stages import pages

        return pages.resources(Folder(path))
    return (resource for file in find_files([path]) for resource in read_file(file, skips))


def _summarised(stream: Iterator[Resource], skips: Skips) -> Iterator[Resource]:
    count = 0
    for count, resource in enumerate(stream, 1):  # noqa: B007
        yield resource
    if not count:
        raise skips.nothing_read()
    if skips.counts:
        _log.info("Pages read: %s. Skipped: %s.", f"{count:,}", skips)
