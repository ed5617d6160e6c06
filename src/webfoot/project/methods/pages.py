"""The methods of `Project` that list, give and remove its pages."""

from __future__ import annotations

import os
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from webfoot.arguments import File, check_counts, several
from webfoot.project.methods.base import BaseProject

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from webfoot.crawl.summary import CrawlSummary
    from webfoot.project.inventory import Source
    from webfoot.sources import Resource


class PageMethods(BaseProject):
    def sources(self) -> list[Source]:
        """The sites, folders and files that the pages came from."""
        from webfoot.project import inventory

        return inventory.sources(self._folder)

    def pages(self, top: int | None = None, *, containing: str = "", offset: int = 0) -> Iterator[dict[str, Any]]:
        """Stream what became of each page and URL whose address, file name or title holds the text `containing`.

        A row has `doc`, `id`, `title`, `lang`, `fate` and `detail`. The fate is "kept", the reason why the page is not
        in the corpus, or what came of a URL that gave no page.
        """
        from webfoot.project import inventory

        check_counts(top=top, offset=offset)
        return inventory.fates(self._folder, containing, top, offset)

    def remove(self, names: File | Iterable[File] = (), *, missing: bool = False) -> int:
        """Take pages out of every table and result, and return their number. Their bytes stay in the WARC files.

        A name is that of one of `sources`, a file or folder within one, a part of a site as HOST/PATH, or a page's id
        or URL. `missing` takes out the pages that have left their source. What was named stays out until you add just
        that file or folder again, or crawl from an address in it.
        """
        from webfoot.project import inventory

        return inventory.remove(self._folder, [os.fspath(name) for name in several(names)], missing)

    def declare_language(self, names: File | Iterable[File], lang: str) -> None:
        """Correct the language of sources or pages, named as for `remove`. "auto" goes back to detecting it."""
        from webfoot.project import inventory

        inventory.declare_language(self._folder, [os.fspath(name) for name in several(names)], lang)

    def upload(self, name: str, content: IO[bytes]) -> Path:
        """Keep a file in the project's own folder, and return its path, to give to `corpus` or `run`."""
        from webfoot.project import inventory

        return inventory.upload(self._folder, name, content)

    def crawl_summary(self) -> CrawlSummary | None:
        """What all the runs of the project's crawl have come to, or None if it has none."""
        from webfoot.project import crawling

        return crawling.crawl_summary(self._folder)

    def page(self, key: int | str) -> Resource:
        """One stored page, by its `doc` number, or by its id or URL."""
        from webfoot.project.stages import pages

        return pages.page(self._folder, key)
