"""Comparing the phrases of two corpora."""

import logging
import os
from collections.abc import Iterator
from dataclasses import asdict
from typing import Unpack

from webfoot.database import connect
from webfoot.errors import UsageError
from webfoot.project import crawling
from webfoot.project.folder import Folder
from webfoot.project.stages import pages
from webfoot.project.stages.documents import CorpusSettings
from webfoot.project.stored import Corpus, Stored
from webfoot.selection import Selecting, Selection
from webfoot.terminology.changes import SIGNIFICANT, Change, changes, strongest
from webfoot.terminology.counts import counted
from webfoot.terminology.partitions import shares

_log = logging.getLogger(__name__)


def compare(
    project: Folder,
    new: str | os.PathLike[str],
    top: int | None = 25,
    *,
    min_score: float = SIGNIFICANT,
    **selecting: Unpack[Selecting],
) -> list[Change]:
    """The phrases that appeared, rose, fell and vanished from this project to the one in the folder `new`.

    Gives the `top` of each kind (None for all) whose G² reaches `min_score`. The selection applies to both projects.
    """
    selection = Selection.of(**selecting)
    return list_changes(Stored(project, selection), Stored.beside(project, new, selection), top, min_score)


def list_changes(old: Corpus, new: Corpus, top: int | None, min_score: float) -> list[Change]:
    if top is not None and top < 1:
        raise UsageError("The number of changes to list must be at least 1.")
    if isinstance(old, Stored) and isinstance(new, Stored):
        for difference in _differences(old.project, new.project):
            _log.warning("%s, so some changes may not be the site's.", difference)
    with counted(old) as before, counted(new) as after:
        old_size, new_size = before.size("old corpus"), after.size("new corpus")
        found: list[Change] = []
        for share in shares([*before.postings, *after.postings]):
            for was, now in zip(share.read(before.postings), share.read(after.postings), strict=True):
                found += changes(was, old_size, now, new_size, min_score, top)
        return strongest(found, top)


def _differences(old: Folder, new: Folder) -> Iterator[str]:
    """How two projects differ in the way that they were made."""
    settings = [asdict(CorpusSettings.of(project)) for project in (old, new)]
    if unlike := [name for name in settings[0] if settings[0][name] != settings[1][name]]:
        yield f"The projects differ in their settings ({', '.join(unlike)})"
    if not (crawling.has_crawl(old) and crawling.has_crawl(new)):
        return
    for one, other in ((old, new), (new, old)):
        query = f"""SELECT count(*) FROM ({crawling.view(one)}) WHERE url IN (SELECT url FROM ({pages.view(other)}))
                    AND outcome NOT IN ('page', 'unchanged', 'redirect') AND coalesce(status, 0) NOT IN (404, 410)"""
        with connect() as database:
            if missed := database.execute(query).fetchall()[0][0]:
                yield f"The crawl of {one.path} failed on or left out {missed:,} of the pages of {other.path}"
