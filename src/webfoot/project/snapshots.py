"""Comparing two snapshots, and checking that what differs between them is the site's doing."""

import logging
from collections.abc import Iterator
from dataclasses import asdict

from webfoot.database import connect
from webfoot.lang.corpus import Corpus
from webfoot.project import crawling
from webfoot.project.folder import Folder
from webfoot.project.stages import pages
from webfoot.project.stages.documents import CorpusSettings
from webfoot.project.stored import StoredCorpus
from webfoot.terminology.changes import Change
from webfoot.terminology.comparison import list_changes

_log = logging.getLogger(__name__)


def compare(old: Corpus, new: Corpus, top: int | None, min_score: float) -> list[Change]:
    """The changes of phrases. Between two projects, warn first of what they did not do alike."""
    if isinstance(old, StoredCorpus) and isinstance(new, StoredCorpus):
        for difference in _differences(old.project, new.project):
            _log.warning("%s, so some changes may not be the site's.", difference)
    return list_changes(old, new, top, min_score)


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
